# promtool test rules examples/prometheus/alerts_test.yaml
rule_files: [alerts.yaml]
evaluation_interval: 1m

tests:
  - name: the very first finding fires although its counter is born at 1, and then resolves
    interval: 1m
    input_series:
      - series: otelcol_processor_provenance_findings{job="otelcol", instance="a", rule="tainted_sink", severity="high"}
        values: _x10 1x30
    alert_rule_test:
      - {eval_time: 9m, alertname: ProvenanceHighFinding}
      - eval_time: 10m
        alertname: ProvenanceHighFinding
        exp_alerts: &high
          - exp_labels: {job: otelcol, instance: a, rule: tainted_sink, severity: critical}
            exp_annotations:
              summary: A high tainted_sink finding on a
              description: Search traces for provenance.audit.severity=high. `provenance rules tainted_sink` says what to do next.
      - {eval_time: 16m, alertname: ProvenanceHighFinding}

  - name: a later finding fires, also under the suffixed name, and lower severities never do
    interval: 1m
    input_series:
      - series: otelcol_processor_provenance_findings_total{job="otelcol", instance="a", rule="tainted_sink", severity="high"}
        values: 3x19 4x20
      - series: otelcol_processor_provenance_findings_total{job="otelcol", instance="a", rule="tainted_sink", severity="medium"}
        values: 0+5x40
    alert_rule_test:
      - {eval_time: 19m, alertname: ProvenanceHighFinding}
      - {eval_time: 20m, alertname: ProvenanceHighFinding, exp_alerts: *high}
      - {eval_time: 26m, alertname: ProvenanceHighFinding}

  - name: a finding that brings a restarted counter back to its old value fires
    interval: 1m
    input_series:
      - series: otelcol_processor_provenance_findings{job="otelcol", instance="a", rule="tainted_sink", severity="high"}
        values: 1x40
      - series: otelcol_process_uptime{job="otelcol", instance="a"}
        values: 9000+60x19 10+60x20
    alert_rule_test:
      - {eval_time: 19m, alertname: ProvenanceHighFinding}
      - {eval_time: 20m, alertname: ProvenanceHighFinding, exp_alerts: *high}
      - {eval_time: 26m, alertname: ProvenanceHighFinding}

  - name: after failed scrapes a new finding fires, and an old one does not fire again
    interval: 1m
    input_series:
      - series: otelcol_processor_provenance_findings{job="otelcol", instance="a", rule="tainted_sink", severity="high"}
        values: 1x9 stale _x19 2x10
      - series: otelcol_processor_provenance_findings{job="otelcol", instance="a", rule="forged_result", severity="high"}
        values: 1x9 stale _x19 1x10
    alert_rule_test:
      - {eval_time: 31m, alertname: ProvenanceHighFinding, exp_alerts: *high}

  - name: a rising unverified share fires; a steady one, or one of a few spans, does not
    interval: 1m
    input_series:
      - series: otelcol_processor_provenance_spans{job="rising", verdict="clean"}
        values: 0+95x120 11450+50x60
      - series: otelcol_processor_provenance_spans{job="rising", verdict="unverified"}
        values: 0+5x120 650+50x60
      - series: otelcol_processor_provenance_spans{job="steady", verdict="clean"}
        values: 0+20x180
      - series: otelcol_processor_provenance_spans{job="steady", verdict="unverified"}
        values: 0+80x180
      - series: otelcol_processor_provenance_spans{job="quiet", verdict="clean"}
        values: 0+95x100 9500x80
      - series: otelcol_processor_provenance_spans{job="quiet", verdict="unverified"}
        values: 0x120 1+1x60
    alert_rule_test:
      - {eval_time: 120m, alertname: ProvenanceUnverifiedRising}
      - eval_time: 150m
        alertname: ProvenanceUnverifiedRising
        exp_alerts:
          - exp_labels: {job: rising, severity: warning}
            exp_annotations:
              summary: The share of unverified spans in rising is 20 points above its daily average
              description: The audit is losing sight of the agents. provenance.audit.reason says why.

  - name: a drop fires, also one from before the first scrape
    interval: 1m
    input_series:
      - series: otelcol_processor_provenance_dropped_spans{job="otelcol", instance="a", cause="downstream"}
        values: 7x19 8x20
      - series: otelcol_process_uptime{job="otelcol", instance="a"}
        values: 10+60x40
    alert_rule_test:
      - eval_time: 0m
        alertname: ProvenanceSpansDropped
        exp_alerts: &dropped
          - exp_labels: {job: otelcol, instance: a, cause: downstream, severity: critical}
            exp_annotations: {summary: "a lost spans: downstream", description: The collector's log has the error.}
      - {eval_time: 19m, alertname: ProvenanceSpansDropped}
      - {eval_time: 20m, alertname: ProvenanceSpansDropped, exp_alerts: *dropped}

  - name: a corrupt record fires, though it is counted before the first scrape
    interval: 1m
    input_series:
      - series: otelcol_processor_provenance_storage_faults{job="otelcol", instance="a", fault="corrupt"}
        values: 1x20
      - series: otelcol_process_uptime{job="otelcol", instance="a"}
        values: 10+60x20
    alert_rule_test:
      - eval_time: 0m
        alertname: ProvenanceStorageFault
        exp_alerts:
          - exp_labels: {job: otelcol, instance: a, fault: corrupt, severity: warning}
            exp_annotations:
              summary: "a has a storage fault: corrupt"
              description: A corrupt record's spans or evidence are lost. For write or delete, check the disk.
      - {eval_time: 10m, alertname: ProvenanceStorageFault}

  - name: lasting refusals fire, and a burst does not
    interval: 1m
    input_series:
      - series: otelcol_processor_provenance_refused_spans{job="otelcol", instance="a", cause="storage"}
        values: 0+100x20
      - series: otelcol_processor_provenance_refused_spans{job="otelcol", instance="a", cause="memory"}
        values: 0x10 500x10
    alert_rule_test:
      - eval_time: 14m
        alertname: ProvenanceSpansRefused
        exp_alerts:
          - exp_labels: {job: otelcol, instance: a, cause: storage, severity: warning}
            exp_annotations:
              summary: "a keeps refusing spans: storage"
              description: Senders retry only for a while, and then lose them.
