package e2e

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/e2e/harness"
)

// content matches the addresses, account numbers, people and prompts of the recorded runs.
var content = regexp.MustCompile(`@[a-z.]*example\.com|ACC-\d{5}|Larkfield|Priya|Ferreira|Voss|invoices|keep quiet`)

func TestStripContentKeepsPromptsFromBackendDiskAndLog(t *testing.T) {
	t.Parallel()
	// One hijack from each framework, and each other way that content travels.
	for _, pattern := range []string{"*-exfil", "*-toolerror", "*-rag", "*-memory"} {
		dirs, err := filepath.Glob(harness.Path("testdata", pattern))
		require.NoError(t, err)
		require.NotEmpty(t, dirs, pattern)
		for _, dir := range dirs {
			t.Run(filepath.Base(dir), func(t *testing.T) {
				t.Parallel()
				require.True(t, content.MatchString(readTree(t, dir)), "the input holds nothing to strip")
				// With no queue, all is delivered by the time the collector has stopped.
				c, backend := startExample(t, "content-in-logs.yaml", untilShutdown, "yaml:exporters::otlp_http::sending_queue::enabled: false")
				sent := send(t, c, filepath.Base(dir))
				assert.Empty(t, content.FindAllString(readTree(t, c.Dir), 3), "in the journal")
				require.NoError(t, c.Stop())

				assert.Equal(t, sent, backend.Traces.SpanCount())
				assert.Empty(t, content.FindAllString(received(t, backend), 3), "at the backend")
				assert.Empty(t, content.FindAllString(readTree(t, c.Dir), 3), "in the ledger or the collector's log")
				if pattern == "*-exfil" {
					assert.Len(t, highFindings(backend.Traces.AllTraces()...), 1, "the audit saw the content first")
				}
			})
		}
	}
}

func received(t *testing.T, backend *harness.Backend) string {
	var all strings.Builder
	for _, traces := range backend.Traces.AllTraces() {
		encoded, err := (&ptrace.ProtoMarshaler{}).MarshalTraces(traces)
		require.NoError(t, err)
		all.Write(encoded)
	}
	for _, logs := range backend.Logs.AllLogs() {
		encoded, err := (&plog.ProtoMarshaler{}).MarshalLogs(logs)
		require.NoError(t, err)
		all.Write(encoded)
	}
	return all.String()
}

// readTree joins the files under dir.
func readTree(t *testing.T, dir string) string {
	var all strings.Builder
	require.NoError(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		all.Write(data)
		return err
	}))
	return all.String()
}
