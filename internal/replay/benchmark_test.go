package replay

import (
	"bufio"
	"flag"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/tracefile"
)

var benchmarkFile = flag.String("traces", "", "benchmark on this file of OTLP/JSON lines, in place of generated runs")

// BenchmarkFile compares a whole audit with only decoding the same file.
func BenchmarkFile(b *testing.B) {
	path := *benchmarkFile
	if path == "" {
		path = writeRuns(b, 4000)
	}
	info, err := os.Stat(path)
	require.NoError(b, err)

	b.Run("decode", func(b *testing.B) {
		b.SetBytes(info.Size())
		for b.Loop() {
			decodeOnly(b, path)
		}
	})
	b.Run("audit", func(b *testing.B) {
		b.SetBytes(info.Size())
		settings := settings(b, roomy)
		settings.Runs = false
		for b.Loop() {
			files, err := tracefile.Find([]string{path}, nil)
			require.NoError(b, err)
			result, err := Audit(files.Batches(), settings)
			require.NoError(b, err)
			require.NotEmpty(b, result.Findings)
		}
	})
}

func decodeOnly(b *testing.B, path string) {
	file, err := os.Open(path)
	require.NoError(b, err)
	defer file.Close()
	lines := bufio.NewScanner(file)
	lines.Buffer(make([]byte, 1<<20), roomy)
	for lines.Scan() {
		_, err := (&ptrace.JSONUnmarshaler{}).UnmarshalTraces(lines.Bytes())
		require.NoError(b, err)
	}
	require.NoError(b, lines.Err())
}

func writeRuns(b *testing.B, count int) string {
	var lines []byte
	for _, batch := range manyRuns(count, time.Second, true) {
		line, err := (&ptrace.JSONMarshaler{}).MarshalTraces(batch.Traces)
		require.NoError(b, err)
		lines = append(append(lines, line...), '\n')
	}
	path := filepath.Join(b.TempDir(), "traces.jsonl")
	require.NoError(b, os.WriteFile(path, lines, 0o600))
	return path
}
