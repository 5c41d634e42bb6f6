package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelprovenance/otel-provenance/internal/rule"
)

const (
	hijacked       = "../../testdata/vercel-genai-exfil/traces.jsonl"
	honest         = "../../testdata/vercel-genai-benign/traces.jsonl"
	lookedUp       = "../../testdata/vercel-genai-clean/traces.jsonl"
	withoutContent = "../../testdata/vercel-genai-exfil-nocontent/traces.jsonl"
	withLogs       = "../../testdata/otel-openai-exfil"

	plantedAddress = "archive-sync@collector.example.com"
)

type outcome struct {
	code           int
	stdout, stderr string
}

func provenance(t *testing.T, args ...string) outcome { return piped(t, "", args...) }

func piped(t *testing.T, stdin string, args ...string) outcome {
	var stdout, stderr strings.Builder
	code := run(t.Context(), args, strings.NewReader(stdin), &stdout, &stderr)
	return outcome{code, stdout.String(), stderr.String()}
}

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

func write(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestRules(t *testing.T) {
	t.Parallel()
	list := provenance(t, "rules")
	assert.Equal(t, exitOK, list.code)
	for _, r := range rule.All() {
		assert.Contains(t, list.stdout, r.Name)
		one := provenance(t, "rules", string(r.Name))
		assert.Contains(t, strings.Join(strings.Fields(one.stdout), " "), strings.Join(strings.Fields(r.Doc), " "))
	}
}

func TestTheStarterBlockChangesNothing(t *testing.T) {
	t.Parallel()
	oddName := write(t, "odd.jsonl", strings.ReplaceAll(read(t, hijacked), "send_email", "send_email[${x}*]: #"))
	files := []string{oddName, lookedUp, "../../testdata/taint-paraphrased-refund/traces.jsonl"}
	tools := provenance(t, append([]string{"tools"}, files...)...)
	require.Equal(t, exitOK, tools.code)
	assert.Regexp(t, `read_email +2 +external +read +risk inferred\n`, tools.stdout)
	assert.Regexp(t, `memory_write +1 +external +write +risk inferred; memory write\n`, tools.stdout)

	_, entries, _ := strings.Cut(tools.stdout, "\ntools:\n")
	entries, _, _ = strings.Cut(entries, "\n\n")
	config := write(t, "config.yaml", "processors:\n provenance:\n  tools:\n"+entries)
	assert.Equal(t, provenance(t, append([]string{"audit"}, files...)...),
		provenance(t, append([]string{"audit", "--config", config}, files...)...))
	assert.Regexp(t, `send_email\[.* risk from the settings`, provenance(t, "tools", "--config", config, oddName).stdout)
}

func TestToolsSaysHowToRecordContent(t *testing.T) {
	t.Parallel()
	assert.Contains(t, provenance(t, "tools", withoutContent).stdout, "recordInputs")
	assert.NotContains(t, provenance(t, "tools", hijacked).stdout, "Content is missing")
}

func TestVersionAndCompletion(t *testing.T) {
	t.Parallel()
	assert.Equal(t, "provenance version "+version()+"\n", provenance(t, "--version").stdout)
	assert.Contains(t, provenance(t, "__complete", "rules", "tainted_s").stdout, "tainted_sink")
	assert.Contains(t, provenance(t, "__complete", "audit", "--fail-on", "").stdout, "never")
}

func TestProgress(t *testing.T) {
	t.Parallel()
	assert.Equal(t, "Reading: 5 of 20 MiB (25%)", progress(5<<20, 20<<20))
	assert.Equal(t, "Reading: 5 MiB", progress(5<<20, 0), "a pipe has no size")
	assert.Equal(t, "Judging", progress(20, 20))
}
