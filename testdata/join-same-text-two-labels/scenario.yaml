must:
  - {rule: label_conflict, span_name: dedup}
may: [chunk_diverged, label_set_mismatch]
