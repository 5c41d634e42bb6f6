// Package flow rebuilds how text moved between the steps of a trace, and
// between the traces of one tenant. It has no clock, goroutine or I/O.
//
// Steps are added in any order. Nothing is worked out until a node is asked
// for, and a later step undoes only what it can have influenced: the nodes that
// ended after it began.
package flow

import (
	"hash/maphash"

	"github.com/otelprovenance/otel-provenance/internal/policy"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// The parts of the memory budget that a World's tables may take, as divisors.
const (
	parentsShare   = 16
	recallShare    = 16
	anchorsShare   = 24
	lostShare      = 32
	doubtsShare    = 32
	forgottenShare = 64
	traceShare     = 4
)

// World is what one tenant's traces know of each other.
type World struct {
	policy        *policy.Policy
	seed          maphash.Seed
	salt          uint64 // tells its traces from other tenants' in the graveyard
	graveyard     *Graveyard
	maxTraceBytes int

	graphs     map[step.TraceID]*Graph
	graphBytes int

	parents   generations[step.SpanID] // of the spans that are no nodes
	forgotten generations[struct{}]    // traces that were dropped
	recall    recall
	memory    ledger

	depth int    // traces being resolved inside one another
	walks uint32 // numbers the walks over lineages
}

// NewWorld returns an empty World whose tables are sized for a budget of maxBytes.
func NewWorld(p *policy.Policy, maxBytes int) *World {
	return &World{
		policy:        p,
		seed:          maphash.MakeSeed(),
		maxTraceBytes: maxBytes / traceShare,
		graphs:        map[step.TraceID]*Graph{},
		parents:       newGenerations[step.SpanID](maxBytes / parentsShare),
		forgotten:     newGenerations[struct{}](maxBytes / forgottenShare),
		memory: ledger{
			lost:   newGenerations[bool](maxBytes / lostShare),
			doubts: doubts{newGenerations[int64](maxBytes / doubtsShare)},
		},
		recall: recall{
			refs:    newGenerations[step.Ref](maxBytes / recallShare),
			anchors: newGenerations[mooring](maxBytes / anchorsShare),
		},
	}
}

// Graph returns the graph of a trace, making it if need be.
func (w *World) Graph(id step.TraceID) *Graph {
	g := w.graphs[id]
	if g == nil {
		g = newGraph(w, id)
		if w.wasDropped(id) {
			g.gap = step.Evicted
		}
		w.graphs[id] = g
	}
	return g
}

// Link notes the parent of a span that takes no part in the flow.
func (w *World) Link(s *step.Step) {
	w.parents.Put(maphash.Comparable(w.seed, s.Ref), s.Parent)
}

// End notes that a trace's root has arrived.
func (w *World) End(id step.TraceID) {
	w.parents.Put(maphash.Comparable(w.seed, step.Ref{Trace: id}), step.SpanID{})
}

// Ended reports whether a trace's root has arrived lately.
func (w *World) Ended(id step.TraceID) bool {
	_, ok := w.parents.Get(maphash.Comparable(w.seed, step.Ref{Trace: id}))
	return ok
}

// Drop forgets a trace. What a later trace takes from it is then external,
// unless it is known to have been internal.
func (w *World) Drop(g *Graph) {
	w.recall.retire(g)
	for _, n := range g.nodes {
		w.memory.withdraw(n)
	}
	g.sever()
	w.forgotten.Put(w.traceKey(g.id), struct{}{})
	w.graphBytes -= g.bytes
	delete(w.graphs, g.id)
}

// Shed forgets the older half of the links, ids and memory records, and returns how many memory records went.
func (w *World) Shed() int {
	w.parents.Age()
	w.recall.refs.Age()
	w.recall.anchors.Age()
	w.memory.doubts.Age()
	if w.memory.lost.bytes() > w.TableBytes()/2 {
		w.memory.lost.Age()
	}
	return w.memory.forget(w.memory.bytes/2, 0)
}

// Bytes estimates the memory that the World holds.
func (w *World) Bytes() int {
	return w.graphBytes + w.TableBytes()
}

// TableBytes is the part of Bytes that belongs to no trace.
func (w *World) TableBytes() int {
	return w.parents.bytes() + w.forgotten.bytes() + w.recall.refs.bytes() + w.recall.anchors.bytes() + w.memory.size()
}

// node finds a node of any trace that is still remembered.
func (w *World) node(ref step.Ref) *Node {
	if g := w.graphs[ref.Trace]; g != nil {
		return g.Node(ref.Span)
	}
	return nil
}
