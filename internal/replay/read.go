package replay

import (
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/dialect"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

func (a *audit) addSpans(traces ptrace.Traces) {
	a.steps = a.steps[:0]
	for _, resource := range traces.ResourceSpans().All() {
		var service string
		if name, ok := resource.Resource().Attributes().Get("service.name"); ok {
			service = name.AsString()
		}
		for _, scope := range resource.ScopeSpans().All() {
			for _, span := range scope.Spans().All() {
				a.steps = append(a.steps, a.readSpan(service, scope.Scope(), span))
			}
		}
	}
	a.result.Spans += len(a.steps)
	a.engine.Add(a.now, tenant, a.steps)
}

func (a *audit) readSpan(service string, scope pcommon.InstrumentationScope, span ptrace.Span) step.Step {
	s := a.reader.Span(span)
	trace := a.held.see(&s)
	if s.Kind != step.Plain {
		a.result.SawGenAI = true
	}
	if !s.Audited() {
		return s
	}
	held := &heldSpan{ID: s.Span, Name: s.Name, Kind: s.Kind, Start: s.Start, End: s.End, service: service}
	if hidesContent(&s) {
		framework, setting := dialect.Advice(scope, span)
		held.hidden = &Advice{Framework: framework, Setting: setting}
	}
	a.held.hold(trace, held)
	switch {
	case s.Execution != nil:
		trace.noteTool(s.Execution.Name)
	case s.Exchange != nil:
		trace.noteRequests(s.Exchange)
	}
	return s
}

func (a *audit) addRecords(logs plog.Logs) {
	a.result.Records += logs.LogRecordCount()
	for _, resource := range logs.ResourceLogs().All() {
		for _, scope := range resource.ScopeLogs().All() {
			for _, log := range scope.LogRecords().All() {
				record, ok := a.reader.Log(log)
				if !ok {
					continue
				}
				trace := a.held.touch(record.Trace)
				trace.contentInLogs = trace.contentInLogs || showsContent(&record.Exchange)
				trace.noteRequests(&record.Exchange)
				a.engine.AddRecord(a.now, tenant, record)
			}
		}
	}
}

func (t *heldTrace) noteTool(name string) {
	if t.tools == nil {
		t.tools = map[string]bool{}
	}
	if name != "" {
		t.tools[name] = true
	}
}

func (t *heldTrace) noteRequests(exchange *step.Exchange) {
	for _, part := range exchange.Output {
		if part.Kind == step.CallPart {
			t.noteTool(part.Tool)
		}
	}
}

func hidesContent(s *step.Step) bool {
	if s.Execution != nil {
		return !s.Execution.Arguments.Visible() && !s.Execution.Result.Visible()
	}
	return s.Exchange != nil && !showsContent(s.Exchange)
}

func showsContent(exchange *step.Exchange) bool {
	for _, message := range exchange.Input {
		for _, part := range message.Parts {
			if part.Text.Visible() {
				return true
			}
		}
	}
	return false
}
