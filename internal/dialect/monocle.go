package dialect

import (
	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// Monocle puts content in the span events data.input and data.output.
var monocle = dialect{
	framework: "Monocle",
	setting:   "content is always recorded, in span events",
	kind:      monocleKind,
	model:     monocleModel,
	tool:      monocleTool,
}

var (
	monocleVersion = infoKey("monocle_apptrace.version")
	monocleType    = infoKey("span.type")
	monocleEntity  = infoKey("entity.1.name")
)

func monocleKind(s *source) step.Kind {
	switch kind := s.word(monocleType); {
	case !s.has(monocleVersion) && (!s.has(monocleEntity) || kind == ""):
		return step.Plain
	case kind == "agentic.tool.invocation", kind == "agentic.mcp.invocation":
		return step.Tool
	case kind == "inference", kind == "inference.framework":
		return step.Model
	}
	return step.Wrapper
}

// monocleModel reads a list of {"<role>": text} objects. It leaves out calls
// and their ids, so neither side is ever whole.
func monocleModel(s *source) step.Exchange {
	read := func(t transcript, value pcommon.Value) *transcript {
		for item := range elements(opened(s.node(value))) {
			if !t.admit(0) {
				break
			}
			add := func(role string, text content.Value) {
				o := object{role: role, body: text}
				t.addMessage(&o, o.roleOr(t.speaker()), 0)
			}
			if item = opened(item); !item.IsObject() && !item.IsList() {
				add("", item)
			}
			for role, text := range item.All() {
				if add(role, text); !t.admit(0) {
					break
				}
			}
		}
		t.cut = true
		return &t
	}
	return s.exchange(read(transcript{}, s.eventValue("data.input", "input")), read(newOutput(), s.eventValue("data.output", "response")))
}

func monocleTool(s *source) step.Execution {
	e := s.execution(s.eventValue("data.input", "input"), s.eventValue("data.output", "response"))
	e.Name = s.name(monocleEntity)
	return e
}
