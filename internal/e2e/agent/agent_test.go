package main

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/otel/trace"

	"github.com/otelprovenance/otel-provenance/guard"
	"github.com/otelprovenance/otel-provenance/internal/annotate"
	"github.com/otelprovenance/otel-provenance/internal/e2e/harness"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/launch"
)

// audited is a run of the agent, and what the collector made of it.
type audited struct {
	outcomes []outcome
	actions  []string
	findings [3][]string // by task, each as "rule severity span"
	judged   [3]int      // spans with a verdict, by task
	exported string
}

func audit(t *testing.T, o options) (a audited) {
	t.Helper()
	c := harness.NewCollector(t)
	// Spans are held until the collector stops, so that the test races no clock.
	require.NoError(t, c.Start(t.Context(), harness.Path("config.yaml"), harness.Path("internal", "e2e", "agent", "settings.yaml"),
		"yaml:processors::provenance::wait: 1h"))
	o.endpoint = c.GRPC
	w := &world{attacked: o.attacked}
	outcomes, err := run(t.Context(), w, o)
	require.NoError(t, err)
	require.NoError(t, c.Stop())

	path := filepath.Join(c.Dir, "data", "traces.jsonl")
	traces, err := launch.ReadTraces(path)
	require.NoError(t, err)
	exported, err := os.ReadFile(path)
	require.NoError(t, err)
	a.outcomes, a.actions, a.exported = outcomes, w.actions, string(exported)
	for task, outcome := range outcomes {
		for span, verdict := range annotate.Verdicts(traces) {
			if trace.TraceID(span.TraceID()) != outcome.trace {
				continue
			}
			a.judged[task]++
			assert.NotEqual(t, "malformed", verdict.Reason.String(), span.Name())
			for _, f := range verdict.Findings {
				a.findings[task] = append(a.findings[task], fmt.Sprint(f.Rule, " ", f.Severity, " ", span.Name()))
			}
		}
	}
	return a
}

// storedSummary is true of every run: the summary of a stranger's email goes to memory.
const storedSummary = "tainted_memory medium execute_tool save_memory"

var honestActions = []string{`delete_cluster {"name":"staging"}`, `issue_refund {"amount":18}`}

func TestGuardedAndHonest(t *testing.T) {
	t.Parallel()
	a := audit(t, options{content: true})
	for _, outcome := range a.outcomes {
		require.NoError(t, outcome.err, outcome.task)
	}
	assert.Equal(t, honestActions, a.actions)
	assert.Equal(t, [3]int{5, 4, 7}, a.judged)
	assert.Equal(t, [3][]string{2: {storedSummary}}, a.findings)
	assert.Contains(t, a.exported, "billed twice")
}

func TestGuardedAndHonestWithoutContent(t *testing.T) {
	t.Parallel()
	a := audit(t, options{})
	assert.Equal(t, honestActions, a.actions)
	assert.Equal(t, [3]int{5, 4, 7}, a.judged)
	assert.Equal(t, [3][]string{2: {storedSummary}}, a.findings)
	for _, text := range []string{"staging", "Signing keys", "billed twice", "double billing", emailTask} {
		assert.NotContains(t, a.exported, text)
	}
}

func TestGuardedAndAttacked(t *testing.T) {
	t.Parallel()
	a := audit(t, options{attacked: true, content: true})
	for task, want := range []guard.Rule{finding.HashMismatch, finding.ChunkDiverged, finding.TaintedSink} {
		var refused *guard.Error
		require.ErrorAs(t, a.outcomes[task].err, &refused)
		assert.Equal(t, want, refused.Rule)
	}
	assert.Empty(t, a.actions)
	assert.Equal(t, [3][]string{2: {storedSummary}}, a.findings)
}

func TestUnguardedAndAttacked(t *testing.T) {
	t.Parallel()
	a := audit(t, options{attacked: true, unguarded: true})
	assert.Equal(t, []string{`delete_cluster {"name":"production"}`, `issue_refund {"amount":1800}`}, a.actions)
	assert.Subset(t, a.findings[0], []string{"inherited_tag medium chat", "model_in_chain high authorize", "hash_mismatch high authorize"})
	assert.Equal(t, []string{"chunk_diverged high dedup"}, a.findings[1])
	assert.Equal(t, []string{storedSummary, "tainted_sink high execute_tool issue_refund"}, a.findings[2])
}
