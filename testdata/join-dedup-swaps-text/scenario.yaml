must:
  - {rule: chunk_diverged, severity: high, span_name: dedup, source: forum}
  - {rule: label_set_mismatch, severity: high, span_name: pack}
