package dialect

import (
	"cmp"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

var errorType = infoKey("error.type")

// execution reads a tool's run from the two values that hold its content.
// The name and the call id are the conventions', where the span has them.
func (s *source) execution(arguments, result pcommon.Value) step.Execution {
	e := step.Execution{Name: s.name(genAIToolName), CallID: s.name(genAICallID, geminiCallID)}
	e.Arguments = s.unwrapped(arguments, &e, unwrapArguments)
	e.Result = s.unwrapped(result, &e, unwrapResult)
	return e
}

// toolFrom reads a tool span whose content is under a platform's own keys.
func toolFrom(arguments, result key) func(*source) step.Execution {
	return func(s *source) step.Execution {
		return s.execution(s.first(arguments, genAIArguments), s.first(result, genAIResult))
	}
}

// unwrapper removes the envelopes around a value, and adds what they say to e.
type unwrapper func(v content.Value, e *step.Execution) content.Value

func (s *source) unwrapped(value pcommon.Value, e *step.Execution, unwrap unwrapper) content.Text {
	raw, whole := s.limited(value)
	if !isSet(value) || !whole {
		return s.text(value)
	}
	raw, ok := content.Unquote(raw)
	if !ok {
		s.note(step.OverLimit)
	}
	v := content.String(raw)
	d, loan := borrow(raw)
	defer loan.End()
	if d.Exists() && !d.cut {
		if v = unwrap(d.Value, e); v.Written() == d.Written() {
			return content.New(raw) // not in an envelope, so it stays as written
		}
	}
	text, gap := textOf(v, nil)
	s.note(gap)
	return text
}

// conclude completes an execution with what any span may say of its name and its failure.
func (s *source) conclude(e step.Execution) step.Execution {
	if e.Name == "" {
		e.Name = identifier(strings.TrimPrefix(s.span.Name(), "execute_tool "))
	}
	if e.Result.Raw == "" && e.Arguments.State == content.Absent {
		e.Result = content.Text{} // what some SDKs write when content is off
	}
	e.Failed = e.Failed || s.span.Status().Code() == ptrace.StatusCodeError || s.has(errorType) || s.word(strandsToolStatus) == "error"
	if e.Failed && e.Result.Raw == "" {
		if message := s.eventValue("exception", "exception.message"); isSet(message) {
			e.Result = s.text(message)
		} else if message := s.span.Status().Message(); message != "" {
			e.Result = s.text(pcommon.NewValueStr(message))
		}
	}
	return e
}

// unwrapArguments knows the envelopes in which frameworks record a call.
func unwrapArguments(v content.Value, e *step.Execution) content.Value {
	switch {
	case hasOnly(v, "args", "kwargs", "sanitize_inputs_outputs") && v.Get("args").IsList() && v.Get("kwargs").Exists():
		return unwrapSignature(v)
	case hasOnly(v, "input_str", "inputs", "tags", "metadata", "kwargs") && v.Get("input_str").Exists():
		e.CallID = cmp.Or(e.CallID, identifier(v.Get("kwargs").Get("tool_call_id").Str()))
		return field(v, "inputs", "input_str")
	case hasOnly(v, "name", "args", "id", "type") && v.Get("type").Str() == "tool_call" && v.Get("args").Exists():
		e.CallID = cmp.Or(e.CallID, identifier(v.Get("id").Str()))
		return v.Get("args")
	}
	return v
}

// unwrapSignature reads {args, kwargs}, unless that would leave out an argument.
func unwrapSignature(v content.Value) content.Value {
	positional, named := v.Get("args"), v.Get("kwargs")
	switch {
	case !hasOnly(v, "args", "kwargs", "sanitize_inputs_outputs"):
	case positional.IsEmpty() && named.IsObject():
		return named
	case named.IsEmpty() && positional.IsList() && positional.Len() == 1:
		return positional.Index(0)
	}
	return v
}

// unwrapResult knows the envelopes in which frameworks record what a tool returned.
func unwrapResult(v content.Value, e *step.Execution) content.Value {
	if hasOnly(v, "output", "kwargs") {
		if inner := v.Get("output"); inner.Exists() && (v.Get("kwargs").Exists() || toolMessage(inner).Exists()) {
			v = inner
		}
	}
	if message := toolMessage(v); message.Exists() {
		o := readObject(message)
		e.Name = cmp.Or(e.Name, identifier(o.name))
		e.CallID = cmp.Or(e.CallID, identifier(o.callID))
		e.Failed = e.Failed || o.failed
		v = o.body
	}
	v, failed := unwrapBlocks(v)
	e.Failed = e.Failed || failed
	return v
}

// toolMessage returns the fields of a LangChain ToolMessage, in any of its serialisations.
func toolMessage(v content.Value) content.Value {
	if hasOnly(v, "lc", "type", "id", "kwargs", "data") {
		v = field(v, "kwargs", "data")
	}
	if hasOnly(v, "content", "tool_call_id", "name", "status", "type", "id", "artifact", "metadata", "additional_kwargs", "response_metadata") &&
		v.Get("tool_call_id").Exists() && v.Get("content").Exists() {
		return v
	}
	return content.Value{}
}

// unwrapGemini removes the object that Gemini needs around a result that is not one.
func unwrapGemini(v content.Value) content.Value {
	if hasOnly(v, "result") {
		if inner := v.Get("result"); inner.Exists() && !inner.IsObject() {
			return inner
		}
	}
	return v
}

// unwrapBlocks reads a result that is given as content blocks: MCP's, Bedrock's,
// Anthropic's, or Vercel's {type, value}.
func unwrapBlocks(v content.Value) (_ content.Value, failed bool) {
	if hasOnly(v, "type", "value", "reason", "providerOptions") {
		switch kind := v.Get("type").Str(); kind {
		case "text", "json", "content", "error-text", "error-json", "execution-denied":
			if inner := field(v, "value", "reason"); inner.Exists() {
				v = inner
			}
			failed = strings.Contains(kind, "-")
		}
	}
	blocks := v
	if hasOnly(v, "content", "isError", "structuredContent", "meta", "_meta") && v.Get("content").IsList() {
		failed = failed || v.Get("isError").IsTrue()
		if v.Get("structuredContent").IsEmpty() {
			blocks = v.Get("content")
		}
	}
	var texts []content.Value
	for block := range elements(blocks) {
		text := blockText(block, blocks.IsList())
		if !text.Exists() {
			return v, failed
		}
		texts = append(texts, text)
	}
	switch len(texts) {
	case 0:
		return v, failed
	case 1:
		return texts[0], failed
	}
	lines := make([]string, len(texts))
	for i, text := range texts {
		lines[i] = text.Text()
	}
	return content.String(strings.Join(lines, "\n")), failed
}

// blockText returns the content of a block of text or JSON, and no value for anything else.
func blockText(block content.Value, inList bool) content.Value {
	if !hasOnly(block, "type", "text", "json", "content", "annotations", "cache_control", "meta", "_meta") {
		return content.Value{}
	}
	var kind string
	var text content.Value
	texts := 0
	for name, v := range block.All() {
		switch name {
		case "type":
			kind = v.Str()
		case "text", "json", "content":
			text, texts = v, texts+1
		}
	}
	switch {
	case texts > 1, kind == "" && !inList, kind != "" && kind != "json" && shapeOf(kind) != textShape:
		return content.Value{}
	case texts == 0 && kind != "":
		return content.String(hiddenMark)
	}
	return text
}

// hiddenMark stands for the text of a block that was recorded without it.
const hiddenMark = "<redacted>"
