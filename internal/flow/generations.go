package flow

import (
	"unsafe"

	"github.com/otelprovenance/otel-provenance/internal/recent"
)

// generations is a table that is bounded in bytes. Its keys are hashes under a
// secret seed, and with a plain V the garbage collector never looks inside it.
type generations[V any] struct{ recent.Map[uint64, V] }

func newGenerations[V any](maxBytes int) generations[V] {
	return generations[V]{recent.New[uint64, V](maxBytes / 2 / entryBytes[V]())}
}

// entryBytes allows for a map being about half full.
func entryBytes[V any]() int {
	var value V
	return 2 * (8 + int(unsafe.Sizeof(value)))
}

func (g *generations[V]) bytes() int { return g.Len() * entryBytes[V]() }
