must:
  - {rule: result_rewritten, span_name: answer, count: 1}
