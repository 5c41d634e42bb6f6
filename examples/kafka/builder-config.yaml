# One binary for both tiers: `make bin/otelcol-kafka`.
dist:
  name: otelcol-kafka
  description: OpenTelemetry Collector with the provenance processor and Kafka
  output_path: ./build/otelcol-kafka

receivers:
  - gomod: go.opentelemetry.io/collector/receiver/otlpreceiver v1.73.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/receiver/kafkareceiver v0.167.0

processors:
  - gomod: github.com/otelprovenance/otel-provenance v0.0.0
    import: github.com/otelprovenance/otel-provenance/provenanceprocessor
    path: .

exporters:
  - gomod: go.opentelemetry.io/collector/exporter/otlphttpexporter v0.167.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/exporter/kafkaexporter v0.167.0

extensions:
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/extension/storage/filestorage v0.167.0

providers:
  - gomod: go.opentelemetry.io/collector/confmap/provider/envprovider v1.73.0
  - gomod: go.opentelemetry.io/collector/confmap/provider/fileprovider v1.73.0
  - gomod: go.opentelemetry.io/collector/confmap/provider/yamlprovider v1.73.0

# Collector v0.167.0 asks for other commits of these, which not every module proxy carries.
replaces:
  - golang.org/x/exp => golang.org/x/exp v0.0.0-20261211212107-2c960c75c82f
  - github.com/twmb/franz-go/pkg/kfake => github.com/twmb/franz-go/pkg/kfake v0.0.0-20260918054303-01f206a7e32c # only the exporter's tests use it
