package dialect

import (
	"cmp"
	"slices"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// exchange joins the two sides of a model call.
func (s *source) exchange(input, output *transcript) step.Exchange {
	// System instructions alone say nothing of whether the messages were recorded.
	recorded := input.state() != content.Absent
	if s.has(genAISystem) {
		instructions, cut := openParts(s.node(s.first(genAISystem)))
		input.prepend(instructions)
		input.cut = input.cut || cut
	} else if s.has(genAISystemRef) {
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

// better chooses between two records of the same side of a call: the one that
// is in a known format, then the more complete, then the first.
func better(first, second transcript) transcript {
	rank := func(t *transcript) int {
		if state := t.state(); t.guessed || state == content.Absent {
			return int(state)
		}
		return int(content.Whole + t.state())
	}
	if rank(&second) > rank(&first) {
		first, second = second, first
	}
	if first.state() != content.Whole {
		first.note(second.gap)
	}
	return first
}

// input reads a prompt, a list of messages or a provider's request.
func (s *source) input(value pcommon.Value) transcript {
	if !isSet(value) {
		return transcript{}
	}
	raw, whole := s.limited(value)
	raw = strings.Trim(raw, space)
	t, ok := s.readRequest(raw, s.reader.histories.find(s.trace, raw))
	if !ok {
		t, _ = s.readRequest(raw, &noHistory)
	}
	t.cut = t.cut || !whole
	return t
}

// readRequest parses raw, leaving out the stretch that is known. It reports
// false if that stretch turns out not to be the start of the messages.
func (s *source) readRequest(raw string, known *history) (t transcript, ok bool) {
	t.source = s
	document, loan := content.Borrow(raw, known.start, known.end)
	defer loan.End()
	request := t.accept(decodedFrom(document))
	if !request.Exists() {
		t.addPlain(raw)
		return t, known.end == 0
	}
	list, holder := messagesOf(request.Value)
	opening, closing := list.Bounds()
	if known.end > 0 {
		if !request.verbatim || !list.IsList() || opening+1 != known.start {
			return t, false
		}
		t.messages, t.items, t.hidden = slices.Clip(known.messages), known.items, known.hidden
		t.cut = known.cut
	}
	before := len(t.messages)
	t.addAll(list, step.RoleUser, 0)
	t.cutShortIf(request.cut)
	if request.verbatim && list.IsList() && len(t.messages) > before && !t.guessed && t.gap == step.NoGap {
		s.reader.histories.keep(s.trace, strings.TrimRightFunc(raw[:closing-1], isSpace), opening+1, &t)
	}
	if holder.IsObject() {
		t.readSettings(holder)
	}
	// An application's own object is at best a piece of the prompt.
	if t.guessed && (!list.IsString() || !field(holder, "model").Exists()) {
		t.hidden = true
	}
	return t, true
}

func isSpace(r rune) bool { return r <= ' ' }

// messagesOf finds the messages in a request, and the object that has them as a field.
func messagesOf(request content.Value) (list, holder content.Value) {
	list = request
	for range maxEnvelopes {
		inner := field(list, "messages", "contents", "input", "prompt", "prompts", "request", "kwargs")
		switch {
		case isBatch(list):
			list = list.Index(0)
		case inner.Exists() && !field(list, "role", "lc").Exists():
			list, holder = inner, list
		default:
			return list, holder
		}
	}
	return list, holder
}

// isBatch reports whether a list holds just one list of messages, as LangChain's do.
func isBatch(list content.Value) bool {
	first := list.Index(0)
	isPair := first.Index(0).IsString() // a role and a text
	return first.IsList() && !isPair && list.Len() == 1
}

// readSettings reads what a request says besides its messages.
func (t *transcript) readSettings(request content.Value) {
	for name, v := range request.All() {
		switch name {
		case "system", "instructions", "systemInstruction", "system_instruction":
			t.prepend(v)
		case "config":
			t.prepend(field(v, "systemInstruction", "system_instruction"))
		case "previous_response_id", "previousResponseId":
			t.previousID = identifier(v.Str())
		case "conversation":
			t.hidden = t.hidden || !v.IsEmpty() // the provider holds the history
		}
	}
}

// output reads a completion, a list of messages or a provider's response.
func (s *source) output(value pcommon.Value) transcript {
	t := newOutput()
	if !isSet(value) {
		return t
	}
	raw, whole := s.limited(value)
	t.cut = !whole
	document, loan := borrow(raw)
	defer loan.End()
	response := t.accept(document)
	if !response.Exists() {
		t.addPlain(raw)
		return t
	}
	list := field(response.Value, "choices", "generations", "candidates", "output", "messages")
	if !list.Exists() {
		list = response.Value
	}
	t.addAll(list, step.RoleAssistant, 0)
	t.cutShortIf(response.cut)
	if !t.guessed {
		t.responseID = identifier(field(response.Value, "id", "responseId", "response_id").Str())
		t.previousID = identifier(field(response.Value, "previous_response_id").Str())
	}
	return t
}

// addPlain takes text that is not JSON for a single message.
func (t *transcript) addPlain(raw string) {
	if raw, _ = content.Unquote(raw); raw != "" {
		t.addMessage(&object{body: content.String(strings.Clone(raw))}, t.speaker(), 0)
		t.guessed = content.New(raw).Visible()
	}
}
