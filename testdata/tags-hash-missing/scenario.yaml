must:
  - {rule: hash_missing, severity: high, span_name: guard}
