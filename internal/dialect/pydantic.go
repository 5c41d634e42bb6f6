package dialect

import "github.com/otelprovenance/otel-provenance/internal/step"

// Pydantic AI follows the conventions, but for the keys of its earlier format versions.
var pydanticAI = dialect{
	framework: "Pydantic AI",
	setting:   "InstrumentationSettings(include_content=True)",
	namespaces: []string{
		"pydantic_ai.", "logfire.", "events", "all_messages_events", "final_result", "model_request_parameters",
		"request_data", "response_data",
	},
	kind:  pydanticKind,
	model: pydanticModel,
}

var (
	pydanticArguments = contentKey("tool_arguments")
	pydanticResult    = contentKey("tool_response")
	pydanticEvents    = contentKey("events")
	pydanticRun       = []key{contentKey("pydantic_ai.all_messages"), contentKey("all_messages_events"), contentKey("final_result")}
)

func pydanticKind(s *source) step.Kind {
	switch {
	case s.has(pydanticRun[:2]...), s.has(pydanticRun...) && s.has(genAIAgent):
		return step.Wrapper
	case s.has(pydanticEvents) && s.has(genAIModel):
		return step.Model
	}
	return step.Plain
}

// pydanticModel reads format version 1: the per-message events, as one JSON list.
func pydanticModel(s *source) step.Exchange {
	input, output := transcript{}, newOutput()
	events := input.decode(s.raw(s.first(pydanticEvents)))
	if !events.IsList() {
		return conventionalModel(s)
	}
	for event := range elements(events.Value) {
		side := &input
		if field(event, "event.name").Str() == choiceEvent {
			side = &output
		}
		if !side.admit(0) {
			break
		}
		side.add(event, side.speaker(), 0)
	}
	output.cut = output.cut || events.cut
	return s.exchange(&input, &output)
}
