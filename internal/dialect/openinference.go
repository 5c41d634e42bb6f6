package dialect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

var openInference = dialect{
	framework:  "OpenInference",
	setting:    "unset OPENINFERENCE_HIDE_INPUTS, OPENINFERENCE_HIDE_OUTPUTS and the other OPENINFERENCE_HIDE_* variables",
	namespaces: []string{"llm.", "input.", "output.", "tool.", "tool_call.", "retrieval.", "reranker.", "embedding.", "message.", "document.", "metadata", "prompt."},
	kind:       openInferenceKind,
	model:      openInferenceModel,
	tool:       openInferenceTool,
	documents:  openInferenceDocuments,
}

var (
	oiKind       = infoKey("openinference.span.kind")
	oiModel      = infoKey("llm.model_name")
	_            = infoKey("llm.system") // the vendor, which StripSpan keeps
	oiToolName   = infoKey("tool.name")
	oiToolID     = infoKey("tool.id")
	oiCallID     = infoKey("tool_call.id")
	oiInput      = contentKey("input.value")
	oiOutput     = contentKey("output.value")
	oiArguments  = contentKey("tool_call.function.arguments")
	oiParameters = contentKey("llm.invocation_parameters")
)

func openInferenceKind(s *source) step.Kind {
	switch strings.ToUpper(s.word(oiKind)) {
	case "LLM":
		return step.Model
	case "TOOL":
		return step.Tool
	case "RETRIEVER":
		return step.Retrieval
	case "RERANKER":
		return step.Rerank
	case "":
	default:
		return step.Wrapper
	}
	// The attribute limit can take the kind.
	switch {
	case s.has(genAIOperation):
		return step.Plain
	case s.hasFlat(flatRerankInput), s.hasFlat(flatRerankOutput):
		return step.Rerank
	case s.hasFlat(flatDocuments):
		return step.Retrieval
	case s.has(oiModel, oiParameters), slices.ContainsFunc(s.flat, func(a flatAttribute) bool { return strings.HasPrefix(a.path, "message.") }):
		return step.Model
	case s.has(oiToolName) && s.has(oiInput, oiOutput):
		return step.Tool
	}
	return step.Plain
}

// openInferenceModel has each side twice: flattened, and as the raw request or response.
func openInferenceModel(s *source) step.Exchange {
	var input transcript
	// LangChain's flattened messages lack call ids, and soon reach the attribute limit.
	if isLangChainBatch(s.word(oiInput)) {
		if input = s.input(s.first(oiInput)); input.state() != content.Whole || input.guessed {
			input = better(conventionalInput(s), input)
		}
	} else if input = conventionalInput(s); input.state() != content.Whole {
		input = better(input, s.input(s.first(oiInput)))
	}

	// Only the raw response shows the tools that the provider ran.
	flat, raw := conventionalOutput(s), s.output(s.first(oiOutput))
	output := better(raw, flat)
	if len(raw.allParts()) < len(flat.allParts()) {
		output = better(flat, raw)
	}
	output.responseID, output.previousID = raw.responseID, raw.previousID

	if parameters := s.raw(s.first(oiParameters)); strings.HasPrefix(parameters, "{") {
		settings := content.Parse(parameters)
		isWhole := func(v content.Value) bool {
			_, end := v.Bounds()
			return v.Exists() && end < len(parameters)
		}
		if id := settings.Get("id"); isWhole(id) {
			output.responseID = cmp.Or(output.responseID, identifier(id.Str()))
		}
		// A cut id is kept: it names a response that nobody has seen.
		previous := settings.Get("previous_response_id")
		output.previousID = cmp.Or(output.previousID, identifier(previous.Str()))
		input.cut = input.cut || settings.Cut && output.previousID == "" && !isWhole(previous)
		input.hidden = input.hidden || !settings.Get("conversation").IsEmpty() // the provider holds the history
	}
	return s.exchange(&input, &output)
}

func isLangChainBatch(raw string) bool {
	return strings.HasPrefix(raw, `{"messages":[[`) || strings.HasPrefix(raw, `{"messages": [[`)
}

func openInferenceTool(s *source) step.Execution {
	e := s.execution(s.first(oiInput, oiArguments, genAIArguments), s.first(oiOutput, genAIResult))
	e.Name = cmp.Or(s.name(oiToolName), e.Name)
	e.CallID = cmp.Or(s.name(oiToolID, oiCallID), e.CallID)
	// The OpenAI Agents SDK's handoff span does not bear the name of the call that asked for it.
	if agent, ok := strings.CutPrefix(s.span.Name(), "handoff to "); ok {
		e.Name = identifier("transfer_to_" + strings.ToLower(strings.ReplaceAll(agent, " ", "_")))
	}
	return e
}

func openInferenceDocuments(s *source) step.Documents {
	documents := step.Documents{Store: s.name(genAIDataSource), Input: s.flatChunks(flatRerankInput), Output: s.flatChunks(flatRerankOutput)}
	if documents.Output == nil {
		documents.Output = s.flatChunks(flatDocuments)
	}
	dropped := s.span.DroppedAttributesCount() > 0
	// The raw output has the ids that the flattened documents often lack.
	raw := s.documents(s.first(oiOutput))
	switch {
	case documents.Output == nil, dropped && len(raw) >= len(documents.Output):
		documents.Output = raw
	case dropped:
		s.note(step.ContentCut)
		documents.Output = append(documents.Output, step.Chunk{})
	case len(raw) == len(documents.Output):
		for i := range raw {
			if flat := &documents.Output[i]; flat.Text == raw[i].Text {
				flat.ID = cmp.Or(flat.ID, raw[i].ID)
			}
		}
	}
	return documents
}
