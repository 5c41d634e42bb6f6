package flow

import (
	"hash/maphash"

	"github.com/otelprovenance/otel-provenance/internal/step"
)

// Graveyard outlives the worlds of one engine, so that a trace which goes on
// after its whole tenant was dropped is still known to have lost its past.
type Graveyard struct {
	seed   maphash.Seed
	traces generations[struct{}]
}

// NewGraveyard returns an empty Graveyard for a budget of maxBytes.
func NewGraveyard(maxBytes int) *Graveyard {
	return &Graveyard{seed: maphash.MakeSeed(), traces: newGenerations[struct{}](maxBytes / forgottenShare)}
}

// Bytes estimates the memory that it holds.
func (y *Graveyard) Bytes() int { return y.traces.bytes() }

// Adopt ties a new World to the graveyard, under its tenant's name.
func (y *Graveyard) Adopt(w *World, tenant string) {
	w.graveyard, w.seed, w.salt = y, y.seed, maphash.String(y.seed, tenant)
}

// Bury keeps the ids of every trace that a World has known.
func (y *Graveyard) Bury(w *World) {
	for key := range w.forgotten.Keys() {
		y.traces.Put(key, struct{}{})
	}
	for id := range w.graphs {
		y.traces.Put(w.traceKey(id), struct{}{})
	}
}

func (w *World) traceKey(id step.TraceID) uint64 { return maphash.Comparable(w.seed, id) ^ w.salt }

// wasDropped reports whether earlier spans of a trace have been forgotten.
func (w *World) wasDropped(id step.TraceID) bool {
	_, dropped := w.forgotten.Get(w.traceKey(id))
	if !dropped && w.graveyard != nil {
		_, dropped = w.graveyard.traces.Get(w.traceKey(id))
	}
	return dropped
}
