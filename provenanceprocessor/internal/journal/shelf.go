package journal

import (
	"context"
	"sync"
	"time"
)

// recordOverhead is charged for each record, so that small ones are bounded too.
const recordOverhead = 512

// Shelf is a store of evidence: records that nothing waits for, and that go
// when they are old or take too much room. It is safe for concurrent use.
type Shelf struct {
	store    *Store
	life     time.Duration
	maxBytes int

	mu    sync.Mutex
	items []item // oldest first
	bytes int
}

type item struct {
	key     Key
	expires time.Time
	bytes   int
}

// NewShelf returns a shelf that owns store. Call Replay before adding to it.
func NewShelf(store *Store, life time.Duration, maxBytes int) *Shelf {
	return &Shelf{store: store, life: life, maxBytes: maxBytes}
}

// Replay is Store.Replay. It includes records that expired while the collector
// was down, because spans that need them may have been kept as long.
func (s *Shelf) Replay(ctx context.Context, restore func(Record) error) error {
	return s.store.Replay(ctx, func(key Key, r Record) error {
		if err := restore(r); err != nil {
			return err
		}
		s.track(key, r)
		return nil
	})
}

// Add writes a record. A failure is only counted: the evidence is still in memory.
func (s *Shelf) Add(ctx context.Context, r Record) {
	if key, err := s.store.Put(ctx, 0, r); err == nil {
		s.track(key, r)
	}
}

func (s *Shelf) track(key Key, r Record) {
	s.mu.Lock()
	defer s.mu.Unlock()
	it := item{key, r.Written.Add(s.life), recordOverhead + len(r.Payload)}
	s.items = append(s.items, it)
	s.bytes += it.bytes
}

// Expire deletes the oldest records until the rest are young and few enough.
func (s *Shelf) Expire(ctx context.Context, now time.Time) {
	var keys []Key
	s.mu.Lock()
	for len(s.items) > 0 && (s.bytes > s.maxBytes || !now.Before(s.items[0].expires)) {
		keys = append(keys, s.items[0].key)
		s.bytes -= s.items[0].bytes
		s.items = s.items[1:]
	}
	s.mu.Unlock()
	s.store.Delete(ctx, keys...)
}

// Close releases the storage client.
func (s *Shelf) Close(ctx context.Context) error { return s.store.Close(ctx) }
