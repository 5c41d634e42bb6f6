package dialect

import (
	"cmp"
	"hash/maphash"
	"slices"
	"sync"

	"github.com/otelprovenance/otel-provenance/internal/step"
)

// history is the stretch of a request that held the messages of an earlier call.
// Every call of a run repeats the one before, so without it the cost of parsing
// would grow with the square of the turns.
type history struct {
	start, end int    // of the messages, in the request's text
	hash       uint64 // of the text up to end

	messages    []*step.Message
	items       int
	cut, hidden bool
}

// noHistory is what is known of a request that continues none.
var noHistory history

// historyKey tells apart the conversations of one trace by how they open.
type historyKey struct {
	trace   step.TraceID
	opening uint64
}

// openingBytes reaches past a request's boilerplate into its first message.
const openingBytes = 192

// histories is a bounded cache. An entry is used only for text that begins with
// the same bytes, by a hash with a secret seed, so it gives nobody anything but
// what parsing their own text would: tenants can share it.
type histories struct {
	seed maphash.Seed

	mu            sync.Mutex
	recent, older map[historyKey]*history
	recentBytes   int
}

func newHistories() *histories {
	return &histories{seed: maphash.MakeSeed(), recent: map[historyKey]*history{}}
}

// hash is quicker on long text than maphash.String, which takes it in small blocks.
func (h *histories) hash(text string) uint64 { return maphash.Comparable(h.seed, text) }

func (h *histories) key(trace step.TraceID, raw string) historyKey {
	return historyKey{trace, h.hash(raw[:openingBytes])}
}

// find returns the history that raw continues, or noHistory.
func (h *histories) find(trace step.TraceID, raw string) *history {
	if len(raw) < openingBytes {
		return &noHistory
	}
	key := h.key(trace, raw)
	h.mu.Lock()
	known := cmp.Or(h.recent[key], h.older[key])
	h.mu.Unlock()
	if known == nil || known.end >= len(raw) || h.hash(raw[:known.end]) != known.hash {
		return &noHistory
	}
	return known
}

// keep remembers that the list which opens at start and runs to the end of
// prefix holds t's messages.
func (h *histories) keep(trace step.TraceID, prefix string, start int, t *transcript) {
	if len(prefix) < openingBytes {
		return
	}
	key := h.key(trace, prefix)
	entry := &history{
		start: start, end: len(prefix), hash: h.hash(prefix),
		messages: slices.Clip(t.messages), items: t.items, cut: t.cut, hidden: t.hidden,
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.recentBytes -= h.recent[key].bytes()
	delete(h.recent, key)
	if h.recentBytes+entry.bytes() > maxHistoryBytes/2 {
		h.recent, h.older, h.recentBytes = map[historyKey]*history{}, h.recent, 0
	}
	h.recent[key] = entry
	h.recentBytes += entry.bytes()
}

// bytes estimates the memory that an entry keeps alive.
func (h *history) bytes() int {
	const perItem = 48
	if h == nil {
		return 0
	}
	return h.end + perItem*h.items
}
