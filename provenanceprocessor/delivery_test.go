package provenanceprocessor

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/client"
	"go.opentelemetry.io/collector/consumer/consumererror"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/synthetic"
	"github.com/otelprovenance/otel-provenance/provenanceprocessor/internal/hold"
)

var errRejected = consumererror.NewPermanent(errors.New("the backend will never take this"))

func requireRetryable(t *testing.T, err error) {
	require.Error(t, err)
	require.False(t, consumererror.IsPermanent(err))
}

// mixed returns a run with one ordinary span.
func mixed(run synthetic.Run) ptrace.Traces {
	td, spans := synthetic.NewRequest()
	run.AppendTo(spans)
	synthetic.AppendSpan(spans, run.ID, 100, "GET /page")
	return td
}

func TestAnOutageIsRetriedAndPushesBack(t *testing.T) {
	bubble(t, func(t *testing.T) {
		r := start(t, defaults())
		attempts := 0
		r.answerWith(func(_ context.Context, td ptrace.Traces) error {
			attempts++
			td.MoveTo(ptrace.NewTraces()) // as a consumer that routes spans does
			return errOutage
		})
		r.send(synthetic.Traces(honest))
		sleep(time.Second)
		r.send(synthetic.Traces(hijacked))
		sleep(time.Minute)
		assert.Less(t, attempts, 60, "attempts back off")
		assert.Equal(t, 1, r.metric("findings", "severity", "high"), "the alert does not wait for the backend")

		third := synthetic.Traces(synthetic.Run{ID: 3, Pages: 1})
		requireRetryable(t, r.traces.ConsumeTraces(t.Context(), clone(third)))
		assert.Equal(t, third.SpanCount(), r.metric("refused_spans", "cause", "downstream"))

		r.failWith(nil)
		sleep(2 * time.Second)
		r.send(third)
		r.settle()
		assert.Equal(t, ids(synthetic.Traces(honest, hijacked), third), ids(r.AllTraces()...))
		assert.Len(t, r.alerts(), 1)
		assert.Zero(t, r.metric("dropped_spans"))
	})
}

func TestARequestIsRefusedWhole(t *testing.T) {
	bubble(t, func(t *testing.T) {
		r := start(t, defaults(withStorage))
		r.failWith(errOutage)
		require.ErrorIs(t, r.traces.ConsumeTraces(t.Context(), mixed(hijacked)), errOutage)
		assert.Empty(t, r.disk.File("journal"))

		r.failWith(nil)
		r.send(mixed(hijacked))
		r.settle()
		assert.Equal(t, ids(mixed(hijacked)), ids(r.AllTraces()...))
		assert.Len(t, r.alerts(), 1)
		assert.Zero(t, r.metric("held_bytes"))
	})
}

func TestOnlyAPermanentErrorDrops(t *testing.T) {
	bubble(t, func(t *testing.T) {
		r := start(t, defaults(withStorage))
		r.failWith(errRejected)
		r.send(synthetic.Traces(honest))
		r.settle()
		assert.Equal(t, honest.Spans(), r.metric("dropped_spans", "cause", "downstream"))
		assert.Empty(t, r.disk.File("journal"))

		// The sender will not try again, so the held part is kept.
		require.ErrorIs(t, r.traces.ConsumeTraces(t.Context(), mixed(hijacked)), errRejected)
		// One exporter's rejection does not cost another its retry.
		r.failWith(errors.Join(errRejected, errOutage))
		r.settle()
		r.failWith(nil)
		r.settle()
		assert.Equal(t, hijacked.Spans(), r.SpanCount())
		assert.Equal(t, honest.Spans()+1, r.metric("dropped_spans"))
	})
}

func TestClientMetadataSurvivesTheWait(t *testing.T) {
	bubble(t, func(t *testing.T) {
		r := start(t, defaults())
		ctx, answered := context.WithCancel(as(t, "a"))
		require.NoError(t, r.traces.ConsumeTraces(ctx, synthetic.Traces(honest)))
		answered()
		r.sendAs("b", synthetic.Traces(hijacked))
		r.settle()
		require.Len(t, r.Contexts(), 2)
		for i, tenant := range []string{"a", "b"} {
			require.NoError(t, r.Contexts()[i].Err())
			assert.Equal(t, client.FromContext(as(t, tenant)), client.FromContext(r.Contexts()[i]))
		}
	})
}

func TestOneTenantsBackendDoesNotStopAnother(t *testing.T) {
	bubble(t, func(t *testing.T) {
		r := start(t, defaults(withTenants))
		r.answerWith(func(ctx context.Context, _ ptrace.Traces) error {
			switch tenantOf(ctx) {
			case "failing":
				return errOutage
			case "hanging":
				<-ctx.Done()
			}
			return ctx.Err()
		})
		r.sendAs("failing", synthetic.Traces(honest))
		r.sendAs("hanging", synthetic.Traces(honest))
		r.settle()
		r.sendAs("healthy", synthetic.Traces(hijacked))
		sleep(r.config.Wait)
		assert.Equal(t, hijacked.Spans(), r.SpanCount())
	})
}

// padded returns a run of several megabytes.
func padded() ptrace.Traces {
	td := synthetic.Traces(hijacked)
	for _, span := range hold.Spans(td) {
		span.Attributes().PutStr("padding", strings.Repeat("x", 400_000))
	}
	return td
}

func TestAnnotationsDoNotGrowALargeRequest(t *testing.T) {
	// A span of its own under each of many large resources.
	scattered := ptrace.NewTraces()
	for id := range uint64(1000) {
		td, spans := synthetic.NewRequest()
		td.ResourceSpans().At(0).Resource().Attributes().PutStr("padding", strings.Repeat("x", 3000))
		synthetic.AppendSpan(spans, id+1, 1, "chat").Attributes().PutStr("gen_ai.operation.name", "chat")
		td.ResourceSpans().MoveAndAppendTo(scattered.ResourceSpans())
	}
	bubble(t, func(t *testing.T) {
		for _, td := range []ptrace.Traces{padded(), scattered} {
			r := start(t, defaults())
			r.send(td)
			r.settle()
			assert.Equal(t, ids(td), ids(r.AllTraces()...))
			for _, out := range r.AllTraces() {
				assert.LessOrEqual(t, len(encode(t, out)), len(encode(t, td)))
			}
		}
	})
}

func TestOnlyThePiecesThatFailedAreSentAgain(t *testing.T) {
	bubble(t, func(t *testing.T) {
		for _, crashes := range []bool{false, true} {
			r := start(t, defaults(withStorage))
			attempts := 0
			r.answerWith(func(_ context.Context, td ptrace.Traces) error {
				if attempts++; attempts == 1 {
					return nil
				}
				for _, span := range hold.Spans(td) {
					span.Attributes().Clear()
				}
				return errOutage
			})
			r.send(padded())
			sleep(time.Minute)
			var out []ptrace.Traces
			if crashes {
				out = r.AllTraces()
				r = r.crash()
			}
			r.failWith(nil)
			r.settle()

			healthy := start(t, defaults())
			healthy.send(padded())
			healthy.settle()
			assert.True(t, slices.EqualFunc(singles(healthy.AllTraces()...), singles(append(out, r.AllTraces()...)...), func(want, got ptrace.Traces) bool {
				return bytes.Equal(encode(t, want), encode(t, got))
			}), "crashes: %v", crashes)
		}
	})
}

func TestShutdownFlushes(t *testing.T) {
	bubble(t, func(t *testing.T) {
		r := start(t, defaults(withStorage))
		child, _ := orphan()
		r.send(child)
		sleep(time.Minute)
		unfinished := singles(synthetic.Traces(honest))[0]
		r.send(synthetic.Traces(hijacked), unfinished)

		began := time.Now()
		require.NoError(t, r.traces.Shutdown(t.Context()))
		assert.Zero(t, time.Since(began))
		assert.Equal(t, ids(child, synthetic.Traces(hijacked), unfinished), ids(r.AllTraces()...))
		assert.Len(t, r.alerts(), 1)
		assert.Empty(t, r.disk.File("journal"))
		status := func(td ptrace.Traces) finding.Status {
			for _, v := range r.verdicts() {
				if refOf(v.span) == refOf(first(td)) {
					return v.Status
				}
			}
			return ""
		}
		assert.Equal(t, finding.Clean, status(synthetic.Traces(hijacked)), "its trace has ended")
		assert.Equal(t, finding.Unverified, status(unfinished))

		require.NoError(t, r.traces.Shutdown(t.Context()))
		requireRetryable(t, r.traces.ConsumeTraces(t.Context(), synthetic.Traces(honest)))
	})
}

func TestShutdownDoesNotDoubtASpanThatHadItsWait(t *testing.T) {
	bubble(t, func(t *testing.T) {
		r := start(t, defaults())
		r.send(synthetic.Traces(hijacked))
		sleep(time.Millisecond)
		r.send(singles(synthetic.Traces(honest))[0])
		sleep(r.config.Wait)
		require.Equal(t, hijacked.Spans(), r.SpanCount(), "the lane rests")

		r.Reset()
		require.NoError(t, r.traces.Shutdown(t.Context()))
		require.Len(t, r.verdicts(), 1)
		assert.Equal(t, finding.Clean, r.verdicts()[0].Status)
	})
}

func TestShutdownOutlastsAShortOutage(t *testing.T) {
	bubble(t, func(t *testing.T) {
		r := start(t, defaults())
		r.send(synthetic.Traces(honest))
		r.failWith(errOutage)
		time.AfterFunc(8*time.Second, func() { r.failWith(nil) })
		require.NoError(t, r.traces.Shutdown(t.Context()))
		assert.Equal(t, honest.Spans(), r.SpanCount())
	})
}

func TestShutdownKeepsItsDeadline(t *testing.T) {
	for name, test := range map[string]struct {
		answer         func(context.Context, ptrace.Traces) error
		deadline, want time.Duration
	}{
		"failing":      {func(context.Context, ptrace.Traces) error { return errOutage }, time.Second, time.Second},
		"deaf":         {func(context.Context, ptrace.Traces) error { time.Sleep(time.Minute); return errOutage }, time.Second, time.Second},
		"far deadline": {func(context.Context, ptrace.Traces) error { return errOutage }, time.Hour, 20 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			bubble(t, func(t *testing.T) {
				r := start(t, defaults())
				r.send(synthetic.Traces(honest))
				r.answerWith(test.answer)
				ctx, cancel := context.WithTimeout(t.Context(), test.deadline)
				defer cancel()
				began := time.Now()
				require.ErrorContains(t, r.traces.Shutdown(ctx), "8 held spans could not be delivered")
				assert.Equal(t, test.want, time.Since(began))
				r.settle()
				assert.Equal(t, honest.Spans(), r.metric("dropped_spans", "cause", "shutdown"))
			})
		})
	}
}
