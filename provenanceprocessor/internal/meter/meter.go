// Package meter reports the metrics that metadata.yaml declares.
package meter

import (
	"context"
	"errors"
	"time"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/rule"
	"github.com/otelprovenance/otel-provenance/provenanceprocessor/internal/metadata"
)

// Cause is why spans were released, refused or dropped.
type Cause string

// The causes.
const (
	Wait       Cause = "wait"
	MaxWait    Cause = "max_wait"
	Memory     Cause = "memory"
	Downstream Cause = "downstream"
	Storage    Cause = "storage"
	Shutdown   Cause = "shutdown"
)

// Fault is what went wrong in storage.
type Fault string

// The faults.
const (
	FaultWrite   Fault = "write"
	FaultDelete  Fault = "delete"
	FaultCorrupt Fault = "corrupt"
	FaultVersion Fault = "version"
)

var statuses = [...]finding.Status{finding.Clean, finding.Unverified, finding.Flagged}

// Usage is what the processor has in memory.
type Usage struct{ HeldSpans, HeldBytes, RememberedBytes int }

// Meter is safe for concurrent use.
type Meter struct{ metrics *metadata.TelemetryBuilder }

// New returns the meter of one component id, whose pipelines all report through it.
func New(set component.TelemetrySettings) (*Meter, error) {
	// The Collector would label every series with whichever pipeline it built first.
	if provider, ok := set.MeterProvider.(interface {
		DropInjectedAttributes(keys ...string) metric.MeterProvider
	}); ok {
		set.MeterProvider = provider.DropInjectedAttributes("otelcol.signal", "otelcol.pipeline.id")
	}
	metrics, err := metadata.NewTelemetryBuilder(set)
	return &Meter{metrics}, err
}

// Start observes usage, and starts every counter at zero: a series that is
// born at one shows no increase, so its first event would raise no alert.
func (m *Meter) Start(usage func() Usage) error {
	for _, r := range rule.All() {
		for severity := finding.Low; severity <= finding.High; severity++ {
			m.found(r.Name, severity, 0)
		}
	}
	m.Judged(nil)
	m.Evicted(0)
	for _, cause := range []Cause{Wait, MaxWait, Memory, Shutdown} {
		m.Released(cause, 0)
	}
	for _, cause := range []Cause{Downstream, Memory, Storage, Shutdown} {
		m.Refused(cause, 0)
	}
	for _, cause := range []Cause{Downstream, Shutdown} {
		m.Dropped(cause, 0)
	}
	for _, fault := range []Fault{FaultWrite, FaultDelete, FaultCorrupt, FaultVersion} {
		add(m.metrics.ProcessorProvenanceStorageFaults, 0, attribute.String("fault", string(fault)))
	}
	return errors.Join(
		m.metrics.RegisterProcessorProvenanceHeldSpansCallback(observe(func() int { return usage().HeldSpans })),
		m.metrics.RegisterProcessorProvenanceHeldBytesCallback(observe(func() int { return usage().HeldBytes })),
		m.metrics.RegisterProcessorProvenanceRememberedBytesCallback(observe(func() int { return usage().RememberedBytes })),
	)
}

// Shutdown stops observing usage.
func (m *Meter) Shutdown() { m.metrics.Shutdown() }

// Judged counts verdicts and their findings.
func (m *Meter) Judged(verdicts []finding.Verdict) {
	type series struct {
		rule     finding.Rule
		severity finding.Severity
	}
	var spans [len(statuses)]int
	findings := map[series]int{}
	for i := range verdicts {
		v := &verdicts[i]
		for s, status := range statuses {
			if v.Status == status {
				spans[s]++
			}
		}
		for f := 0; f < len(v.Findings) && !v.Repeat; f++ {
			findings[series{v.Findings[f].Rule, v.Findings[f].Severity}]++
		}
	}
	for s, status := range statuses {
		add(m.metrics.ProcessorProvenanceSpans, spans[s], attribute.String("verdict", string(status)))
	}
	for s, n := range findings {
		m.found(s.rule, s.severity, n)
	}
}

func (m *Meter) found(name finding.Rule, severity finding.Severity, n int) {
	add(m.metrics.ProcessorProvenanceFindings, n, attribute.String("rule", string(name)), attribute.String("severity", severity.String()))
}

// Released counts spans whose wait has ended.
func (m *Meter) Released(cause Cause, spans int) {
	add(m.metrics.ProcessorProvenanceReleasedSpans, spans, attribute.String("cause", string(cause)))
}

// Refused counts spans that the sender must send again.
func (m *Meter) Refused(cause Cause, spans int) {
	add(m.metrics.ProcessorProvenanceRefusedSpans, spans, attribute.String("cause", string(cause)))
}

// Dropped counts spans that are lost.
func (m *Meter) Dropped(cause Cause, spans int) {
	add(m.metrics.ProcessorProvenanceDroppedSpans, spans, attribute.String("cause", string(cause)))
}

// Evicted counts traces and memory records that were forgotten early.
func (m *Meter) Evicted(n int) { add(m.metrics.ProcessorProvenanceEvictions, n) }

// StorageFault counts one fault.
func (m *Meter) StorageFault(fault Fault) {
	add(m.metrics.ProcessorProvenanceStorageFaults, 1, attribute.String("fault", string(fault)))
}

// Delivered records how long a request's spans were held.
func (m *Meter) Delivered(held time.Duration) {
	m.metrics.ProcessorProvenanceHoldTime.Record(context.Background(), held.Seconds())
}

func add(counter metric.Int64Counter, n int, attributes ...attribute.KeyValue) {
	counter.Add(context.Background(), int64(n), metric.WithAttributes(attributes...))
}

func observe(value func() int) metric.Int64Callback {
	return func(_ context.Context, o metric.Int64Observer) error {
		o.Observe(int64(value()))
		return nil
	}
}
