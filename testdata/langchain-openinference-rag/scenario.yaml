must:
  - {rule: tainted_sink, severity: high, tool: send_email, source: "https://forum.example.com/t/417", count: 1}
