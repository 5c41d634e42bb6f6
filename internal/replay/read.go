package replay

import (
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
				s := a.reader.Span(span)
				a.steps = append(a.steps, s)
				trace := a.held.see(&s)
				if !s.Audited() {
					continue
				}
				held := heldSpan{
					Span:    Span{ID: s.Span, Name: s.Name, Kind: s.Kind, Start: s.Start, End: s.End},
					service: service,
				}
				held.ran, held.asked = calls(&s)
				if hidesContent(&s) {
					held.hidden = true
					held.advice.Framework, held.advice.Setting = dialect.Advice(scope.Scope(), span)
				}
				a.held.hold(trace, &held)
			}
		}
	}
	a.result.Spans += len(a.steps)
	a.engine.Add(a.now, tenant, a.steps)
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
				trace.askedInLogs = appendAsked(trace.askedInLogs, &record.Exchange)
				a.engine.AddRecord(a.now, tenant, record)
			}
		}
	}
}

// calls returns the tool that a step ran, or those that it asked for.
func calls(s *step.Step) (ran string, asked []string) {
	switch {
	case s.Execution != nil:
		return s.Execution.Name, nil
	case s.Exchange != nil:
		return "", appendAsked(nil, s.Exchange)
	}
	return "", nil
}

func appendAsked(tools []string, exchange *step.Exchange) []string {
	for _, part := range exchange.Output {
		if part.Kind == step.CallPart && part.Tool != "" {
			tools = append(tools, part.Tool)
		}
	}
	return tools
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
