package replay

import (
	"cmp"
	"slices"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// Result is the audit of a body of evidence. Verdicts and findings count a
// repeated span once.
type Result struct {
	Spans, Records int // read, GenAI or not
	// SawGenAI can be set with no verdict: agents, chains and sound retrievals get none.
	SawGenAI bool

	Verdicts map[finding.Status]int
	Reasons  map[step.Gap]int // of the unverified
	Findings []Finding        // worst first, then by time

	Tools  map[string]int // in how many traces each was run or asked for
	Hidden map[Advice]int // model and tool spans that show no content

	// Runs holds the spans, in order of start, of each trace with a finding.
	// It is filled when Settings.Runs asks for it.
	Runs map[step.TraceID][]Span

	// Squeezed is set when the input outgrew the memory budget, so that some
	// traces were judged before all of it was read.
	Squeezed bool
}

// Advice names a framework and its setting that switches content capture on.
type Advice struct{ Framework, Setting string }

// Finding is a finding with what is known around it.
type Finding struct {
	finding.Finding

	Service  string
	Time     int64 // when the span that reported it ended, in Unix nanoseconds
	Manifest *finding.Manifest
	Excerpt  *finding.Excerpt // only when Settings.Excerpts is set
}

// Span is an audited span as a report draws it.
type Span struct {
	ID         step.SpanID
	Name       string
	Kind       step.Kind
	Start, End int64
	Status     finding.Status
	Origin     step.Origin
}

// Audited returns the number of spans that got a verdict.
func (r *Result) Audited() int {
	return r.Verdicts[finding.Flagged] + r.Verdicts[finding.Unverified] + r.Verdicts[finding.Clean]
}

// Worst returns the highest severity found, or zero.
func (r *Result) Worst() finding.Severity {
	if len(r.Findings) == 0 {
		return 0
	}
	return r.Findings[0].Severity
}

func newResult() *Result {
	return &Result{
		Verdicts: map[finding.Status]int{},
		Reasons:  map[step.Gap]int{},
		Tools:    map[string]int{},
		Hidden:   map[Advice]int{},
		Runs:     map[step.TraceID][]Span{},
	}
}

func (r *Result) count(span *heldSpan, verdict *finding.Verdict) {
	r.Verdicts[verdict.Status]++
	if verdict.Status == finding.Unverified {
		r.Reasons[verdict.Reason]++
	}
	first := len(r.Findings)
	for i := range verdict.Findings {
		found := Finding{Finding: verdict.Findings[i], Service: span.service, Time: span.End}
		if found.Ref == span.ref() { // and not an earlier span, for which this one is late evidence
			found.Manifest = verdict.Manifest
		}
		r.Findings = append(r.Findings, found)
	}
	for i, excerpt := range verdict.Excerpts {
		r.Findings[first+excerpt.Finding].Excerpt = &verdict.Excerpts[i]
	}
}

// survey counts a judged trace's tools, and its spans that show no content.
func (r *Result) survey(trace *heldTrace) {
	for tool := range trace.tools {
		r.Tools[tool]++
	}
	for _, span := range trace.spans {
		if span.Status != "" && span.hidden != nil && !trace.contentInLogs {
			r.Hidden[*span.hidden]++
		}
	}
}

func (r *Result) keepRun(trace *heldTrace) {
	for _, span := range trace.spans {
		if span.Status != "" {
			r.Runs[trace.id] = append(r.Runs[trace.id], span.Span)
		}
	}
}

func (r *Result) sort() {
	slices.SortStableFunc(r.Findings, func(a, b Finding) int {
		if order := cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(a.Time, b.Time)); order != 0 {
			return order
		}
		return cmp.Or(compareRefs(a.Ref, b.Ref), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
	})
	for _, run := range r.Runs {
		slices.SortFunc(run, func(a, b Span) int {
			return cmp.Or(cmp.Compare(a.Start, b.Start), slices.Compare(a.ID[:], b.ID[:]))
		})
	}
}

func compareRefs(a, b step.Ref) int {
	return cmp.Or(slices.Compare(a.Trace[:], b.Trace[:]), slices.Compare(a.Span[:], b.Span[:]))
}
