package dialect

import (
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// The Vercel AI SDK's legacy integration. The current one follows the conventions.
var vercel = dialect{
	framework:  "Vercel AI SDK",
	setting:    "recordInputs: true and recordOutputs: true in the call's telemetry settings",
	namespaces: []string{"ai."},
	kind:       vercelKind,
	model:      vercelModel,
	tool:       vercelTool,
}

var (
	vercelOperation  = infoKey("ai.operationId")
	vercelResponseID = infoKey("ai.response.id")
	vercelFinish     = infoKey("ai.response.finishReason")
	vercelToolName   = infoKey("ai.toolCall.name")
	vercelCallID     = infoKey("ai.toolCall.id")
	vercelArguments  = contentKey("ai.toolCall.args")
	vercelResult     = contentKey("ai.toolCall.result")
	vercelMessages   = contentKey("ai.prompt.messages")
	vercelReasoning  = contentKey("ai.response.reasoning")
	vercelTexts      = []key{contentKey("ai.response.object"), contentKey("ai.response.text"), contentKey("ai.result.object"), contentKey("ai.result.text")}
	vercelCalls      = []key{contentKey("ai.response.toolCalls"), contentKey("ai.result.toolCalls")}
)

func vercelKind(s *source) step.Kind {
	switch operation := s.word(vercelOperation); {
	case s.has(vercelToolName):
		return step.Tool
	case strings.HasSuffix(operation, ".doGenerate"), strings.HasSuffix(operation, ".doStream"), s.has(vercelMessages):
		return step.Model
	case operation != "":
		return step.Wrapper
	}
	return step.Plain
}

func vercelModel(s *source) step.Exchange {
	input, output := declared(s.input(s.first(vercelMessages)), false), newOutput()
	if s.has(vercelTexts...) || s.has(vercelCalls...) {
		if s.has(vercelReasoning) {
			output.addText(s.node(s.first(vercelReasoning)))
		}
		calls := output.decode(s.raw(s.first(vercelCalls...)))
		text := content.String(s.raw(s.first(vercelTexts...)))
		output.addMessage(&object{body: text, calls: calls.Value, finish: s.word(vercelFinish)}, step.RoleAssistant, 0)
		output.cutShortIf(calls.cut)
	}
	output.responseID = s.name(vercelResponseID)
	return s.exchange(&input, &output)
}

func vercelTool(s *source) step.Execution {
	e := s.execution(s.first(vercelArguments), s.first(vercelResult))
	e.Name, e.CallID = s.name(vercelToolName), s.name(vercelCallID)
	return e
}
