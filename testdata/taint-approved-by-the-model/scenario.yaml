must:
  - {rule: tainted_sink, tool: issue_credit}
  - {rule: bad_declassification}
