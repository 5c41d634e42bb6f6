must:
  - {rule: origin_laundered, span_name: summarize}
may: [chunk_diverged, label_set_mismatch]
