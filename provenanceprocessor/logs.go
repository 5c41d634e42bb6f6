package provenanceprocessor

import (
	"context"
	"time"

	"go.opentelemetry.io/collector/client"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelprovenance/otel-provenance/internal/step"
	"github.com/otelprovenance/otel-provenance/provenanceprocessor/internal/journal"
)

// logsProcessor holds no log record. It reads those with GenAI content as they pass.
type logsProcessor struct {
	*member
	next consumer.Logs
}

func (p *logsProcessor) ConsumeLogs(ctx context.Context, ld plog.Logs) error {
	a := p.auditor
	var copies *plog.Logs
	if a.stores != nil && !a.config.StripContent {
		copies = new(plog.NewLogs())
	}
	// The content counts even if the logs' backend is down: the engine ignores it when it comes again.
	if records := a.readLogs(ld, copies); len(records) > 0 {
		sender := a.sender(client.FromContext(ctx))
		a.buffer.AddRecords(sender.Tenant, records)
		if copies != nil {
			payload, err := (&plog.ProtoMarshaler{}).MarshalLogs(*copies)
			if err != nil {
				return err
			}
			a.stores.logs.Add(ctx, journal.Record{Written: time.Now(), Metadata: sender.Metadata, Payload: payload})
		}
	}
	return p.next.ConsumeLogs(ctx, ld)
}

// readLogs returns the content in ld, and adds the log records that held it to copies unless that is nil.
func (a *auditor) readLogs(ld plog.Logs, copies *plog.Logs) []step.Record {
	var records []step.Record
	var copied plog.LogRecordSlice
	if copies != nil {
		copied = copies.ResourceLogs().AppendEmpty().ScopeLogs().AppendEmpty().LogRecords()
	}
	for _, resource := range ld.ResourceLogs().All() {
		for _, scope := range resource.ScopeLogs().All() {
			for _, log := range scope.LogRecords().All() {
				if record, ok := a.reader.Log(log); ok {
					records = append(records, record)
					if copies != nil {
						log.CopyTo(copied.AppendEmpty())
					}
				}
				if a.config.StripContent {
					a.reader.StripLog(log)
				}
			}
		}
	}
	return records
}
