package provenanceconnector

import (
	"context"
	"time"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/annotate"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/provenanceconnector/internal/metadata"
)

var logSeverities = map[finding.Severity]plog.SeverityNumber{
	finding.Low:    plog.SeverityNumberInfo,
	finding.Medium: plog.SeverityNumberWarn,
	finding.High:   plog.SeverityNumberError,
}

// logsConnector emits one log record per finding.
type logsConnector struct {
	component.StartFunc
	component.ShutdownFunc

	next consumer.Logs
	seen *seen
}

func (*logsConnector) Capabilities() consumer.Capabilities { return consumer.Capabilities{} }

func (c *logsConnector) ConsumeTraces(ctx context.Context, traces ptrace.Traces) error {
	var (
		logs     = plog.NewLogs()
		from     = senderOf(ctx)
		keys     []spanKey
		resource pcommon.Resource // whose records are being appended
		records  plog.LogRecordSlice
	)
	for span, v := range annotate.Verdicts(traces) {
		if v.Repeat || len(v.Findings) == 0 {
			continue
		}
		key := from.key(span, &v)
		if !c.seen.add(key) {
			continue
		}
		keys = append(keys, key)
		if span.Resource != resource {
			resource, records = span.Resource, appendResource(logs, span.Resource)
		}
		for i := range v.Findings {
			fillRecord(records.AppendEmpty(), &v.Findings[i], span.EndTimestamp())
		}
	}
	if len(keys) == 0 {
		return nil
	}
	err := c.next.ConsumeLogs(ctx, logs)
	if err != nil {
		c.seen.forget(keys) // so that the retry emits them
	}
	return err
}

func appendResource(logs plog.Logs, resource pcommon.Resource) plog.LogRecordSlice {
	out := logs.ResourceLogs().AppendEmpty()
	resource.CopyTo(out.Resource())
	scope := out.ScopeLogs().AppendEmpty()
	scope.Scope().SetName(metadata.ScopeName)
	return scope.LogRecords()
}

func fillRecord(record plog.LogRecord, f *finding.Finding, at pcommon.Timestamp) {
	record.SetEventName(annotate.EventName)
	record.SetTimestamp(at)
	record.SetObservedTimestamp(pcommon.NewTimestampFromTime(time.Now()))
	record.SetTraceID(pcommon.TraceID(f.Trace))
	record.SetSpanID(pcommon.SpanID(f.Span))
	record.SetSeverityNumber(logSeverities[f.Severity])
	record.SetSeverityText(f.Severity.String())
	record.Body().SetStr(f.Message)
	annotate.PutFinding(record.Attributes(), f)
}
