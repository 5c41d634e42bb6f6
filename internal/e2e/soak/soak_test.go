//go:build soak

// Package soak counts the spans that the built collector acknowledges and
// delivers, through crashes, outages and overload. -short sends a tenth as many.
package soak

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"text/tabwriter"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/synthetic"
)

const noStorage = "processors::provenance::storage: null"

type row struct {
	fault                                    string
	acknowledged, delivered, again, refusals int
}

var table []row

func TestMain(m *testing.M) {
	code := m.Run()
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "\nfault\tacknowledged\tdelivered\t\tdelivered twice\trefused requests")
	for _, r := range table {
		fmt.Fprintf(w, "%s\t%d\t%d\t%d%%\t%d\t%d\n", strings.TrimPrefix(r.fault, "Test"),
			r.acknowledged, r.delivered, 100*r.delivered/r.acknowledged, r.again, r.refusals)
	}
	w.Flush()
	os.Exit(code)
}

func scaled(n int) int {
	if testing.Short() {
		return n / 10
	}
	return n
}

// traces returns the nth request of a stream of agent runs, each with an ordinary span beside it.
func traces(perRequest int) func(n int) ptrace.Traces {
	return func(n int) ptrace.Traces {
		td, spans := synthetic.NewRequest()
		for i := range perRequest {
			id := uint64(1 + n*perRequest + i)
			synthetic.Run{ID: id, Pages: 4, PageBytes: 300, Hijacked: id%10 == 0}.AppendTo(spans)
			synthetic.AppendSpan(spans, id, 100, "GET /page")
		}
		return td
	}
}

func TestSIGTERMWhileHolding(t *testing.T) {
	b := newBench(t, noStorage, "processors::provenance::wait: 1h").start()
	b.send(scaled(100), 0, traces(20))
	require.Equal(t, scaled(100)*20*12, b.metric(prefix+"held_spans"))
	require.NoError(t, b.Stop())
	b.finish()
}

// The kill comes under load, with spans waiting, being written and being exported.
func TestKill9ThenRestart(t *testing.T) {
	b := newBench(t, "exporters::otlp_http::sending_queue::storage: file_storage").start()
	var load sync.WaitGroup
	defer load.Wait()
	load.Go(func() { b.send(scaled(300), 5*time.Second, traces(20)) })
	time.Sleep(3 * time.Second)
	require.NotZero(t, b.metric(prefix+"held_spans"))
	b.Kill()
	b.start()
	load.Wait()
	b.finish()
}

func TestBackendAnswers503For8Seconds(t *testing.T) {
	// The exporter's queue is small, or it alone would ride out the outage.
	b := newBench(t, noStorage, "exporters::otlp_http::sending_queue: {queue_size: 10, num_consumers: 2}").start()
	time.AfterFunc(time.Second, func() { b.down.Store(true) })
	time.AfterFunc(9*time.Second, func() { b.down.Store(false) })
	b.send(200, 10*time.Second, traces(scaled(30)))
	assert.NotZero(t, b.refusals.Load(), "senders are pushed back")
	b.finish()
}

func TestMoreTracesThanTheLimit(t *testing.T) {
	b := newBench(t, fmt.Sprintf("processors::provenance: {wait: 10s, max_memory_mib: %d}", scaled(40))).start()
	b.send(scaled(1000), 0, traces(10))
	assert.NotZero(t, b.metric(prefix+"released_spans", "cause=memory"))
	b.finish()
}

func TestBurstOverflowsTheExportersQueue(t *testing.T) {
	b := newBench(t, noStorage, fmt.Sprintf("exporters::otlp_http::sending_queue::queue_size: %d", scaled(1000))).start()
	b.latency.Store(int64(250 * time.Millisecond)) // so that even a busy machine sends faster than the queue drains
	var load sync.WaitGroup
	load.Go(func() {
		b.send(scaled(5000), 0, func(n int) ptrace.Traces {
			return synthetic.Traces(synthetic.Run{ID: uint64(1 + n), Pages: 4, PageBytes: 300})
		})
	})
	assert.Eventually(t, func() bool { return b.metric("otelcol_exporter_enqueue_failed_spans") > 0 }, patience, 200*time.Millisecond)
	b.latency.Store(int64(5 * time.Millisecond))
	load.Wait()
	b.finish()
}

func TestFullDisk(t *testing.T) {
	b := newBench(t, fmt.Sprintf("extensions::file_storage::max_size: %d", scaled(40)<<20)).start()
	b.send(scaled(500), 0, traces(10))
	assert.NotZero(t, b.metric(prefix+"refused_spans", "cause=storage"))
	b.finish()
}

func TestOneTraceOf100000Spans(t *testing.T) {
	b := newBench(t).start()
	all := ptrace.NewSpanSlice()
	synthetic.Run{ID: 1, Pages: 49_998}.AppendTo(all)
	b.send(200, 0, func(n int) ptrace.Traces {
		td, spans := synthetic.NewRequest()
		for i := range 500 {
			all.At(500*n + i).CopyTo(spans.AppendEmpty())
		}
		return td
	})
	b.finish()
}

// The exporter merges requests by the header that it sees, so had that been lost it would mix tenants.
func TestTenantHeaderReachesTheExporter(t *testing.T) {
	b := newBench(t, `
receivers: {otlp: {protocols: {http: {include_metadata: true}}}}
processors: {provenance: {metadata_keys: [x-tenant]}}
exporters: {otlp_http: {sending_queue: {batch: {flush_timeout: 1s, sizer: items, min_size: 100000, partition: {metadata_keys: [x-tenant]}}}}}`)
	b.merges = true
	b.onRequest = func(td ptrace.Traces) {
		tenants := map[string]bool{}
		for _, resource := range td.ResourceSpans().All() {
			tenants[resource.ScopeSpans().At(0).Scope().Name()] = true
		}
		assert.Len(t, tenants, 1)
		b.delivered.add(td)
	}
	b.start()
	spread(scaled(300), 0, func(n int) {
		td, tenant := traces(5)(n), fmt.Sprint("tenant-", n%7)
		td.ResourceSpans().At(0).ScopeSpans().At(0).Scope().SetName(tenant)
		if b.post(td, tenant) {
			b.acknowledged.add(td)
		}
	})
	b.finish()
}
