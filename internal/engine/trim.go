package engine

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

// The parts of the memory budget that one tenant's past may take, as divisors.
const (
	finishedShare = 8 // finished traces, whose text a next turn may need
	memoriesShare = 8 // the ledger of tainted memory records
	// tablesShare is how much of a tenant's memory its tables must take before they are shed.
	tablesShare = 2
)

const (
	// manyTenants is the most that are kept past retention, or visited for the sake of a few bytes.
	manyTenants = 64
	// sweepInterval is how often every tenant is checked for what is past retention.
	sweepInterval = time.Second
)

// Bytes estimates the memory that the engine holds.
func (e *Engine) Bytes() int { return e.held.all + e.graveyard.Bytes() }

// Spare returns the part of Bytes that finished traces take, which is missed least.
func (e *Engine) Spare() int { return e.held.finished }

type usage struct{ all, finished int }

// recount brings the engine's totals up to date with a tenant that has changed.
func (e *Engine) recount(t *tenant) {
	now := usage{t.bytes(), t.finished.bytes}
	e.held.all += now.all - t.counted.all
	e.held.finished += now.finished - t.counted.finished
	t.counted = now
}

func (e *Engine) remove(t *tenant) {
	e.graveyard.Bury(t.world)
	e.held.all -= t.counted.all
	e.held.finished -= t.counted.finished
	delete(e.tenants, t.name)
	delete(e.changed, t)
}

// Trim forgets what is past retention, and then what the largest tenants can
// spare, until Bytes is at most maxBytes. It never forgets a trace that has a
// span to judge, so it may stop short. It returns how many unfinished traces
// and memory records it had to give up.
func (e *Engine) Trim(now time.Time, maxBytes int) (evicted int) {
	e.now = now
	due := maps.Keys(e.changed)
	if now.Sub(e.swept) >= sweepInterval {
		due, e.swept = maps.Values(e.tenants), now
	}
	for t := range due {
		evicted += e.expire(t, now)
	}
	clear(e.changed)

	excess := e.Bytes() - maxBytes
	if excess <= 0 || len(e.tenants) == 0 {
		return evicted
	}
	if len(e.tenants) > manyTenants {
		excess += e.Bytes() / 16 // sorting them all is worth it only for a fair amount
	}
	largest, level := e.level(excess)
	for _, t := range largest {
		evicted += e.shrink(t, level)
	}
	return evicted
}

func (e *Engine) expire(t *tenant, now time.Time) (evicted int) {
	defer e.survive(t)
	t.world.SetTime(now.UnixNano())
	expired := now.Add(-e.settings.Retention)
	for _, q := range [...]*queue{&t.finished, &t.idle} {
		for tr := q.oldest(); tr != nil && tr.seen.Before(expired); tr = q.oldest() {
			t.forget(tr)
		}
	}
	for t.finished.bytes > e.settings.MaxBytes/finishedShare {
		t.forget(t.finished.oldest())
	}
	evicted = t.world.Expire(expired.UnixNano(), e.settings.MaxBytes/memoriesShare)
	e.recount(t)
	if len(e.tenants) > manyTenants && len(t.traces) == 0 && !t.world.Remembers() && t.seen.Before(expired) {
		e.remove(t)
	}
	return evicted
}

// level returns the largest tenants, and the size to which they must all come down to free so many bytes.
func (e *Engine) level(excess int) (largest []*tenant, level int) {
	largest = slices.SortedFunc(maps.Values(e.tenants), func(a, b *tenant) int {
		return cmp.Or(b.counted.all-a.counted.all, a.seen.Compare(b.seen))
	})
	total := 0
	for i, t := range largest {
		total += t.counted.all
		if level = (total - excess) / (i + 1); i+1 == len(largest) || level >= largest[i+1].counted.all {
			return largest[:i+1], level
		}
	}
	return nil, 0
}

// shrink gives up what is missed least first: finished traces, idle ones, then the tables.
func (e *Engine) shrink(t *tenant, maxBytes int) (evicted int) {
	defer e.survive(t)
	for t.bytes() > maxBytes && t.finished.oldest() != nil {
		t.forget(t.finished.oldest())
	}
	for t.bytes() > maxBytes && t.idle.oldest() != nil {
		tr := t.idle.oldest()
		if !tr.ended {
			evicted++
		}
		t.forget(tr)
	}
	// The first round only ages a table's entries.
	for range 2 {
		if t.bytes() > maxBytes && t.world.TableBytes() > t.world.Bytes()/tablesShare {
			evicted += t.world.Shed()
		}
	}
	if e.recount(t); t.bytes() > maxBytes && len(t.traces) == 0 {
		e.remove(t)
	}
	return evicted
}
