package hold

import (
	"time"

	"go.opentelemetry.io/collector/client"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/engine"
	"github.com/otelprovenance/otel-provenance/internal/step"
	"github.com/otelprovenance/otel-provenance/provenanceprocessor/internal/journal"
)

// Sender is who a request came from.
type Sender struct {
	Info   client.Info
	Tenant engine.Tenant
	// Metadata is the part of Info that names the tenant, and all of it that is stored.
	Metadata map[string][]string
}

// Request is a request whose spans have been read.
type Request struct {
	Sender
	Spans ptrace.Traces
	Steps []step.Step // one for each span; not kept
}

// envelope is what stays with spans from their arrival to their delivery.
type envelope struct {
	Sender
	spans   ptrace.Traces
	arrived time.Time
	record  journal.Key
}

// batch is the GenAI part of one request, while it waits.
type batch struct {
	envelope
	entries []entry  // one for each span
	frame   int      // bytes beyond the spans' own
	gap     step.Gap // what is known to be missing
}

type entry struct {
	step.Ref
	attributes      packed
	bytes           int
	audited, claims bool
}

// waits reports whether a step's span is held. Wrappers get no verdict, but
// are held too: the journal needs them, and most requests then stay in one piece.
func waits(s *step.Step) bool { return s.Kind != step.Plain || s.Claims != nil }

// newBatch moves the spans that wait out of the request. It returns nil if there are none.
func newBatch(r Request) *batch {
	count := 0
	for i := range r.Steps {
		if waits(&r.Steps[i]) {
			count++
		}
	}
	if count == 0 {
		return nil
	}
	b := &batch{Sender: r.Sender, entries: make([]entry, 0, count)}
	for i := range r.Steps {
		if s := &r.Steps[i]; waits(s) {
			b.entries = append(b.entries, entry{Ref: s.Ref, audited: s.Audited(), claims: s.Claims != nil})
		}
	}
	if count == len(r.Steps) {
		b.spans = takeAll(r.Spans)
	} else {
		b.spans = take(r.Spans, func(i int) bool { return waits(&r.Steps[i]) })
	}
	b.frame = frameSize(r.Info, b.spans)
	return b
}

// pack makes the spans small for their wait, and weighs them. steps are those of the whole request.
func (b *batch) pack(steps []step.Step) {
	var packer packer
	for i, span := range Spans(b.spans) {
		for !waits(&steps[0]) {
			steps = steps[1:]
		}
		b.entries[i].fill(&packer, span, &steps[0])
		steps = steps[1:]
	}
}

func (e *entry) fill(packer *packer, span ptrace.Span, s *step.Step) {
	e.attributes = packer.pack(span.Attributes())
	e.bytes = spanSize(span) + packedSize(&e.attributes) - sharedSize(&e.attributes, s)
}

func (b *batch) bytes() int {
	bytes := b.frame
	for i := range b.entries {
		bytes += b.entries[i].bytes
	}
	return bytes
}

// byTrace returns the spans' positions trace by trace, which keeps a graph and its
// spelt text at hand. Traces keep their order, as a turn is best judged before the next.
func (b *batch) byTrace() []int {
	next := make([]int, len(b.entries)) // of the same trace; 0 after its last
	latest := map[step.TraceID]int{}
	var firsts []int
	for i := range b.entries {
		trace := b.entries[i].Trace
		if before, ok := latest[trace]; ok {
			next[before] = i
		} else {
			firsts = append(firsts, i)
		}
		latest[trace] = i
	}
	order := make([]int, 0, len(b.entries))
	for _, first := range firsts {
		order = append(order, first)
		for i := next[first]; i != 0; i = next[i] {
			order = append(order, i)
		}
	}
	return order
}

// split moves the picked spans to a new batch. It returns b itself if all are
// picked, and nil if none is. The journal's record covers both parts, so it
// stays with b, which leaves last.
func (b *batch) split(pick func(*entry) bool) *batch {
	picked, count := make([]bool, len(b.entries)), 0
	for i := range b.entries {
		if picked[i] = pick(&b.entries[i]); picked[i] {
			count++
		}
	}
	switch count {
	case 0:
		return nil
	case len(b.entries):
		return b
	}
	part := &batch{envelope: b.envelope, entries: make([]entry, 0, count), gap: b.gap}
	part.record, part.spans = 0, take(b.spans, func(i int) bool { return picked[i] })
	rest := make([]entry, 0, len(b.entries)-count)
	for i, e := range b.entries {
		if picked[i] {
			part.entries = append(part.entries, e)
		} else {
			rest = append(rest, e)
		}
	}
	b.entries, b.frame, part.frame = rest, frameSize(b.Info, b.spans), frameSize(b.Info, part.spans)
	return part
}

// journalRecord holds the batch, and the parent links of the request's other spans in its traces.
// It comes before pack.
func (b *batch) journalRecord(steps []step.Step) (record journal.Record, err error) {
	record = journal.Record{Written: time.Now(), Metadata: b.Metadata}
	if len(b.entries) < len(steps) {
		traces := map[step.TraceID]bool{}
		for i := range b.entries {
			traces[b.entries[i].Trace] = true
		}
		for i := range steps {
			if s := &steps[i]; !waits(s) && traces[s.Trace] {
				record.Parents = journal.AppendParent(record.Parents, s)
			}
		}
	}
	record.Payload, err = marshaler.MarshalTraces(b.spans)
	return record, err
}
