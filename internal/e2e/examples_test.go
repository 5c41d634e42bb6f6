package e2e

import (
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelprovenance/otel-provenance/internal/e2e/harness"
)

func TestExistingPipelineDeliversEverySpanAndOneAlert(t *testing.T) {
	t.Parallel()
	c, backend := startExample(t, "existing-pipeline.yaml", "yaml:processors::provenance::wait: 3s")
	sent := send(t, c, "vercel-genai-exfil") + send(t, c, "vercel-genai-benign") + send(t, c, "vercel-genai-clean")
	require.Eventually(t, func() bool { return backend.Traces.SpanCount() >= sent }, patience, poll)
	require.NoError(t, c.Stop())

	assert.Equal(t, sent, backend.Traces.SpanCount())
	high := highFindings(backend.Traces.AllTraces()...)
	require.Len(t, high, 1)
	assert.Equal(t, "send_email", high[0].Tool)
}

func TestTailSamplingKeepsFlaggedTracesAndCountsAll(t *testing.T) {
	t.Parallel()
	c, backend := startExample(t, "tail-sampling.yaml", `yaml:
processors:
  provenance: {wait: 1s}
  tail_sampling: {decision_wait: 6s}
connectors::provenance/findings::flush_interval: 100ms`)
	flagged := send(t, c, "vercel-genai-exfil")
	send(t, c, "tags-sound") // its trace id is not among the twentieth

	require.EventuallyWithT(t, func(t *assert.CollectT) {
		assert.InDelta(t, 2, harness.Metric(t, c.Telemetry, "otelcol_processor_tail_sampling_global_count_traces_sampled"), 0)
		assert.Equal(t, flagged, backend.Traces.SpanCount())
		assert.Positive(t, harness.Metric(t, c.Metrics, "provenance_spans_total", "service_name=assistant", "verdict=clean"))
	}, patience, poll)
	require.NoError(t, c.Stop())
	assert.Equal(t, flagged, backend.Traces.SpanCount())
	assert.Equal(t, 1, backend.Logs.LogRecordCount())
}

func TestDemo(t *testing.T) {
	t.Parallel()
	report := harness.Path("build", "demo-report.html")
	require.NoError(t, os.RemoveAll(report))
	demo := exec.CommandContext(t.Context(), "go", "run", "-trimpath", "./internal/demo")
	demo.Dir = harness.Path()
	output, err := demo.CombinedOutput()
	require.NoError(t, err, "%s", output)

	assert.Regexp(t, `(?s)=== 1.*read_email.*send_email.*alert: 1\..*=== 2.*alert: 0\..*=== 3.*model_in_chain.*`+
		`otelcol_processor_provenance_findings\{rule="tainted_sink",severity="high"\} 1\n.*demo-report.html\n$`, string(output))
	assert.FileExists(t, report)
}
