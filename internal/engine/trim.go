package engine

import "time"

// The parts of the memory budget that one tenant's past may take, as divisors.
const (
	finishedShare = 8 // finished traces, whose text a next turn may need
	memoriesShare = 8 // the ledger of tainted memory records
	// tablesShare is how much of a tenant's memory its tables must take before they are shed.
	tablesShare = 2
)

// tenantsKept is how many tenants are kept past retention, for what their tables know of forgotten traces.
const tenantsKept = 64

// Bytes estimates the memory that the engine holds.
func (e *Engine) Bytes() (bytes int) {
	for _, t := range e.tenants {
		bytes += t.bytes()
	}
	return bytes
}

// Trim forgets what is past retention, and then what the largest tenant can
// spare, until Bytes is at most maxBytes. It never forgets a trace that has a
// span to judge, so it may stop short. It returns how many unfinished traces
// and memory records it had to give up.
func (e *Engine) Trim(now time.Time, maxBytes int) (evicted int) {
	e.now = now
	for name, t := range e.tenants {
		evicted += e.expire(t, now)
		if len(e.tenants) > tenantsKept && len(t.traces) == 0 && !t.world.Remembers() && now.Sub(t.seen) > e.settings.Retention {
			delete(e.tenants, name)
		}
	}
	for excess := e.Bytes() - maxBytes; excess > 0 && len(e.tenants) > 0; {
		name, largest, second := e.largest()
		before := largest.bytes()
		// Take no more than brings it level with the next, or a fair part, and then look again.
		evicted += largest.shrink(before - min(excess, max(before-second, before/8)))
		freed := before - largest.bytes()
		if freed == 0 && len(largest.traces) == 0 {
			delete(e.tenants, name)
			freed = before
		}
		if freed == 0 {
			break
		}
		excess -= freed
	}
	return evicted
}

func (e *Engine) expire(t *tenant, now time.Time) (evicted int) {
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
	return t.world.Expire(expired.UnixNano(), e.settings.MaxBytes/memoriesShare)
}

// Spare returns the part of Bytes that finished traces take, which is missed least.
func (e *Engine) Spare() (bytes int) {
	for _, t := range e.tenants {
		bytes += t.finished.bytes
	}
	return bytes
}

// largest returns the tenant that holds the most, and the bytes of the next.
func (e *Engine) largest() (name Tenant, largest *tenant, second int) {
	for n, t := range e.tenants {
		switch {
		case largest == nil:
			name, largest = n, t
		case t.bytes() > largest.bytes():
			name, largest, second = n, t, largest.bytes()
		default:
			second = max(second, t.bytes())
		}
	}
	return name, largest, second
}

// shrink gives up what is missed least first: finished traces, idle ones, then the tables.
func (t *tenant) shrink(maxBytes int) (evicted int) {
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
	return evicted
}
