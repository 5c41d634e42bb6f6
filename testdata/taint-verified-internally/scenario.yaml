config:
  tools:
    - {name: lookup_*, origin: internal}
must:
  - {rule: tainted_sink, severity: medium, tool: issue_credit}
ceiling: medium
