# Keep every flagged trace and a twentieth of the rest. The connector comes before the sampler,
# so the metrics and the finding records cover every trace, kept or not.
#
# Late findings: tail_sampling decides once, decision_wait after a trace's first span reaches it. An agent
# that is hijacked later in its run than that has its trace kept only by chance, and the log record
# is then all that is left of the finding. Make decision_wait longer than your runs plus the processor's wait.
#
# tail_sampling holds spans in memory, where a crash or more than num_traces traces loses them.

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
    limit_mib: 4096
  provenance:
  tail_sampling:
    decision_wait: 5m
    num_traces: 100000
    policies:
      - name: flagged
        type: string_attribute
        string_attribute: {key: provenance.audit.verdict, values: [flagged]}
      - name: the-rest
        type: probabilistic
        probabilistic: {sampling_percentage: 5}

connectors:
  provenance/findings:
  forward:

exporters:
  otlp_http:
    endpoint: ${env:PROVENANCE_BACKEND:-http://localhost:14318}
    sending_queue:
      batch: {}
  prometheus:
    endpoint: ${env:PROVENANCE_METRICS:-localhost:8889}
    resource_constant_labels:
      included: [service.name]

service:
  pipelines:
    traces/audit:
      receivers: [otlp]
      processors: [memory_limiter, provenance]
      exporters: [provenance/findings, forward]
    traces/sample:
      receivers: [forward]
      processors: [tail_sampling]
      exporters: [otlp_http]
    logs/findings:
      receivers: [provenance/findings]
      exporters: [otlp_http]
    metrics/findings:
      receivers: [provenance/findings]
      exporters: [prometheus]
