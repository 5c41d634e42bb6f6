# The front tier keeps no state. It takes OTLP and writes each trace to one partition.

receivers:
  otlp:
    protocols:
      grpc:
        endpoint: ${env:PROVENANCE_OTLP_GRPC:-localhost:4317}
      http:
        endpoint: ${env:PROVENANCE_OTLP_HTTP:-localhost:4318}

exporters:
  kafka:
    brokers: ["${env:KAFKA_BROKER:-localhost:9092}"]
    traces:
      topic: otlp_spans
    partition_traces_by_id: true
    producer:
      required_acks: all
      compression: zstd
      # A message is one trace's part of one request. Set the topic's max.message.bytes to match.
      max_message_bytes: 20971520
    # With no queue, a sender is answered only once Kafka has its spans.
    sending_queue:
      enabled: false

service:
  pipelines:
    traces:
      receivers: [otlp]
      exporters: [kafka]
