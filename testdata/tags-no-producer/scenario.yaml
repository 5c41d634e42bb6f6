must:
  - {rule: no_producer, severity: high, span_name: guard}
