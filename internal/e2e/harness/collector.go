// Package harness gives a test the built collector and a backend for it to export to.
package harness

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
	"github.com/stretchr/testify/require"

	"github.com/otelprovenance/otel-provenance/internal/launch"
)

// root is the repository: every test runs in a folder at or below internal/e2e.
var root = func() string {
	dir, _ := os.Getwd()
	return dir[:strings.LastIndex(dir, filepath.Join("internal", "e2e"))]
}()

// Path returns the absolute path of a file in the repository.
func Path(elem ...string) string { return filepath.Join(root, filepath.Join(elem...)) }

// NewCollector prepares bin/otelcol-provenance, or the binary that
// PROVENANCE_COLLECTOR names. It does not outlive the test.
func NewCollector(t testing.TB) *launch.Collector {
	t.Helper()
	binary := os.Getenv("PROVENANCE_COLLECTOR")
	if binary == "" {
		binary = Path("bin", "otelcol-provenance")
	}
	return NewCollectorFrom(t, binary)
}

// NewCollectorFrom is NewCollector for another distribution.
func NewCollectorFrom(t testing.TB, binary string) *launch.Collector {
	t.Helper()
	require.FileExists(t, binary, "build it first: see `make help`")
	c, err := launch.New(binary, t.TempDir())
	require.NoError(t, err)
	t.Cleanup(func() {
		c.Kill()
		if t.Failed() {
			t.Logf("the collector's log:\n%s", c.Log())
		}
	})
	return c
}

// Metric adds up the counter's or gauge's series at address that have all the
// labels, each given as name=value. A metric that is not there is 0.
func Metric(t require.TestingT, address, name string, labels ...string) float64 {
	text, err := launch.Scrape(context.Background(), address)
	require.NoError(t, err)
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, err := parser.TextToMetricFamilies(strings.NewReader(text))
	require.NoError(t, err)

	var sum float64
	for _, series := range families[name].GetMetric() {
		matched := 0
		for _, label := range series.GetLabel() {
			if slices.Contains(labels, label.GetName()+"="+label.GetValue()) {
				matched++
			}
		}
		if matched == len(labels) {
			sum += series.GetCounter().GetValue() + series.GetGauge().GetValue()
		}
	}
	return sum
}
