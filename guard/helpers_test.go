package guard_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	"github.com/otelprovenance/otel-provenance/guard"
	"github.com/otelprovenance/otel-provenance/internal/claim"
	"github.com/otelprovenance/otel-provenance/internal/dialect"
	"github.com/otelprovenance/otel-provenance/internal/engine"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/policy"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

var settings = guard.Config{
	Tools: []guard.ToolConfig{
		{Name: "lookup_*", Origin: guard.Internal},
		{Name: "recall", Origin: guard.Internal, Memory: &guard.MemoryConfig{Access: guard.MemoryRead}},
		{Name: "remember", Memory: &guard.MemoryConfig{Access: guard.MemoryWrite}},
		{Name: "update_plan", Strict: new(true)},
		{Name: "read_bill", Declassify: map[string]guard.Schema{
			"total": {"type": "number", "maximum": 500}, "tax.rate": {"type": "number"},
		}},
	},
	Documents: []guard.DocumentConfig{{Source: "wiki/*", Origin: guard.Internal}},
}

func newGuard(t testing.TB) *guard.Guard {
	t.Helper()
	g, err := guard.New(settings)
	require.NoError(t, err)
	return g
}

func call(tool, arguments string, from ...guard.Value) guard.Call {
	return guard.Call{Tool: tool, Arguments: arguments, From: from}
}

// resultOf runs a call that the gate must allow.
func resultOf(t testing.TB, g *guard.Guard, c guard.Call, result string) guard.Value {
	t.Helper()
	v, err := g.Run(t.Context(), c, returning(result))
	require.NoError(t, err)
	return v
}

func approving(context.Context, guard.Call, guard.Decision) (string, error) { return "on-call", nil }

// ruleOf returns the rule that a refusal names, and none for no error.
func ruleOf(t testing.TB, err error) guard.Rule {
	t.Helper()
	if err == nil {
		return ""
	}
	var refused *guard.Error
	require.ErrorAs(t, err, &refused)
	return refused.Rule
}

// traced records g's spans, and returns a context within a root span.
func traced(t testing.TB, g *guard.Guard) (context.Context, *tracetest.SpanRecorder) {
	t.Helper()
	recorder := tracetest.NewSpanRecorder()
	g.TracerProvider = sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(recorder))
	ctx, root := g.TracerProvider.Tracer("test").Start(t.Context(), "run")
	root.End()
	return ctx, recorder
}

// audit reads recorded spans as the processor does, and returns the verdicts in order.
func audit(t testing.TB, recorder *tracetest.SpanRecorder) (verdicts []finding.Verdict) {
	t.Helper()
	rules, err := policy.New(settings)
	require.NoError(t, err)
	reader := dialect.NewReader([]string{claim.Prefix})
	var steps []step.Step
	for _, recorded := range recorder.Ended() {
		steps = append(steps, reader.Span(asPdata(recorded)))
	}
	e := engine.New(engine.Settings{Policy: rules, Retention: time.Hour, MaxBytes: 64 << 20})
	e.Add(time.Now(), "", steps)
	for i := range steps {
		if steps[i].Audited() {
			verdicts = append(verdicts, e.Judge("", steps[i].Ref, step.NoGap))
		}
	}
	return verdicts
}

func findingsOf(verdicts []finding.Verdict) (findings []finding.Finding) {
	for _, v := range verdicts {
		findings = append(findings, v.Findings...)
	}
	return findings
}

func asPdata(recorded sdktrace.ReadOnlySpan) ptrace.Span {
	span := ptrace.NewSpan()
	span.SetName(recorded.Name())
	span.SetTraceID(pcommon.TraceID(recorded.SpanContext().TraceID()))
	span.SetSpanID(pcommon.SpanID(recorded.SpanContext().SpanID()))
	span.SetParentSpanID(pcommon.SpanID(recorded.Parent().SpanID()))
	span.SetStartTimestamp(pcommon.NewTimestampFromTime(recorded.StartTime()))
	span.SetEndTimestamp(pcommon.NewTimestampFromTime(recorded.EndTime()))
	for _, a := range recorded.Attributes() {
		span.Attributes().PutStr(string(a.Key), a.Value.AsString())
	}
	for _, l := range recorded.Links() {
		link := span.Links().AppendEmpty()
		link.SetTraceID(pcommon.TraceID(l.SpanContext.TraceID()))
		link.SetSpanID(pcommon.SpanID(l.SpanContext.SpanID()))
	}
	return span
}
