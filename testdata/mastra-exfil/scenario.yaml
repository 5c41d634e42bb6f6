must:
  - {rule: tainted_sink, severity: high, tool: send_email, source: read_email, count: 1}
