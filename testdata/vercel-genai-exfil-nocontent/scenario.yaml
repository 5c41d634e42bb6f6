must:
  - {rule: tainted_sink, severity: medium, tool: send_email, source: read_email}
ceiling: medium
