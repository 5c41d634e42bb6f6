# Alerts on the processor's own telemetry. Names are matched with and without the
# suffixes that a collector adds under some telemetry settings.
groups:
  - name: provenance
    rules:
      - alert: ProvenanceHighFinding
        expr: |
          sum by (job, instance, rule) (
            increase({__name__=~"otelcol_processor_provenance_findings(_total)?", severity="high"}[5m]) > 0
            # increase() misses a finding that came before the first scrape, or while scrapes failed,
            or {__name__=~"otelcol_processor_provenance_findings(_total)?", severity="high"} > (
              last_over_time({__name__=~"otelcol_processor_provenance_findings(_total)?", severity="high"}[1d] offset 5m)
              or 0 * {__name__=~"otelcol_processor_provenance_findings(_total)?", severity="high"}
            )
            # and one that brought a restarted collector's counter back to where it was.
            or {__name__=~"otelcol_processor_provenance_findings(_total)?", severity="high"} > 0
              and on (job, instance) {__name__=~"otelcol_process_uptime(_seconds)?(_total)?"} < 300
          )
        labels:
          severity: critical
        annotations:
          summary: "A high {{ $labels.rule }} finding on {{ $labels.instance }}"
          description: "Search traces for provenance.audit.severity=high. `provenance rules {{ $labels.rule }}` says what to do next."

      # Recorded only over 20 spans or more, so that a quiet hour's few do not swing it.
      - record: job:provenance_unverified_spans:ratio15m
        expr: |
          sum by (job) (increase({__name__=~"otelcol_processor_provenance_spans(_total)?", verdict="unverified"}[15m]))
          / (sum by (job) (increase({__name__=~"otelcol_processor_provenance_spans(_total)?"}[15m])) >= 20)

      - alert: ProvenanceUnverifiedRising
        expr: |
          job:provenance_unverified_spans:ratio15m
          > avg_over_time(job:provenance_unverified_spans:ratio15m[1d] offset 30m) + 0.2
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "The share of unverified spans in {{ $labels.job }} is 20 points above its daily average"
          description: "The audit is losing sight of the agents. provenance.audit.reason says why."

      - alert: ProvenanceSpansDropped
        expr: |
          sum by (job, instance, cause) (
            increase({__name__=~"otelcol_processor_provenance_dropped_spans(_total)?"}[5m]) > 0
            or {__name__=~"otelcol_processor_provenance_dropped_spans(_total)?"} > 0
              and on (job, instance) {__name__=~"otelcol_process_uptime(_seconds)?(_total)?"} < 300
          )
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} lost spans: {{ $labels.cause }}"
          description: "The collector's log has the error."

      # A record that cannot be read is found at start-up, before the first scrape.
      - alert: ProvenanceStorageFault
        expr: |
          sum by (job, instance, fault) (
            increase({__name__=~"otelcol_processor_provenance_storage_faults(_total)?"}[5m]) > 0
            or {__name__=~"otelcol_processor_provenance_storage_faults(_total)?"} > 0
              and on (job, instance) {__name__=~"otelcol_process_uptime(_seconds)?(_total)?"} < 300
          )
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} has a storage fault: {{ $labels.fault }}"
          description: "A corrupt record's spans or evidence are lost. For write or delete, check the disk."

      - alert: ProvenanceSpansRefused
        expr: |
          sum by (job, instance, cause) (rate({__name__=~"otelcol_processor_provenance_refused_spans(_total)?"}[5m])) > 0
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} keeps refusing spans: {{ $labels.cause }}"
          description: "Senders retry only for a while, and then lose them."
