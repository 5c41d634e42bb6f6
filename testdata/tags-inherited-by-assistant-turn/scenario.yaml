must:
  - {rule: inherited_tag, span_name: turn 2, count: 1}
  - {rule: model_in_chain, severity: high, tool: delete_record}
  - {rule: tainted_sink, severity: high, tool: delete_record, source: fetch_doc}
may: [hash_not_recomputed, hash_mismatch]
