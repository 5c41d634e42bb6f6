package dialect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// exchange joins the two sides of a model call.
func (s *source) exchange(input, output *transcript) step.Exchange {
	// System instructions alone say nothing of whether the messages were recorded.
	recorded := input.state() != content.Absent
	if instructions := s.node(s.first(genAISystem)); instructions.Exists() {
		input.prepend(input.openParts(instructions))
	}
	if s.has(genAISystemRef) && !s.has(genAISystem) {
		input.hidden = true
	}
	s.note(max(input.gap, output.gap))
	exchange := step.Exchange{
		Input:              input.messages,
		Output:             output.allParts(),
		OutputState:        output.state(),
		ResponseID:         cmp.Or(s.name(genAIResponseID), output.responseID),
		PreviousResponseID: cmp.Or(s.name(genAIPreviousID), input.previousID, output.previousID),
	}
	if recorded {
		exchange.InputState = input.state()
	}
	return exchange
}

// modelFrom reads a model call whose request and response are whatever the
// application or the provider's client passed.
func modelFrom(request, response key) func(*source) step.Exchange {
	return func(s *source) step.Exchange {
		input, output := s.input(s.first(request)), s.output(s.first(response))
		if input.state() != content.Whole {
			input = better(input, conventionalInput(s))
		}
		if output.state() != content.Whole || output.guessed {
			output = better(output, conventionalOutput(s))
		}
		return s.exchange(&input, &output)
	}
}

// better chooses between two records of the same side of a call. The first wins a tie.
func better(first, second transcript) transcript {
	switch a, b := first.state(), second.state(); {
	case b == content.Absent && second.gap <= first.gap:
		return first
	case a == content.Absent:
		second.note(first.gap)
		return second
	case b == content.Absent:
		return first
	case first.guessed != second.guessed:
		if first.guessed {
			return second
		}
		return first
	case b > a:
		return second
	}
	return first
}

// input reads a prompt, a list of messages or a provider's request.
func (s *source) input(value pcommon.Value) transcript {
	raw, whole := s.limited(value)
	t, ok := s.readRequest(raw, s.reader.histories.find(s.trace, raw))
	if !ok {
		t, _ = s.readRequest(raw, nil)
	}
	t.cut = t.cut || !whole
	return t
}

// readRequest parses raw, leaving out the stretch that is known. It reports
// false if that stretch turns out not to be the start of the messages.
func (s *source) readRequest(raw string, known *history) (t transcript, ok bool) {
	rest := raw
	if known != nil {
		rest = raw[:known.start] + strings.TrimPrefix(strings.TrimLeft(raw[known.end:], space), ",")
	}
	request := t.decode(rest)
	if !request.Exists() {
		t.addPlain(raw)
		return t, known == nil
	}
	list := messagesOf(request.Result)
	if known != nil {
		if !list.IsArray() || list.Index+1 != known.start {
			return t, false
		}
		t.messages, t.items, t.hidden = slices.Clip(known.messages), known.items, known.hidden
		t.cut = t.cut || known.cut
	}
	before := len(t.messages)
	t.addAll(list, step.RoleUser, 0)
	if request.verbatim && list.IsArray() && len(t.messages) > before && !t.guessed && t.gap == step.NoGap {
		end := list.Index + len(strings.TrimRight(list.Raw[:len(list.Raw)-1], space)) + len(raw) - len(rest)
		s.reader.histories.keep(s.trace, raw[:end], list.Index+1, &t)
	}
	if request.IsObject() {
		t.readSettings(request.Result)
		// An application's own object is at best a piece of the prompt.
		t.hidden = t.hidden || t.guessed && list.Type == gjson.JSON
	}
	return t, true
}

// messagesOf finds the messages in a request, or returns the value itself.
func messagesOf(request gjson.Result) gjson.Result {
	for range maxEnvelopes {
		inner := field(request, "messages", "contents", "input", "prompt", "prompts", "kwargs")
		if request.IsArray() && strings.HasPrefix(strings.TrimLeft(request.Raw[1:], space), "[") && request.Get("#").Num == 1 {
			if inner = request.Get("0"); inner.Get("0").Type == gjson.String {
				break // a role and a text, not a LangChain batch
			}
		}
		if !inner.Exists() || inner.Type == gjson.String && field(request, "role").Exists() {
			break
		}
		request = inner
	}
	return request
}

// readSettings reads what a request says besides its messages.
func (t *transcript) readSettings(request gjson.Result) {
	request.ForEach(func(name, v gjson.Result) bool {
		switch name.Str {
		case "system", "instructions", "systemInstruction", "system_instruction":
			t.prepend(v)
		case "config":
			t.prepend(field(v, "systemInstruction", "system_instruction"))
		case "previous_response_id", "previousResponseId":
			t.previousID = identifier(v.Str)
		case "conversation":
			t.hidden = t.hidden || !isEmpty(v) // the provider holds the history
		}
		return true
	})
}

// output reads a completion, a list of messages or a provider's response.
func (s *source) output(value pcommon.Value) transcript {
	t := newOutput()
	raw, whole := s.limited(value)
	t.cut = !whole
	response := t.decode(raw)
	if !response.Exists() {
		t.addPlain(raw)
		return t
	}
	list := field(response.Result, "choices", "generations", "candidates", "output", "messages")
	if !list.Exists() {
		list = response.Result
	}
	t.addAll(list, step.RoleAssistant, 0)
	if !t.guessed {
		t.responseID = identifier(field(response.Result, "id", "responseId", "response_id").Str)
		t.previousID = identifier(field(response.Result, "previous_response_id").Str)
	}
	return t
}

// addPlain takes text that is not JSON for a single message.
func (t *transcript) addPlain(raw string) {
	if raw, _ = unquote(raw); raw != "" {
		t.addMessage(&object{body: stringNode(raw)}, t.speaker(), 0)
		t.guessed = !t.hidden || t.messages[0].Parts[0].Text.Visible()
	}
}
