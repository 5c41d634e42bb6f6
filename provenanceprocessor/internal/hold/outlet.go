package hold

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"go.opentelemetry.io/collector/consumer"

	"github.com/otelprovenance/otel-provenance/internal/step"
	"github.com/otelprovenance/otel-provenance/provenanceprocessor/internal/journal"
	"github.com/otelprovenance/otel-provenance/provenanceprocessor/internal/meter"
)

const (
	// patience is how long a sender waits for room before it is refused. Most
	// shortages are over sooner, and a refused SDK stays away for seconds.
	patience = time.Second

	// How long Close tries a failing consumer. Both fit in the 30 seconds that
	// Kubernetes allows by default; the Collector itself sets no deadline.
	graceWithJournal    = 5 * time.Second
	graceWithoutJournal = 20 * time.Second
)

// Receivers answer these with a retryable status.
var refusals = map[meter.Cause]error{
	meter.Downstream: errors.New("provenance: the next consumer is failing; try again later"),
	meter.Memory:     errors.New("provenance: max_memory_mib is reached; try again later"),
	meter.Storage:    errors.New("provenance: the journal cannot be written; try again later"),
	meter.Shutdown:   errors.New("provenance: shutting down; try again later"),
}

// Outlet is one traces pipeline's way through the buffer.
type Outlet struct {
	*Buffer
	next    consumer.Traces
	running sync.WaitGroup // the lanes
	// ctx ends when Close gives up on delivery.
	ctx    context.Context
	giveUp context.CancelFunc

	// Guarded by the buffer's lock.
	closing  bool
	reported recentRefs
}

// NewOutlet returns an outlet that delivers to next.
func (b *Buffer) NewOutlet(next consumer.Traces) *Outlet {
	o := &Outlet{Buffer: b, next: next, reported: newRecentRefs()}
	o.ctx, o.giveUp = context.WithCancel(context.Background())
	b.mu.Lock()
	defer b.mu.Unlock()
	b.outlets++
	return o
}

// Accept holds a request's GenAI spans and passes on the others. After a
// retryable error nothing of the request is kept, so a retry doubles nothing.
func (o *Outlet) Accept(ctx context.Context, r Request) error {
	b := newBatch(r)
	if b == nil {
		err := o.pass(ctx, r, 0)
		if !retryable(err) {
			o.change(func(now time.Time) { o.add(now, r.Tenant, r.Steps) })
		}
		return err
	}
	record, err := o.recordOf(b, r.Steps)
	if err != nil {
		return o.refuse(meter.Storage, r)
	}
	b.pack(r.Steps)
	l, cause := o.reserve(ctx, b)
	if l == nil {
		return o.refuse(cause, r)
	}
	if o.write(ctx, b, record) != nil {
		l.cancel(ctx, b)
		return o.refuse(meter.Storage, r)
	}
	if len(b.entries) < len(r.Steps) {
		if err = o.pass(ctx, r, len(b.entries)); retryable(err) {
			l.cancel(ctx, b)
			return err
		}
	}
	if !l.enqueue(b, r.Steps) {
		l.cancel(ctx, b)
		return o.refuse(meter.Shutdown, r)
	}
	l.help()
	return err
}

// pass sends what is left of a request once so many spans are held.
func (o *Outlet) pass(ctx context.Context, r Request, held int) error {
	err := o.next.ConsumeTraces(ctx, r.Spans)
	if retryable(err) {
		o.set.Meter.Refused(meter.Downstream, len(r.Steps))
	} else if err != nil {
		o.set.Meter.Dropped(meter.Downstream, len(r.Steps)-held)
	}
	return err
}

func (o *Outlet) refuse(cause meter.Cause, r Request) error {
	o.set.Meter.Refused(cause, len(r.Steps))
	return refusals[cause]
}

// reserve charges a batch to its lane, or returns why it cannot.
func (o *Outlet) reserve(ctx context.Context, b *batch) (*lane, meter.Cause) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	bytes := b.bytes()
	o.mu.Lock()
	defer o.mu.Unlock()
	for {
		var cause meter.Cause
		switch l := o.lanes[laneKey{o, b.Tenant}]; {
		case o.closing:
			return nil, meter.Shutdown
		case l != nil && l.failing:
			cause = meter.Downstream
		case !o.hasRoom(time.Now(), l, bytes):
			cause = meter.Memory
		default:
			l = o.lane(b.Tenant)
			l.charge(bytes, len(b.entries))
			return l, ""
		}
		if !o.awaitChange(ctx) {
			return nil, cause
		}
	}
}

// awaitChange gives up the lock until spans have left or ctx has ended.
func (o *Outlet) awaitChange(ctx context.Context) bool {
	if o.changed == nil {
		o.changed = make(chan struct{})
	}
	changed := o.changed
	o.mu.Unlock()
	defer o.mu.Lock()
	select {
	case <-changed:
		return true
	case <-ctx.Done():
		return false
	}
}

func (o *Outlet) recordOf(b *batch, steps []step.Step) (journal.Record, error) {
	if o.journal == nil {
		return journal.Record{}, nil
	}
	return b.journalRecord(steps)
}

func (o *Outlet) write(ctx context.Context, b *batch, record journal.Record) (err error) {
	if o.journal != nil {
		b.record, err = o.journal.Put(ctx, 0, record)
	}
	return err
}

// Close ends every wait and delivers what is held. It returns by ctx's
// deadline, and may be called more than once.
func (o *Outlet) Close(ctx context.Context) error {
	o.mu.Lock()
	o.closing = true
	for _, l := range o.lanes {
		l.wake()
	}
	o.wakeSenders()
	o.mu.Unlock()

	grace := graceWithoutJournal
	if o.journal != nil {
		grace = graceWithJournal
	}
	defer time.AfterFunc(grace, o.giveUp).Stop()
	defer o.giveUp()
	done := make(chan struct{})
	go func() {
		o.running.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
	if lost := o.undelivered(); lost > 0 && o.journal == nil {
		return fmt.Errorf("%d held spans could not be delivered, and no storage is set to keep them", lost)
	}
	return nil
}

// undelivered counts the spans in the outlet's lanes, those that gave up included.
func (o *Outlet) undelivered() (spans int) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, l := range o.lanes {
		if l.outlet == o {
			spans += l.spans
		}
	}
	return spans
}
