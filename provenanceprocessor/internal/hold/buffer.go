// Package hold keeps the GenAI part of each request until its neighbors have
// arrived, has the engine judge it, and delivers it without loss.
//
// A Buffer owns the engine and the memory budget of one component id. Each
// traces pipeline has an Outlet, and each tenant of an outlet has a lane: a
// queue with a goroutine of its own, so that no tenant waits for another.
package hold

import (
	"context"
	"sync"
	"time"

	"go.uber.org/zap"

	"github.com/otelprovenance/otel-provenance/internal/engine"
	"github.com/otelprovenance/otel-provenance/internal/step"
	"github.com/otelprovenance/otel-provenance/provenanceprocessor/internal/journal"
	"github.com/otelprovenance/otel-provenance/provenanceprocessor/internal/meter"
)

// Settings configures a Buffer.
type Settings struct {
	Wait, MaxWait time.Duration
	MaxBytes      int
	Engine        *engine.Engine // the buffer becomes its only user
	Meter         *meter.Meter
	Logger        *zap.Logger
}

// Buffer is safe for concurrent use.
type Buffer struct {
	set     Settings
	journal *journal.Store // nil without storage
	ledger  *journal.Shelf // likewise
	earlier Period

	// mu guards the engine, the fields below and the queues of every lane.
	// Nothing is parsed, encoded, stored or sent while it is held.
	mu      sync.Mutex
	lanes   map[laneKey]*lane
	outlets int
	bytes   int
	spans   int
	changed chan struct{} // closed to wake the senders that wait for room; nil if none does

	interrupted recentRefs // traces that began under an earlier process
}

// New returns an empty buffer.
func New(set Settings) *Buffer {
	return &Buffer{set: set, lanes: map[laneKey]*lane{}, interrupted: newRecentRefs()}
}

// Persist gives the buffer its storage. Call it before anything is accepted.
func (b *Buffer) Persist(spans *journal.Store, ledger *journal.Shelf, earlier Period) {
	b.journal, b.ledger, b.earlier = spans, ledger, earlier
}

// AddRecords passes content from log records to the engine.
func (b *Buffer) AddRecords(tenant engine.Tenant, records []step.Record) {
	b.change(func(now time.Time) {
		for _, record := range records {
			b.set.Engine.AddRecord(now, tenant, record)
		}
	})
}

// RestoreMemories passes entries of the ledger to the engine.
func (b *Buffer) RestoreMemories(memories []engine.Memory) {
	b.change(func(now time.Time) {
		for _, memory := range memories {
			b.set.Engine.Restore(now, memory)
		}
	})
}

// Tidy forgets what is past retention. A buffer with traffic does so by itself.
func (b *Buffer) Tidy() { b.change(func(time.Time) {}) }

// Usage reports what is in memory.
func (b *Buffer) Usage() meter.Usage {
	b.mu.Lock()
	defer b.mu.Unlock()
	return meter.Usage{HeldSpans: b.spans, HeldBytes: b.bytes, RememberedBytes: b.set.Engine.Bytes()}
}

// change runs grow under the lock, and then gets back within the budget.
func (b *Buffer) change(grow func(now time.Time)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	now := time.Now()
	grow(now)
	b.makeRoom(now, 0)
}

// wakeSenders needs the lock.
func (b *Buffer) wakeSenders() {
	if b.changed != nil {
		close(b.changed)
		b.changed = nil
	}
}

// saveMemories writes the newly poisoned memories to the ledger.
func (b *Buffer) saveMemories(ctx context.Context) {
	if b.ledger == nil {
		return
	}
	b.mu.Lock()
	memories := b.set.Engine.TakeMemories()
	b.mu.Unlock()
	if len(memories) == 0 {
		return
	}
	payload, err := journal.EncodeMemories(memories)
	if err != nil {
		b.set.Meter.StorageFault(meter.FaultWrite)
		return
	}
	b.ledger.Add(ctx, journal.Record{Written: time.Now(), Payload: payload})
}

// forget removes a record from the journal, if there is one.
func (b *Buffer) forget(ctx context.Context, record journal.Key) {
	if record != 0 {
		b.journal.Delete(context.WithoutCancel(ctx), record)
	}
}
