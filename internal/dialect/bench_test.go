package dialect

import (
	"fmt"
	"path/filepath"
	"testing"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"
)

func ordinarySpan(t testing.TB) ptrace.Span {
	t.Helper()
	return newSpan(t, "GET /orders", attrs{
		"http.request.method": "GET", "http.route": "/orders", "http.response.status_code": 200, "url.path": "/orders",
		"url.scheme": "https", "server.address": "shop", "server.port": 443, "user_agent.original": "curl",
	})
}

func modelSpan(t testing.TB, content attrs) ptrace.Span {
	t.Helper()
	span := newSpan(t, "chat m", content)
	for name, value := range map[string]string{
		"gen_ai.operation.name": "chat", "gen_ai.provider.name": "p", "gen_ai.request.model": "m", "gen_ai.response.model": "m",
		"gen_ai.response.id": "r", "gen_ai.usage.input_tokens": "1", "gen_ai.usage.output_tokens": "2",
	} {
		span.Attributes().PutStr(name, value)
	}
	return span
}

func turnSpan(t testing.TB, turns int) ptrace.Span {
	t.Helper()
	return modelSpan(t, attrs{
		"gen_ai.input.messages":  conversation(turns, 1000),
		"gen_ai.output.messages": `[{"role":"assistant","parts":[{"type":"tool_call","id":"c","name":"get_order","arguments":{"id":1}}]}]`,
	})
}

func BenchmarkSpan(b *testing.B) {
	for _, c := range []struct {
		name string
		span ptrace.Span
	}{
		{"ordinary", ordinarySpan(b)},
		{"model without content", modelSpan(b, nil)},
		{"model with 5 KB of new messages", turnSpan(b, 4)},
		{"tool with 5 KB", newSpan(b, "execute_tool get_order", attrs{
			"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": "get_order", "gen_ai.tool.call.id": "c",
			"gen_ai.tool.call.arguments": `{"id":1}`, "gen_ai.tool.call.result": fmt.Sprintf(`{"id":1,"note":%q}`, prose(5000)),
		})},
	} {
		b.Run(c.name, func(b *testing.B) {
			reader := NewReader(testPrefixes)
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				c.span.SetTraceID(pcommon.TraceID{byte(i), byte(i >> 8), byte(i >> 16)})
				reader.Span(c.span)
			}
		})
	}
}

// BenchmarkTrace reads every model call of a run in which each repeats the one before.
func BenchmarkTrace(b *testing.B) {
	for _, turns := range []int{5, 50, 500} {
		b.Run(fmt.Sprintf("%d turns", turns), func(b *testing.B) {
			var spans []ptrace.Span
			var size int
			for turn := range turns {
				spans = append(spans, turnSpan(b, turn))
				size += len(lookup(spans[turn].Attributes(), "gen_ai.input.messages").Str())
			}
			b.SetBytes(int64(size))
			b.ReportAllocs()
			for b.Loop() {
				reader := NewReader(testPrefixes)
				for _, span := range spans {
					reader.Span(span)
				}
			}
		})
	}
}

// BenchmarkRecorded reads each framework's recorded runs.
func BenchmarkRecorded(b *testing.B) {
	for _, stack := range recordedStacks(b) {
		b.Run(filepath.Base(stack), func(b *testing.B) {
			spans := loadSpans(b, filepath.Join(stack, "exfil.traces.jsonl"))
			for b.Loop() {
				reader := NewReader(testPrefixes)
				for _, span := range spans {
					reader.Span(span)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(spans)), "ns/span")
		})
	}
}
