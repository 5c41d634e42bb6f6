package hold

import (
	"context"
	"slices"
	"time"

	"github.com/otelprovenance/otel-provenance/internal/engine"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/step"
	"github.com/otelprovenance/otel-provenance/provenanceprocessor/internal/meter"
)

const (
	// parkedPoll is how often spans that wait for their parents are looked at.
	parkedPoll = 500 * time.Millisecond

	// After a release a lane rests for a share of the wait, so that one waking serves several requests.
	restShare = 20
	maxRest   = 250 * time.Millisecond
)

type laneKey struct {
	outlet *Outlet
	tenant engine.Tenant
}

// lane holds one tenant's spans in one pipeline, and ends when it has none.
// A span goes from waiting to the outbox, through parked if it lacks its parents.
type lane struct {
	laneKey
	wakeup chan struct{}

	// Guarded by the buffer's lock.
	waiting, parked []*batch // oldest first
	outbox          []*parcel
	bytes, spans    int // of all three, and of requests that are being accepted
	outboxBytes     int
	failing         bool      // the last delivery will be tried again
	sendingSince    time.Time // zero between deliveries

	// Used only by the lane's goroutine.
	backoff           time.Duration
	retryAt, restEnds time.Time
}

// lane returns a tenant's lane, which must be charged before the lock is given up.
func (o *Outlet) lane(tenant engine.Tenant) *lane {
	key := laneKey{o, tenant}
	l := o.lanes[key]
	if l == nil {
		l = &lane{laneKey: key, wakeup: make(chan struct{}, 1)}
		o.lanes[key] = l
		l.charge(laneBytes, 0)
		o.running.Go(l.run)
	}
	return l
}

// charge needs the lock.
func (l *lane) charge(bytes, spans int) {
	l.bytes += bytes
	l.spans += spans
	l.outlet.bytes += bytes
	l.outlet.spans += spans
	if bytes < 0 {
		l.outlet.wakeSenders()
	}
}

func (l *lane) wake() {
	select {
	case l.wakeup <- struct{}{}:
	default:
	}
}

// enqueue starts the wait of a batch that is charged, unless the outlet has given up.
func (l *lane) enqueue(b *batch, steps []step.Step) (ok bool) {
	l.outlet.change(func(now time.Time) {
		if ok = l.outlet.ctx.Err() == nil; ok {
			l.outlet.add(now, l.tenant, steps)
			b.arrived = now
			l.waiting = append(l.waiting, b)
			if len(l.waiting) == 1 { // otherwise the lane's timer is set for an older batch
				l.wake()
			}
		}
	})
	return ok
}

// help has a sender judge a batch that the lane is late for, since one goroutine would cap a tenant's rate.
func (l *lane) help() {
	l.outlet.mu.Lock()
	defer l.outlet.mu.Unlock()
	now := time.Now()
	if len(l.waiting) > 0 && l.hasWaited(now.Add(-2*l.rest()), l.waiting[0]) && l.releaseFirst(now) {
		l.wake()
	}
}

// cancel takes back a batch that is charged and was not enqueued.
func (l *lane) cancel(ctx context.Context, b *batch) {
	l.outlet.forget(ctx, b.record)
	l.outlet.mu.Lock()
	defer l.outlet.mu.Unlock()
	l.charge(-b.bytes(), -len(b.entries))
	l.wake()
}

func (l *lane) run() {
	o := l.outlet
	timer := time.NewTimer(0)
	defer timer.Stop()
	var pollAt time.Time
	for o.ctx.Err() == nil {
		now := time.Now()
		for l.releaseOldest(now) {
			l.restEnds = now.Add(l.rest())
		}
		if !now.Before(pollAt) {
			l.releaseParked(now)
			pollAt = now.Add(parkedPoll)
		}
		// The ledger is written before the journal forgets the spans that it came from.
		head, idle, alive := l.plan(now, pollAt)
		o.saveMemories(o.ctx)
		switch {
		case !alive:
			return
		case head != nil && !now.Before(l.retryAt):
			l.deliver(head)
		default:
			timer.Reset(idle)
			select {
			case <-timer.C:
			case <-l.wakeup:
			case <-o.ctx.Done():
			}
		}
	}
	l.abandon()
}

// plan returns the parcel to deliver next, and how long there is nothing else to do.
func (l *lane) plan(now, pollAt time.Time) (head *parcel, idle time.Duration, alive bool) {
	o := l.outlet
	o.mu.Lock()
	defer o.mu.Unlock()
	if l.bytes == laneBytes {
		l.charge(-laneBytes, 0)
		delete(o.lanes, l.laneKey)
		return nil, 0, false
	}
	idle = pollAt.Sub(now)
	if len(l.waiting) > 0 {
		idle = min(idle, max(l.waitEnds(l.waiting[0]).Sub(now), l.restEnds.Sub(now)))
	}
	l.sendingSince = time.Time{}
	if len(l.outbox) > 0 {
		head, idle, l.sendingSince = l.outbox[0], min(idle, l.retryAt.Sub(now)), now
	}
	return head, idle, true
}

func (l *lane) waitEnds(b *batch) time.Time { return b.arrived.Add(l.outlet.set.Wait) }

func (l *lane) hasWaited(now time.Time, b *batch) bool { return !now.Before(l.waitEnds(b)) }

func (l *lane) rest() time.Duration { return min(l.outlet.set.Wait/restShare, maxRest) }

// releaseOldest releases one batch if its time has come. Taking the lock for
// each keeps a backlog from stalling the senders.
func (l *lane) releaseOldest(now time.Time) bool {
	l.outlet.mu.Lock()
	defer l.outlet.mu.Unlock()
	return l.releaseFirst(now)
}

// releaseFirst is releaseOldest for a caller that has the lock.
func (l *lane) releaseFirst(now time.Time) bool {
	o := l.outlet
	if o.closing && len(l.parked) > 0 {
		l.waiting, l.parked = append(l.parked, l.waiting...), nil
	}
	if len(l.waiting) == 0 || !o.closing && !l.hasWaited(now, l.waiting[0]) {
		return false
	}
	b := l.waiting[0]
	l.waiting[0], l.waiting = nil, l.waiting[1:]
	switch {
	case l.releaseReady(now, b):
	case o.closing:
		l.release(b, everything, meter.Shutdown)
	default:
		l.parked = append(l.parked, b)
	}
	return true
}

func (l *lane) releaseParked(now time.Time) {
	l.outlet.mu.Lock()
	defer l.outlet.mu.Unlock()
	l.parked = slices.DeleteFunc(l.parked, func(b *batch) bool { return l.releaseReady(now, b) })
}

// releaseReady releases what need not or may not wait longer, and reports whether that was all.
func (l *lane) releaseReady(now time.Time, b *batch) bool {
	if !l.hasWaited(now, b) {
		return false
	}
	set := &l.outlet.set
	ready := func(e *entry) bool { return !e.claims || set.Engine.Ready(l.tenant, e.Ref) }
	return l.release(b, ready, meter.Wait) || now.Sub(b.arrived) >= set.MaxWait && l.release(b, everything, meter.MaxWait)
}

func everything(*entry) bool { return true }

// release judges the picked spans and moves them to the outbox. It reports
// whether that was all of the batch. It needs the lock.
func (l *lane) release(b *batch, pick func(*entry) bool, cause meter.Cause) bool {
	frame := b.frame
	part := b.split(pick)
	if part == nil {
		return false
	}
	if part != b {
		l.charge(b.frame+part.frame-frame, 0)
	}
	p := &parcel{envelope: part.envelope, bytes: part.bytes(), entries: part.entries, verdicts: l.judge(part, cause)}
	l.outlet.set.Meter.Released(cause, len(p.entries))
	l.post(p)
	return part == b
}

// post needs the lock.
func (l *lane) post(p *parcel) {
	l.outbox = append(l.outbox, p)
	l.outboxBytes += p.bytes
}

func (l *lane) judge(b *batch, cause meter.Cause) []finding.Verdict {
	o := l.outlet
	verdicts := make([]finding.Verdict, len(b.entries))
	for _, i := range b.byTrace() {
		e := &b.entries[i]
		if !e.audited {
			continue
		}
		gap := b.gap
		if cause == meter.Memory || cause == meter.Shutdown && !o.set.Engine.Ended(l.tenant, e.Trace) {
			gap = max(gap, step.ReleasedEarly)
		}
		if o.interrupted.has(l.tenant, step.Ref{Trace: e.Trace}) {
			gap = step.Restarted
		}
		verdicts[i] = o.set.Engine.Judge(l.tenant, e.Ref, gap)
	}
	o.set.Meter.Judged(verdicts)
	if o.outlets > 1 {
		// A copy that went down another pipeline is no repeat to a connector in this one.
		for i := range verdicts {
			if v := &verdicts[i]; len(v.Findings) > 0 {
				v.Repeat = o.reported.add(l.tenant, b.entries[i].Ref) && v.Repeat
			}
		}
	}
	return verdicts
}
