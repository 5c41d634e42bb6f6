package dialect

import (
	"cmp"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// MCP's client and server spans. The flow merges them with the framework's span of the same call.
var mcp = dialect{
	framework:  "MCP",
	setting:    "record gen_ai.tool.call.arguments and gen_ai.tool.call.result on the client's span",
	namespaces: []string{"mcp."},
	kind:       mcpKind,
	tool:       mcpTool,
	documents:  mcpResource,
}

var (
	mcpMethod    = infoKey("mcp.method.name")
	mcpURI       = infoKey("mcp.resource.uri")
	mcpArguments = contentKey("mcp.request.argument")
	mcpResponse  = contentKey("mcp.response.value")
)

func mcpKind(s *source) step.Kind {
	switch s.word(mcpMethod) {
	case "":
		return step.Plain
	case "tools/call":
		return step.Tool
	case "resources/read":
		return step.Retrieval
	}
	return step.Wrapper
}

func mcpTool(s *source) step.Execution {
	e := s.execution(s.first(genAIArguments), s.first(genAIResult, mcpResponse))
	if !s.has(genAIArguments) {
		e.Arguments = s.unwrapped(s.first(mcpArguments), &e, unwrapMCPRequest)
	}
	e.Name = cmp.Or(e.Name, identifier(strings.TrimPrefix(s.span.Name(), "tools/call ")))
	return e
}

// unwrapMCPRequest reads the parameters of a tools/call request.
func unwrapMCPRequest(v content.Value, e *step.Execution) content.Value {
	if hasOnly(v, "method", "params") && v.Get("method").Str() == "tools/call" {
		v = v.Get("params")
	}
	if hasOnly(v, "name", "tool_name", "arguments", "meta", "_meta") && v.Get("arguments").IsObject() {
		if name := identifier(field(v, "name", "tool_name").Str()); name != "" && (e.Name == "" || e.Name == name) {
			e.Name = name
			return v.Get("arguments")
		}
	}
	return v
}

func mcpResource(s *source) step.Documents {
	uri := s.name(mcpURI)
	return step.Documents{Output: []step.Chunk{{ID: uri, Text: s.text(s.first(mcpResponse))}}}
}
