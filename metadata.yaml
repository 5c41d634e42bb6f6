display_name: Provenance Processor
type: provenance
github_project: otelprovenance/otel-provenance
scope_name: github.com/otelprovenance/otel-provenance/provenanceprocessor

status:
  disable_codecov_badge: true
  class: processor
  stability:
    alpha: [traces, logs]
  warnings: [Statefulness]

tests:
  # Held spans leave on a context of their own, with the client metadata restored.
  skip_context_propagation: true

attributes:
  drop_cause:
    name_override: cause
    description: Why spans were lost.
    type: string
    enum: [downstream, shutdown]
  fault:
    description: What went wrong in storage.
    type: string
    enum: [write, delete, corrupt, version]
  refusal_cause:
    name_override: cause
    description: Why the sender was asked to try again.
    type: string
    enum: [downstream, memory, storage, shutdown]
  release_cause:
    name_override: cause
    description: What ended the wait.
    type: string
    enum: [wait, max_wait, memory, shutdown]
  rule:
    description: The rule that was broken.
    type: string
  severity:
    description: How loud the finding is. High is an alert.
    type: string
    enum: [low, medium, high]
  verdict:
    description: The audit's answer for a span.
    type: string
    enum: [clean, unverified, flagged]

telemetry:
  metrics:
    processor_provenance_dropped_spans:
      enabled: true
      stability: alpha
      description: Spans lost to a permanent downstream error, or undelivered at shutdown with no journal to keep them.
      unit: "{span}"
      attributes: [drop_cause]
      sum: {value_type: int, monotonic: true}
    processor_provenance_evictions:
      enabled: true
      stability: alpha
      description: Unfinished traces and memory records forgotten to stay within max_memory_mib.
      unit: "{eviction}"
      sum: {value_type: int, monotonic: true}
    processor_provenance_findings:
      enabled: true
      stability: alpha
      description: Findings raised. Those of a repeated span count once.
      unit: "{finding}"
      attributes: [rule, severity]
      sum: {value_type: int, monotonic: true}
    processor_provenance_held_bytes:
      enabled: true
      stability: alpha
      description: Memory taken by spans that are accepted and not yet delivered.
      unit: By
      gauge: {value_type: int, async: true}
    processor_provenance_held_spans:
      enabled: true
      stability: alpha
      description: Spans that are accepted and not yet delivered.
      unit: "{span}"
      gauge: {value_type: int, async: true}
    processor_provenance_hold_time:
      enabled: true
      stability: alpha
      description: Time from a request's arrival to the delivery of its held spans.
      unit: s
      histogram:
        value_type: double
        bucket_boundaries: [0.1, 1, 2.5, 5, 6, 10, 11, 15, 30, 60, 120, 125, 300, 900]
    processor_provenance_refused_spans:
      enabled: true
      stability: alpha
      description: Spans in requests that were answered with a retryable error.
      unit: "{span}"
      attributes: [refusal_cause]
      sum: {value_type: int, monotonic: true}
    processor_provenance_released_spans:
      enabled: true
      stability: alpha
      description: Held spans whose wait has ended.
      unit: "{span}"
      attributes: [release_cause]
      sum: {value_type: int, monotonic: true}
    processor_provenance_remembered_bytes:
      enabled: true
      stability: alpha
      description: Memory taken by what is remembered of traces, log records and agents' memory.
      unit: By
      gauge: {value_type: int, async: true}
    processor_provenance_spans:
      enabled: true
      stability: alpha
      description: Spans that were given a verdict.
      unit: "{span}"
      attributes: [verdict]
      sum: {value_type: int, monotonic: true}
    processor_provenance_storage_faults:
      enabled: true
      stability: alpha
      description: Failed storage operations, and stored records that were skipped.
      unit: "{fault}"
      attributes: [fault]
      sum: {value_type: int, monotonic: true}
