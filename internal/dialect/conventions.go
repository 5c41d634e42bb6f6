package dialect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// The OpenTelemetry GenAI conventions, which also serve the Vercel AI SDK's
// current integration, Microsoft's frameworks and the official instrumentations.
var conventions = dialect{
	framework:  "OpenTelemetry GenAI conventions",
	setting:    "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT=true (SPAN_ONLY in Python's latest format; recordInputs and recordOutputs in the Vercel AI SDK)",
	namespaces: []string{"gen_ai.", "gemini_cli.", "codex.", "sk."},
	kind:       conventionalKind,
}

var (
	genAIOperation  = infoKey("gen_ai.operation.name")
	genAIProvider   = infoKey("gen_ai.system")
	genAIModel      = infoKey("gen_ai.request.model")
	genAIAgent      = infoKey("gen_ai.agent.name")
	genAIResponseID = infoKey("gen_ai.response.id")
	genAIPreviousID = infoKey("gen_ai.request.previous_response.id")

	genAIInput     = contentKey("gen_ai.input.messages")
	genAIOutput    = contentKey("gen_ai.output.messages")
	genAISystem    = contentKey("gen_ai.system_instructions")
	genAIInputRef  = infoKey("gen_ai.input.messages_ref")
	genAIOutputRef = infoKey("gen_ai.output.messages_ref")
	genAISystemRef = infoKey("gen_ai.system_instructions_ref")

	// The first version of the conventions, still written by LangSmith and others.
	genAIPrompt     = contentKey("gen_ai.prompt")
	genAICompletion = contentKey("gen_ai.completion")

	genAIToolName  = infoKey("gen_ai.tool.name")
	genAICallID    = infoKey("gen_ai.tool.call.id")
	genAIArguments = contentKey("gen_ai.tool.call.arguments")
	genAIResult    = contentKey("gen_ai.tool.call.result")

	genAIDataSource = infoKey("gen_ai.data_source.id")
	genAIDocuments  = contentKey("gen_ai.retrieval.documents")

	genAIMemoryStore   = infoKey("gen_ai.memory.store.id")
	genAIMemoryKey     = infoKey("gen_ai.memory.record.id")
	genAIMemoryQuery   = contentKey("gen_ai.memory.query.text")
	genAIMemoryRecords = contentKey("gen_ai.memory.records")

	// Variants that differ from the conventions by a key or two.
	geminiCallID      = infoKey("gen_ai.tool.call_id")
	anyAgentArguments = contentKey("gen_ai.tool.args")
	anyAgentOutput    = contentKey("gen_ai.output")
)

func conventionalKind(s *source) step.Kind {
	switch operation := s.word(genAIOperation); operation {
	case "chat", "generate_content", "text_completion", "summarize", "realtime_inference", "call_llm", "llm_call",
		"chat.completions", "chat.streaming_completions", "text.completions":
		return step.Model
	case "execute_tool", "tool_call", "create_memory", "update_memory", "upsert_memory", "search_memory",
		"delete_memory", "delete_memory_store":
		return step.Tool
	case "retrieval", "retrieve", "vector_db_retrieve":
		return step.Retrieval
	case "rerank":
		return step.Rerank
	case "embeddings", "embed", "create_agent", "create_memory_store", "plan", "agent_step", "agent_call", "workflow",
		"execute_task", "execute_event_loop_cycle", "orchestrate_tools", "run_guardrail", "fetch_response",
		"user_prompt", "system_prompt", "schedule_tool_calls":
		return step.Wrapper
	case "":
		return unnamedKind(s)
	default:
		// The list of operations is open, and any of them may be a model call.
		if !strings.HasPrefix(operation, "invoke_") && s.has(genAIModel, genAIInput, genAIOutput) {
			return step.Model
		}
		return step.Wrapper
	}
}

// unnamedKind judges a span that never had an operation name, or lost it to the attribute limit.
func unnamedKind(s *source) step.Kind {
	hasMessages := s.has(genAIInput, genAIOutput, genAIPrompt, genAICompletion) || s.hasFlat(flatInput) || s.hasFlat(flatOutput)
	switch {
	case s.has(genAIToolName, genAIArguments, genAIResult):
		return step.Tool
	case s.has(genAIDocuments):
		return step.Retrieval
	case strings.HasPrefix(s.span.Name(), "invoke_"), strings.HasPrefix(s.span.Name(), "embeddings"):
		return step.Wrapper
	case s.has(genAIModel), hasMessages && !s.has(genAIAgent):
		return step.Model
	case hasMessages, s.has(genAIProvider, genAISystem):
		return step.Wrapper
	}
	for _, event := range s.span.Events().All() {
		if strings.HasPrefix(event.Name(), "gen_ai.") {
			return step.Wrapper
		}
	}
	return step.Plain
}

func conventionalModel(s *source) step.Exchange {
	input, output := conventionalInput(s), conventionalOutput(s)
	return s.exchange(&input, &output)
}

// conventionalInput prefers the older carriers, which a normalising processor
// may have rewritten, with loss, into the current one.
func conventionalInput(s *source) transcript {
	t := s.declaredInput()
	if s.hasFlat(flatInput) {
		t = better(s.flatMessages(flatInput), t)
	}
	if t.state() == content.Absent && t.gap == step.NoGap {
		t = better(s.input(s.first(genAIPrompt)), s.eventMessages(false))
	}
	return t
}

func conventionalOutput(s *source) transcript {
	t := s.declaredOutput()
	if s.hasFlat(flatOutput) {
		t = better(s.flatMessages(flatOutput), t)
	}
	if t.state() == content.Absent && t.gap == step.NoGap {
		t = better(s.output(s.first(genAICompletion, anyAgentOutput)), s.eventMessages(true))
	}
	return t
}

func (s *source) declaredInput() transcript {
	return declared(s.input(s.first(genAIInput)), s.has(genAIInputRef))
}

func (s *source) declaredOutput() transcript {
	return declared(s.output(s.first(genAIOutput)), s.has(genAIOutputRef))
}

// declared holds an attribute to its definition: messages, or a reference to them.
func declared(t transcript, referenced bool) transcript {
	if t.guessed && !t.cut {
		t.note(step.Malformed)
	}
	t.hidden = t.hidden || referenced && len(t.messages) == 0
	return t
}

func conventionalTool(s *source) step.Execution {
	switch operation := s.word(genAIOperation); operation {
	case "create_memory", "update_memory", "upsert_memory":
		e := s.memoryOperation(operation, step.Write)
		e.Arguments = s.text(s.first(genAIMemoryRecords))
		return e
	case "search_memory":
		e := s.memoryOperation(operation, step.Read)
		e.Arguments, e.Result = s.text(s.first(genAIMemoryQuery)), s.text(s.first(genAIMemoryRecords))
		return e
	case "delete_memory", "delete_memory_store":
		return step.Execution{Name: identifier(operation), Arguments: s.text(s.first(genAIMemoryKey, genAIMemoryStore))}
	}
	e := s.execution(
		cmp.Or(s.first(genAIArguments, anyAgentArguments, pydanticArguments), s.eventValue(toolEvent, "content")),
		cmp.Or(s.first(genAIResult, anyAgentOutput, pydanticResult), s.eventValue(choiceEvent, "message")),
	)
	// Strands and Gemini CLI record a call and its result as messages.
	if e.Arguments.State == content.Absent && s.has(genAIInput) {
		e.Arguments = s.solePart(genAIInput, step.CallPart).Text
	}
	if e.Result.State == content.Absent && s.has(genAIOutput) {
		part := s.solePart(genAIOutput, step.ResultPart)
		e.Result, e.Failed = part.Text, part.Failed
	}
	return e
}

// solePart returns the part of that kind in a list of messages, or else all of the value as text.
func (s *source) solePart(k key, kind step.PartKind) step.Part {
	var t transcript
	t.addAll(t.decode(s.raw(s.first(k))).Value, step.RoleTool, 0)
	s.note(t.gap)
	parts := t.allParts()
	if len(parts) != 1 || parts[0].Kind != kind || t.cut {
		return step.Part{Text: s.text(s.first(k))}
	}
	return parts[0]
}

func (s *source) memoryOperation(operation string, access step.Access) step.Execution {
	memory := &step.Memory{Access: access, Store: s.name(genAIMemoryStore)}
	ids := readList(s, s.document(s.first(genAIMemoryRecords)).Value, func(record content.Value) (string, bool) {
		return identifier(field(opened(record), "id").Text()), true
	})
	ids = append(ids, s.name(genAIMemoryKey))
	slices.Sort(ids)
	for _, id := range slices.Compact(ids) {
		if id != "" && content.New(id).Visible() {
			memory.Keys = append(memory.Keys, id)
		}
	}
	return step.Execution{Name: identifier(operation), Memory: memory}
}

func conventionalDocuments(s *source) step.Documents { return documentsFrom(genAIDocuments)(s) }
