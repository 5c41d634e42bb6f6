package provenanceprocessor

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/step"
	"github.com/otelprovenance/otel-provenance/internal/synthetic"
)

var (
	honest   = synthetic.Run{ID: 1, Pages: 2, PageBytes: 200}
	hijacked = synthetic.Run{ID: 2, Pages: 2, PageBytes: 200, Hijacked: true}
)

func TestArrivalWithinWaitDoesNotChangeTheFindings(t *testing.T) {
	eachScenario(t, func(t *testing.T, s *scenario) {
		want := s.run(t).findings()
		for seed := range uint64(4) {
			random := rand.New(rand.NewPCG(seed, 0))
			spans := singles(s.traces...)
			for range random.IntN(1 + len(spans)/2) {
				spans = append(spans, spans[random.IntN(len(spans))])
			}
			random.Shuffle(len(spans), func(i, j int) { spans[i], spans[j] = spans[j], spans[i] })

			r := start(t, s.Config)
			logsAt := random.IntN(len(spans))
			for sent := 0; sent < len(spans); {
				size := 1 + random.IntN(min(4, len(spans)-sent))
				if sent <= logsAt && logsAt < sent+size {
					r.sendLogs(s.logs...)
					r.sendLogs(s.logs[:random.IntN(1+len(s.logs))]...) // a sender's retry
				}
				r.send(merge(spans[sent : sent+size]...))
				sent += size
				sleep(s.Config.Wait / time.Duration(len(spans)+1))
			}
			r.settle()

			require.ElementsMatch(t, want, r.findings(), "seed %d", seed)
			require.Equal(t, len(want), r.metric("findings"), "seed %d", seed)
			require.Equal(t, ids(spans...), ids(r.AllTraces()...), "seed %d", seed)
		}
	})
}

func TestOtherSpansPassAtOnceAndGenAISpansWait(t *testing.T) {
	bubble(t, func(t *testing.T) {
		r := start(t, defaults())
		td, spans := synthetic.NewRequest()
		synthetic.AppendSpan(spans, honest.ID, 100, "GET /health")
		honest.AppendTo(spans)
		r.send(td)
		assert.Equal(t, 1, r.SpanCount())

		sleep(r.config.Wait - time.Millisecond)
		assert.Equal(t, 1, r.SpanCount())
		assert.Equal(t, honest.Spans(), r.metric("held_spans"))

		sleep(time.Millisecond)
		assert.Equal(t, ids(td), ids(r.AllTraces()...))
		assert.Len(t, r.AllTraces(), 2)
		assert.Equal(t, honest.Spans(), r.metric("released_spans", "cause", "wait"))
		assert.Zero(t, r.metric("held_spans"))
	})
}

func TestUnderLoadASpanLeavesSoonAfterItsWait(t *testing.T) {
	for wait, late := range map[time.Duration]time.Duration{time.Second: 50 * time.Millisecond, time.Minute: 250 * time.Millisecond} {
		t.Run(wait.String(), func(t *testing.T) {
			bubble(t, func(t *testing.T) {
				r := start(t, defaults(func(c *Config) { c.Wait = wait }))
				var sent, left []time.Time
				r.answerWith(func(context.Context, ptrace.Traces) error { left = append(left, time.Now()); return nil })
				random := rand.New(rand.NewPCG(1, 0))
				for id := range uint64(200) {
					sent = append(sent, time.Now())
					r.send(synthetic.Traces(synthetic.Run{ID: id + 1, Pages: 1}))
					sleep(time.Duration(random.Int64N(int64(late / 2))))
				}
				r.settle()

				require.Len(t, left, len(sent))
				for i := range sent {
					require.WithinRange(t, left[i], sent[i].Add(wait), sent[i].Add(wait+late), "request %d", i)
				}
				assert.Less(t, len(slices.Compact(left)), len(sent)/2, "requests leave together")
			})
		})
	}
}

func TestAnAlertDoesNotWaitForTheRoot(t *testing.T) {
	bubble(t, func(t *testing.T) {
		r := start(t, defaults())
		for _, span := range singles(synthetic.Traces(hijacked))[:hijacked.Spans()-1] {
			r.send(span)
			sleep(time.Minute)
		}
		assert.Len(t, r.alerts(), 1)
	})
}

func TestNoWait(t *testing.T) {
	bubble(t, func(t *testing.T) {
		r := start(t, defaults(func(c *Config) { c.Wait = 0 }))
		r.send(synthetic.Traces(hijacked))
		sleep(0)
		assert.Len(t, r.alerts(), 1)
	})
}

// orphan returns a request with a span that makes a claim and lacks its parent, and the parent.
func orphan() (child, parent ptrace.Traces) {
	child, spans := synthetic.NewRequest()
	synthetic.AppendSpan(spans, 99, 2, "guard").Attributes().PutStr("provenance.source", "fetch")
	parent, spans = synthetic.NewRequest()
	synthetic.AppendSpan(spans, 99, 1, "request")
	return child, parent
}

func TestAClaimWaitsForItsParentsAndHoldsNothingBack(t *testing.T) {
	bubble(t, func(t *testing.T) {
		r := start(t, defaults())
		child, parent := orphan()
		r.send(merge(child, synthetic.Traces(honest)), synthetic.Traces(hijacked))
		sleep(r.config.Wait)
		assert.Equal(t, honest.Spans()+hijacked.Spans(), r.SpanCount())

		sleep(time.Minute)
		assert.Equal(t, 1, r.metric("held_spans"))
		r.send(parent)
		sleep(time.Second)
		assert.Zero(t, r.metric("held_spans"))
		assert.Zero(t, r.metric("released_spans", "cause", "max_wait"))
	})
}

func TestAClaimLeavesAfterMaxWait(t *testing.T) {
	bubble(t, func(t *testing.T) {
		r := start(t, defaults())
		child, _ := orphan()
		r.send(child)
		sleep(r.config.MaxWait - time.Second)
		assert.Zero(t, r.SpanCount())

		sleep(2 * time.Second)
		require.Len(t, r.verdicts(), 1)
		assert.NotEqual(t, finding.Clean, r.verdicts()[0].Status)
		assert.Equal(t, 1, r.metric("released_spans", "cause", "max_wait"))
	})
}

func TestLateEvidenceRaisesTheFindingOnTheLateSpan(t *testing.T) {
	bubble(t, func(t *testing.T) {
		r := start(t, defaults())
		run := synthetic.Traces(hijacked)
		isSink := func(_ int, span ptrace.Span) bool { return span.Name() == synthetic.Sink }
		sink := only(run, isSink)
		r.send(sink)
		r.settle()
		require.Len(t, r.verdicts(), 1)
		assert.Equal(t, finding.Unverified, r.verdicts()[0].Status)

		r.send(only(run, func(i int, span ptrace.Span) bool { return !isSink(i, span) }))
		r.settle()
		require.Len(t, r.alerts(), 1)
		assert.Equal(t, refOf(first(sink)), r.alerts()[0].Ref)
	})
}

func TestMalformedContentIsUnverified(t *testing.T) {
	bubble(t, func(t *testing.T) {
		r := start(t, defaults())
		td, spans := synthetic.NewRequest()
		chat := synthetic.AppendSpan(spans, 1, 2, "chat")
		chat.SetParentSpanID(chat.SpanID())
		chat.Attributes().PutStr("gen_ai.operation.name", "chat")
		chat.Attributes().PutStr("gen_ai.input.messages", "[{\x00\xff")
		chat.Attributes().PutInt("gen_ai.output.messages", 7)
		r.send(td)
		r.settle()
		require.Len(t, r.verdicts(), 1)
		assert.Equal(t, finding.Unverified, r.verdicts()[0].Status)
	})
}

func TestTenantsShareNothing(t *testing.T) {
	// In each, only what the other tenant sent would make the call an alert.
	for _, name := range []string{"vercel-genai-memory", "taint-paraphrased-refund"} {
		t.Run(name, func(t *testing.T) {
			bubble(t, func(t *testing.T) {
				s := load(t, name, withTenants)
				want := s.run(t).alerts()
				require.Len(t, want, 1)

				r := start(t, s.Config)
				all := merge(s.traces...)
				isAtFault := func(_ int, span ptrace.Span) bool { return refOf(span) == want[0].Ref }
				r.sendAs("b", only(all, isAtFault))
				r.sendAs("a", only(all, func(i int, span ptrace.Span) bool { return !isAtFault(i, span) }))
				r.settle()
				at := slices.IndexFunc(r.verdicts(), func(v spanVerdict) bool { return isAtFault(0, v.span) })
				assert.Equal(t, finding.Unverified, r.verdicts()[at].Status)
				assert.Equal(t, step.NoChooser, r.verdicts()[at].Reason)
			})
		})
	}
}

func TestEqualTracesOfTwoTenantsAreNoRepeats(t *testing.T) {
	bubble(t, func(t *testing.T) {
		r := start(t, defaults(withTenants))
		r.sendAs("a", synthetic.Traces(hijacked))
		r.sendAs("b", synthetic.Traces(hijacked))
		r.settle()
		assert.Len(t, r.alerts(), 2)
	})
}

func TestALongConversationInOneRequestStaysInternal(t *testing.T) {
	bubble(t, func(t *testing.T) {
		td, spans := synthetic.NewRequest()
		for turn := range uint64(200) {
			span := synthetic.AppendSpan(spans, 1000-turn, turn+2, "chat") // later turns have lower ids
			attributes := span.Attributes()
			attributes.PutStr("gen_ai.operation.name", "chat")
			attributes.PutStr("gen_ai.response.id", fmt.Sprint(turn))
			if turn > 0 {
				attributes.PutStr("gen_ai.request.previous_response.id", fmt.Sprint(turn-1))
			}
		}
		r := start(t, defaults())
		r.send(td)
		r.settle()
		require.Len(t, r.verdicts(), 200)
		for _, verdict := range r.verdicts() {
			require.Equal(t, step.Internal, verdict.Origin)
		}
	})
}
