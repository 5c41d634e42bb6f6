package dialect

import (
	"cmp"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// object is a message or a part, in any provider's or framework's spelling.
// One pass sorts its fields by what they mean.
type object struct {
	whole content.Value

	kind, role   string
	name, finish string
	id, callID   string

	body      content.Value // a message's parts, or a part's own content
	text      content.Value
	arguments content.Value
	result    content.Value
	calls     content.Value
	nested    content.Value // the message that this object only wraps
	call      content.Value // the call that it only wraps
	response  content.Value // the result that it only wraps
	citations content.Value // the pages that the provider's search found

	media, provider, failed, bookkeeping bool
}

func readObject(v content.Value) object {
	o := object{whole: v}
	o.setAll(v)
	return o
}

func (o *object) setAll(v content.Value) {
	for name, value := range v.All() {
		o.set(name, value)
	}
}

func (o *object) set(name string, v content.Value) {
	switch name {
	case "type", "part_kind", "block_type":
		o.kind = v.Str()
	case "role":
		o.role = v.Str()
	case "name", "toolName", "tool_name", "tool.name":
		o.name = v.Str()
	case "finish_reason", "finishReason", "stop_reason", "stopReason":
		o.finish = v.Str()
	case "event.name":
		o.role = cmp.Or(o.role, eventRoles[v.Str()])
	case "id":
		if !v.IsList() {
			o.id = v.Text()
		} else if class := v.Index(v.Len() - 1).Str(); strings.Contains(class, "Message") {
			o.role, _, _ = strings.Cut(class, "Message") // LangChain's ["langchain_core", "messages", "HumanMessage"]
		}
	case "call_id", "callId", "tool_call_id", "toolCallId", "tool_use_id", "toolUseId":
		o.callID = v.Text()
	case "parts", "content", "contents", "blocks":
		fill(&o.body, v)
	case "text", "thinking", "refusal", "summary", "json":
		fill(&o.text, v)
	case "arguments", "args", "input", "tool.args", "action", "queries", "code", "server_tool_call":
		fill(&o.arguments, v)
	case "response", "result", "output", "results", "outputs", "server_tool_call_response":
		fill(&o.result, v)
	case "error", "exception":
		fill(&o.result, v)
		o.failed = o.failed || !v.IsEmpty()
	case "tool_calls", "toolCalls":
		fill(&o.calls, v)
	case "additional_kwargs":
		if o.calls.IsEmpty() && !v.IsEmpty() {
			o.calls = field(v, "tool_calls", "function_call")
		}
	case "kwargs", "message", "data", "delta":
		if v.IsObject() {
			o.nested = v
		}
	case "function", "function_call", "functionCall", "toolUse":
		fill(&o.call, v)
	case "function_response", "functionResponse", "toolResult":
		fill(&o.response, v)
	case "executableCode", "executable_code":
		if v.IsGiven() {
			o.kind, o.arguments = "code_execution_call", v
		}
	case "codeExecutionResult", "code_execution_result":
		if v.IsGiven() {
			o.kind, o.result = "code_execution_tool_result", v
		}
	case "annotations", "citations", "groundingMetadata", "grounding_metadata":
		if strings.Contains(v.Written(), "://") || strings.Contains(v.Written(), "file_citation") {
			o.citations = v
		}
	case "inlineData", "inline_data", "fileData", "file_data", "image", "image_url", "video", "document":
		o.media = o.media || v.IsGiven()
	case "source":
		fill(&o.text, sourceText(v))
	case "builtin", "providerExecuted":
		o.provider = v.IsTrue()
	case "is_error", "isError":
		o.failed = o.failed || v.IsTrue()
	case "status":
		o.failed = o.failed || v.Str() == "error" || v.Str() == "failed"
	case "cachePoint", "thoughtSignature", "thought_signature":
		o.bookkeeping = true
	}
}

// fill keeps the later of two spellings unless it is empty: serialisers write both.
func fill(slot *content.Value, v content.Value) {
	if v.Exists() && (!slot.IsGiven() || !v.IsEmpty()) {
		*slot = v
	}
}

// sourceText returns the text of an Anthropic document that is not a binary file.
func sourceText(source content.Value) content.Value {
	if kind := field(source, "type").Str(); kind == "text" || kind == "content" {
		return field(source, "data", "content")
	}
	return content.Value{}
}

// parseRole reads a role, a LangChain message type or the stem of its class name.
func parseRole(word string) (step.Role, bool) {
	switch strings.ToLower(word) {
	case "user", "human":
		return step.RoleUser, true
	case "system", "developer":
		return step.RoleSystem, true
	case "assistant", "model", "ai", "aimessagechunk", "chatbot":
		return step.RoleAssistant, true
	case "tool", "function", "tool-response", "ipython":
		return step.RoleTool, true
	}
	return step.RoleUser, false
}

// isMessage tells a message from a part that stands alone in a list of messages.
func (o *object) isMessage() bool {
	if o.role != "" || o.kind == "message" {
		return true
	}
	if o.kind == "" {
		return o.body.Exists() || o.calls.Exists()
	}
	_, isRole := parseRole(o.kind)
	return isRole && !o.call.Exists() && !o.arguments.Exists()
}

// roleOr returns the message's role, or the given one if it states none.
func (o *object) roleOr(unstated step.Role) step.Role {
	if role, ok := parseRole(cmp.Or(o.role, o.kind)); ok || o.role != "" {
		return role
	}
	return unstated
}

// askedForCalls reports whether the model stopped in order to have tools run.
func (o *object) askedForCalls() bool {
	return strings.HasPrefix(o.finish, "tool") || o.finish == "function_call"
}
