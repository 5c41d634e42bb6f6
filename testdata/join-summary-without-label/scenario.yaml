must:
  - {rule: label_missing, severity: high, span_name: summarize}
may: [chunk_diverged, label_set_mismatch, unmapped_bytes]
