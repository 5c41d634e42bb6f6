must:
  - {rule: tainted_sink, tool: send_email, source: read_email}
