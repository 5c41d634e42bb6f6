package hold

import (
	"slices"
	"time"

	"github.com/otelprovenance/otel-provenance/internal/step"
	"github.com/otelprovenance/otel-provenance/provenanceprocessor/internal/meter"
)

// Shares of the budget, as divisors. Everything in this file needs the lock.
const (
	headroomShare = 8  // kept free, so that senders need not wait while released spans leave
	engineShare   = 4  // what held spans cannot take from the engine
	requestShare  = 4  // the most room that a request needs, so that none is refused for ever
	reliefShare   = 16 // the least that is released early at once, which keeps the search for it rare
)

// Shares of one lane's bytes, as divisors.
const (
	floodShare    = 4 // a trace that has more is a flood
	courtesyShare = 8 // left free for other lanes, which a stuck one would otherwise shut out
)

// hasRoom makes what room it can for a batch, and reports whether it is
// enough. l is the batch's lane, or nil if it has none yet.
func (b *Buffer) hasRoom(now time.Time, l *lane, bytes int) bool {
	need := min(2*bytes, b.set.MaxBytes/requestShare) // the engine keeps about as much again
	b.makeRoom(now, need)
	if l != nil {
		need += l.bytes / courtesyShare
	}
	forEngine := b.set.MaxBytes - b.bytes - need
	fits := func() bool { return b.set.Engine.Bytes() <= forEngine }
	if fits() {
		return true
	}
	heaviest, _ := b.survey(now)
	if heaviest == l {
		return false
	}
	// Only for a lighter lane does the engine's share yield.
	if forEngine > 0 {
		b.trim(now, forEngine)
	}
	// A stuck lane will free nothing, so the sender's own must.
	if !fits() && l != nil && l.outboxBytes == 0 && (heaviest.failing || heaviest.isSlow(now)) {
		l.releaseEarly(now, need)
	}
	return fits()
}

// makeRoom forgets idle state, and then ends the wait of the heaviest lane's
// spans, until incoming bytes will fit once those spans have left.
func (b *Buffer) makeRoom(now time.Time, incoming int) {
	limit := b.set.MaxBytes - b.set.MaxBytes/headroomShare - incoming
	for {
		needed := b.set.Engine.Bytes() - b.set.Engine.Spare() // finished traces go before a span leaves early
		b.trim(now, max(limit-b.bytes, min(needed, b.set.MaxBytes/engineShare)))
		excess := b.bytes + b.set.Engine.Bytes() - limit
		if excess <= 0 {
			return
		}
		if b.releaseDue(now) {
			continue
		}
		heaviest, leaving := b.survey(now)
		if excess <= leaving || heaviest == nil || !heaviest.releaseEarly(now, max(excess-leaving, b.set.MaxBytes/reliefShare)) {
			return
		}
	}
}

// releaseDue releases what resting or busy lanes hold past its wait, and reports whether there was any.
func (b *Buffer) releaseDue(now time.Time) (released bool) {
	for _, l := range b.lanes {
		for l.releaseFirst(now) {
			released = true
			l.wake()
		}
	}
	return released
}

func (b *Buffer) trim(now time.Time, maxBytes int) {
	if evicted := b.set.Engine.Trim(now, maxBytes); evicted > 0 {
		b.set.Meter.Evicted(evicted)
	}
}

// survey returns the lane with the most bytes, and the bytes that are about to be freed.
// A slow lane's count only if it is the heaviest, as ending its waits would then free nothing sooner.
func (b *Buffer) survey(now time.Time) (heaviest *lane, leaving int) {
	for _, l := range b.lanes {
		if heaviest == nil || l.bytes > heaviest.bytes {
			heaviest = l
		}
	}
	for _, l := range b.lanes {
		if !l.failing && (l == heaviest || !l.isSlow(now)) {
			leaving += l.outboxBytes
		}
	}
	return heaviest, leaving
}

// isSlow reports whether the lane's consumer is taking longer than a sender should wait for it.
func (l *lane) isSlow(now time.Time) bool {
	return !l.sendingSince.IsZero() && now.Sub(l.sendingSince) >= patience/2
}

// releaseEarly ends the wait of about so many bytes of spans, oldest first and
// only those of a flooding trace if there is one. It reports whether any waited.
func (l *lane) releaseEarly(now time.Time, bytes int) bool {
	pick := everything
	if flood, ok := l.flood(); ok {
		pick = func(e *entry) bool { return e.Trace == flood }
	}
	before := l.outboxBytes
	released := func(b *batch) bool {
		if l.outboxBytes-before >= bytes {
			return false
		}
		return l.releaseReady(now, b) || l.release(b, pick, meter.Memory)
	}
	l.parked = slices.DeleteFunc(l.parked, released)
	l.waiting = slices.DeleteFunc(l.waiting, released)
	l.wake()
	return l.outboxBytes > before
}

func (l *lane) flood() (id step.TraceID, found bool) {
	weights := map[step.TraceID]int{}
	total, most := 0, 0
	for _, b := range slices.Concat(l.parked, l.waiting) {
		for i := range b.entries {
			e := &b.entries[i]
			total += e.bytes
			weights[e.Trace] += e.bytes
			if weight := weights[e.Trace]; weight > most {
				id, most = e.Trace, weight
			}
		}
	}
	return id, most > total/floodShare
}
