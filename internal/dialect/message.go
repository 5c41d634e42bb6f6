package dialect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// addAll reads a list of messages, or a single one.
func (t *transcript) addAll(list content.Value, role step.Role, depth int) {
	for item := range elements(list) {
		if !t.admit(depth) {
			return
		}
		t.add(item, role, depth)
	}
}

func (t *transcript) add(item content.Value, role step.Role, depth int) {
	switch {
	case item.IsObject() && item.IsEmpty():
		t.hidden = true
		t.endMessage(role)
	case item.IsObject():
		o := readObject(item)
		t.addObject(&o, role, depth)
	case item.IsList():
		if paired, ok := parseRole(item.Index(0).Str()); ok && item.Len() == 2 {
			t.addMessage(&object{body: item.Index(1)}, paired, depth)
		} else {
			t.addAll(item, role, depth+1)
		}
	case strings.HasPrefix(item.Str(), "{"):
		if d := t.decode(item.Str()); d.Exists() {
			t.addAll(d.Value, role, depth+1)
			return
		}
		fallthrough
	default:
		t.guessed = true
		t.addMessage(&object{body: item}, role, depth)
	}
}

func (t *transcript) addObject(o *object, role step.Role, depth int) {
	if o.role == "" && o.kind == "" && field(o.body, "parts").Exists() {
		o.nested, o.body = o.body, content.Value{} // a Gemini candidate
	}
	switch {
	case o.nested.Exists() && !o.body.Exists():
		if !t.admit(depth) {
			return
		}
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
	if !o.body.IsGiven() {
		fill(&o.body, o.text)
	}
	if _, known := parseRole(o.role); !known && o.role != "" && t.justCalled(o.role) {
		role, o.name = step.RoleTool, o.role // Langfuse gives a result its tool's name for a role
	} else if role == step.RoleUser && o.callID != "" {
		role = step.RoleTool
	}
	if role == step.RoleTool && !holdsToolParts(o.body) {
		t.addResult(o, o.body, false)
		t.endMessage(role)
		return
	}
	t.addCitations(o.citations)
	t.addParts(o.body, depth+1)
	listed := len(t.parts)
	for _, calls := range [...]content.Value{o.calls, o.call} {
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
	case len(t.parts) == 0 && (!o.body.Exists() || o.body.IsList() && o.body.IsEmpty() && role != step.RoleAssistant):
		t.push(step.Part{}) // content capture is off
	case t.isOutput && o.askedForCalls() && !slices.ContainsFunc(t.parts, isCall):
		t.hidden = true
	}
	t.endMessage(role)
}

// justCalled reports whether the assistant's latest message asked for the tool.
func (t *transcript) justCalled(tool string) bool {
	const mostCallsInATurn = 128
	for _, m := range slices.Backward(t.messages[max(0, len(t.messages)-mostCallsInATurn):]) {
		if m.Role != step.RoleTool {
			return slices.ContainsFunc(m.Parts, func(p step.Part) bool { return isCall(p) && p.Tool == tool })
		}
	}
	return false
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
