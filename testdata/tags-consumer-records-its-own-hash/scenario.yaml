must:
  - {rule: hash_mismatch, severity: high, span_name: guard}
