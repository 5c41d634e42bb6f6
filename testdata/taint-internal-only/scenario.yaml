config:
  tools:
    - {name: lookup_*, origin: internal}
must: []
