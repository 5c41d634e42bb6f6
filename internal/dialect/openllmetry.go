package dialect

import (
	"cmp"
	"slices"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

var openLLMetry = dialect{
	framework:  "OpenLLMetry",
	setting:    "TRACELOOP_TRACE_CONTENT=true (traceContent: true in JavaScript)",
	namespaces: []string{"traceloop.", "db.query.result.", "db.query.embeddings.", "db.search.", "db.chroma.", "db.milvus.", "pinecone."},
	kind:       openLLMetryKind,
	tool:       openLLMetryTool,
	documents:  openLLMetryDocuments,
}

var (
	traceloopKind        = infoKey("traceloop.span.kind")
	traceloopRequestType = infoKey("llm.request.type")
	traceloopName        = infoKey("traceloop.entity.name")
	traceloopInput       = contentKey("traceloop.entity.input")
	traceloopOutput      = contentKey("traceloop.entity.output")
	traceloopTaskOutput  = contentKey("gen_ai.task.output")
)

func openLLMetryKind(s *source) step.Kind {
	switch s.word(traceloopRequestType) {
	case "chat", "completion":
		return step.Model
	case "rerank":
		return step.Rerank
	case "embedding":
		return step.Wrapper
	}
	if s.word(traceloopKind) == "tool" {
		return step.Tool
	}
	if s.has(traceloopKind, traceloopInput, traceloopOutput) {
		// A task may be anything; its operation name says what.
		if s.has(genAIOperation) {
			return conventionalKind(s)
		}
		return cmp.Or(mcpKind(s), step.Wrapper)
	}
	for _, event := range s.span.Events().All() {
		if isVectorResult(event) {
			return step.Retrieval
		}
	}
	return step.Plain
}

func openLLMetryTool(s *source) step.Execution {
	e := step.Execution{Name: s.name(genAIToolName, traceloopName), CallID: s.name(genAICallID)}
	// LangChain.js gives the tool's class; its true name is in the ToolMessage.
	class := ""
	if slices.Contains([]string{"DynamicStructuredTool", "DynamicTool", "StructuredTool", "Tool"}, e.Name) {
		class, e.Name = e.Name, ""
	}
	e.Arguments = s.unwrapped(s.first(genAIArguments, traceloopInput, mcpArguments), &e, func(v content.Value, e *step.Execution) content.Value {
		if s.has(genAIArguments) {
			return unwrapArguments(v, e)
		}
		return unwrapArguments(unwrapMCPRequest(unwrapSignature(v), e), e)
	})
	e.Result = s.unwrapped(s.first(genAIResult, traceloopOutput, mcpResponse), &e, unwrapResult)
	e.Name = cmp.Or(e.Name, class, identifier(strings.TrimSuffix(strings.TrimPrefix(s.span.Name(), "execute_tool "), ".tool")))
	return e
}

func isVectorResult(event ptrace.SpanEvent) bool {
	return event.Name() == "db.query.result" || event.Name() == "db.search.result"
}

var vectorStore = infoKey("db.collection.name")

func openLLMetryDocuments(s *source) step.Documents {
	documents := step.Documents{
		Store:  s.name(genAIDataSource, vectorStore),
		Output: s.documents(s.first(genAIDocuments, traceloopTaskOutput, traceloopOutput)),
	}
	if documents.Output != nil {
		return documents
	}
	for _, event := range s.span.Events().All() {
		if len(documents.Output) == maxItems {
			s.note(step.OverLimit)
			break
		}
		if isVectorResult(event) {
			documents.Output = append(documents.Output, s.vectorResult(event))
		}
	}
	if s.span.DroppedEventsCount() > 0 {
		s.note(step.ContentCut)
		documents.Output = append(documents.Output, step.Chunk{})
	}
	return documents
}

func (s *source) vectorResult(event ptrace.SpanEvent) step.Chunk {
	attribute := func(name string) pcommon.Value { return lookup(event.Attributes(), event.Name()+"."+name) }
	metadata := opened(s.node(cmp.Or(attribute("metadata"), attribute("entity"))))
	text := s.node(attribute("document"))
	if !text.Exists() {
		text = field(metadata, textFields...) // stores that keep only vectors and metadata
	}
	return s.chunk(s.node(attribute("id")), text, metadata)
}
