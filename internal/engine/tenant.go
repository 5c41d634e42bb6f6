package engine

import (
	"container/list"
	"math"
	"time"

	"github.com/otelprovenance/otel-provenance/internal/flow"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

const (
	tenantBytes = 2048 // the memory of an empty tenant
	usualSpans  = 12
)

// tenant is one user's traces. Those with nothing left to judge wait in a
// queue, least recently seen first, from which they can be forgotten.
type tenant struct {
	name    Tenant
	counted usage // what the engine's totals hold of it
	world   *flow.World
	traces  map[step.TraceID]*trace
	seen    time.Time

	finished queue // their root has arrived
	idle     queue // more may come, or later traces may read what they stored
}

type queue struct {
	traces list.List
	bytes  int
}

func (q *queue) oldest() *trace {
	if front := q.traces.Front(); front != nil {
		return front.Value.(*trace)
	}
	return nil
}

func (t *tenant) bytes() int { return tenantBytes + t.world.Bytes() }

// trace returns a trace that is about to change, making it if need be.
func (t *tenant) trace(now time.Time, id step.TraceID) *trace {
	tr := t.traces[id]
	if tr == nil {
		tr = &trace{id: id, graph: t.world.Graph(id), ended: t.world.Ended(id), judgedUntil: math.MinInt64, revisedFrom: math.MaxInt64}
		tr.spans = make([]spanState, 0, usualSpans)
		t.traces[id] = tr
	}
	tr.dequeue()
	tr.seen = now
	return tr
}

// end notes that a trace's root has arrived.
func (t *tenant) end(id step.TraceID) {
	t.world.End(id)
	if tr := t.traces[id]; tr != nil {
		tr.ended = true
		t.rest(tr)
	}
}

// rest queues a trace if it has nothing left to judge.
func (t *tenant) rest(tr *trace) {
	if tr.unjudged > 0 {
		return
	}
	tr.dequeue()
	tr.queue = &t.idle
	if tr.ended && !tr.graph.Remembers() {
		tr.queue = &t.finished
	}
	tr.place, tr.queuedBytes = tr.queue.traces.PushBack(tr), tr.graph.Bytes()
	tr.queue.bytes += tr.queuedBytes
}

func (tr *trace) dequeue() {
	if q := tr.queue; q != nil {
		q.traces.Remove(tr.place)
		q.bytes -= tr.queuedBytes
		tr.queue, tr.place = nil, nil
	}
}

func (t *tenant) forget(tr *trace) {
	tr.dequeue()
	t.world.Drop(tr.graph)
	delete(t.traces, tr.id)
}
