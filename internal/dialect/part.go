package dialect

import (
	"cmp"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// addParts reads a message's content: a text, a part or a list of either.
func (t *transcript) addParts(body content.Value, depth int) {
	for item := range elements(body) {
		if !t.admit(depth) {
			return
		}
		if item.IsObject() {
			o := readObject(item)
			t.addPart(&o, depth)
		} else {
			t.addText(item)
		}
	}
}

// shape is what a part's type says that it holds.
type shape uint8

const (
	unknownShape shape = iota
	textShape
	thoughtShape // may be withheld, and hides nothing from outside
	mediaShape
	callShape
	resultShape
	providerCallShape
	providerResultShape
	providerRunShape // a call and its result in one item
)

func shapeOf(kind string) shape {
	switch kind {
	case "text", "input_text", "output_text", "summary_text", "refusal", "compaction", "item_reference", "textBlock":
		return textShape
	case "reasoning", "thinking", "redacted_thinking", "text_reasoning":
		return thoughtShape
	case "blob", "file", "uri", "image", "image_url", "image-url", "audio", "video", "binary", "document",
		"input_image", "input_file", "input_audio", "image_generation_call":
		return mediaShape
	case "tool_call", "tool-call", "tool_use", "toolUse", "function", "function_call",
		"custom_tool_call", "computer_call", "local_shell_call", "shell_call", "apply_patch_call":
		return callShape
	case "tool_call_response", "tool-result", "tool-error", "tool_result", "toolResult", "tool-return",
		"function_result", "function_call_result":
		return resultShape
	case "server_tool_call", "server_tool_use", "mcp_tool_use", "code_execution_call", "builtin-tool-call":
		return providerCallShape
	case "server_tool_call_response", "server_tool_result", "builtin-tool-return", "source", "search_result":
		return providerResultShape
	}
	switch {
	case strings.HasSuffix(kind, "_call_output"):
		return resultShape
	case strings.HasSuffix(kind, "_tool_result"), strings.HasSuffix(kind, "search_result"):
		return providerResultShape
	case strings.HasSuffix(kind, "_call"):
		return providerRunShape
	}
	return unknownShape
}

// shape is the part's shape by its type or, in formats that have none, by its fields.
func (o *object) shape() shape {
	switch known := shapeOf(o.kind); {
	case known != unknownShape:
		return known
	case o.call.IsGiven(), o.kind == "" && o.name != "" && o.arguments.Exists() && !o.result.Exists():
		return callShape
	case o.response.IsGiven():
		return resultShape
	case o.media:
		return mediaShape
	case o.kind == "" && o.text.IsGiven(), o.kind == "json":
		return textShape
	case o.bookkeeping:
		return thoughtShape
	}
	return unknownShape
}

func (t *transcript) addPart(o *object, depth int) {
	words := o.body
	fill(&words, o.text)
	switch o.shape() {
	case textShape:
		t.addCitations(o.citations)
		t.addText(words)
	case thoughtShape:
		t.addParts(words, depth+1)
	case mediaShape:
		t.push(step.Part{Kind: step.MediaPart})
		if o.text.IsGiven() {
			t.addText(o.text)
		}
	case callShape:
		t.addCall(o, o.provider)
	case resultShape:
		t.addResult(o, o.body, o.provider)
	case providerCallShape:
		t.addCall(o, true)
	case providerResultShape:
		if !o.body.IsGiven() && !o.result.IsGiven() {
			o.body = o.whole
		}
		t.addResult(o, o.body, true)
	case providerRunShape:
		o.name = cmp.Or(o.name, strings.TrimSuffix(o.kind, "_call"))
		t.addCall(o, true)
		t.addResult(o, o.body, true)
	case unknownShape:
		// Any type is legal, and the model may have read any of its fields.
		t.guessed = t.guessed || o.kind == "" && depth == 0
		if !o.whole.IsEmpty() {
			t.addText(o.whole)
		}
	}
}

func (t *transcript) addText(v content.Value) {
	if text := t.text(v); text.Raw != "" || !v.Exists() {
		t.push(step.Part{Text: text})
	}
}

func (t *transcript) text(v content.Value) content.Text {
	text, gap := textOf(v, t.source)
	t.note(gap)
	return text
}

func (t *transcript) addCall(o *object, provider bool) {
	if o.call.IsObject() {
		o.setAll(o.call)
	}
	arguments := o.arguments
	if arguments.IsString() {
		raw, ok := content.Unquote(arguments.Detached())
		if !ok {
			t.note(step.OverLimit)
		}
		arguments = content.String(raw)
	}
	name := o.name
	if name == "" && o.kind != "function" && o.kind != "tool_call" {
		name, _ = strings.CutSuffix(o.kind, "_call") // a built-in tool that the client runs
	}
	t.push(step.Part{
		Kind: step.CallPart, Provider: provider,
		CallID: identifier(cmp.Or(o.callID, o.id)), Tool: identifier(name), Text: t.text(arguments),
	})
}

func (t *transcript) addResult(o *object, body content.Value, provider bool) {
	if o.response.IsObject() {
		inner := readObject(o.response)
		o, body = &inner, inner.body
		o.result = unwrapGemini(o.result)
	}
	fill(&body, o.result)
	body, failed := unwrapBlocks(body)
	t.push(step.Part{
		Kind: step.ResultPart, Provider: provider, Failed: failed || o.failed || o.kind == "tool-error",
		CallID: identifier(cmp.Or(o.callID, o.id)), Tool: identifier(o.name), Text: t.text(body),
	})
}

// addCitations records that the provider searched, where citations are the only sign of it.
func (t *transcript) addCitations(citations content.Value) {
	if citations.Exists() {
		t.push(step.Part{Kind: step.ResultPart, Provider: true, Tool: "web_search", Text: t.text(citations)})
	}
}

// holdsToolParts reports whether a tool message's content is made of calls or
// results, as against being the result itself.
func holdsToolParts(body content.Value) bool {
	if !body.IsList() {
		return false
	}
	for _, item := range body.All() {
		for name, v := range item.All() {
			switch name {
			case "type":
				if kind := v.Str(); kind == "tool_call" || kind == "server_tool_call_response" || shapeOf(kind) == resultShape {
					return true
				}
			case "toolResult", "functionResponse", "function_response":
				if v.IsGiven() {
					return true
				}
			}
		}
	}
	return false
}

// openParts decodes content that a carrier of plain strings holds as a JSON list
// of parts. Any other string is text, even if it is JSON.
func openParts(body content.Value) (_ content.Value, cut bool) {
	if text := body.Str(); strings.HasPrefix(text, "[") {
		d := decode(text)
		if o := readObject(d.Index(0)); o.shape() != unknownShape && (o.kind != "" || o.whole.Len() == 1) {
			return d.Value, d.cut
		}
	}
	return body, false
}
