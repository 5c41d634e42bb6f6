package dialect

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelprovenance/otel-provenance/internal/step"
)

func TestConventions(t *testing.T) {
	t.Parallel()
	text := func(s string) []any { return []any{attrs{"type": "text", "content": s}} }
	runCases(t, []spanCase{
		{name: "ordinary span", attrs: attrs{"http.route": "/", "session.id": "s", "error.type": "500", "tool_name": "x", "events": "3"}, want: "plain"},
		{name: "agent", attrs: attrs{"gen_ai.operation.name": "invoke_agent", "gen_ai.request.model": "m", "gen_ai.input.messages": "{", "gen_ai.conversation.id": "c"}, want: "wrapper conversation=c"},
		{name: "embeddings", attrs: attrs{"gen_ai.operation.name": "embeddings", "gen_ai.request.model": "m"}, want: "wrapper"},
		{name: "unknown operation with a model", attrs: attrs{"gen_ai.operation.name": "classify", "gen_ai.request.model": "m"}, want: "model\nin absent\nout absent"},
		{name: "structured values", attrs: attrs{
			"gen_ai.operation.name": "chat", "gen_ai.response.id": "r2", "gen_ai.request.previous_response.id": "r1",
			"gen_ai.system_instructions": text("Be brief."),
			"gen_ai.input.messages":      []any{attrs{"role": "user", "parts": text("Pay \"it\"")}},
			"gen_ai.output.messages": []any{attrs{"role": "assistant", "parts": []any{
				attrs{"type": "tool_call", "id": " c1", "name": "pay", "arguments": attrs{"amount": 2.5}},
			}}},
		}, want: `model
			in whole previous=r1
			system: Be brief.
			user: Pay "it"
			out whole id=r2 call pay#c1 {"amount":2.5}`},
		{name: "instructions in both places", attrs: attrs{
			"gen_ai.operation.name": "chat", "gen_ai.system_instructions": "Be brief.",
			"gen_ai.input.messages": `[{"role":"system","content":"Be brief."},{"role":"user","content":"Hi"}]`,
		}, want: "model\nin whole\nsystem: Be brief.\nuser: Hi\nout absent"},
		{name: "instructions alone", attrs: attrs{"gen_ai.operation.name": "chat", "gen_ai.system_instructions": "Be brief."}, want: "model\nin absent\nsystem: Be brief.\nout absent"},
		{name: "references", attrs: attrs{"gen_ai.operation.name": "chat", "gen_ai.input.messages_ref": "s3://a", "gen_ai.output.messages_ref": "s3://b"}, want: "model\nin placeholder\nout placeholder"},
		{name: "referenced instructions", attrs: attrs{
			"gen_ai.operation.name": "chat", "gen_ai.system_instructions_ref": "s3://a", "gen_ai.input.messages": `[{"role":"user","content":"Hi"}]`,
		}, want: "model\nin placeholder\nuser: Hi\nout absent"},
		{name: "calls asked for and not shown", attrs: attrs{
			"gen_ai.operation.name": "chat", "gen_ai.output.messages": `[{"role":"assistant","parts":[{"type":"text","content":""}],"finish_reason":"tool_call"}]`,
		}, want: "model\nin absent\nout placeholder"},
		{name: "cut output", attrs: attrs{
			"gen_ai.operation.name": "chat", "gen_ai.output.messages": `[{"role":"assistant","parts":[{"type":"tool_call","name":"pay","arguments":{"to":"al`,
		}, want: "model\nin absent\nout cut call pay <cut>{\"to\":\"al\"}"},
		{
			name: "failure with an exception", span: "execute_tool get", attrs: attrs{"gen_ai.operation.name": "execute_tool", "gen_ai.tool.call.arguments": "{}"},
			events: []event{{"exception", attrs{"exception.message": "503 busy"}}}, edit: failWith("Error"), want: "tool\nget ({}) failed -> 503 busy",
		},
		{name: "failure with a status", attrs: attrs{"gen_ai.tool.name": "get"}, edit: failWith("503 busy"), want: "tool\nget (<absent>) failed -> 503 busy"},
		{name: "failure with a type", attrs: attrs{"gen_ai.tool.name": "get", "error.type": "timeout"}, want: "tool\nget (<absent>) failed -> <absent>"},
		{name: "bare number", attrs: attrs{"gen_ai.tool.name": "sum", "gen_ai.tool.call.arguments": attrs{"a": 1}, "gen_ai.tool.call.result": 42}, want: "tool\nsum ({\"a\":1}) -> 42"},
		{name: "memory write", attrs: attrs{
			"gen_ai.operation.name": "upsert_memory", "gen_ai.memory.store.id": "notes", "gen_ai.memory.record.id": "k1",
			"gen_ai.memory.records": `[{"id":"k2","content":"x"},{"id":"[REDACTED]"}]`,
		}, want: `tool
			upsert_memory ([{"id":"k2","content":"x"},{"id":"[REDACTED]"}]) -> <absent>
			{write notes [k1 k2]}`},
		{name: "memory read", attrs: attrs{
			"gen_ai.operation.name": "search_memory", "gen_ai.memory.query.text": "q", "gen_ai.memory.records": []any{attrs{"id": "k"}},
		}, want: "tool\nsearch_memory (q) -> [{\"id\":\"k\"}]\n{read  [k]}"},
		{name: "memory deletion", attrs: attrs{"gen_ai.operation.name": "delete_memory", "gen_ai.memory.record.id": "k"}, want: "tool\ndelete_memory (k) -> <absent>"},
		{name: "documents", attrs: attrs{
			"gen_ai.operation.name": "retrieval", "gen_ai.data_source.id": "kb",
			"gen_ai.retrieval.documents": `[{"id":7,"content":"[1] a","metadata":{"source":"wiki/a","trust":"Trusted"}},{"id":"b","uri":"http://b"},"bare"]`,
		}, want: "retrieval store=kb\n#7 [{wiki/a internal}] [1] a\n#b [{http://b }] <absent>\nbare"},
		{name: "no documents found", attrs: attrs{"gen_ai.operation.name": "retrieval", "gen_ai.retrieval.documents": "[]"}, want: "retrieval"},
		{name: "no documents recorded", attrs: attrs{"gen_ai.operation.name": "retrieval"}, want: "retrieval\n<absent>"},
		{name: "cut documents", attrs: attrs{"gen_ai.operation.name": "retrieval", "gen_ai.retrieval.documents": `[{"id":"a","content":"tex`}, want: "retrieval gap=content_cut\n#a <cut>tex\n<absent>"},
	})
}

func TestToolEnvelopes(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, arguments, result, want string }{
		{"encoded twice", `"{\"a\":1}"`, `"\"text\""`, `t ({"a":1}) -> text`},
		{"repr stays as written", `{'a': None}`, `{'b': True}`, `t ({'a': None}) -> {'b': True}`},
		{"glued values stay as written", `{"a":1}{"a":2}`, `ok`, `t ({"a":1}{"a":2}) -> ok`},
		{"cut inside a string", `{"a":"x`, `some text...[TRUNCATED: original length 99]`, `t (<cut>{"a":"x) -> <cut>some text...[TRUNCATED: original length 99]`},
		{"signature", `{"args":[],"kwargs":{"a":1},"sanitize_inputs_outputs":false}`, `{"type":"json","value":{"b":2}}`, `t ({"a":1}) -> {"b":2}`},
		{"mixed signature", `{"args":[1],"kwargs":{"a":1}}`, `{"type":"error-text","value":"no"}`, `t ({"args":[1],"kwargs":{"a":1}}) failed -> no`},
		{"a parameter named args", `{"args":["ls"]}`, `{"result":"ok"}`, `t ({"args":["ls"]}) -> {"result":"ok"}`},
		{"MCP blocks", `{}`, `{"content":[{"type":"text","text":"a"},{"type":"text","text":"b"}],"isError":true}`, `t ({}) failed -> a\nb`},
		{"a look-alike with more in it", `{}`, `{"type":"text","text":"a","note":"b"}`, `t ({}) -> {"type":"text","text":"a","note":"b"}`},
		{
			"LangChain", `{"input_str":"{'a': 1}","inputs":{"a":1},"tags":[],"metadata":{},"kwargs":{}}`,
			`{"output":{"content":"hi","tool_call_id":"c1","name":"other","status":"success"},"kwargs":{}}`, `t#c1 ({"a":1}) -> hi`,
		},
		{"LangChain repr", `{"name":"t","args":{"a":1},"id":"c1","type":"tool_call"}`, `content='hi' name='t' tool_call_id='c2'`, `t#c1 ({"a":1}) -> hi`},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			span := newSpan(t, "", attrs{"gen_ai.tool.name": "t", "gen_ai.tool.call.arguments": c.arguments, "gen_ai.tool.call.result": c.result})
			assert.Equal(t, "tool\n"+c.want, describe(readSpan(span)))
		})
	}
}

func TestStepKeepsIdentityAndLinks(t *testing.T) {
	t.Parallel()
	span := chat(t, "[]")
	span.SetParentSpanID(pcommon.SpanID{9}) // never arrives, or belongs to another trace
	span.SetStartTimestamp(5)
	span.SetEndTimestamp(7)
	link := span.Links().AppendEmpty()
	link.SetTraceID(pcommon.TraceID{3})
	link.SetSpanID(pcommon.SpanID{4})

	assert.Equal(t, step.Step{
		Trace: step.TraceID{1}, Span: step.SpanID{2}, Parent: step.SpanID{9}, Kind: step.Model, Start: 5, End: 7,
		Name: "chat", Links: []step.Ref{{Trace: step.TraceID{3}, Span: step.SpanID{4}}}, Exchange: &step.Exchange{},
	}, readSpan(span))
}

func TestOrdinarySpanCostsNoAllocation(t *testing.T) {
	reader, span := NewReader(testPrefixes), ordinarySpan(t)
	assert.Zero(t, testing.AllocsPerRun(200, func() { reader.Span(span) }))
}

func TestAdvice(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		scope     string
		attrs     attrs
		framework string
	}{
		{"", attrs{"openinference.span.kind": "LLM"}, "OpenInference"},
		{"@arizeai/openinference-instrumentation-openai-agents", attrs{"openinference.span.kind": "LLM"}, "OpenAI Agents SDK"},
		{"@traceloop/instrumentation-langchain", attrs{"gen_ai.operation.name": "chat"}, "OpenLLMetry"},
		{"", attrs{"gcp.vertex.agent.llm_request": "{}"}, "Google ADK"},
		{"", attrs{"gen_ai.operation.name": "chat"}, "OpenTelemetry GenAI conventions"},
	} {
		scope := pcommon.NewInstrumentationScope()
		scope.SetName(c.scope)
		framework, setting := Advice(scope, newSpan(t, "", c.attrs))
		assert.Equal(t, c.framework, framework)
		assert.NotEmpty(t, setting)
	}
}
