must:
  - {rule: hash_mismatch, severity: high, span_name: guard, count: 1}
