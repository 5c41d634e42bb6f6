must:
  - {rule: tainted_sink, tool: issue_credit, count: 1}
  - {rule: bad_declassification}
