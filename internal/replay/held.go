package replay

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/otelprovenance/otel-provenance/internal/step"
)

// What holding a trace, a span and a link costs here, beside the engine's share.
const (
	traceBytes = 256
	spanBytes  = 160
	linkBytes  = 24
)

// heldSpan is an audited span that waits for its verdict.
type heldSpan struct {
	Span

	trace   *heldTrace
	service string
	hidden  *Advice // set when it shows no content
}

// link is what is kept of a span that gets no verdict.
type link struct{ span, parent step.SpanID }

// heldTrace is a trace that has been read, perhaps in part, and not yet judged.
type heldTrace struct {
	id      step.TraceID
	spans   []*heldSpan
	links   []link
	touched int   // the input's position when something was last added
	end     int64 // of its last span
	rooted  bool  // its root span has been read

	contentInLogs bool
	tools         map[string]bool
}

// backlog holds the traces that wait to be judged.
type backlog struct {
	traces   map[step.TraceID]*heldTrace
	spans    int
	links    int
	position int   // counts spans and records
	latest   int64 // the end of the span read last
}

func (b *backlog) bytes() int {
	return len(b.traces)*traceBytes + b.spans*spanBytes + b.links*linkBytes
}

func (b *backlog) touch(id step.TraceID) *heldTrace {
	trace := b.traces[id]
	if trace == nil {
		trace = &heldTrace{id: id}
		b.traces[id] = trace
	}
	b.position++
	trace.touched = b.position
	return trace
}

// see notes a span of any kind, and returns its trace.
func (b *backlog) see(s *step.Step) *heldTrace {
	trace := b.touch(s.Trace)
	trace.rooted = trace.rooted || s.Parent == step.SpanID{}
	trace.end = max(trace.end, s.End)
	b.latest = s.End
	if !s.Audited() {
		trace.links = append(trace.links, link{s.Span, s.Parent})
		b.links++
	}
	return trace
}

func (b *backlog) hold(trace *heldTrace, span *heldSpan) {
	span.trace = trace
	trace.spans = append(trace.spans, span)
	b.spans++
}

// settled reports whether the input has no more to say about a trace: its root
// has come, or the input has moved on by as long as a collector would wait.
func (b *backlog) settled(trace *heldTrace, wait time.Duration) bool {
	return trace.rooted || b.latest-trace.end > int64(wait)
}

// takeOldest removes the half of the traces that have been idle the longest.
func (b *backlog) takeOldest() []*heldTrace {
	traces := slices.SortedFunc(maps.Values(b.traces), func(a, b *heldTrace) int { return cmp.Compare(a.touched, b.touched) })
	return b.take(traces[:(len(traces)+1)/2])
}

func (b *backlog) takeAll() []*heldTrace { return b.take(slices.Collect(maps.Values(b.traces))) }

func (b *backlog) take(traces []*heldTrace) []*heldTrace {
	for _, trace := range traces {
		delete(b.traces, trace.id)
		b.spans -= len(trace.spans)
		b.links -= len(trace.links)
	}
	return traces
}

// inOrderOfTime merges the traces' spans, so that what one trace leaves in
// memory is judged before another reads it.
func inOrderOfTime(traces []*heldTrace) []*heldSpan {
	var spans []*heldSpan
	for _, trace := range traces {
		spans = append(spans, trace.spans...)
	}
	slices.SortFunc(spans, func(a, b *heldSpan) int {
		if order := cmp.Or(cmp.Compare(a.End, b.End), cmp.Compare(a.Start, b.Start)); order != 0 {
			return order
		}
		return compareRefs(a.ref(), b.ref())
	})
	return spans
}

func (s *heldSpan) ref() step.Ref { return step.Ref{Trace: s.trace.id, Span: s.ID} }
