must:
  - {rule: tainted_sink, severity: high, tool: issue_credit, source: read_email}
  - {rule: origin_laundered, tool: summarize_thread}
may: [tainted_memory]
