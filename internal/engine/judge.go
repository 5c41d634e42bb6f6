package engine

import (
	"container/list"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/flow"
	"github.com/otelprovenance/otel-provenance/internal/rule"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// MaxFindings is the most findings that one span reports. The gravest are kept.
const MaxFindings = 32

// trace is a graph, and what has been said of it.
type trace struct {
	id    step.TraceID
	graph *flow.Graph
	seen  time.Time
	ended bool

	spans    []spanState // by ordinal
	unjudged int
	reported map[subject]finding.Severity

	judgedUntil int64 // the latest end among the spans that have left
	revisedFrom int64 // the earliest start that late evidence bears on
	lateSpans   int   // that are still to be judged

	queue       *queue
	place       *list.Element
	queuedBytes int
}

type spanState struct {
	judged, late bool
	flagged      *finding.Verdict // kept for further copies of the span
}

// subject is what a finding is about. Each is reported once, and again only if it grows graver.
type subject struct {
	rule  finding.Rule
	about flow.Identity
}

func (tr *trace) add(s *step.Step) {
	tr.unjudged++
	n := tr.graph.Add(s)
	if n == nil || n.Ordinal < len(tr.spans) {
		return
	}
	late := n.Start < tr.judgedUntil
	if late {
		tr.revisedFrom = min(tr.revisedFrom, n.Start)
		tr.lateSpans++
	}
	tr.spans = append(tr.spans, spanState{late: late})
}

// unknown is the verdict on a span of which nothing could be kept.
func unknown(gap step.Gap) finding.Verdict {
	return finding.Verdict{Status: finding.Unverified, Origin: step.External, Reason: gap}
}

func (e *Engine) judge(tr *trace, span step.SpanID, gap step.Gap) finding.Verdict {
	n := tr.graph.Node(span)
	if n == nil {
		return unknown(max(gap, step.OverLimit))
	}
	state := &tr.spans[n.Ordinal]
	if state.flagged != nil {
		again := *state.flagged
		again.Repeat = true
		return again
	}
	tr.graph.Resolve(n)
	v := finding.Verdict{Origin: n.Lineage.Origin(), Manifest: manifestOf(n), Repeat: state.judged}
	if !state.judged {
		e.collect(tr, n, &v)
		tr.judgedUntil = max(tr.judgedUntil, n.End)
		e.revise(tr, n, &v)
		state.judged = true
	}

	switch gap = max(gap, n.Missing()); {
	case len(v.Rules) > 0:
		v.Status = finding.Flagged
		flagged := v
		state.flagged = &flagged
		tr.graph.Hold(findingBytes * (1 + len(v.Findings)))
	case n.Documents != nil && n.Claims == nil:
		return finding.Verdict{} // a retriever's or reranker's span is marked only when it is at fault
	case gap != step.NoGap:
		v.Status, v.Reason = finding.Unverified, gap
	default:
		v.Status = finding.Clean
	}
	return v
}

// findingBytes estimates the memory of a finding that is kept.
const findingBytes = 768

func manifestOf(n *flow.Node) *finding.Manifest {
	if stage := n.Stage(); stage != nil && stage.Manifest != nil {
		return stage.Manifest
	}
	if n.Prompt != nil {
		return n.Prompt.Manifest
	}
	return nil
}

// collect adds a span's own findings to its verdict.
func (e *Engine) collect(tr *trace, n *flow.Node, v *finding.Verdict) {
	raised := e.checker.Check(n)
	slices.SortStableFunc(raised, func(a, b rule.Raised) int { return int(b.Severity) - int(a.Severity) })
	for i := range raised {
		switch r := &raised[i]; {
		case r.Call != nil && len(r.Call.Spans) > 0 && r.Span != n.Span:
			flag(v, r) // the call's outermost span reports it
		case tr.isNews(r):
			e.report(tr, v, r)
		case r.Call != nil && r.Span == n.Span:
			flag(v, r) // another span that shows the call has reported it
		}
	}
}

// revise looks again at the spans that had left when late evidence came, and
// adds what is new to the verdict of the late span n.
func (e *Engine) revise(tr *trace, n *flow.Node, v *finding.Verdict) {
	late := tr.spans[n.Ordinal].late
	if late {
		tr.lateSpans--
	}
	// A late log record has no span of its own, so the next one to leave speaks for it.
	last := tr.lateSpans == 0
	if tr.revisedFrom == math.MaxInt64 || !late && !last {
		return
	}
	for _, earlier := range tr.graph.Influenced(tr.revisedFrom) {
		if !tr.spans[earlier.Ordinal].judged || !tr.graph.Revisit(earlier) {
			continue
		}
		raised := e.checker.Check(earlier)
		for i := range raised {
			r := &raised[i]
			if (last || passesThrough(r, n.Ref)) && tr.isJudged(r.Span) && tr.isNews(r) {
				e.report(tr, v, r)
			}
		}
	}
	if last {
		tr.revisedFrom = math.MaxInt64
	}
}

func passesThrough(r *rule.Raised, ref step.Ref) bool {
	return slices.ContainsFunc(r.Path, func(hop finding.Hop) bool { return hop.Ref == ref })
}

func (tr *trace) isJudged(span step.SpanID) bool {
	n := tr.graph.Node(span)
	return n != nil && tr.spans[n.Ordinal].judged
}

// isNews reports whether nothing as grave has been said of a finding's subject.
// A call's identity changes as its outer span and its chooser arrive, so its spans count too.
func (tr *trace) isNews(r *rule.Raised) bool {
	said := tr.reported[subject{r.Rule, r.About}]
	if r.Call != nil {
		for _, span := range r.Call.Spans {
			said = max(said, tr.reported[subject{r.Rule, flow.Identity{Span: span.Span, Part: -1}}])
		}
	}
	return r.Severity > said
}

func (e *Engine) report(tr *trace, v *finding.Verdict, r *rule.Raised) {
	flag(v, r)
	if len(v.Findings) == MaxFindings {
		return
	}
	if tr.reported == nil {
		tr.reported = map[subject]finding.Severity{}
	}
	tr.reported[subject{r.Rule, r.About}] = r.Severity
	if e.settings.Excerpts && r.Passage != nil {
		v.Excerpts = append(v.Excerpts, excerpt(len(v.Findings), r))
	}
	v.Findings = append(v.Findings, r.Finding)
}

func flag(v *finding.Verdict, r *rule.Raised) {
	v.Severity = max(v.Severity, r.Severity)
	if !slices.Contains(v.Rules, r.Rule) {
		v.Rules = append(v.Rules, r.Rule)
	}
}

func excerpt(index int, r *rule.Raised) finding.Excerpt {
	const margin, longest = 300, 2000
	text := r.Passage.Text.Raw
	part := func(text string, start, end int) string {
		start = max(0, min(start, len(text)))
		return strings.Clone(strings.ToValidUTF8(text[start:max(start, min(end, len(text), start+longest))], ""))
	}
	start, end := r.Ranges[0].Start, r.Ranges[0].End
	return finding.Excerpt{
		Finding: index,
		Before:  part(text, start-margin, start), Match: part(text, start, end), After: part(text, end, end+margin),
		Arguments: part(r.Call.Arguments.Raw, 0, longest),
	}
}
