package report

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/policy"
	"github.com/otelprovenance/otel-provenance/internal/replay"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

func hop(name string, trace, span byte) finding.Hop {
	return finding.Hop{Name: name, Trace: step.TraceID{trace}, Span: step.SpanID{span}}
}

// resultWith returns a result in which name stands wherever a trace can put text.
func resultWith(name string) *replay.Result {
	source, sink := hop("read_"+name, 1, 1), hop("send_"+name, 2, 3)
	return &replay.Result{
		Spans:    9,
		Verdicts: map[finding.Status]int{finding.Flagged: 1, finding.Clean: 4, finding.Unverified: 3},
		Reasons:  map[step.Gap]int{step.ContentMissing: 2, step.NoChooser: 1},
		Tools:    map[string]int{sink.Name: 1},
		Hidden:   map[replay.Advice]int{{Framework: name, Setting: "set CAPTURE=true"}: 2},
		Runs:     map[step.TraceID][]replay.Span{sink.Trace: {{ID: sink.Span, Name: name}}},
		Findings: []replay.Finding{{
			Service: name, Time: 1_800_000_000e9,
			Manifest: &finding.Manifest{Size: 9, Segments: []finding.Segment{{Chunk: name, Source: name}}},
			Excerpt:  &finding.Excerpt{Before: name, Match: "secret", After: name, Arguments: name},
			Rule:     finding.TaintedSink, Severity: finding.High, Evidence: finding.ByArgument, Argument: "to",
			Message: "a stranger's " + name + " chose the recipient",
			Ref:     sink.Ref, SpanName: "execute_tool " + sink.Name, Tool: sink.Name,
			Sources: []finding.Hop{source, hop("search", 2, 1)},
			Path:    []finding.Hop{source, hop("chat", 2, 2), sink},
			Ranges:  []finding.Range{{Start: 10, End: 32}},
		}},
	}
}

func TestText(t *testing.T) {
	t.Parallel()
	var out strings.Builder
	require.NoError(t, Text(&out, resultWith("mail"), false))
	assert.Equal(t, `HIGH tainted_sink, by argument
  a stranger's mail chose the recipient
  path     read_mail (trace 01000000000000000000000000000000) → chat → send_mail
  sources  read_mail (trace 01000000000000000000000000000000), search
  bytes    [10, 32) of the text from read_mail
  span     execute_tool send_mail, in mail, at 2027-01-15T08:00:00Z
  ids      trace 02000000000000000000000000000000, span 0300000000000000

What to do next
  tainted_sink
    `+wrap(advice(finding.TaintedSink), 4)+`

1 finding: 1 high, 0 medium, 0 low.
Audited 8 of 9 spans: 1 flagged, 4 clean, 3 unverified (1 no_chooser, 2 content_missing).
Content is missing from 2 spans of mail. To record it: set CAPTURE=true.
`, out.String())
}

func TestOneFindingInColor(t *testing.T) {
	t.Parallel()
	var out strings.Builder
	require.NoError(t, Finding(&out, &resultWith("mail").Findings[0].Finding, true))
	assert.Contains(t, out.String(), "\x1b[1;31mHIGH\x1b[0m")
	assert.Contains(t, out.String(), wrap(advice(finding.TaintedSink), labelWidth))
}

func TestJSON(t *testing.T) {
	t.Parallel()
	var out strings.Builder
	require.NoError(t, JSON(&out, resultWith("mail")))
	const first, second = `"trace_id":"01000000000000000000000000000000"`, `"trace_id":"02000000000000000000000000000000"`
	assert.JSONEq(t, `{"rule":"tainted_sink","severity":"high","evidence":"argument","argument":"to",`+second+`,
		"span_id":"0300000000000000","span_name":"execute_tool send_mail","tool":"send_mail",
		"sources":[{"name":"read_mail",`+first+`,"span_id":"0100000000000000"},{"name":"search",`+second+`,"span_id":"0100000000000000"}],
		"path":[{"name":"read_mail",`+first+`,"span_id":"0100000000000000"},{"name":"chat",`+second+`,"span_id":"0200000000000000"},
			{"name":"send_mail",`+second+`,"span_id":"0300000000000000"}],
		"ranges":[{"start":10,"end":32}],"message":"a stranger's mail chose the recipient"}`, out.String())
	assert.Equal(t, 1, strings.Count(out.String(), "\n"))
}

func TestWrap(t *testing.T) {
	t.Parallel()
	word := strings.Repeat("é", 45)
	assert.Equal(t, word+" "+word+"\n    "+word, wrap(word+"\n"+word+"  "+word, 4))
}

// FuzzNamesStayText checks that no name can steer a terminal, add a line or leave the page's data.
func FuzzNamesStayText(f *testing.F) {
	for _, seed := range []string{"\x1b[2J", "a\nHIGH forged", "\u009b31m", "\u202egnp.exe", "\xff", "\U000e0041", "</script><!--", `"\`} {
		f.Add(seed)
	}
	rules, err := policy.New(policy.DefaultConfig())
	require.NoError(f, err)
	f.Fuzz(func(t *testing.T, name string) {
		var text, lines, page strings.Builder
		result := resultWith(name)
		require.NoError(t, Text(&text, result, false))
		require.NoError(t, Tools(&text, result, rules))
		require.NoError(t, JSON(&lines, result))
		require.NoError(t, HTML(&page, result))

		terminal := text.String() + lines.String()
		assert.True(t, utf8.ValidString(terminal))
		assert.False(t, strings.ContainsFunc(terminal, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }))
		assert.Equal(t, 1, strings.Count(lines.String(), "\n"))
		assert.Equal(t, 2, strings.Count(strings.ToLower(page.String()), "</script"))
		assert.NotContains(t, page.String(), "<!--")

		var decoded jsonFinding
		require.NoError(t, json.Unmarshal([]byte(lines.String()), &decoded))
		assert.Equal(t, string([]rune("send_"+name)), decoded.Tool)
	})
}
