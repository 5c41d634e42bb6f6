package dialect

import (
	"slices"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// transcript gathers one side of a model call, from whichever carrier and format.
type transcript struct {
	messages []*step.Message
	parts    []step.Part // of the message being read
	items    int
	source   *source // if set, results are shared with the spans that returned them

	isOutput bool
	cut      bool // messages or their ends are lost
	hidden   bool // a message is there but its content is not
	guessed  bool // something that is no known message was taken for text
	gap      step.Gap

	responseID, previousID string
}

func newOutput() transcript { return transcript{isOutput: true} }

// speaker is the role of a message that states none.
func (t *transcript) speaker() step.Role {
	if t.isOutput {
		return step.RoleAssistant
	}
	return step.RoleUser
}

func (t *transcript) state() content.State {
	switch {
	case t.cut && len(t.messages) > 0:
		return content.Cut
	case t.hidden:
		return content.Placeholder
	case len(t.messages) == 0:
		return content.Absent
	case t.gap != step.NoGap:
		return content.Cut
	}
	return content.Whole
}

func (t *transcript) note(gap step.Gap) { t.gap = max(t.gap, gap) }

// admit counts one more item, and reports whether it is within the limits.
func (t *transcript) admit(depth int) bool {
	if t.items++; t.items > maxItems || depth > maxEnvelopes {
		t.note(step.OverLimit)
		return false
	}
	return true
}

func (t *transcript) decode(raw string) decoded { return t.accept(decode(raw)) }

// accept notes what a document lacks.
func (t *transcript) accept(d decoded) decoded {
	t.cut = t.cut || d.cut
	t.note(d.gap)
	return d
}

func isCall(p step.Part) bool { return p.Kind == step.CallPart }

// push adds a part to the message being read, and notes what it fails to show.
func (t *transcript) push(p step.Part) {
	t.parts = append(t.parts, p)
	switch {
	case p.Kind == step.MediaPart, p.Provider:
	case p.Kind == step.CallPart && !t.isOutput: // hides nothing that came from outside
	case p.Text.State == content.Cut:
		t.cut = true
	case p.Text.State != content.Whole:
		t.hidden = true
	}
}

func (t *transcript) endMessage(role step.Role) {
	for i := range t.parts {
		if role == step.RoleTool && t.parts[i].Kind == step.TextPart {
			t.parts[i].Kind = step.ResultPart
		}
	}
	t.messages = append(t.messages, &step.Message{Role: role, Parts: t.parts})
	t.parts = nil
}

// cutShortIf marks the last part read, which mending the JSON around it made look whole.
func (t *transcript) cutShortIf(cut bool) {
	t.cut = t.cut || cut
	if last := len(t.messages) - 1; cut && last >= 0 && len(t.messages[last].Parts) > 0 {
		message := *t.messages[last] // a copy, as an earlier call may share it
		message.Parts = slices.Clone(message.Parts)
		text := &message.Parts[len(message.Parts)-1].Text
		text.State = min(text.State, content.Cut)
		t.messages[last] = &message
	}
}

// prepend puts the system instructions before the messages.
func (t *transcript) prepend(instructions content.Value) {
	if instructions.IsEmpty() {
		return
	}
	if parts := field(instructions, "parts"); parts.Exists() {
		instructions = parts
	}
	t.addParts(instructions, 1)
	// Some instrumentations record the instructions in both places.
	if len(t.messages) > 0 && t.messages[0].Role == step.RoleSystem && slices.Equal(t.messages[0].Parts, t.parts) {
		t.parts = nil
		return
	}
	t.messages = append([]*step.Message{{Role: step.RoleSystem, Parts: t.parts}}, t.messages...)
	t.parts = nil
}

// allParts returns the parts of every message.
func (t *transcript) allParts() []step.Part {
	if len(t.messages) == 1 {
		return t.messages[0].Parts
	}
	var parts []step.Part
	for _, m := range t.messages {
		parts = append(parts, m.Parts...)
	}
	return parts
}
