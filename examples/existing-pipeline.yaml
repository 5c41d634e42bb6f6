# An ordinary traces pipeline with the audit added. The lines marked + are all that is new.
# Alerts work from the collector's own metrics on localhost:8888; see docs/alerting.md.

extensions:
  file_storage:                   # +
    directory: data/storage       # +
    create_directory: true        # +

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
  provenance:                     # +
    storage: file_storage         # + held spans outlive a crash

exporters:
  otlp_http:
    endpoint: ${env:PROVENANCE_BACKEND:-http://localhost:14318}
    sending_queue:
      # Batch here, not in a batch processor, which would hold spans where no journal covers them.
      batch: {}
      storage: file_storage       # + and so do queued ones

service:
  extensions: [file_storage]      # +
  pipelines:
    traces:
      receivers: [otlp]
      # Before anything that samples, redacts or shortens content.
      processors: [memory_limiter, provenance] # +
      exporters: [otlp_http]
