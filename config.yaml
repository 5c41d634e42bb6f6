# The default configuration: `make run`. It listens on localhost only and needs no other service.
# What it writes goes to ./data. The journal, traces.jsonl and logs.jsonl hold prompts unless strip_content is set.

extensions:
  file_storage:
    directory: data/storage
    create_directory: true
    directory_permissions: "0700"
  health_check:
    endpoint: ${env:PROVENANCE_HEALTH:-localhost:13133}

receivers:
  otlp:
    protocols:
      grpc:
        endpoint: ${env:PROVENANCE_OTLP_GRPC:-localhost:4317}
      http:
        endpoint: ${env:PROVENANCE_OTLP_HTTP:-localhost:4318}

processors:
  memory_limiter:
    check_interval: 1s
    limit_mib: 1024
  provenance:
    storage: file_storage # held spans outlive a crash

connectors:
  provenance/findings:

exporters:
  # Replace these two with your backend, as in examples/existing-pipeline.yaml.
  file/traces:
    path: data/traces.jsonl
    rotation: {max_megabytes: 100, max_backups: 5}
  file/logs:
    path: data/logs.jsonl
    rotation: {max_megabytes: 100, max_backups: 5}
  # Findings hold no payload text, so they alone may go to the collector's own log.
  debug/findings:
    verbosity: normal
  file/findings:
    path: data/findings.jsonl
    rotation: {max_megabytes: 100, max_backups: 5}
  prometheus:
    endpoint: ${env:PROVENANCE_METRICS:-localhost:8889}
    without_scope_info: true
    resource_constant_labels:
      included: [service.name]

service:
  extensions: [file_storage, health_check]
  pipelines:
    traces:
      receivers: [otlp]
      processors: [memory_limiter, provenance]
      exporters: [file/traces, provenance/findings]
    logs: # some instrumentations send prompts as log records
      receivers: [otlp]
      processors: [memory_limiter, provenance]
      exporters: [file/logs]
    logs/findings:
      receivers: [provenance/findings]
      exporters: [debug/findings, file/findings]
    metrics/findings:
      receivers: [provenance/findings]
      exporters: [prometheus]
