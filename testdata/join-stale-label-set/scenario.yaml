must:
  - {rule: label_set_mismatch, severity: high, span_name: pack}
