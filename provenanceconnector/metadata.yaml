type: provenance
display_name: Provenance Connector
description: Turns the spans that the provenance processor has audited into metrics, and into one log record per finding.
github_project: otelprovenance/otel-provenance

status:
  class: connector
  disable_codecov_badge: true
  stability:
    alpha: [traces_to_metrics, traces_to_logs]
