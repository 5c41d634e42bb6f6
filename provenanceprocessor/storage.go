package provenanceprocessor

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"go.opentelemetry.io/collector/client"
	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/extension/xextension/storage"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/provenanceprocessor/internal/hold"
	"github.com/otelprovenance/otel-provenance/provenanceprocessor/internal/journal"
)

const (
	// ledgerLife outlasts retention, so that a record whose source is forgotten still reads as external.
	ledgerLife = time.Duration(math.MaxInt64)
	// ledgerShare bounds the ledger on disk, as a divisor of the memory budget.
	ledgerShare = 4
)

// stores is what outlives a crash.
type stores struct {
	spans  *journal.Store // held spans, until they are delivered
	logs   *journal.Shelf // content log records, while a held span may need them
	ledger *journal.Shelf // poisoned memories
}

// openStores connects to the storage extension and restores the evidence in it.
func (a *auditor) openStores(ctx context.Context, host component.Host) error {
	id := *a.config.Storage
	extension, ok := host.GetExtensions()[id].(storage.Extension)
	if !ok {
		return fmt.Errorf("storage: %q is not a storage extension listed under service::extensions", id)
	}
	var opened []*journal.Store
	for _, name := range []string{"journal", "logs", "ledger", "epoch"} {
		c, err := extension.GetClient(ctx, component.KindProcessor, a.id, name)
		if err != nil {
			for _, store := range opened {
				err = errors.Join(err, store.Close(ctx))
			}
			return fmt.Errorf("storage: open the %s: %w", name, err)
		}
		opened = append(opened, journal.NewStore(c, a.meter))
	}
	maxBytes := a.config.MaxMemoryMiB * mebibyte
	logsLife := a.config.Wait + a.config.MaxWait
	if a.config.StripContent {
		logsLife = 0 // of any that were written before it was set
	}
	a.stores = &stores{
		spans:  opened[0],
		logs:   journal.NewShelf(opened[1], logsLife, maxBytes),
		ledger: journal.NewShelf(opened[2], ledgerLife, maxBytes/ledgerShare),
	}
	earlier, err := a.earlierRuns(ctx, opened[3])
	a.buffer.Persist(a.stores.spans, a.stores.ledger, earlier)
	if err = errors.Join(err, opened[3].Close(ctx), a.stores.ledger.Replay(ctx, a.restoreMemories), a.stores.logs.Replay(ctx, a.restoreLogs)); err != nil {
		return fmt.Errorf("storage: %w", err)
	}
	return nil
}

// earlierRuns returns the time, within retention, since this storage was first
// used. The epoch store holds one empty record, written then.
func (a *auditor) earlierRuns(ctx context.Context, epoch *journal.Store) (earlier hold.Period, err error) {
	now := time.Now()
	err = epoch.Replay(ctx, func(_ journal.Key, r journal.Record) error {
		earlier = hold.Period{From: now.Add(-min(now.Sub(r.Written), a.config.Retention)), To: now}
		return nil
	})
	if err == nil && earlier == (hold.Period{}) {
		_, _ = epoch.Put(ctx, 0, journal.Record{Written: now}) // a failure is counted, and must not keep the journal from being delivered
	}
	return earlier, err
}

func (a *auditor) restoreMemories(r journal.Record) error {
	memories, err := journal.DecodeMemories(r.Payload)
	a.buffer.RestoreMemories(memories)
	return err
}

func (a *auditor) restoreLogs(r journal.Record) error {
	ld, err := (&plog.ProtoUnmarshaler{}).UnmarshalLogs(r.Payload)
	if err != nil {
		return err
	}
	a.buffer.AddRecords(a.storedSender(r).Tenant, a.readLogs(ld, nil))
	return nil
}

func (p *tracesProcessor) restoreSpans(key journal.Key, r journal.Record) error {
	a := p.auditor
	td, err := (&ptrace.ProtoUnmarshaler{}).UnmarshalTraces(r.Payload)
	if err != nil {
		return err
	}
	parents, err := journal.DecodeParents(r.Parents)
	if err != nil {
		return err
	}
	request := hold.Request{Sender: a.storedSender(r), Spans: td}
	if !r.Judged {
		request.Steps = a.readSpans(nil, td)
		p.outlet.Restore(key, request, parents)
		return nil
	}
	if a.config.StripContent { // it may not have been set when they were written
		for _, span := range hold.Spans(td) {
			a.reader.StripSpan(span)
		}
	}
	p.outlet.Redeliver(key, request)
	return nil
}

func (a *auditor) storedSender(r journal.Record) hold.Sender {
	return a.sender(client.Info{Metadata: client.NewMetadata(r.Metadata)})
}

func (s *stores) tidy(ctx context.Context, now time.Time) {
	s.spans.Delete(ctx)
	s.logs.Expire(ctx, now)
	s.ledger.Expire(ctx, now)
}

func (s *stores) close(ctx context.Context) error {
	return errors.Join(s.spans.Close(ctx), s.logs.Close(ctx), s.ledger.Close(ctx))
}
