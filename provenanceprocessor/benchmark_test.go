package provenanceprocessor

import (
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.opentelemetry.io/collector/processor"
	"go.opentelemetry.io/collector/processor/processortest"

	"github.com/otelprovenance/otel-provenance/internal/synthetic"
	"github.com/otelprovenance/otel-provenance/provenanceprocessor/internal/metadata"
)

// BenchmarkSpans audits 6,000 spans in traces of 12, each with a sink that is graded.
func BenchmarkSpans(b *testing.B) {
	agents := func(pageBytes, ordinary int) (requests []ptrace.Traces) {
		for id, total := uint64(1), 0; total < 6000; total += requests[len(requests)-1].SpanCount() {
			td, spans := synthetic.NewRequest()
			for ; spans.Len() < 500; id++ {
				synthetic.Run{ID: id, Pages: 4, PageBytes: pageBytes, Hijacked: id%10 == 0}.AppendTo(spans)
				for i := range uint64(ordinary) {
					synthetic.AppendSpan(spans, id<<32+i/12, 12-i%12, "GET /page").Attributes().PutStr("http.request.method", "GET")
				}
			}
			requests = append(requests, td)
		}
		return requests
	}
	b.Run("no content", func(b *testing.B) { measure(b, defaults(), agents(0, 0)) })
	b.Run("content", func(b *testing.B) { measure(b, defaults(), agents(3000, 0)) })
	b.Run("content stripped", func(b *testing.B) { measure(b, defaults(withStrip), agents(3000, 0)) })
	b.Run("5% GenAI", func(b *testing.B) { measure(b, defaults(), agents(0, 228)) })
}

// BenchmarkTurns audits one long trace. Every model call repeats the history, so compare MB/s.
func BenchmarkTurns(b *testing.B) {
	for _, turns := range []int{50, 500} {
		b.Run(fmt.Sprint(turns), func(b *testing.B) {
			run := synthetic.Run{ID: 1, Pages: turns - 1, PageBytes: 300, Hijacked: true}
			measure(b, defaults(withMiB(1024)), []ptrace.Traces{synthetic.Traces(run)})
		})
	}
}

// measure times a new processor from the first request to the last delivery. Decoding is left out.
func measure(b *testing.B, config *Config, requests []ptrace.Traces) {
	var encoded [][]byte
	var size, spans int
	for i, td := range requests {
		encoded = append(encoded, encode(b, td))
		size, spans = size+len(encoded[i]), spans+td.SpanCount()
	}
	b.SetBytes(int64(size))
	var before, after runtime.MemStats
	var allocations, allocated uint64
	for b.Loop() {
		b.StopTimer()
		p := started(b, config)
		for i := range encoded {
			requests[i] = decode(b, encoded[i])
		}
		runtime.ReadMemStats(&before)
		b.StartTimer()

		for _, td := range requests {
			require.NoError(b, p.ConsumeTraces(b.Context(), td))
		}
		require.NoError(b, p.Shutdown(b.Context()))

		runtime.ReadMemStats(&after)
		allocations, allocated = allocations+after.Mallocs-before.Mallocs, allocated+after.TotalAlloc-before.TotalAlloc
	}
	total := float64(b.N * spans)
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/total, "ns/span")
	b.ReportMetric(float64(allocations)/total, "allocs/span")
	b.ReportMetric(float64(allocated)/total, "B/span")
}

// BenchmarkCores decodes and audits requests from eight senders, on one
// core and on two in turn. Decoding alone shows what the machine allows.
func BenchmarkCores(b *testing.B) {
	for _, pageBytes := range []int{0, 3000} {
		var requests [][]byte
		for id, size := uint64(1), 0; size < 100<<20; size += len(requests[len(requests)-1]) {
			td, list := synthetic.NewRequest()
			for ; list.Len() < 500; id++ {
				synthetic.Run{ID: id, Pages: 4, PageBytes: pageBytes, Hijacked: id%10 == 0}.AppendTo(list)
			}
			requests = append(requests, encode(b, td))
		}
		send := func(b *testing.B, consume func(ptrace.Traces)) {
			var next atomic.Int64
			var senders sync.WaitGroup
			for range 8 {
				senders.Go(func() {
					for i := next.Add(1); i <= int64(len(requests)); i = next.Add(1) {
						consume(decode(b, requests[i-1]))
					}
				})
			}
			senders.Wait()
		}
		b.Run(fmt.Sprintf("pages of %d B, decoding alone", pageBytes), func(b *testing.B) {
			compareCores(b, func() { send(b, func(ptrace.Traces) {}) })
		})
		b.Run(fmt.Sprintf("pages of %d B", pageBytes), func(b *testing.B) {
			// The load is several times the budget, so that the rate is one that could be kept up.
			config := defaults(withMiB(32), func(c *Config) { c.Wait = time.Millisecond })
			compareCores(b, func() {
				p := started(b, config)
				send(b, func(td ptrace.Traces) { assert.NoError(b, p.ConsumeTraces(b.Context(), td)) })
				require.NoError(b, p.Shutdown(b.Context()))
			})
		})
	}
}

// compareCores reports how many times faster work is on two cores: the median, as machines drift.
func compareCores(b *testing.B, work func()) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	on := func(cores int) float64 {
		runtime.GOMAXPROCS(cores)
		runtime.GC()
		began := time.Now()
		work()
		return time.Since(began).Seconds()
	}
	var gains []float64
	for b.Loop() {
		gains = append(gains, on(1)/on(2))
	}
	slices.Sort(gains)
	b.ReportMetric(gains[len(gains)/2], "times")
}

func started(b *testing.B, config *Config) processor.Traces {
	p, err := NewFactory().CreateTraces(b.Context(), processortest.NewNopSettings(metadata.Type), config, consumertest.NewNop())
	require.NoError(b, err)
	require.NoError(b, p.Start(b.Context(), componenttest.NewNopHost()))
	return p
}
