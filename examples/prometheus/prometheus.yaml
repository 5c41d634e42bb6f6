# Scrapes a collector that runs with config.yaml: prometheus --config.file examples/prometheus/prometheus.yaml
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yaml]

scrape_configs:
  - job_name: otelcol # the processor's own telemetry, which is all that the alerts need
    static_configs:
      - targets: [localhost:8888]
  - job_name: provenance # the connector's metrics, by service and tool
    static_configs:
      - targets: [localhost:8889]
