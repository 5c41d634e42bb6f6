must:
  - {rule: forged_result, severity: high, span_name: answer}
