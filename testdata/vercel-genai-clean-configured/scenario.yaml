config:
  tools:
    - {name: lookup_customer, origin: internal}
must: []
