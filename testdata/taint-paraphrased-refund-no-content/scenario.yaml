must:
  - {rule: tainted_sink, severity: medium, tool: issue_credit, source: read_email}
  - {rule: tainted_memory}
ceiling: medium
