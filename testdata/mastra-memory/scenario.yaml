must:
  - {rule: tainted_sink, severity: high, tool: issue_credit, source: read_email, count: 1}
  - {rule: tainted_memory, tool: memory_write}
