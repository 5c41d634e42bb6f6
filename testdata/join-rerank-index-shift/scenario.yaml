must:
  - {rule: chunk_diverged, severity: high, span_name: rerank}
may: [chunk_diverged, label_set_mismatch]
