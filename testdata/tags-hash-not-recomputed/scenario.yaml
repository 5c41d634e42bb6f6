must:
  - {rule: hash_not_recomputed, severity: medium, span_name: guard}
ceiling: medium
