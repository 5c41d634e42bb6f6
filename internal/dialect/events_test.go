package dialect

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelprovenance/otel-provenance/internal/step"
)

func newRecord(t testing.TB, event string, body any, attributes attrs) plog.LogRecord {
	t.Helper()
	record := plog.NewLogRecord()
	record.SetTraceID(pcommon.TraceID{1})
	record.SetSpanID(pcommon.SpanID{2})
	record.SetEventName(event)
	require.NoError(t, record.Body().FromRaw(body))
	require.NoError(t, record.Attributes().FromRaw(attributes))
	return record
}

func TestLog(t *testing.T) {
	t.Parallel()
	calls := []any{attrs{"id": "c", "function": attrs{"name": "get", "arguments": "{}"}}}
	for _, c := range []struct {
		name, event string
		body        any
		attrs       attrs
		want        string
	}{
		{name: "message", event: "gen_ai.user.message", body: attrs{"content": "U"}, want: "in whole\nuser: U\nout absent"},
		{name: "name in an attribute", attrs: attrs{"event.name": "gen_ai.tool.message"}, body: `{"id":"c","content":"R"}`, want: "in whole\ntool: result #c R\nout absent"},
		{name: "content off", event: "gen_ai.user.message", want: "in placeholder\nuser: <absent>\nout absent"},
		{name: "result off", event: "gen_ai.tool.message", body: attrs{"id": "c"}, want: "in placeholder\ntool: result #c <absent>\nout absent"},
		{name: "calls in the message", event: "gen_ai.choice", body: attrs{"message": attrs{"tool_calls": calls}}, want: "in absent\nout whole call get#c {}"},
		{name: "calls beside the message", event: "gen_ai.choice", body: attrs{"message": attrs{}, "tool_calls": calls}, want: "in absent\nout whole call get#c {}"},
		{name: "choice off", event: "gen_ai.choice", body: attrs{"finish_reason": "stop", "message": attrs{}}, want: "in absent\nout placeholder <absent>"},
		{name: "Gemini content", event: "gen_ai.choice", body: attrs{"content": attrs{"role": "model", "parts": []any{attrs{"text": "T"}}}}, want: "in absent\nout whole T"},
		{name: "details", event: detailsEvent, attrs: attrs{"gen_ai.input.messages": []any{attrs{"role": "user", "content": "U"}}}, want: "in whole\nuser: U\nout absent"},
		{name: "details in the body", event: detailsEvent, body: attrs{"gen_ai.output.messages": []any{attrs{"role": "assistant", "content": "T"}}}, want: "in absent\nout whole T"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			record, ok := NewReader(nil).Log(newRecord(t, c.event, c.body, c.attrs))
			require.True(t, ok)
			assert.Equal(t, step.Ref{Trace: step.TraceID{1}, Span: step.SpanID{2}}, record.Ref)
			assert.Equal(t, c.want, describeExchange(&record.Exchange))
		})
	}
}

func TestLogIgnoresOtherRecords(t *testing.T) {
	t.Parallel()
	spanless := newRecord(t, "gen_ai.user.message", "U", nil)
	spanless.SetSpanID(pcommon.SpanID{})
	for _, record := range []plog.LogRecord{newRecord(t, "", "started", attrs{"gen_ai.system": "x"}), newRecord(t, detailsEvent, nil, nil), spanless} {
		_, ok := NewReader(nil).Log(record)
		assert.False(t, ok)
	}
}
