# The guard and the collector both read this file. For the collector, lay it over config.yaml.
processors:
  provenance:
    tools:
      - {name: issue_refund, risk: irreversible, strict: true}
    documents:
      - {source: handbook/*, origin: internal}
