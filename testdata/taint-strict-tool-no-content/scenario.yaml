config:
  tools:
    - {name: issue_credit, strict: true}
must:
  - {rule: tainted_sink, severity: high, tool: issue_credit}
may: [tainted_memory]
