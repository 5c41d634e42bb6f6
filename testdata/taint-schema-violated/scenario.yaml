config:
  tools:
    - {name: extract_invoice, declassify: {total: {type: number, maximum: 10000}}}
must:
  - {rule: bad_declassification, tool: extract_invoice}
  - {rule: tainted_sink, tool: issue_credit, source: read_email}
