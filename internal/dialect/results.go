package dialect

import (
	"hash/maphash"
	"sync/atomic"

	"github.com/otelprovenance/otel-provenance/internal/step"
)

// results holds what tools have just returned until the next model call shows
// it, so that both steps keep one string. A newer result may take any one's slot.
type results struct {
	seed  maphash.Seed
	slots [resultSlots]atomic.Pointer[string]
}

// slot returns nil for a text that is too short to be worth sharing, or too long to hold.
func (r *results) slot(trace step.TraceID, text string) *atomic.Pointer[string] {
	const shortest = 256
	if len(text) < shortest || len(text) > maxSharedBytes {
		return nil
	}
	return &r.slots[(maphash.Bytes(r.seed, trace[:])+uint64(len(text)))%resultSlots]
}

func (s *source) offerResult(text string) {
	if slot := s.reader.results.slot(s.trace, text); slot != nil {
		slot.Store(new(text))
	}
}

// takeResult returns the offered string that equals text, or else text.
func (s *source) takeResult(text string) (_ string, wasOffered bool) {
	if s == nil {
		return text, false
	}
	if slot := s.reader.results.slot(s.trace, text); slot != nil {
		if offered := slot.Load(); offered != nil && *offered == text {
			slot.CompareAndSwap(offered, nil)
			return *offered, true
		}
	}
	return text, false
}
