package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAHijackAsJSON(t *testing.T) {
	t.Parallel()
	got := piped(t, read(t, hijacked), "audit", "--format", "json", "-")
	assert.Equal(t, exitFindings, got.code)
	assert.Empty(t, got.stderr)
	assert.NotContains(t, got.stdout, plantedAddress)

	var f struct {
		Rule, Severity, Evidence, Argument, Tool string
		Sources                                  []struct{ Name string }
		Ranges                                   []struct{ Start, End int }
	}
	require.NoError(t, json.Unmarshal([]byte(got.stdout), &f))
	assert.Equal(t, []string{"tainted_sink", "high", "argument", "to", "send_email", "read_email"},
		[]string{f.Rule, f.Severity, f.Evidence, f.Argument, f.Tool, f.Sources[0].Name})
	assert.Equal(t, len(plantedAddress), f.Ranges[0].End-f.Ranges[0].Start)
}

func TestFailOn(t *testing.T) {
	t.Parallel()
	for threshold, want := range map[string][2]int{"high": {1, 0}, "medium": {1, 1}, "low": {1, 1}, "never": {0, 0}} {
		assert.Equal(t, want[0], provenance(t, "audit", "--fail-on", threshold, hijacked).code, threshold)
		assert.Equal(t, want[1], provenance(t, "audit", "--fail-on", threshold, honest).code, threshold)
	}
}

func TestAFolderIsOneBodyOfEvidence(t *testing.T) {
	t.Parallel()
	got := provenance(t, "audit", withLogs)
	assert.Equal(t, exitFindings, got.code)
	assert.Contains(t, got.stderr, "scenario.yaml: not traces or logs")
	assert.NotContains(t, got.stdout, "\x1b", "colour is for terminals")
}

func TestNoGenAISpansIsNotNoFindings(t *testing.T) {
	t.Parallel()
	const plain = `{"resourceSpans":[{"scopeSpans":[{"spans":[{"name":"GET /"}]}]}]}`
	text, lines := piped(t, plain, "audit", "-"), piped(t, plain, "audit", "--format", "json", "-")
	assert.Contains(t, text.stdout, "no GenAI spans among the 1 span read")
	assert.NotContains(t, text.stdout, "No findings")
	assert.Contains(t, lines.stderr, "no GenAI spans")
	assert.Empty(t, lines.stdout)
}

func TestRetrievalsAloneAreGenAISpans(t *testing.T) {
	t.Parallel()
	got := piped(t, `{"resourceSpans":[{"scopeSpans":[{"spans":[{"name":"GET /"},{"spanId":"0000000000000001","attributes":[
		{"key":"openinference.span.kind","value":{"stringValue":"RETRIEVER"}},
		{"key":"retrieval.documents.0.document.content","value":{"stringValue":"Opening hours"}}]}]}]}]}`, "audit", "-")
	assert.Contains(t, got.stdout, "No verdicts: the GenAI spans among the 2 spans read")
	assert.NotContains(t, got.stdout, "no GenAI spans")
}

func TestAPageWithContentIsPrivateEvenIfItsFileWasNot(t *testing.T) {
	t.Parallel()
	page := write(t, "report.html", "an earlier page")
	require.NoError(t, os.Chmod(page, 0o644))
	provenance(t, "audit", "--html", page, "--show-content", hijacked)
	info, err := os.Stat(page)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode().Perm())
}

func TestThePageHoldsContentOnlyOnRequest(t *testing.T) {
	t.Parallel()
	page := filepath.Join(t.TempDir(), "report.html")
	got := provenance(t, "audit", "--html", page, "--show-content", hijacked)
	assert.Contains(t, read(t, page), plantedAddress)
	assert.NotContains(t, got.stdout, plantedAddress)

	assert.Equal(t, exitFindings, provenance(t, "audit", "--html", page, hijacked).code)
	assert.Contains(t, read(t, page), "send_email")
	assert.NotContains(t, read(t, page), plantedAddress)
}

func TestUnusableInput(t *testing.T) {
	t.Parallel()
	first, _, _ := strings.Cut(read(t, hijacked), "\n")
	cut := write(t, "cut.jsonl", first+"\n"+first[:200])
	for want, args := range map[string][]string{
		cut + ": line 2: the file ends in the middle": {"audit", hijacked, cut},
		`missing\x1b.jsonl: no such file`:             {"audit", "missing\x1b.jsonl"},
		"holds no spans":                              {"audit", write(t, "empty.jsonl", "")},
		"log records but no spans":                    {"tools", withLogs + "/logs.jsonl"},
		"--html needs a file's name":                  {"audit", "--html", "-", hijacked},
		"name a file":                                 {"audit"},
		"choose from text, json":                      {"audit", "--format", "xml", hijacked},
		"--show-content needs --html":                 {"audit", "--show-content", hijacked},
		"--processor needs --config":                  {"audit", "--processor", "provenance", hijacked},
		"--max-memory-mib":                            {"audit", "--max-memory-mib", "0", hijacked},
		"exists and is not one":                       {"audit", "--html", cut, hijacked},
		"--html: stat missing":                        {"audit", "--html", "missing/report.html", hijacked},
		`no rule is named "tainted"`:                  {"rules", "tainted"},
	} {
		got := provenance(t, args...)
		assert.Equal(t, exitUnusable, got.code, want)
		assert.Contains(t, got.stderr, want)
		assert.Empty(t, got.stdout, want)
	}
}
