must:
  - {rule: tainted_sink, tool: issue_credit, source: read_email}
