package dialect

import (
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

var adk = dialect{
	framework:  "Google ADK",
	setting:    "ADK_CAPTURE_MESSAGE_CONTENT_IN_SPANS=true",
	namespaces: []string{"gcp.vertex.agent."},
	kind:       adkKind,
	model:      adkModel,
	tool:       adkTool,
}

var (
	adkRequest   = contentKey("gcp.vertex.agent.llm_request")
	adkResponse  = contentKey("gcp.vertex.agent.llm_response")
	adkArguments = contentKey("gcp.vertex.agent.tool_call_args")
	adkResult    = contentKey("gcp.vertex.agent.tool_response")
	adkSentData  = contentKey("gcp.vertex.agent.data")
)

func adkKind(s *source) step.Kind {
	switch {
	case s.has(adkArguments, adkResult):
		if strings.HasPrefix(s.word(genAIToolName), "(merged") || strings.HasSuffix(s.span.Name(), "(merged)") {
			return step.Wrapper // bookkeeping for parallel calls
		}
		return step.Tool
	case s.has(adkRequest, adkResponse):
		if s.word(genAIOperation) == "execute_tool" {
			return step.Tool
		}
		return step.Model
	case s.has(adkSentData):
		return step.Wrapper
	}
	return step.Plain
}

// isADKBlank reports whether an attribute holds what ADK writes when content is off.
func (s *source) isADKBlank(k key) bool { return s.word(k) == "{}" || s.word(k) == "N/A" }

func adkModel(s *source) step.Exchange {
	for _, k := range [...]key{adkRequest, adkResponse} {
		if s.isADKBlank(k) {
			s.slots[k] = 0
		}
	}
	return modelFrom(adkRequest, adkResponse)(s)
}

func adkTool(s *source) step.Execution {
	e := s.execution(s.first(adkArguments), pcommon.Value{})
	e.Result = s.unwrapped(s.first(adkResult), &e, func(v content.Value, e *step.Execution) content.Value {
		return unwrapResult(unwrapGemini(v), e)
	})
	// Empty arguments are real if the result shows that content is on, and the other way round.
	if (s.isADKBlank(adkArguments) || !s.has(adkArguments)) && (s.isADKBlank(adkResult) || !s.has(adkResult)) {
		e.Arguments, e.Result = content.Text{State: content.Placeholder}, content.Text{State: content.Placeholder}
	}
	if !content.New(e.CallID).Visible() {
		e.CallID = ""
	}
	return e
}
