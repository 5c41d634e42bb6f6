package provenanceprocessor

import (
	"bytes"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/client"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/policy"
	"github.com/otelprovenance/otel-provenance/internal/step"
	"github.com/otelprovenance/otel-provenance/internal/synthetic"
)

// onDisk returns all that is stored.
func (r *rig) onDisk() string {
	var records [][]byte
	for _, name := range []string{"journal", "logs", "ledger"} {
		records = slices.AppendSeq(records, maps.Values(r.disk.File(name)))
	}
	return string(bytes.Join(records, nil))
}

func TestHeldSpansAreAuditedAfterACrash(t *testing.T) {
	eachScenario(t, func(t *testing.T, s *scenario) {
		before := s.send(t)
		passed := before.AllTraces()
		after := before.crash()
		after.settle()

		assert.Equal(t, ids(s.traces...), ids(append(passed, after.AllTraces()...)...))
		// These two say that a span is absent, which a restart cannot know.
		s.Must = slices.DeleteFunc(s.Must, func(w wanted) bool { return w.Rule == finding.NoProducer || w.Rule == finding.ForgedResult })
		s.check(t, after.findings())
		assert.Zero(t, after.metric("spans", "verdict", "clean"), "neighbors may have left before the crash")
		assert.Empty(t, after.disk.File("journal"))
		sleep(s.Config.Wait)
		assert.Empty(t, after.disk.File("logs"))
	}, withStorage)
}

func TestACrashInMidRunRaisesNoFalseAlert(t *testing.T) {
	eachScenario(t, func(t *testing.T, s *scenario) {
		alerts := s.run(t).alerts()
		spans := singles(s.traces...)
		before := start(t, s.Config)
		before.sendLogs(s.logs...)
		before.send(spans[:len(spans)/2]...)
		sleep(s.Config.Wait)
		before.send(merge(spans[len(spans)/2:]...))
		after := before.crash()
		after.settle()
		if len(alerts) == 0 {
			assert.Empty(t, after.alerts())
		}
		assert.Zero(t, after.metric("spans", "verdict", "clean"))
	}, withStorage)
}

func TestATraceThatSpansARestartIsUnverified(t *testing.T) {
	bubble(t, func(t *testing.T) {
		// request returns a root that began now, and a guard whose producer is not there.
		request := func(trace uint64) ptrace.Traces {
			td, spans := synthetic.NewRequest()
			guard := synthetic.AppendSpan(spans, trace, 2, "guard")
			guard.Attributes().PutStr("provenance.source", "fetch")
			guard.Attributes().PutStr("provenance.use", "authorization")
			synthetic.AppendSpan(spans, trace, 1, "request").SetStartTimestamp(pcommon.NewTimestampFromTime(time.Now()))
			return td
		}
		before := start(t, defaults(withStorage))
		interrupted := request(1)
		sleep(time.Minute)

		after := before.crash()
		after.send(interrupted, request(2))
		after.settle()
		require.Len(t, after.verdicts(), 2)
		assert.NotEqual(t, finding.Clean, after.verdicts()[0].Status)
		assert.NotContains(t, after.verdicts()[0].Rules, finding.NoProducer, "the producer may have left before the restart")
		assert.Contains(t, after.verdicts()[1].Rules, finding.NoProducer)
	})
}

func TestAPoisonedMemoryOutlivesARestart(t *testing.T) {
	bubble(t, func(t *testing.T) {
		s := load(t, "vercel-genai-memory", withStorage, withTenants)
		want := s.run(t).alerts()
		require.Len(t, want, 1)
		inTrace := func(second bool) ptrace.Traces {
			return only(merge(s.traces...), func(_ int, span ptrace.Span) bool { return (refOf(span).Trace == want[0].Trace) == second })
		}
		before := start(t, s.Config)
		before.sendAs("acme", inTrace(false))
		before.settle()
		require.Empty(t, before.disk.File("journal"))
		assertNoContent(t, before.onDisk())
		assert.NotContains(t, before.onDisk(), "acme")

		after := before.crash()
		after.sendAs("acme", inTrace(true))
		after.settle()
		require.Len(t, after.alerts(), 1)
		assert.Equal(t, want[0].Sources[0], after.alerts()[0].Sources[0])

		stranger := before.crash()
		stranger.sendAs("other", inTrace(true))
		stranger.settle()
		for _, f := range stranger.findings() {
			assert.NotContains(t, f.Sources, want[0].Sources[0])
		}

		// Past retention the source is forgotten, but not that the record was poisoned.
		sleep(s.Config.Retention)
		before.config = defaults(withStorage, withTenants, func(c *Config) {
			c.Tools = []policy.ToolConfig{{Name: "memory_*", Origin: step.Internal}}
		})
		for tenant, want := range map[string]step.Origin{"acme": step.External, "other": step.Internal} {
			later := before.crash()
			later.sendAs(tenant, inTrace(true))
			later.settle()
			read := slices.IndexFunc(later.verdicts(), func(v spanVerdict) bool { return v.span.Name() == "execute_tool memory_read" })
			assert.Equal(t, want, later.verdicts()[read].Origin, tenant)
		}
	})
}

func TestOnlyMetadataKeysReachTheDisk(t *testing.T) {
	bubble(t, func(t *testing.T) {
		before := start(t, defaults(withStorage, withTenants))
		before.sendAs("acme", synthetic.Traces(honest))
		assert.NotContains(t, before.onDisk(), "secret")

		after := before.crash()
		after.settle()
		require.Len(t, after.Contexts(), 1)
		assert.Equal(t, client.NewMetadata(map[string][]string{"x-tenant": {"acme"}}), client.FromContext(after.Contexts()[0]).Metadata)
	})
}

func TestAPartlyReleasedRequestStaysInTheJournal(t *testing.T) {
	bubble(t, func(t *testing.T) {
		before := start(t, defaults(withStorage))
		child, _ := orphan()
		before.send(merge(child, synthetic.Traces(honest)))
		sleep(time.Minute)
		require.Equal(t, honest.Spans(), before.SpanCount())

		after := before.crash()
		after.settle()
		assert.Subset(t, ids(after.AllTraces()...), ids(child))
	})
}

func TestVerdictsThatCannotBeDeliveredOutliveARestart(t *testing.T) {
	for name, end := range map[string]func(*rig){
		"shutdown": func(r *rig) { require.NoError(r.t, r.traces.Shutdown(r.t.Context())) },
		"crash":    (*rig).settle,
	} {
		t.Run(name, func(t *testing.T) {
			bubble(t, func(t *testing.T) {
				// Under strip_content the evidence is in memory alone.
				before := start(t, defaults(withStorage, withStrip))
				before.failWith(errOutage)
				before.send(synthetic.Traces(honest), synthetic.Traces(hijacked))
				end(before)
				assert.Zero(t, before.metric("dropped_spans"))

				after := before.crash()
				sleep(time.Second)
				assert.Equal(t, ids(synthetic.Traces(honest, hijacked)), ids(after.AllTraces()...))
				assert.Len(t, after.alerts(), 1)
				assert.Empty(t, after.disk.File("journal"))
			})
		})
	}
}

func TestATornRecordIsSkippedAndCounted(t *testing.T) {
	bubble(t, func(t *testing.T) {
		before := start(t, defaults(withStorage))
		before.send(synthetic.Traces(honest), synthetic.Traces(hijacked))
		records := before.disk.File("journal")
		oldest := slices.Min(slices.Collect(maps.Keys(records)))
		require.NoError(t, before.disk.Client("journal").Set(t.Context(), oldest, records[oldest][:len(records[oldest])/2]))

		after := before.crash()
		after.settle()
		assert.Equal(t, ids(synthetic.Traces(hijacked)), ids(after.AllTraces()...))
		assert.Equal(t, 1, after.metric("storage_faults", "fault", "corrupt"))
		assert.Empty(t, after.disk.File("journal"))
	})
}

func TestAFullDiskPushesBack(t *testing.T) {
	bubble(t, func(t *testing.T) {
		r := start(t, defaults(withStorage))
		r.send(synthetic.Traces(honest))
		r.disk.Full.Store(true)
		requireRetryable(t, r.traces.ConsumeTraces(t.Context(), mixed(hijacked)))
		assert.Equal(t, hijacked.Spans()+1, r.metric("refused_spans", "cause", "storage"))
		r.settle()
		assert.Equal(t, ids(synthetic.Traces(honest)), ids(r.AllTraces()...))

		r.disk.Full.Store(false)
		r.send(mixed(hijacked))
		r.settle()
		assert.Equal(t, ids(synthetic.Traces(honest), mixed(hijacked)), ids(r.AllTraces()...))
		assert.Empty(t, r.disk.File("journal"))
	})
}
