package hold

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"go.opentelemetry.io/collector/client"
	"go.opentelemetry.io/collector/consumer/consumererror"
	"go.uber.org/zap"

	"github.com/otelprovenance/otel-provenance/provenanceprocessor/internal/meter"
)

// The commonest failure is an exporter's full queue, which clears in moments.
const (
	firstBackoff = 20 * time.Millisecond
	maxBackoff   = 2 * time.Second
)

// deliver makes one attempt at the head of the outbox.
func (l *lane) deliver(p *parcel) {
	o := l.outlet
	if err := l.send(p); err != nil {
		l.retryLater(err)
		return
	}
	if l.backoff == maxBackoff {
		o.set.Logger.Info("Delivery has resumed")
	}
	l.backoff = 0
	o.set.Meter.Delivered(time.Since(p.arrived))
	o.forget(o.ctx, p.record)

	o.mu.Lock()
	defer o.mu.Unlock()
	l.outbox[0], l.outbox = nil, l.outbox[1:]
	l.outboxBytes -= p.bytes
	l.failing = false
	l.charge(-p.bytes, -len(p.entries))
}

// send returns an error only if it is worth another attempt.
func (l *lane) send(p *parcel) error {
	o := l.outlet
	ctx := client.NewContext(o.ctx, p.Info)
	for _, piece := range p.open() {
		count := piece.SpanCount()
		err := o.next.ConsumeTraces(ctx, piece)
		// What fails because Close gave up is no fault of the spans.
		if retryable(err) || err != nil && ctx.Err() != nil {
			return err
		}
		if err != nil {
			o.set.Meter.Dropped(meter.Downstream, count)
			o.set.Logger.Error("Dropping spans that the next consumer rejects for good", zap.Int("spans", count), zap.Error(err))
		}
		p.sent += count
	}
	return nil
}

// retryable reports whether another attempt may help. Of several exporters,
// one that rejects spans for good must not cost the others their retry.
func retryable(err error) bool {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		return slices.ContainsFunc(joined.Unwrap(), retryable)
	}
	return err != nil && !consumererror.IsPermanent(err)
}

func (l *lane) retryLater(err error) {
	o := l.outlet
	backoff := min(max(2*l.backoff, firstBackoff), maxBackoff)
	if backoff == maxBackoff && l.backoff < maxBackoff {
		o.set.Logger.Warn("The next consumer keeps failing; held spans will be retried and senders refused", zap.Error(err))
	}
	l.backoff = backoff
	l.retryAt = time.Now().Add(backoff/2 + rand.N(backoff/2)) //nolint:gosec // jitter need not be secret

	o.mu.Lock()
	l.failing = true
	o.mu.Unlock()
	if backoff == maxBackoff {
		l.storeVerdicts()
	}
}

// storeVerdicts replaces the outbox's journal records with the annotated
// spans, so that a restart keeps verdicts whose evidence it would lose.
func (l *lane) storeVerdicts() {
	o := l.outlet
	if o.journal == nil {
		return
	}
	o.mu.Lock()
	outbox := slices.Clone(l.outbox)
	o.mu.Unlock()
	for _, p := range outbox {
		if p.stored {
			continue
		}
		// A later parcel's record may be all that covers this one, so the first failure ends it.
		record, err := p.journalRecord()
		if err != nil {
			return
		}
		key, err := o.journal.Put(context.WithoutCancel(o.ctx), p.record, record)
		if err != nil {
			return
		}
		p.record, p.stored = key, true
	}
}

// abandon leaves what could not be delivered to the journal, or counts it as lost.
func (l *lane) abandon() {
	o := l.outlet
	for l.releaseOldest(time.Now()) {
		continue
	}
	o.saveMemories(context.WithoutCancel(o.ctx))
	l.storeVerdicts()
	o.mu.Lock()
	defer o.mu.Unlock()
	spans := 0
	for _, p := range l.outbox {
		spans += len(p.entries) - p.sent
	}
	if o.journal == nil {
		o.set.Meter.Dropped(meter.Shutdown, spans)
	} else if spans > 0 {
		o.set.Logger.Warn("Undelivered spans stay in the journal until the next start", zap.Int("spans", spans))
	}
}
