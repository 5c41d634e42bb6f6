// Package dialect reads the spans and log records of every instrumentation
// into steps. No other package knows their attribute keys.
//
// Each instrumentation has a file with its keys and a dialect value. What they
// share is the decoding of messages (transcript.go), of a tool's arguments and
// result (execution.go) and of documents (documents.go).
package dialect

import (
	"hash/maphash"
	"slices"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/step"
)

// dialect is how one instrumentation records an agent's run.
type dialect struct {
	framework string
	setting   string // what switches content capture on

	// namespaces are the key prefixes whose text StripSpan removes.
	namespaces []string

	// kind returns Plain for a span that the dialect does not recognise.
	kind func(*source) step.Kind

	// Where these are nil, the span is read by the GenAI conventions.
	model     func(*source) step.Exchange
	tool      func(*source) step.Execution
	documents func(*source) step.Documents
}

// dialects are asked in order. Many also set the conventions' keys, with less
// accuracy than their own, so the conventions come last.
var dialects = []*dialect{
	&openInference, &langSmith, &langfuse, &mlflow, &openLLMetry, &vercel, &adk,
	&mastra, &strands, &pydanticAI, &claudeCode, &monocle, &mcp, &conventions,
}

// Reader turns telemetry into steps. It is safe for concurrent use.
type Reader struct {
	claimPrefixes []string
	histories     *histories
	results       *results
}

// NewReader returns a Reader that looks for claims under the given key prefixes.
func NewReader(claimPrefixes []string) *Reader {
	return &Reader{claimPrefixes: slices.Clone(claimPrefixes), histories: newHistories(), results: &results{seed: maphash.MakeSeed()}}
}

// Span reads a span of any kind. What cannot be read is reported in the step's Gap.
func (r *Reader) Span(span ptrace.Span) step.Step {
	read := step.Step{
		Trace: step.TraceID(span.TraceID()), Span: step.SpanID(span.SpanID()),
		Parent: step.SpanID(span.ParentSpanID()),
		Start:  int64(span.StartTimestamp()),
		End:    int64(span.EndTimestamp()),
	}
	s := r.openSpan(span)
	defer s.close()

	d, kind := detect(s)
	read.Kind, read.Claims = kind, s.readClaims()
	if kind == step.Plain && read.Claims == nil {
		return read
	}
	read.Name = identifierIn(span.Name(), span.Name())
	read.Links = s.links()
	read.Conversation = s.name(conversationKeys...)
	switch kind {
	case step.Model:
		read.Exchange = new(readWith(s, d.model, conventionalModel))
	case step.Tool:
		read.Execution = new(s.conclude(readWith(s, d.tool, conventionalTool)))
		s.offerResult(read.Execution.Result.Raw)
	case step.Retrieval, step.Rerank:
		read.Documents = new(readWith(s, d.documents, conventionalDocuments))
		if read.Documents.Output == nil && kind == step.Retrieval && (read.Claims == nil || read.Claims.Chunks == nil) {
			read.Documents.Output = []step.Chunk{{}} // it returned something, and the span does not say what
		}
	}
	read.Gap = s.gap
	return read
}

// Advice names the instrumentation that wrote a span, and how to make it record content.
func Advice(scope pcommon.InstrumentationScope, span ptrace.Span) (framework, setting string) {
	for _, advice := range scopeAdvice {
		if strings.Contains(scope.Name(), advice.scope) {
			return advice.framework, advice.setting
		}
	}
	s := new(Reader).openSpan(span)
	defer s.close()
	d, _ := detect(s)
	return d.framework, d.setting
}

// scopeAdvice covers instrumentations that only their scope's name gives away.
var scopeAdvice = []struct{ scope, framework, setting string }{
	{"instrumentation-openai-agents", "OpenAI Agents SDK", "traceIncludeSensitiveData: true in the run's configuration"},
	{"openinference.instrumentation.openai_agents", "OpenAI Agents SDK", "trace_include_sensitive_data=True in RunConfig"},
	{"@traceloop/", openLLMetry.framework, openLLMetry.setting},
	{"pydantic-ai", pydanticAI.framework, pydanticAI.setting},
	{"agent_framework", "Microsoft Agent Framework", "ENABLE_SENSITIVE_DATA=true"},
	{"Microsoft.Extensions.AI", "Microsoft.Extensions.AI", "EnableSensitiveData = true"},
	{"semantic_kernel", "Semantic Kernel", "SEMANTICKERNEL_EXPERIMENTAL_GENAI_ENABLE_OTEL_DIAGNOSTICS_SENSITIVE=true"},
	{"gemini-cli", "Gemini CLI", "GEMINI_TELEMETRY_TRACES_ENABLED=true"},
}

func detect(s *source) (*dialect, step.Kind) {
	if s.known {
		for _, d := range dialects {
			if kind := d.kind(s); kind != step.Plain {
				return d, kind
			}
		}
	}
	return &conventions, step.Plain
}

func readWith[T step.Exchange | step.Execution | step.Documents](s *source, own, conventional func(*source) T) T {
	if own != nil {
		return own(s)
	}
	return conventional(s)
}
