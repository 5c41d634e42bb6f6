must:
  - {rule: unmapped_bytes, severity: high, span_name: pack, count: 1}
