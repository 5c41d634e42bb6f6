package tracefile

import (
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"
)

// Batch is a piece of a file. Both fields are usable, and one of them is empty.
type Batch struct {
	Traces ptrace.Traces
	Logs   plog.Logs
}

func ofTraces(traces ptrace.Traces) Batch { return Batch{Traces: traces, Logs: plog.NewLogs()} }

func ofLogs(logs plog.Logs) Batch { return Batch{Traces: ptrace.NewTraces(), Logs: logs} }

func (b Batch) empty() bool { return b.Traces.SpanCount()+b.Logs.LogRecordCount() == 0 }

// time is when the batch's first span ended or its first record was written.
func (b Batch) time() pcommon.Timestamp {
	for _, resource := range b.Traces.ResourceSpans().All() {
		for _, scope := range resource.ScopeSpans().All() {
			if spans := scope.Spans(); spans.Len() > 0 {
				return spans.At(0).EndTimestamp()
			}
		}
	}
	for _, resource := range b.Logs.ResourceLogs().All() {
		for _, scope := range resource.ScopeLogs().All() {
			if records := scope.LogRecords(); records.Len() > 0 {
				return max(records.At(0).Timestamp(), records.At(0).ObservedTimestamp())
			}
		}
	}
	return 0
}
