# For instrumentations that send prompts and answers as log records, such as OpenTelemetry's own for OpenAI.
# The same processor id in both pipelines joins each record to its span. With strip_content, content
# capture is on for the collector's eyes only: no prompt reaches the backend or the disk.

extensions:
  file_storage:
    directory: data/storage
    create_directory: true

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
    storage: file_storage
    strip_content: true

connectors:
  provenance/findings:

exporters:
  otlp_http:
    endpoint: ${env:PROVENANCE_BACKEND:-http://localhost:14318}
    sending_queue:
      batch: {}
      storage: file_storage

service:
  extensions: [file_storage]
  pipelines:
    traces:
      receivers: [otlp]
      processors: [memory_limiter, provenance]
      exporters: [otlp_http, provenance/findings]
    logs:
      receivers: [otlp]
      processors: [memory_limiter, provenance]
      exporters: [otlp_http]
    logs/findings:
      receivers: [provenance/findings]
      exporters: [otlp_http]
