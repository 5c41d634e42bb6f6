package dialect

import (
	"cmp"
	"strings"

	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/step"
)

// Claude Code names its spans, and records no message text on them.
var claudeCode = dialect{
	framework:  "Claude Code",
	setting:    "OTEL_LOG_TOOL_DETAILS=1 and OTEL_LOG_TOOL_CONTENT=1",
	namespaces: []string{"claude_code.", "user_prompt", "new_context", "system_prompt_preview", "response.model_output"},
	kind:       claudeCodeKind,
	tool:       claudeCodeTool,
}

var (
	claudeToolName  = infoKey("tool_name")
	claudeCallID    = infoKey("tool_use_id")
	claudeArguments = []key{contentKey("tool_input"), contentKey("full_command"), contentKey("file_path")}
)

func isClaudeCode(span ptrace.Span) bool { return strings.HasPrefix(span.Name(), "claude_code.") }

func claudeCodeKind(s *source) step.Kind {
	switch {
	case s.span.Name() == "claude_code.llm_request":
		return step.Model
	case s.span.Name() == "claude_code.tool":
		return step.Tool
	case isClaudeCode(s.span):
		return step.Wrapper
	}
	return step.Plain
}

func claudeCodeTool(s *source) step.Execution {
	e := s.execution(s.first(claudeArguments...), cmp.Or(s.eventValue("tool.output", "content"), s.eventValue("tool.output", "output")))
	e.Name, e.CallID = cmp.Or(s.name(claudeToolName), e.Name), cmp.Or(s.name(claudeCallID), e.CallID)
	return e
}
