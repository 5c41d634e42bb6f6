package dialect

import "github.com/otelprovenance/otel-provenance/internal/step"

// Strands follows the conventions' operations and puts content in span events,
// in either of the forms that events.go reads.
var strands = dialect{
	framework:  "Strands Agents",
	setting:    "content is always recorded, in span events; raise OTEL_SPAN_EVENT_COUNT_LIMIT for long runs",
	namespaces: []string{"system_prompt", "agent_loop.", "event_loop."},
	kind:       strandsKind,
}

var (
	strandsToolStatus = infoKey("gen_ai.tool.status")
	strandsStart      = infoKey("gen_ai.event.start_time")
)

func strandsKind(s *source) step.Kind {
	switch {
	case !s.has(strandsStart):
		return step.Plain
	case s.has(genAIOperation):
		return conventionalKind(s)
	}
	return step.Wrapper // a cycle of the agent's loop
}
