package flow

import "unsafe"

// generations is a bounded map that forgets its older half when it is full.
// Its keys are hashes under a secret seed, and with a plain V the garbage
// collector never looks inside it.
type generations[V any] struct {
	young, old map[uint64]V
	limit      int  // entries in one generation
	lost       bool // something has been forgotten
}

func newGenerations[V any](maxBytes int) generations[V] {
	return generations[V]{limit: max(1, maxBytes/2/entryBytes[V]())}
}

// entryBytes allows for a map being about half full.
func entryBytes[V any]() int {
	var value V
	return 2 * (8 + int(unsafe.Sizeof(value)))
}

func (g *generations[V]) get(key uint64) (V, bool) {
	if value, ok := g.young[key]; ok {
		return value, true
	}
	value, ok := g.old[key]
	return value, ok
}

func (g *generations[V]) put(key uint64, value V) {
	if len(g.young) >= g.limit {
		g.rotate()
	}
	if g.young == nil {
		g.young = map[uint64]V{}
	}
	g.young[key] = value
}

func (g *generations[V]) rotate() {
	g.lost = g.lost || len(g.old) > 0
	g.young, g.old = nil, g.young
}

func (g *generations[V]) bytes() int { return (len(g.young) + len(g.old)) * entryBytes[V]() }
