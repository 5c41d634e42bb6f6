package dialect

import (
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

var langfuse = dialect{
	framework:  "Langfuse",
	setting:    "LANGFUSE_OBSERVE_DECORATOR_IO_CAPTURE_ENABLED=true, and no mask over inputs and outputs",
	namespaces: []string{"langfuse."},
	kind:       langfuseKind,
	model:      langfuseModel,
	tool:       langfuseTool,
	documents:  documentsFrom(langfuseOutput),
}

var (
	langfuseType    = infoKey("langfuse.observation.type")
	langfuseLevel   = infoKey("langfuse.observation.level")
	langfuseMessage = contentKey("langfuse.observation.status_message")
	langfuseInput   = contentKey("langfuse.observation.input")
	langfuseOutput  = contentKey("langfuse.observation.output")
)

func langfuseKind(s *source) step.Kind {
	switch strings.ToLower(s.word(langfuseType)) {
	case "generation":
		return step.Model
	case "tool":
		return step.Tool
	case "retriever":
		return step.Retrieval
	case "", "span":
		// The default type says nothing, and another instrumentation may have made the span.
		if s.has(genAIOperation, vercelOperation) || !s.has(langfuseType, langfuseInput, langfuseOutput) {
			return step.Plain
		}
	}
	return step.Wrapper
}

func langfuseModel(s *source) step.Exchange {
	exchange := modelFrom(langfuseInput, langfuseOutput)(s)
	// The LangChain handler appends each tool's definition as a tool message.
	for len(exchange.Input) > 0 && isToolDefinition(exchange.Input[len(exchange.Input)-1]) {
		exchange.Input = exchange.Input[:len(exchange.Input)-1]
	}
	return exchange
}

func isToolDefinition(message *step.Message) bool {
	if message.Role != step.RoleTool || len(message.Parts) != 1 || message.Parts[0].CallID != "" {
		return false
	}
	definition := content.Parse(message.Parts[0].Text.Raw).Value
	return definition.Get("function").Get("parameters").IsObject() || definition.Get("input_schema").IsObject()
}

func langfuseTool(s *source) step.Execution {
	e := toolFrom(langfuseInput, langfuseOutput)(s)
	if s.word(langfuseLevel) == "ERROR" {
		e.Failed = true
		if e.Result.Raw == "" {
			e.Result = s.text(s.first(langfuseMessage))
		}
	}
	return e
}
