//go:build soak

package soak

import (
	"flag"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/ptrace"
)

var flat = flag.Duration("flat", 0, "how long to watch memory at twice the budget's load; zero skips it")

func TestMemoryIsFlatAtTwiceTheBudgetsLoad(t *testing.T) {
	if *flat == 0 {
		t.Skip("run it with -flat 10m")
	}
	const (
		budget  = 64 << 20
		wait    = 10 * time.Second
		samples = 60
	)
	b := newBench(t, fmt.Sprintf("processors::provenance: {wait: %s, max_memory_mib: %d}", wait, budget>>20))
	var acknowledged, delivered atomic.Int64
	b.onRequest = func(td ptrace.Traces) { delivered.Add(int64(td.SpanCount())) }
	b.start()
	request := traces(10)
	post := func(n int) {
		if td := request(n); b.post(td, "") {
			acknowledged.Add(int64(td.SpanCount()))
		}
	}
	used := func() int { return b.metric(prefix+"held_bytes") + b.metric(prefix+"remembered_bytes") }

	// The rate is that at which one wait's requests would take twice the budget.
	const probes = 10
	spread(probes, 0, post)
	requests := int(2 * budget / float64(used()/probes) * float64(*flat) / float64(wait))
	var load sync.WaitGroup
	defer load.Wait()
	load.Go(func() { spread(requests, *flat, func(n int) { post(probes + n) }) })

	var resident []int
	for i := range samples {
		time.Sleep(*flat / samples)
		resident = append(resident, b.metric("otelcol_process_memory_rss")>>20)
		assert.LessOrEqual(t, used(), budget)
		if (i+1)%6 == 0 {
			t.Logf("%6s: %d MiB resident, %d MiB accounted", *flat/samples*time.Duration(i+1), resident[i], used()>>20)
		}
	}
	load.Wait()
	assert.NotZero(t, b.metric(prefix+"released_spans", "cause=memory"))
	require.NoError(t, b.Stop())

	// The first third is left for the budget to fill. Peaks follow the garbage collector; a leak moves the median.
	median := func(values []int) int { return slices.Sorted(slices.Values(values))[len(values)/2] }
	middle, last := median(resident[samples/3:2*samples/3]), median(resident[2*samples/3:])
	t.Logf("median resident MiB: %d in the middle third, %d in the last; peak %d", middle, last, slices.Max(resident))
	require.NotZero(t, middle)
	assert.LessOrEqual(t, last, middle+middle/10)
	assert.Equal(t, acknowledged.Load(), delivered.Load())
	table = append(table, row{t.Name(), int(acknowledged.Load()), int(delivered.Load()), 0, int(b.refusals.Load())})
}
