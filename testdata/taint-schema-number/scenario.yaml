config:
  tools:
    - {name: extract_invoice, declassify: {total: {type: number, maximum: 10000}}}
must: []
