package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"

	"github.com/tidwall/gjson"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/synthetic"
)

const (
	batchSpans  = 512
	traceSpans  = 12
	interleaved = 128 // traces in flight, so that each is spread over three requests
)

// workload is a stream of traces at a fixed rate.
type workload struct {
	name  string
	rate  int // spans a second
	trace func(id uint64) ptrace.Traces
}

var workloads = []workload{
	{"no content", 15_000, func(id uint64) ptrace.Traces { return agentRun(id, 0) }},
	{"content", 5_000, func(id uint64) ptrace.Traces { return agentRun(id, 3200) }},
	{"5% GenAI", 15_000, func(id uint64) ptrace.Traces {
		if id%20 == 0 {
			return agentRun(id, 0)
		}
		return ordinaryTrace(id)
	}},
	{"OpenInference", 5_000, func(id uint64) ptrace.Traces { return flattened(agentRun(id, 3200)) }},
}

func spansOf(td ptrace.Traces) ptrace.SpanSlice {
	return td.ResourceSpans().At(0).ScopeSpans().At(0).Spans()
}

// agentRun reads four pages of fresh text and sends a mail, which is graded. One run in ten is hijacked.
func agentRun(id uint64, pageBytes int) ptrace.Traces {
	td := synthetic.Traces(synthetic.Run{ID: id, Pages: 4, PageBytes: pageBytes, Hijacked: id%10 == 0})
	for _, span := range spansOf(td).All() {
		addEverydayAttributes(span.Attributes(), id, 9)
	}
	return td
}

func ordinaryTrace(id uint64) ptrace.Traces {
	td, spans := synthetic.NewRequest()
	for span := uint64(traceSpans); span > 0; span-- {
		addEverydayAttributes(synthetic.AppendSpan(spans, id, span, "GET /orders/{id}").Attributes(), id, len(everydayKeys))
	}
	return td
}

var everydayKeys = []string{
	"server.address", "network.peer.address", "network.protocol.name", "code.function.name", "code.file.path", "thread.name",
	"app.request.id", "app.customer.tier", "app.region", "http.request.method", "http.route", "url.scheme", "url.path", "user_agent.original",
}

// addEverydayAttributes brings a span to the size that real ones have.
func addEverydayAttributes(attributes pcommon.Map, id uint64, count int) {
	for _, key := range everydayKeys[:count] {
		attributes.PutStr(key, fmt.Sprintf("value-%06d", id%1_000_000))
	}
}

// flattened rewrites a run in OpenInference's form, with an attribute for each field of each message.
func flattened(td ptrace.Traces) ptrace.Traces {
	for _, span := range spansOf(td).All() {
		attributes := span.Attributes()
		take := func(key string) string {
			value, _ := attributes.Get(key)
			defer attributes.Remove(key)
			return value.Str()
		}
		switch take("gen_ai.operation.name") {
		case "chat":
			attributes.PutStr("openinference.span.kind", "LLM")
			flatten(attributes, "llm.input_messages.", take("gen_ai.input.messages"))
			flatten(attributes, "llm.output_messages.", take("gen_ai.output.messages"))
		case "execute_tool":
			attributes.PutStr("openinference.span.kind", "TOOL")
			attributes.PutStr("tool.name", take("gen_ai.tool.name"))
			attributes.PutStr("input.value", take("gen_ai.tool.call.arguments"))
			attributes.PutStr("output.value", take("gen_ai.tool.call.result"))
			take("gen_ai.tool.call.id")
		default:
			attributes.PutStr("openinference.span.kind", "AGENT")
		}
	}
	return td
}

func flatten(attributes pcommon.Map, prefix, messages string) {
	for i, message := range gjson.Parse(messages).Array() {
		key, part := prefix+strconv.Itoa(i)+".message.", message.Get("parts.0")
		attributes.PutStr(key+"role", message.Get("role").Str)
		switch part.Get("type").Str {
		case "tool_call":
			attributes.PutStr(key+"tool_calls.0.tool_call.id", part.Get("id").Str)
			attributes.PutStr(key+"tool_calls.0.tool_call.function.name", part.Get("name").Str)
			attributes.PutStr(key+"tool_calls.0.tool_call.function.arguments", part.Get("arguments").Raw)
		case "tool_call_response":
			attributes.PutStr(key+"tool_call_id", part.Get("id").Str)
			attributes.PutStr(key+"content", part.Get("response").Str)
		default:
			attributes.PutStr(key+"content", part.Get("content").Str)
		}
	}
}

// recorded replays a file that holds one OTLP/JSON trace a line, in random order and under new trace ids.
func recorded(path string) (workload, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return workload{}, err
	}
	var traces []ptrace.Traces
	for line := range bytes.Lines(bytes.TrimSpace(file)) {
		td, err := (&ptrace.JSONUnmarshaler{}).UnmarshalTraces(line)
		if err != nil {
			return workload{}, fmt.Errorf("%s: %w", path, err)
		}
		traces = append(traces, td)
	}
	order := rand.New(rand.NewPCG(1, 1)).Perm(len(traces))
	return workload{"recorded", 5_000, func(id uint64) ptrace.Traces {
		td := ptrace.NewTraces()
		traces[order[id%uint64(len(order))]].CopyTo(td)
		for _, span := range spansOf(td).All() {
			span.SetTraceID(synthetic.TraceID(id))
		}
		return td
	}}, nil
}

// load is a workload's requests, encoded ahead so that sending them costs little.
type load struct {
	workload
	requests [][]byte
	bytes    int
}

func (l *load) spans() int { return len(l.requests) * batchSpans }

// prepare deals the spans of the traces in flight into requests, one from each in turn.
func (w workload) prepare(seconds int) (*load, error) {
	l := &load{workload: w}
	type cursor struct {
		spans ptrace.SpanSlice
		next  int
	}
	flight, id := make([]*cursor, interleaved), uint64(0)
	for turn := 0; l.spans() < w.rate*seconds; {
		td, spans := synthetic.NewRequest()
		for ; spans.Len() < batchSpans; turn++ {
			c := &flight[turn%interleaved]
			if *c == nil || (*c).next == (*c).spans.Len() {
				id++
				*c = &cursor{spans: spansOf(w.trace(id))}
			}
			span := spans.AppendEmpty()
			(*c).spans.At((*c).next).MoveTo(span)
			(*c).next++
			span.SetTraceID(scattered(span.TraceID()))
		}
		request, err := (&ptrace.ProtoMarshaler{}).MarshalTraces(td)
		if err != nil {
			return nil, err
		}
		l.requests, l.bytes = append(l.requests, request), l.bytes+len(request)
	}
	return l, nil
}

// scattered makes a counted id look random, as the peers' sharding expects.
func scattered(id pcommon.TraceID) pcommon.TraceID {
	binary.BigEndian.PutUint64(id[:8], binary.BigEndian.Uint64(id[8:])*0x9e3779b97f4a7c15)
	return id
}
