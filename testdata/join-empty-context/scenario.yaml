must:
  - {rule: empty_context, span_name: pack}
