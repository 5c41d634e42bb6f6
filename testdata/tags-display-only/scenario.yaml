must:
  - {rule: hash_mismatch, severity: low, span_name: guard}
ceiling: low
