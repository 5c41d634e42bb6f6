package e2e

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/annotate"
	"github.com/otelprovenance/otel-provenance/internal/e2e/harness"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/launch"
)

const (
	patience, poll = time.Minute, 50 * time.Millisecond
	// untilShutdown holds every span until the test stops the collector, so that no test races a clock.
	untilShutdown = "yaml:processors::provenance::wait: 1h"
)

// send posts a scenario of testdata, and returns how many spans it has.
func send(t *testing.T, c *launch.Collector, scenario string) int {
	t.Helper()
	dir := harness.Path("testdata", scenario)
	if _, err := os.Stat(filepath.Join(dir, "logs.jsonl")); err == nil {
		require.NoError(t, c.SendFile(t.Context(), "logs", filepath.Join(dir, "logs.jsonl")))
	}
	require.NoError(t, c.SendFile(t.Context(), "traces", filepath.Join(dir, "traces.jsonl")))
	sent, err := launch.ReadTraces(filepath.Join(dir, "traces.jsonl"))
	require.NoError(t, err)
	return sent.SpanCount()
}

func highFindings(batches ...ptrace.Traces) []finding.Finding {
	var high []finding.Finding
	for _, traces := range batches {
		for _, v := range annotate.Verdicts(traces) {
			for _, f := range v.Findings {
				if f.Severity == finding.High {
					high = append(high, f)
				}
			}
		}
	}
	return high
}

// startExample runs a configuration of examples/ against a new backend.
func startExample(t *testing.T, name string, overrides ...string) (*launch.Collector, *harness.Backend) {
	t.Helper()
	c, backend := harness.NewCollector(t), harness.NewBackend(t)
	c.Env = []string{"PROVENANCE_BACKEND=" + backend.URL}
	require.NoError(t, c.Start(t.Context(), append([]string{harness.Path("examples", name)}, overrides...)...))
	return c, backend
}
