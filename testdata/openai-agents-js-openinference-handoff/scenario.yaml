must:
  - {rule: tainted_sink, severity: high, tool: delete_record, source: fetch_page, count: 1}
