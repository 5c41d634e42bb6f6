package hold

import (
	"time"

	"github.com/otelprovenance/otel-provenance/internal/engine"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/step"
	"github.com/otelprovenance/otel-provenance/provenanceprocessor/internal/journal"
)

// Period is a time in which an earlier process may have taken spans. The zero Period is none.
type Period struct{ From, To time.Time }

// add passes steps to the engine. A trace with a span that began under an
// earlier process is noted: what seems absent from it may have left by then. It needs the lock.
func (b *Buffer) add(now time.Time, tenant engine.Tenant, steps []step.Step) {
	b.set.Engine.Add(now, tenant, steps)
	if b.earlier == (Period{}) {
		return
	}
	from, to := b.earlier.From.UnixNano(), b.earlier.To.UnixNano()
	for i := range steps {
		if s := &steps[i]; from <= s.Start && s.Start < to {
			b.interrupted.add(tenant, step.Ref{Trace: s.Trace})
		}
	}
}

// Restore holds the spans of a journal record for a new wait. Their neighbors
// may have left before the crash, so none of them can be found clean.
func (o *Outlet) Restore(key journal.Key, r Request, parents []step.Step) {
	b := newBatch(r)
	if b == nil {
		o.Redeliver(key, r)
		return
	}
	// What is left was stripped until it no longer looks like GenAI.
	if len(b.entries) < len(r.Steps) {
		o.Redeliver(0, r)
	}
	b.pack(r.Steps)
	b.record, b.gap = key, step.Restarted
	var l *lane
	o.change(func(now time.Time) {
		o.add(now, r.Tenant, parents)
		l = o.lane(r.Tenant)
		l.charge(b.bytes(), len(b.entries))
	})
	l.enqueue(b, r.Steps)
}

// Redeliver sends the spans of a journal record as they are.
func (o *Outlet) Redeliver(key journal.Key, r Request) {
	count := r.Spans.SpanCount()
	p := &parcel{
		entries:  make([]entry, count),
		verdicts: make([]finding.Verdict, count),
		Sender:   r.Sender,
		spans:    r.Spans,
		arrived:  time.Now(),
		record:   key,
		bytes:    frameSize(r.Info, r.Spans),
		stored:   key != 0,
	}
	var packer packer
	for i, span := range Spans(r.Spans) {
		p.entries[i].fill(&packer, span, &step.Step{})
		p.bytes += p.entries[i].bytes
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	l := o.lane(r.Tenant)
	l.charge(p.bytes, count)
	l.post(p)
	l.wake()
}
