must:
  - {rule: model_in_chain, severity: high, span_name: guard}
