// Package report presents an audit as text, as JSON lines and as a page.
// Whatever comes from a trace is hostile, and stays text in each of them.
package report

import (
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf16"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/replay"
)

// jsonFinding is the public form of a finding.
type jsonFinding struct {
	Rule     finding.Rule     `json:"rule"`
	Severity string           `json:"severity"`
	Evidence finding.Evidence `json:"evidence,omitempty"`
	Argument string           `json:"argument,omitempty"`
	TraceID  string           `json:"trace_id"`
	SpanID   string           `json:"span_id"`
	SpanName string           `json:"span_name"`
	Tool     string           `json:"tool,omitempty"`
	Sources  []jsonHop        `json:"sources"`
	Path     []jsonHop        `json:"path"`
	Ranges   []jsonRange      `json:"ranges,omitempty"`
	Message  string           `json:"message"`
}

type jsonHop struct {
	Name    string `json:"name"`
	TraceID string `json:"trace_id"`
	SpanID  string `json:"span_id"`
}

type jsonRange struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// JSON writes one finding a line.
func JSON(w io.Writer, result *replay.Result) error {
	p := newPrinter(w, false)
	for i := range result.Findings {
		line, err := json.Marshal(toJSON(&result.Findings[i].Finding))
		if err != nil {
			return err
		}
		p.line("%s", escapeWith(string(line), jsonEscape))
	}
	return p.Flush()
}

// jsonEscape covers what JSON allows unescaped but a terminal obeys.
func jsonEscape(character string) (escaped string) {
	for _, unit := range utf16.Encode([]rune(character)) {
		escaped += fmt.Sprintf(`\u%04x`, unit)
	}
	return escaped
}

func toJSON(f *finding.Finding) jsonFinding {
	ranges := make([]jsonRange, len(f.Ranges))
	for i, r := range f.Ranges {
		ranges[i] = jsonRange(r)
	}
	return jsonFinding{
		Rule: f.Rule, Severity: f.Severity.String(), Evidence: f.Evidence, Argument: f.Argument,
		TraceID: f.Trace.String(), SpanID: f.Span.String(), SpanName: f.SpanName, Tool: f.Tool,
		Sources: hopsToJSON(f.Sources), Path: hopsToJSON(f.Path), Ranges: ranges, Message: f.Message,
	}
}

func hopsToJSON(hops []finding.Hop) []jsonHop {
	out := make([]jsonHop, len(hops))
	for i, hop := range hops {
		out[i] = jsonHop{Name: hop.Name, TraceID: hop.Trace.String(), SpanID: hop.Span.String()}
	}
	return out
}
