package provenanceprocessor

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/step"
	"github.com/otelprovenance/otel-provenance/internal/synthetic"
)

// crowd returns the nth request of a stream in which every trace is new.
func crowd(n, pageBytes int) ptrace.Traces {
	td, spans := synthetic.NewRequest()
	for i := range 8 {
		synthetic.Run{ID: uint64(1000 + 8*n + i), Pages: 3, PageBytes: pageBytes}.AppendTo(spans)
	}
	return td
}

// torrent returns the nth request of one endless trace.
func torrent(n int) ptrace.Traces {
	td, spans := synthetic.NewRequest()
	for i := range 100 {
		span := synthetic.AppendSpan(spans, 999, uint64(2+100*n+i), "execute_tool read_page")
		span.Attributes().PutStr("gen_ai.operation.name", "execute_tool")
		span.Attributes().PutStr("gen_ai.tool.name", "read_page")
		span.Attributes().PutStr("gen_ai.tool.call.result", fmt.Sprintf("page %d of volume %d", i, n))
	}
	return td
}

func (r *rig) used() int { return r.metric("held_bytes") + r.metric("remembered_bytes") }

func TestOverTheBudgetSpansLeaveEarlyAndAreNeverClean(t *testing.T) {
	bubble(t, func(t *testing.T) {
		r := start(t, defaults(withMiB(4)))
		var sent []ptrace.Traces
		for n := range 100 {
			sent = append(sent, crowd(n, 300))
			r.send(sent[n])
			require.LessOrEqual(t, r.used(), 4*mebibyte)
		}
		synctest.Wait()
		require.NotZero(t, r.SpanCount())
		assert.Equal(t, r.SpanCount(), r.metric("released_spans", "cause", "memory"))
		for _, v := range r.verdicts() {
			require.NotEqual(t, finding.Clean, v.Status)
			require.Less(t, v.span.TraceID().String(), synthetic.TraceID(1000+8*99).String(), "the oldest leave first")
		}
		r.settle()
		assert.Equal(t, ids(sent...), ids(r.AllTraces()...))
		assert.Zero(t, r.metric("refused_spans"))
	})
}

func TestASpanThatHadItsWaitIsNotReleasedEarly(t *testing.T) {
	bubble(t, func(t *testing.T) {
		r := start(t, defaults(withMiB(4)))
		r.send(synthetic.Traces(hijacked))
		sleep(time.Millisecond)
		r.send(synthetic.Traces(honest))
		sleep(r.config.Wait)
		require.Equal(t, hijacked.Spans(), r.SpanCount(), "the lane rests")

		r.Reset()
		for n := range 100 {
			r.send(crowd(n, 300))
		}
		synctest.Wait()
		require.NotZero(t, r.metric("released_spans", "cause", "memory"))
		assert.Equal(t, hijacked.Spans()+honest.Spans(), r.metric("released_spans", "cause", "wait"))
		assert.Equal(t, synthetic.TraceID(honest.ID), r.verdicts()[0].span.TraceID())
		assert.Equal(t, finding.Clean, r.verdicts()[0].Status)
	})
}

func TestNoSpanLeavesEarlyWhileOthersAreDue(t *testing.T) {
	for _, newcomer := range []string{"same", "other"} {
		t.Run(newcomer+" tenant", func(t *testing.T) {
			bubble(t, func(t *testing.T) {
				r := start(t, defaults(withTenants, withMiB(4)))
				child, parent := orphan()
				r.sendAs("same", child)
				sleep(time.Millisecond)
				for n := range 20 {
					r.sendAs("same", crowd(n, 0))
				}
				sleep(r.config.Wait + 100*time.Millisecond)
				require.Zero(t, r.SpanCount(), "the lane rests")

				for n := range 25 {
					r.sendAs(newcomer, crowd(100+n, 0))
					synctest.Wait()
				}
				require.NotZero(t, r.SpanCount(), "memory was short")
				r.sendAs("same", parent)
				r.settle()
				assert.Zero(t, r.metric("released_spans", "cause", "memory"))
			})
		})
	}
}

func TestAHangingBackendGetsNoOtherTenantRefused(t *testing.T) {
	for _, backlog := range []int{4, 16, 24, 32, 100} {
		t.Run(fmt.Sprint(backlog), func(t *testing.T) {
			bubble(t, func(t *testing.T) {
				r := start(t, defaults(withTenants, withMiB(4)))
				mended := make(chan struct{})
				defer close(mended)
				r.answerWith(func(ctx context.Context, _ ptrace.Traces) error {
					if tenantOf(ctx) == "hanging" {
						<-mended
					}
					return nil
				})
				for n := range backlog {
					_ = r.traces.ConsumeTraces(as(t, "hanging"), crowd(n, 0)) // refused once the budget is full
					sleep(time.Millisecond)
				}
				sleep(r.config.Wait + time.Second)
				began := time.Now()
				for n := range 100 {
					r.sendAs("healthy", crowd(100+n, 0))
					synctest.Wait()
				}
				assert.Zero(t, time.Since(began), "no sender had to wait")
			})
		})
	}
}

func TestARequestLargerThanTheBudgetPasses(t *testing.T) {
	bubble(t, func(t *testing.T) {
		r := start(t, defaults(withMiB(1)))
		td := synthetic.Traces(synthetic.Run{ID: 1, Pages: 8, PageBytes: 50_000})
		r.send(td, td)
		r.settle()
		assert.Equal(t, ids(td, td), ids(r.AllTraces()...))
		assert.LessOrEqual(t, r.used(), mebibyte)
	})
}

func TestAFloodDoesNotBlindTheOthers(t *testing.T) {
	for name, flood := range map[string]func(r *rig, n int){
		"of one trace":  func(r *rig, n int) { r.sendAs("quiet", torrent(n)) },
		"of one tenant": func(r *rig, n int) { r.sendAs("loud", crowd(n, 300)) },
	} {
		t.Run(name, func(t *testing.T) {
			bubble(t, func(t *testing.T) {
				quiet := func(flood func(*rig, int)) (verdicts []finding.Verdict, early int) {
					r := start(t, defaults(withTenants, withMiB(4)))
					// Some of the run has left when the flood comes, some is held and some comes after.
					spans := singles(synthetic.Traces(hijacked))
					r.sendAs("quiet", spans[:2]...)
					sleep(time.Minute)
					r.sendAs("quiet", spans[2:4]...)
					for n := range 300 {
						flood(r, n)
					}
					r.sendAs("quiet", spans[4:]...)
					r.settle()
					for _, v := range r.verdicts() {
						if v.span.TraceID() == synthetic.TraceID(hijacked.ID) {
							verdicts = append(verdicts, v.Verdict)
						}
					}
					return verdicts, r.metric("released_spans", "cause", "memory")
				}
				want, _ := quiet(func(*rig, int) {})
				got, early := quiet(flood)
				require.NotZero(t, early)
				assert.Equal(t, want, got)
			})
		})
	}
}

func TestWhatIsEvictedIsCountedAndNeverClean(t *testing.T) {
	bubble(t, func(t *testing.T) {
		r := start(t, defaults(withMiB(1)))
		unfinished := func(id uint64) []ptrace.Traces {
			return singles(synthetic.Traces(synthetic.Run{ID: id, Pages: 2, PageBytes: 2000}))
		}
		for id := range uint64(600) {
			r.send(merge(unfinished(id + 1)[:2]...))
			sleep(r.config.Wait)
		}
		require.NotZero(t, r.metric("evictions"))

		r.Reset()
		r.send(unfinished(1)[2])
		r.settle()
		require.Len(t, r.verdicts(), 1)
		assert.Equal(t, step.Evicted, r.verdicts()[0].Reason)
	})
}

func TestASlowBackendPushesBackAtTheBudget(t *testing.T) {
	bubble(t, func(t *testing.T) {
		r := start(t, defaults(withMiB(2)))
		r.answerWith(func(context.Context, ptrace.Traces) error { time.Sleep(3 * time.Second); return nil })
		var senders sync.WaitGroup
		var sent []ptrace.Traces
		for n := range 40 {
			td := crowd(n, 300)
			sent = append(sent, td)
			senders.Go(func() {
				for r.traces.ConsumeTraces(t.Context(), clone(td)) != nil {
					assert.LessOrEqual(t, r.metric("held_bytes"), 2*mebibyte)
				}
			})
		}
		senders.Wait()
		r.settle()
		assert.Equal(t, ids(sent...), ids(r.AllTraces()...))
		assert.NotZero(t, r.metric("refused_spans", "cause", "memory"))
	})
}

func TestAStuckTenantLeavesRoomForTheOthers(t *testing.T) {
	bubble(t, func(t *testing.T) {
		r := start(t, defaults(withTenants, withMiB(4)))
		r.answerWith(func(ctx context.Context, _ ptrace.Traces) error {
			if tenantOf(ctx) == "stuck" {
				<-ctx.Done()
			}
			return ctx.Err()
		})
		for n := 0; r.traces.ConsumeTraces(as(t, "stuck"), crowd(n, 300)) == nil; n++ {
			require.Less(t, n, 1000)
		}
		r.settle()
		for n := 0; r.traces.ConsumeTraces(as(t, "stuck"), singles(crowd(n, 300))[0]) == nil; n++ {
			require.Less(t, n, 10_000)
		}
		r.sendAs("healthy", synthetic.Traces(hijacked))
		r.settle()
		assert.Len(t, r.alerts(), 1)
		assert.Equal(t, finding.Clean, r.verdicts()[0].Status)
	})
}

func TestRetentionEmptiesAnIdleProcessor(t *testing.T) {
	bubble(t, func(t *testing.T) {
		r := start(t, defaults())
		r.send(crowd(0, 300), torrent(0))
		sleep(r.config.Retention + time.Minute)
		assert.Less(t, r.used(), 8<<10, "only the tenant's empty tables are left")
		assert.Zero(t, r.metric("evictions"))
	})
}

// It measures the process's heap, so it does not run in parallel.
func TestAccountedBytesFollowTheHeap(t *testing.T) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // the second empties the pools
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	for _, pageBytes := range []int{0, 3000} {
		synctest.Test(t, func(t *testing.T) {
			r := start(t, defaults())
			before, wire := heap(), 0
			for n := range 200 {
				encoded := encode(t, crowd(n, pageBytes))
				wire += len(encoded)
				require.NoError(t, r.traces.ConsumeTraces(t.Context(), decode(t, encoded)))
			}
			grown, spans := heap()-before, r.metric("held_spans")
			t.Logf("bytes a span: %d as protobuf, %d accounted, %d on the heap", wire/spans, r.used()/spans, int(grown)/spans)
			assert.InEpsilon(t, grown, r.used(), 0.25)
		})
	}
}

func encode(t testing.TB, td ptrace.Traces) []byte {
	t.Helper()
	encoded, err := (&ptrace.ProtoMarshaler{}).MarshalTraces(td)
	require.NoError(t, err)
	return encoded
}

func decode(t testing.TB, encoded []byte) ptrace.Traces {
	t.Helper()
	td, err := (&ptrace.ProtoUnmarshaler{}).UnmarshalTraces(encoded)
	require.NoError(t, err)
	return td
}
