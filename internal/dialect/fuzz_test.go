package dialect

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/otelprovenance/otel-provenance/internal/step"
)

var fuzzSeeds = []string{
	conversation(1, 20), conversation(1, 20)[:300], `{'a': (1, None)}`, `"\"[]\""`, `[[["user","U"]]]`, `[tool-result: a]`,
	`{"output":{"lc":1,"kwargs":{"content":[{"type":"text","text":"R"}],"tool_call_id":"c"}}}`,
	`{"choices":[{"message":{"tool_calls":[{"function":{"name":"a","arguments":"{}"}}]}}]}`,
	`[{"id":"a","start":0,"end":1e99,"labels":[{}],"derived_from":[1],"metadata":"{\"source\":1}"}]`,
}

// fuzzedKinds make a span of each dialect and kind.
var fuzzedKinds = []attrs{
	{"gen_ai.operation.name": "chat"},
	{"gen_ai.operation.name": "execute_tool"},
	{"gen_ai.operation.name": "retrieval"},
	{"gen_ai.operation.name": "upsert_memory"},
	{"gen_ai.operation.name": "chat", "mastra.span.type": "x"},
	{"openinference.span.kind": "LLM"},
	{"openinference.span.kind": "TOOL"},
	{"openinference.span.kind": "RETRIEVER"},
	{"langsmith.span.kind": "tool"},
	{"langfuse.observation.type": "generation"},
	{"mlflow.spanType": "RERANKER"},
	{"traceloop.span.kind": "tool"},
	{"ai.operationId": "a.doStream"},
	{"mcp.method.name": "tools/call"},
	{"span.type": "inference", "entity.1.name": "x"},
	{"gen_ai.request.model": "m"},
	{},
}

// FuzzSpan puts a text under any content key, and in the events, of any kind of span.
func FuzzSpan(f *testing.F) {
	names := []string{
		"llm.input_messages.0.message.content", "gen_ai.completion.0.tool_calls.0.arguments", "retrieval.documents.0.document.metadata",
	}
	for name, k := range keys {
		if keyIsContent[k] {
			names = append(names, name)
		}
	}
	for name := range claimNames {
		names = append(names, "provenance."+name)
	}
	slices.Sort(names)
	for i := range 2 * len(names) {
		f.Add(uint8(i), uint8(i), fuzzSeeds[i%len(fuzzSeeds)])
	}
	f.Fuzz(func(t *testing.T, kind, name uint8, text string) {
		span := newSpan(t, "", fuzzedKinds[int(kind)%len(fuzzedKinds)])
		span.Attributes().PutStr(names[int(name)%len(names)], text)
		for _, event := range []string{toolEvent, choiceEvent, "data.input", "db.query.result"} {
			addEvent(t, span, event, attrs{"content": text, "message": text, "input": text, "db.query.result.metadata": text})
		}
		read := readSpan(span)
		require.Equal(t, read.Kind == step.Model, read.Exchange != nil)
		require.Equal(t, read.Kind == step.Tool, read.Execution != nil)
		require.Equal(t, read.Kind >= step.Retrieval, read.Documents != nil)
	})
}

// FuzzHistory checks that one request never changes how the next is read.
func FuzzHistory(f *testing.F) {
	for _, form := range requestForms {
		f.Add(fmt.Sprintf(form, conversation(1, 5)), uint8(1), `,{"role":"user","content":"U"}]`)
	}
	f.Fuzz(func(t *testing.T, first string, trim uint8, suffix string) {
		reader := NewReader(nil)
		reader.Span(request(t, first))
		second := request(t, first[:max(0, len(first)-int(trim))]+suffix)
		require.Equal(t, readSpan(second), reader.Span(second))
	})
}

func FuzzLog(f *testing.F) {
	for _, seed := range fuzzSeeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, body string) {
		reader := NewReader(nil)
		for event := range eventRoles {
			record := newRecord(t, event, body, nil)
			_, ok := reader.Log(record)
			require.True(t, ok)
			reader.StripLog(record)
			require.Empty(t, record.Body().AsString())
		}
	})
}
