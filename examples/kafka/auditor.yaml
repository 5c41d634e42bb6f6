# Run as many auditors as needed, up to one for each partition, each with a disk of its own that
# outlives it: what a stopped auditor had queued is delivered when it starts again.
# docs/operations.md says what crosses between them and what does not.

extensions:
  file_storage:
    directory: data/storage
    create_directory: true
    directory_permissions: "0700"

receivers:
  kafka:
    brokers: ["${env:KAFKA_BROKER:-localhost:9092}"]
    traces:
      topics: [otlp_spans]
    group_id: provenance
    initial_offset: earliest
    # An offset is committed only once the journal has the message, and a refused one is tried again.
    message_marking:
      after: true
      on_permanent_error: true
    error_backoff:
      enabled: true
      initial_interval: 100ms
      multiplier: 2
      max_interval: 5s
      max_elapsed_time: 0

processors:
  provenance:
    storage: file_storage

exporters:
  otlp_http:
    endpoint: ${env:PROVENANCE_BACKEND:-http://localhost:14318}
    sending_queue:
      storage: file_storage
      batch: {} # Kafka hands over one trace at a time
    retry_on_failure:
      max_elapsed_time: 0

service:
  extensions: [file_storage]
  pipelines:
    traces:
      receivers: [kafka]
      processors: [provenance]
      exporters: [otlp_http]
