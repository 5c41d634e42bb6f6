package provenanceprocessor

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/client"
	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.opentelemetry.io/collector/processor"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"

	"github.com/otelprovenance/otel-provenance/internal/annotate"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/step"
	"github.com/otelprovenance/otel-provenance/provenanceprocessor/internal/hold"
	"github.com/otelprovenance/otel-provenance/provenanceprocessor/internal/metadatatest"
	"github.com/otelprovenance/otel-provenance/provenanceprocessor/internal/storagetest"
)

var errOutage = errors.New("the backend is down")

// backend is a next consumer whose answer a test can change.
type backend struct {
	consumertest.TracesSink
	mu     sync.Mutex
	answer consumer.ConsumeTracesFunc
}

func (b *backend) ConsumeTraces(ctx context.Context, td ptrace.Traces) error {
	b.mu.Lock()
	answer := b.answer
	b.mu.Unlock()
	if answer != nil {
		if err := answer(ctx, td); err != nil {
			return err
		}
	}
	return b.TracesSink.ConsumeTraces(ctx, td)
}

func (b *backend) answerWith(answer consumer.ConsumeTracesFunc) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.answer = answer
}

// failWith makes every request fail, or with nil succeed.
func (b *backend) failWith(err error) {
	b.answerWith(func(context.Context, ptrace.Traces) error { return err })
}

// verdicts returns the verdict of each delivered span that has one.
func (b *backend) verdicts() (verdicts []spanVerdict) {
	for _, td := range b.AllTraces() {
		for span, verdict := range annotate.Verdicts(td) {
			verdicts = append(verdicts, spanVerdict{span.Span, verdict})
		}
	}
	return verdicts
}

// findings leaves out those of repeated spans.
func (b *backend) findings() (findings []finding.Finding) {
	for _, v := range b.verdicts() {
		if !v.Repeat {
			findings = append(findings, v.Findings...)
		}
	}
	return findings
}

func (b *backend) alerts() []finding.Finding {
	return slices.DeleteFunc(b.findings(), func(f finding.Finding) bool { return f.Severity != finding.High })
}

type spanVerdict struct {
	span ptrace.Span
	finding.Verdict
}

// rig is a traces and a logs pipeline that share a processor. It lives in a synctest bubble.
type rig struct {
	backend
	t         *testing.T
	config    *Config
	disk      *storagetest.Disk
	telemetry *componenttest.Telemetry
	factory   processor.Factory
	settings  processor.Settings
	traces    processor.Traces
	logs      processor.Logs
	logsOut   consumertest.LogsSink
}

// bubble runs a test in parallel with the others, on a fake clock.
func bubble(t *testing.T, test func(*testing.T)) {
	t.Parallel()
	synctest.Test(t, test)
}

func defaults(changes ...func(*Config)) *Config {
	config := createDefaultConfig().(*Config)
	for _, change := range changes {
		change(config)
	}
	return config
}

func withStorage(c *Config) { c.Storage = &storagetest.ID }
func withTenants(c *Config) { c.MetadataKeys = []string{"X-Tenant"} }
func withStrip(c *Config)   { c.StripContent = true }

func withMiB(n int) func(*Config) { return func(c *Config) { c.MaxMemoryMiB = n } }

func start(t *testing.T, config *Config) *rig { return startOn(t, config, &storagetest.Disk{}) }

func startOn(t *testing.T, config *Config, disk *storagetest.Disk) *rig {
	require.NoError(t, config.Validate())
	r := &rig{t: t, config: config, disk: disk, telemetry: componenttest.NewTelemetry(), factory: NewFactory()}
	r.settings = metadatatest.NewSettings(r.telemetry)
	var err error
	r.logs, err = r.factory.CreateLogs(t.Context(), r.settings, config, &r.logsOut)
	require.NoError(t, err)
	r.traces, err = r.factory.CreateTraces(t.Context(), r.settings, config, &r.backend)
	require.NoError(t, err)
	r.run(r.logs)
	r.run(r.traces)
	return r
}

func (r *rig) run(c component.Component) {
	require.NoError(r.t, c.Start(r.t.Context(), r.disk))
	// Tests that care how it ends shut down first.
	r.t.Cleanup(func() { _ = c.Shutdown(context.WithoutCancel(r.t.Context())) })
}

// crash returns a new rig on what the disk holds now.
func (r *rig) crash() *rig {
	synctest.Wait()
	return startOn(r.t, r.config, r.disk.Snapshot())
}

func (r *rig) send(requests ...ptrace.Traces) { r.sendAs("", requests...) }

func (r *rig) sendAs(tenant string, requests ...ptrace.Traces) {
	for _, td := range requests {
		require.NoError(r.t, r.traces.ConsumeTraces(as(r.t, tenant), clone(td)))
	}
}

func (r *rig) sendLogs(requests ...plog.Logs) {
	for _, ld := range requests {
		copied := plog.NewLogs()
		ld.CopyTo(copied)
		require.NoError(r.t, r.logs.ConsumeLogs(as(r.t, ""), copied))
	}
}

func as(t *testing.T, tenant string) context.Context {
	metadata := client.NewMetadata(map[string][]string{"x-tenant": {tenant}, "authorization": {"Bearer secret"}})
	return client.NewContext(t.Context(), client.Info{Metadata: metadata})
}

func tenantOf(ctx context.Context) string {
	return client.FromContext(ctx).Metadata.Get("x-tenant")[0]
}

func sleep(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// settle lets every wait end.
func (r *rig) settle() { sleep(r.config.MaxWait + time.Second) }

// metric adds up the series that have all the labels, given as name and value in turn. One must exist.
func (r *rig) metric(name string, labels ...string) int {
	m, err := r.telemetry.GetMetric("otelcol_processor_provenance_" + name)
	require.NoError(r.t, err)
	var points []metricdata.DataPoint[int64]
	switch data := m.Data.(type) {
	case metricdata.Sum[int64]:
		points = data.DataPoints
	case metricdata.Gauge[int64]:
		points = data.DataPoints
	}
	for label := range slices.Chunk(labels, 2) {
		points = slices.DeleteFunc(points, func(p metricdata.DataPoint[int64]) bool {
			value, _ := p.Attributes.Value(attribute.Key(label[0]))
			return value.AsString() != label[1]
		})
	}
	require.NotEmpty(r.t, points, "no series %s%v", name, labels)
	sum := 0
	for _, p := range points {
		sum += int(p.Value)
	}
	return sum
}

func clone(td ptrace.Traces) ptrace.Traces {
	copied := ptrace.NewTraces()
	td.CopyTo(copied)
	return copied
}

// only returns a copy of td with the spans that keep accepts.
func only(td ptrace.Traces, keep func(i int, span ptrace.Span) bool) ptrace.Traces {
	td, i := clone(td), -1
	td.ResourceSpans().RemoveIf(func(resource ptrace.ResourceSpans) bool {
		resource.ScopeSpans().RemoveIf(func(scope ptrace.ScopeSpans) bool {
			scope.Spans().RemoveIf(func(span ptrace.Span) bool { i++; return !keep(i, span) })
			return scope.Spans().Len() == 0
		})
		return resource.ScopeSpans().Len() == 0
	})
	return td
}

// singles returns a request for each span, under its own resource and scope.
func singles(requests ...ptrace.Traces) (spans []ptrace.Traces) {
	for _, td := range requests {
		for n := range td.SpanCount() {
			spans = append(spans, only(td, func(i int, _ ptrace.Span) bool { return i == n }))
		}
	}
	return spans
}

func merge(requests ...ptrace.Traces) ptrace.Traces {
	merged := ptrace.NewTraces()
	for _, td := range requests {
		clone(td).ResourceSpans().MoveAndAppendTo(merged.ResourceSpans())
	}
	return merged
}

func refOf(span ptrace.Span) step.Ref {
	return step.Ref{Trace: step.TraceID(span.TraceID()), Span: step.SpanID(span.SpanID())}
}

// ids lists the spans of some requests, each copy of one included.
func ids(requests ...ptrace.Traces) (ids []string) {
	for _, td := range requests {
		for _, span := range hold.Spans(td) {
			ids = append(ids, fmt.Sprint(span.TraceID(), span.SpanID()))
		}
	}
	slices.Sort(ids)
	return ids
}

// readLines decodes each line of a file, if it exists.
func readLines[T any](t testing.TB, decode func([]byte) (T, error), path ...string) (requests []T) {
	t.Helper()
	lines, err := os.ReadFile(filepath.Join(path...))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	require.NoError(t, err)
	for line := range bytes.Lines(bytes.TrimSpace(lines)) {
		request, err := decode(line)
		require.NoError(t, err)
		requests = append(requests, request)
	}
	return requests
}
