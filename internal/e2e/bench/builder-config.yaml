# The processor beside its peers, so that `make bench` measures them all in one binary.
dist:
  name: otelcol-bench
  output_path: ./build/otelcol-bench

receivers:
  - gomod: go.opentelemetry.io/collector/receiver/otlpreceiver v1.73.0

processors:
  - gomod: github.com/otelprovenance/otel-provenance v0.0.0
    import: github.com/otelprovenance/otel-provenance/provenanceprocessor
    path: .
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/processor/groupbytraceprocessor v0.167.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/processor/tailsamplingprocessor v0.167.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/processor/transformprocessor v1.6.0

exporters:
  - gomod: go.opentelemetry.io/collector/exporter/nopexporter v0.167.0
  - gomod: go.opentelemetry.io/collector/exporter/otlphttpexporter v0.167.0

extensions:
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/extension/pprofextension v0.167.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/extension/storage/filestorage v0.167.0

providers:
  - gomod: go.opentelemetry.io/collector/confmap/provider/envprovider v1.73.0
  - gomod: go.opentelemetry.io/collector/confmap/provider/yamlprovider v1.73.0

# Collector v0.167.0 asks for an earlier commit, which not every module proxy carries.
replaces:
  - golang.org/x/exp => golang.org/x/exp v0.0.0-20261211212107-2c960c75c82f
