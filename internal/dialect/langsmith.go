package dialect

import (
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

var langSmith = dialect{
	framework:  "LangSmith",
	setting:    "unset LANGSMITH_HIDE_INPUTS and LANGSMITH_HIDE_OUTPUTS",
	namespaces: []string{"langsmith."},
	kind:       langSmithKind,
	model:      modelFrom(genAIPrompt, genAICompletion),
	tool:       langSmithTool,
	documents:  documentsFrom(genAICompletion),
}

var langSmithRunType = infoKey("langsmith.span.kind")

// langSmithKind ignores the operation name, which calls a retriever "embeddings" and a prompt "chat".
func langSmithKind(s *source) step.Kind {
	switch strings.ToLower(s.word(langSmithRunType)) {
	case "":
		return step.Plain
	case "llm":
		return step.Model
	case "tool":
		return step.Tool
	case "retriever":
		return step.Retrieval
	}
	return step.Wrapper
}

// langSmithTool reads a run, whose inputs and outputs are always objects: any
// other value is put under "input" or "output", and hidden ones are {}.
func langSmithTool(s *source) step.Execution {
	e := s.execution(s.first(genAIArguments), s.first(genAIResult))
	if s.word(genAIPrompt) != "{}" && s.has(genAIPrompt) {
		e.Arguments = s.unwrapped(s.first(genAIPrompt), &e, func(v content.Value, e *step.Execution) content.Value {
			if inner := opened(field(v, "input")); inner.IsObject() && hasOnly(v, "input") {
				v = inner
			}
			return unwrapArguments(v, e)
		})
	}
	if s.word(genAICompletion) != "{}" && s.has(genAICompletion) {
		e.Result = s.unwrapped(s.first(genAICompletion), &e, func(v content.Value, e *step.Execution) content.Value {
			if inner := field(v, "output", "outputs"); inner.Exists() && v.Len() == 1 {
				v = inner
			}
			return unwrapResult(v, e)
		})
	}
	return e
}
