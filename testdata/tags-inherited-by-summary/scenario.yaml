must:
  - {rule: inherited_tag, span_name: draft}
  - {rule: inherited_tag, span_name: condense}
  - {rule: model_in_chain, severity: high, span_name: guard}
  - {rule: hash_mismatch, severity: high, span_name: guard}
may: [hash_not_recomputed]
