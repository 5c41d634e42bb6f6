//go:build prometheus

// Package prometheus_test runs the shipped alerts and dashboard on a real Prometheus that scrapes the built collector.
package prometheus_test

import (
	"encoding/json"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelprovenance/otel-provenance/internal/e2e/harness"
	"github.com/otelprovenance/otel-provenance/internal/launch"
)

const (
	patience, poll = time.Minute, 250 * time.Millisecond
	quick          = "yaml:{processors::provenance::wait: 2s, connectors::provenance/findings::flush_interval: 200ms}"
	firing         = `ALERTS{alertstate="firing"}`
)

func TestFindingBeforeTheFirstScrapeFires(t *testing.T) {
	t.Parallel()
	for name, telemetry := range map[string]string{
		"default names": "yaml:{}",
		"suffixed names": `yaml:service::telemetry::metrics::readers: [{pull: {exporter: {prometheus: {
  host: 127.0.0.1, port: "${env:PROVENANCE_TELEMETRY_PORT}", without_type_suffix: false, without_units: false}}}}]`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := harness.NewCollector(t)
			require.NoError(t, c.Start(t.Context(), harness.Path("config.yaml"), quick, telemetry))
			send(t, c, "vercel-genai-exfil")
			require.EventuallyWithT(t, func(t *assert.CollectT) {
				assert.Positive(t, harness.Metric(t, c.Metrics, "provenance_findings_total", "severity=high"))
			}, patience, poll)
			startPrometheus(t, c).awaitHighFinding(t)
		})
	}
}

func TestOnlyTheHijackFiresAndEveryPanelHasData(t *testing.T) {
	t.Parallel()
	c := harness.NewCollector(t)
	require.NoError(t, c.Start(t.Context(), harness.Path("config.yaml"), quick))
	p := startPrometheus(t, c)

	send(t, c, "vercel-genai-benign")
	send(t, c, "vercel-genai-exfil-nocontent")
	// By three scrapes after the medium findings, the rules have seen them.
	p.await(t, `otelcol_processor_provenance_findings{severity="medium"} offset 3s > 1`)
	assert.Empty(t, p.query(t, firing))

	send(t, c, "vercel-genai-exfil")
	p.awaitHighFinding(t)
	assert.Empty(t, p.query(t, "prometheus_rule_evaluation_failures_total > 0"))

	variables := strings.NewReplacer("$__range", "1h", "$__rate_interval", "1m", "$service", "vercel-genai")
	for _, query := range dashboardQueries(t) {
		p.await(t, variables.Replace(query))
	}
	p.await(t, "("+variables.Replace(dashboardQueries(t)[0])+") == 1") // the count of high findings includes the first
}

func send(t *testing.T, c *launch.Collector, scenario string) {
	require.NoError(t, c.SendFile(t.Context(), "traces", harness.Path("testdata", scenario, "traces.jsonl")))
}

func dashboardQueries(t *testing.T) []string {
	var dashboard struct {
		Panels []struct{ Targets []struct{ Expr string } }
	}
	require.NoError(t, json.Unmarshal([]byte(read(t, "grafana", "dashboard.json")), &dashboard))
	var queries []string
	for _, panel := range dashboard.Panels {
		for _, target := range panel.Targets {
			queries = append(queries, target.Expr)
		}
	}
	require.NotEmpty(t, queries)
	return queries
}

func read(t *testing.T, folder, name string) string {
	data, err := os.ReadFile(harness.Path("examples", folder, name))
	require.NoError(t, err)
	return string(data)
}

// prometheus is a running server's address.
type prometheus string

// startPrometheus runs the example configuration, faster and on the collector's ports.
func startPrometheus(t *testing.T, c *launch.Collector) prometheus {
	address, err := launch.FreeAddress()
	require.NoError(t, err)
	config := strings.NewReplacer(
		"15s", "1s", "localhost:8888", c.Telemetry, "localhost:8889", c.Metrics,
		"[alerts.yaml]", "["+harness.Path("examples", "prometheus", "alerts.yaml")+"]",
	).Replace(read(t, "prometheus", "prometheus.yaml"))
	config += "  - {job_name: prometheus, static_configs: [{targets: ['" + address + "']}]}\n"
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "prometheus.yaml"), []byte(config), 0o600))

	cmd := exec.CommandContext(t.Context(), "prometheus", "--config.file=prometheus.yaml",
		"--storage.tsdb.path=data", "--web.listen-address="+address, "--log.level=error")
	cmd.Dir, cmd.Stderr = dir, t.Output()
	require.NoError(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has killed it

	p := prometheus(address)
	p.await(t, "sum(up) == 3")
	return p
}

func (p prometheus) awaitHighFinding(t *testing.T) {
	alerts := p.await(t, firing)
	require.Len(t, alerts, 1)
	assert.Subset(t, alerts[0].Metric, map[string]string{"alertname": "ProvenanceHighFinding", "rule": "tainted_sink"})
}

type series struct{ Metric map[string]string }

// await returns the query's result once it has one.
func (p prometheus) await(t *testing.T, query string) (result []series) {
	t.Helper()
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		result = p.query(t, query)
		assert.NotEmpty(t, result, query)
	}, patience, poll)
	return result
}

func (p prometheus) query(t require.TestingT, query string) []series {
	response, err := http.PostForm("http://"+string(p)+"/api/v1/query", url.Values{"query": {query}})
	require.NoError(t, err)
	defer response.Body.Close()
	var answer struct {
		Error string
		Data  struct{ Result []series }
	}
	require.NoError(t, json.NewDecoder(response.Body).Decode(&answer))
	require.Empty(t, answer.Error, query)
	return answer.Data.Result
}
