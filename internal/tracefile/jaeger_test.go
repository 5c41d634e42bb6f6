package tracefile

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/ptrace"
)

const jaegerJSON = `{"data": [{
  "traceID": "a1",
  "spans": [{
    "traceID": "a1", "spanID": "00000000000000b2", "operationName": "execute_tool fetch",
    "references": [
      {"refType": "FOLLOWS_FROM", "traceID": "a1", "spanID": "b0"},
      {"refType": "CHILD_OF", "traceID": "a1", "spanID": "b1"}],
    "startTime": 1700000000000001, "duration": 5, "processID": "p1",
    "tags": [
      {"key": "otel.scope.name", "type": "string", "value": "sdk"},
      {"key": "span.kind", "type": "string", "value": "client"},
      {"key": "error", "type": "bool", "value": true},
      {"key": "otel.status_description", "type": "string", "value": "refused"},
      {"key": "arguments", "type": "string", "value": "{\"n\":\"\u00e9\"}"},
      {"key": "large", "type": "int64", "value": 9007199254740993},
      {"key": "quoted", "type": "int64", "value": "12"},
      {"key": "share", "type": "float64", "value": 0.5}],
    "logs": [{"timestamp": 1700000000000002, "fields": [
      {"key": "event", "type": "string", "value": "exception"},
      {"key": "exception.message", "type": "string", "value": "no route"}]}]}],
  "processes": {"p1": {"serviceName": "agent", "tags": []}}}],
"errors": null}`

func TestJaegerDownload(t *testing.T) {
	t.Parallel()
	var traces ptrace.Traces
	require.NoError(t, decode(strings.NewReader(jaegerJSON), func(b Batch) bool { traces = b.Traces; return true }))
	require.Equal(t, 1, traces.SpanCount())

	resource := traces.ResourceSpans().At(0)
	assert.Equal(t, map[string]any{"service.name": "agent"}, resource.Resource().Attributes().AsRaw())
	assert.Equal(t, "sdk", resource.ScopeSpans().At(0).Scope().Name())

	span := resource.ScopeSpans().At(0).Spans().At(0)
	assert.Equal(t, "execute_tool fetch", span.Name())
	assert.Equal(t, "000000000000000000000000000000a1", span.TraceID().String())
	assert.Equal(t, "00000000000000b2", span.SpanID().String())
	assert.Equal(t, "00000000000000b1", span.ParentSpanID().String())
	assert.Equal(t, "00000000000000b0", span.Links().At(0).SpanID().String())
	assert.EqualValues(t, 1700000000000001000, span.StartTimestamp())
	assert.EqualValues(t, 1700000000000006000, span.EndTimestamp())
	assert.Equal(t, ptrace.SpanKindClient, span.Kind())
	assert.Equal(t, ptrace.StatusCodeError, span.Status().Code())
	assert.Equal(t, "refused", span.Status().Message())
	assert.Equal(t, map[string]any{"arguments": `{"n":"é"}`, "large": int64(9007199254740993), "quoted": int64(12), "share": 0.5},
		span.Attributes().AsRaw())
	assert.Equal(t, "exception", span.Events().At(0).Name())
	assert.Equal(t, map[string]any{"exception.message": "no route"}, span.Events().At(0).Attributes().AsRaw())
}

func TestJaegerErrors(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ old, wrong, want string }{
		{`"duration": 5`, `"duration": "5ms"`, `line 8: a Jaeger trace has a wrong value at "/spans/0/duration"`},
		{`"b1"`, `"parent"`, "line 1: span 1 of the Jaeger trace that starts on this line: a traceID or spanID is not"},
		{`"12"`, `"twelve"`, `the tag "quoted" is not of its type, int64`},
		{`"spans"`, `"rows"`, "not OTLP traces or logs"},
	} {
		_, err := decodeAll(strings.NewReader(strings.Replace(jaegerJSON, test.old, test.wrong, 1)))
		assert.ErrorContains(t, err, test.want)
	}
}
