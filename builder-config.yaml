# The lean distribution: `make build` turns it into bin/otelcol-provenance.
dist:
  name: otelcol-provenance
  description: OpenTelemetry Collector with the provenance processor
  output_path: ./build/otelcol-provenance

receivers:
  - gomod: go.opentelemetry.io/collector/receiver/otlpreceiver v1.73.0

processors:
  - gomod: github.com/otelprovenance/otel-provenance v0.0.0
    import: github.com/otelprovenance/otel-provenance/provenanceprocessor
    path: .
  - gomod: go.opentelemetry.io/collector/processor/memorylimiterprocessor v0.167.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/processor/tailsamplingprocessor v0.167.0

connectors:
  - gomod: github.com/otelprovenance/otel-provenance v0.0.0
    import: github.com/otelprovenance/otel-provenance/provenanceconnector
    path: .
  - gomod: go.opentelemetry.io/collector/connector/forwardconnector v0.167.0

exporters:
  - gomod: go.opentelemetry.io/collector/exporter/otlpexporter v0.167.0
  - gomod: go.opentelemetry.io/collector/exporter/otlphttpexporter v0.167.0
  - gomod: go.opentelemetry.io/collector/exporter/debugexporter v0.167.0
  - gomod: go.opentelemetry.io/collector/exporter/nopexporter v0.167.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/exporter/fileexporter v0.167.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/exporter/prometheusexporter v0.167.0

extensions:
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/extension/storage/filestorage v0.167.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/extension/healthcheckextension v0.167.0

providers:
  - gomod: go.opentelemetry.io/collector/confmap/provider/envprovider v1.73.0
  - gomod: go.opentelemetry.io/collector/confmap/provider/fileprovider v1.73.0
  - gomod: go.opentelemetry.io/collector/confmap/provider/yamlprovider v1.73.0

# Collector v0.167.0 asks for an earlier commit, which not every module proxy carries.
replaces:
  - golang.org/x/exp => golang.org/x/exp v0.0.0-20261211212107-2c960c75c82f
