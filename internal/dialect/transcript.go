package dialect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// transcript gathers one side of a model call, from whichever carrier and format.
type transcript struct {
	messages []*step.Message
	parts    []step.Part // of the message being read
	items    int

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

func (t *transcript) decode(raw string) decoded {
	d := decode(raw)
	t.cut = t.cut || d.cut
	t.note(d.gap)
	return d
}

// addAll reads a list of messages, or a single one.
func (t *transcript) addAll(list gjson.Result, role step.Role, depth int) {
	for item := range elements(list) {
		if !t.admit(depth) {
			return
		}
		t.add(item, role, depth)
	}
}

func (t *transcript) add(item gjson.Result, role step.Role, depth int) {
	switch {
	case item.IsObject() && isEmpty(item):
		t.hidden = true
		t.endMessage(role)
	case item.IsObject():
		o := readObject(item)
		t.addObject(&o, role, depth)
	case item.IsArray():
		if paired, ok := parseRole(item.Get("0").Str); ok && item.Get("#").Num == 2 {
			t.addMessage(&object{body: item.Get("1")}, paired, depth)
		} else {
			t.addAll(item, role, depth+1)
		}
	case strings.HasPrefix(item.Str, "{"):
		if d := t.decode(item.Str); d.Exists() {
			t.addAll(d.Result, role, depth+1)
			return
		}
		fallthrough
	default:
		t.guessed = true
		t.addMessage(&object{body: item}, role, depth)
	}
}

func (t *transcript) addObject(o *object, role step.Role, depth int) {
	if !t.admit(depth) {
		return
	}
	if o.role == "" && o.kind == "" && field(o.body, "parts").Exists() {
		o.nested, o.body = o.body, gjson.Result{} // a Gemini candidate
	}
	switch {
	case o.nested.Exists() && !o.body.Exists():
		inner := readObject(o.nested)
		inner.finish = cmp.Or(inner.finish, o.finish)
		fill(&inner.calls, o.calls)
		fill(&inner.citations, o.citations)
		if _, isRole := parseRole(cmp.Or(o.role, o.kind)); isRole || o.finish != "" {
			inner.kind = "message"
		}
		t.addObject(&inner, o.roleOr(role), depth+1)
	case o.isMessage():
		t.addMessage(o, o.roleOr(role), depth)
	default:
		t.addPart(o, depth)
		t.endMessage(roleOfParts(t.parts, role))
	}
}

// roleOfParts gives a role to a part that stands outside any message.
func roleOfParts(parts []step.Part, unstated step.Role) step.Role {
	switch {
	case len(parts) > 0 && (parts[0].Kind == step.CallPart || parts[0].Provider):
		return step.RoleAssistant
	case len(parts) > 0 && parts[0].Kind == step.ResultPart:
		return step.RoleTool
	}
	return unstated
}

func (t *transcript) addMessage(o *object, role step.Role, depth int) {
	if !isGiven(o.body) {
		fill(&o.body, o.text)
	}
	if role == step.RoleUser && o.callID != "" {
		role = step.RoleTool // it answers a call, whatever the role is named
	}
	if role == step.RoleTool && !holdsToolParts(o.body) {
		t.addResult(o, o.body, false)
		t.endMessage(role)
		return
	}
	t.addCitations(o.citations)
	t.addParts(o.body, depth+1)
	listed := len(t.parts)
	for _, calls := range [...]gjson.Result{o.calls, o.call} {
		for call := range elements(opened(calls)) {
			if !t.admit(depth) {
				break
			}
			c := readObject(opened(call))
			t.addCall(&c, c.provider)
		}
	}
	t.dropRepeatedCalls(listed)
	switch {
	case len(t.parts) == 0 && (!o.body.Exists() || o.body.IsArray() && isEmpty(o.body) && role != step.RoleAssistant):
		t.push(step.Part{}) // content capture is off
	case t.isOutput && o.askedForCalls() && !slices.ContainsFunc(t.parts, isCall):
		t.hidden = true
	}
	t.endMessage(role)
}

// dropRepeatedCalls removes from a message's content the calls that its list of
// tool calls, which starts at part listed, gives again.
func (t *transcript) dropRepeatedCalls(listed int) {
	if listed == len(t.parts) || !slices.ContainsFunc(t.parts[:listed], isCall) {
		return
	}
	type call struct{ id, tool string }
	again := map[call]bool{}
	for _, p := range t.parts[listed:] {
		again[call{p.CallID, p.Tool}] = true
	}
	kept := slices.DeleteFunc(t.parts[:listed], func(p step.Part) bool { return isCall(p) && again[call{p.CallID, p.Tool}] })
	t.parts = append(kept, t.parts[listed:]...)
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
func (t *transcript) prepend(instructions gjson.Result) {
	if isEmpty(instructions) {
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
