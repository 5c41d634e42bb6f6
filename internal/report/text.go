package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/replay"
	"github.com/otelprovenance/otel-provenance/internal/rule"
)

// labelWidth is the room before a finding's values.
const labelWidth = 11

// printer writes for a person. Its writer keeps the first error until Flush.
type printer struct {
	*bufio.Writer
	Color
}

func newPrinter(w io.Writer, color Color) printer { return printer{bufio.NewWriter(w), color} }

func (p printer) line(format string, values ...any) { _, _ = fmt.Fprintf(p, format+"\n", values...) }

// Text writes the findings, worst first, then what to do about them and the totals.
func Text(w io.Writer, result *replay.Result, color Color) error {
	p := newPrinter(w, color)
	var rules []finding.Rule
	for i := range result.Findings {
		f := &result.Findings[i]
		p.finding(f)
		p.line("")
		if !slices.Contains(rules, f.Rule) {
			rules = append(rules, f.Rule)
		}
	}
	if len(rules) > 0 {
		p.line("%s", p.paint(bold, "What to do next"))
		for _, name := range rules {
			p.line("  %s\n    %s", name, wrap(advice(name), 4))
		}
		p.line("")
	}
	p.totals(result)
	return p.Flush()
}

// Finding writes one finding, and what to do about it.
func Finding(w io.Writer, f *finding.Finding, color Color) error {
	p := newPrinter(w, color)
	p.finding(&replay.Finding{Finding: *f})
	p.field("next", wrap(advice(f.Rule), labelWidth))
	return p.Flush()
}

func advice(name finding.Rule) string {
	r, _ := rule.Named(name)
	return r.Advice
}

func (p printer) finding(f *replay.Finding) {
	title := p.paint(bold, Escape(string(f.Rule)))
	if f.Evidence != "" {
		title += ", by " + Escape(string(f.Evidence))
	}
	p.line("%s %s", p.paint(severityStyles[f.Severity], strings.ToUpper(f.Severity.String())), title)
	p.line("  %s", wrap(Escape(f.Message), 2))
	if len(f.Path) > 1 {
		p.field("path", wrap(strings.Join(hopNames(f, f.Path), " → "), labelWidth))
	}
	if len(f.Sources) > 1 || len(f.Sources) == 1 && len(f.Path) < 2 {
		p.field("sources", wrap(strings.Join(hopNames(f, f.Sources), ", "), labelWidth))
	}
	if len(f.Ranges) > 0 {
		p.field("bytes", wrap(byteRanges(f), labelWidth))
	}
	where := Escape(f.SpanName)
	if f.Service != "" {
		where += ", in " + Escape(f.Service)
	}
	if f.Time > 0 {
		where += ", at " + timestamp(f.Time)
	}
	p.field("span", where)
	p.field("ids", fmt.Sprintf("trace %s, span %s", f.Trace, f.Span))
}

func (p printer) field(label, value string) {
	p.line("%s%s", p.paint(faint, fmt.Sprintf("  %-*s", labelWidth-2, label)), value)
}

func hopNames(f *replay.Finding, hops []finding.Hop) []string {
	names := make([]string, len(hops))
	for i, hop := range hops {
		names[i] = Escape(hop.Name)
		if hop.Trace != f.Trace && (i == 0 || hops[i-1].Trace != hop.Trace) {
			names[i] += fmt.Sprintf(" (trace %s)", hop.Trace)
		}
	}
	return names
}

func byteRanges(f *replay.Finding) string {
	ranges := make([]string, len(f.Ranges))
	for i, r := range f.Ranges {
		ranges[i] = fmt.Sprintf("[%d, %d)", r.Start, r.End)
	}
	text := strings.Join(ranges, " ")
	if f.Rule == finding.TaintedSink && len(f.Sources) > 0 {
		text += " of the text from " + Escape(f.Sources[0].Name)
	}
	return text
}

func timestamp(nanoseconds int64) string {
	return time.Unix(0, nanoseconds).UTC().Format(time.RFC3339)
}

func (p printer) totals(result *replay.Result) {
	if result.Audited() > 0 {
		p.line("%s", p.paint(bold, findingTotals(result)))
		p.line("%s", wrap(verdictTotals(result), 0))
	}
	for _, note := range Notes(result) {
		p.line("%s", wrap(note, 0))
	}
}
