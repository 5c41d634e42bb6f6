//go:build soak

package soak

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/e2e/harness"
	"github.com/otelprovenance/otel-provenance/internal/launch"
)

const (
	senders  = 4
	patience = 3 * time.Minute
	prefix   = "otelcol_processor_provenance_"

	// toBackend changes config.yaml's destination, and leaves the exporter's queue and retries at their defaults.
	toBackend = `yaml:
processors: {provenance: {wait: 2s}}
exporters: {otlp_http: {endpoint: "${env:PROVENANCE_BACKEND}", compression: none}}
service: {pipelines: {traces: {exporters: [otlp_http, provenance/findings]}, logs/findings: {exporters: [file/findings]}}}`
)

type spanID [24]byte

// tally counts distinct spans. Unlike harness.Backend it keeps only their ids, as there are many.
type tally struct {
	mu      sync.Mutex
	spans   map[spanID]bool
	copies  int
	largest int // spans in one request
}

func (c *tally) add(td ptrace.Traces) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.spans == nil {
		c.spans = map[spanID]bool{}
	}
	for _, resource := range td.ResourceSpans().All() {
		for _, scope := range resource.ScopeSpans().All() {
			for _, span := range scope.Spans().All() {
				trace, id := span.TraceID(), span.SpanID()
				c.spans[spanID(append(trace[:], id[:]...))] = true
			}
		}
	}
	c.copies += td.SpanCount()
	c.largest = max(c.largest, td.SpanCount())
}

// countIn returns how many of c's spans other has too.
func (c *tally) countIn(other *tally) (n int) {
	other.mu.Lock()
	defer other.mu.Unlock()
	for id := range c.spans {
		if other.spans[id] {
			n++
		}
	}
	return n
}

// bench is the built collector between senders and a backend, all on loopback.
type bench struct {
	*launch.Collector
	t                       *testing.T
	configs                 []string
	acknowledged, delivered tally
	refusals                atomic.Int64

	down      atomic.Bool  // the backend answers 503
	latency   atomic.Int64 // of the backend, in nanoseconds
	onRequest func(ptrace.Traces)
	merges    bool // the exporter is set to batch
}

func newBench(t *testing.T, overlays ...string) *bench {
	b := &bench{Collector: harness.NewCollector(t), t: t, configs: []string{harness.Path("config.yaml"), toBackend}}
	for _, overlay := range overlays {
		b.configs = append(b.configs, "yaml:"+overlay)
	}
	b.onRequest = b.delivered.add
	backend := httptest.NewServer(http.HandlerFunc(b.receive))
	t.Cleanup(backend.Close)
	b.Env = []string{"PROVENANCE_BACKEND=" + backend.URL}
	return b
}

func (b *bench) start() *bench {
	require.NoError(b.t, b.Start(b.t.Context(), b.configs...))
	return b
}

func (b *bench) receive(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil || b.down.Load() {
		w.WriteHeader(http.StatusServiceUnavailable)
		return
	}
	time.Sleep(time.Duration(b.latency.Load()))
	if td, err := (&ptrace.ProtoUnmarshaler{}).UnmarshalTraces(body); assert.NoError(b.t, err) {
		b.onRequest(td)
	}
}

// post sends a request until it is acknowledged, as an SDK's exporter does.
func (b *bench) post(td ptrace.Traces, tenant string) bool {
	body, err := (&ptrace.ProtoMarshaler{}).MarshalTraces(td)
	ctx, cancel := context.WithTimeout(b.t.Context(), patience)
	defer cancel()
	for ; assert.NoError(b.t, err) && assert.NoError(b.t, ctx.Err()); time.Sleep(100 * time.Millisecond) {
		var request *http.Request
		if request, err = http.NewRequestWithContext(ctx, http.MethodPost, "http://"+b.HTTP+"/v1/traces", bytes.NewReader(body)); err != nil {
			continue
		}
		request.Header.Set("Content-Type", "application/x-protobuf")
		request.Header.Set("X-Tenant", tenant)
		response, down := http.DefaultClient.Do(request)
		if down != nil {
			continue
		}
		response.Body.Close()
		if response.StatusCode != http.StatusServiceUnavailable && response.StatusCode != http.StatusTooManyRequests {
			return assert.Equal(b.t, http.StatusOK, response.StatusCode)
		}
		b.refusals.Add(1)
	}
	return false
}

// send posts so many requests from several senders, evenly over a time, or with zero as fast as it can.
func (b *bench) send(requests int, over time.Duration, request func(n int) ptrace.Traces) {
	spread(requests, over, func(n int) {
		if td := request(n); b.post(td, "") {
			b.acknowledged.add(td)
		}
	})
}

func spread(times int, over time.Duration, do func(n int)) {
	var running sync.WaitGroup
	began := time.Now()
	for sender := range senders {
		running.Go(func() {
			for n := sender; n < times; n += senders {
				time.Sleep(time.Until(began.Add(over / time.Duration(times) * time.Duration(n))))
				do(n)
			}
		})
	}
	running.Wait()
}

func (b *bench) metric(name string, labels ...string) int {
	return int(harness.Metric(b.t, b.Telemetry, name, labels...))
}

// finish waits for every acknowledged span, and adds the counts to the table.
func (b *bench) finish() {
	want := len(b.acknowledged.spans)
	require.NotZero(b.t, want)
	assert.Eventually(b.t, func() bool { return b.acknowledged.countIn(&b.delivered) == want }, patience, 200*time.Millisecond, "spans were lost")
	require.NoError(b.t, b.Stop())
	b.delivered.mu.Lock()
	again, largest := b.delivered.copies-len(b.delivered.spans), b.delivered.largest
	b.delivered.mu.Unlock()
	assert.Equal(b.t, b.merges, largest > b.acknowledged.largest, "only batching makes a request larger than it came")
	table = append(table, row{b.t.Name(), want, b.acknowledged.countIn(&b.delivered), again, int(b.refusals.Load())})
}
