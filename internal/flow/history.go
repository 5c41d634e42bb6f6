package flow

import (
	"iter"
	"slices"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/grade"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// turn is a message at its place in a history. Model calls that repeat a history
// share its turns, so each is kept once and explained once.
type turn struct {
	*step.Message
	previous *turn
	next     *turn // the latest to follow it
	sibling  *turn // the one that followed previous before it did
	first    *Node // the earliest model call that was shown it
	turnFacts
}

// turnFacts are worked out on behalf of first, and last as long as its own facts.
type turnFacts struct {
	reader *Node
	stamp  uint32

	lineage *Lineage      // of the history up to here
	state   content.State // of its least visible part
	gap     step.Gap
	outputs []output // text that no span put out
	results []Shown
}

// intern enters a model's input in the trace's history, and returns its last turn.
func (g *Graph) intern(n *Node, at *turn, messages []*step.Message) *turn {
	const branchesTried = 32
	for _, message := range messages {
		var found *turn
		for t, tried := at.next, 0; t != nil && tried < branchesTried; t, tried = t.sibling, tried+1 {
			if t.Message == message || t.Role == message.Role && slices.Equal(t.Parts, message.Parts) {
				found = t
				break
			}
		}
		size := turnBytes + sizeOfParts(message.Parts)
		g.allowance += size * workPerByte
		if found == nil {
			if size > g.room() {
				g.Doubt(step.OverLimit)
				n.Exchange.InputState = min(n.Exchange.InputState, content.Cut)
				break
			}
			found = &turn{Message: message, previous: at, sibling: at.next, first: n}
			at.next = found
			size -= g.sharedBytes(message.Parts)
			g.charge(size)
			n.size += size
		} else if byStart(n, found.first) < 0 {
			found.first = n
		}
		at = found
	}
	return at
}

// newTurns yields, oldest first, the turns that no earlier model call was shown.
func (n *Node) newTurns() iter.Seq[*turn] {
	return n.input.since(func(t *turn) bool { return t.first != n })
}

// since yields, oldest first, the turns up to t that follow the last one that is known.
func (t *turn) since(known func(*turn) bool) iter.Seq[*turn] {
	return func(yield func(*turn) bool) {
		var buffer [8]*turn
		turns := buffer[:0]
		for at := t; at != nil && at.Message != nil && !known(at); at = at.previous {
			turns = append(turns, at)
		}
		for _, at := range slices.Backward(turns) {
			if !yield(at) {
				return
			}
		}
	}
}

func (t *turn) isCurrent() bool { return t.reader == t.first && t.stamp == t.first.stamp }

// explain works out the history up to t.
func (g *Graph) explain(last *turn) {
	for t := range last.since((*turn).isCurrent) {
		if t.isCurrent() {
			continue // explaining an earlier turn led here
		}
		t.turnFacts = turnFacts{reader: t.first, stamp: t.first.stamp, state: content.Whole}
		if before := t.previous; before.Message != nil {
			t.lineage, t.state, t.gap = before.lineage, before.state, before.gap
		}
		for i := range t.Parts {
			t.lineage = g.merge(t.lineage, g.explainPart(t, i))
		}
		t.gap = max(t.gap, t.first.unfollowed())
	}
}

func (g *Graph) explainPart(t *turn, i int) *Lineage {
	part := &t.Parts[i]
	if part.Kind == step.MediaPart && t.Role != step.RoleTool {
		return nil
	}
	if part.Kind != step.CallPart {
		t.state = min(t.state, part.Text.State)
	}
	switch {
	case part.Kind == step.ResultPart || t.Role == step.RoleTool:
		return g.explainResult(t, i)
	case part.Kind == step.CallPart:
		return g.explainRequest(t, part)
	case !part.Text.Visible() || strings.TrimSpace(part.Text.Raw) == "":
		return nil
	case t.Role == step.RoleAssistant:
		return g.explainReply(t, part)
	}
	return g.explainPrompt(t, part.Text)
}

// author returns the recent model call of this trace that put out a part.
func (t *turn) author(same func(*step.Part) bool) *Node {
	models := startedBy(t.first.graph.models, t.first.Start)
	for _, model := range slices.Backward(models[max(0, len(models)-modelsSought):]) {
		for i := range model.Exchange.Output {
			if model != t.first && same(&model.Exchange.Output[i]) {
				return model
			}
		}
	}
	return nil
}

// explainRequest traces a call in the history. Its arguments are text like any other.
func (g *Graph) explainRequest(t *turn, part *step.Part) *Lineage {
	model := t.author(func(out *step.Part) bool {
		return out.Kind == step.CallPart && out.CallID == part.CallID && out.Tool == part.Tool
	})
	if model != nil {
		return t.first.inherit(model)
	}
	return g.match(t.first, part.Text.Raw, t.first.horizon()).lineage
}

// explainReply traces what an assistant said earlier, in this trace or another.
func (g *Graph) explainReply(t *turn, part *step.Part) *Lineage {
	text := strings.TrimSpace(part.Text.Raw)
	model := t.author(func(out *step.Part) bool { return out.Kind == step.TextPart && strings.TrimSpace(out.Text.Raw) == text })
	if model != nil {
		return t.first.inherit(model)
	}
	if l, known := g.recallReply(t.first, text); known {
		return l
	}
	l := g.merge(g.match(t.first, text, t.first.horizon()).lineage, g.before(t.first.horizon()).hidden)
	if l == nil && isParticular(text) {
		t.gap = max(t.gap, step.NotFollowed)
	}
	return l
}

// explainPrompt splits user or system text into what earlier steps put out, and the rest.
func (g *Graph) explainPrompt(t *turn, text content.Text) *Lineage {
	reader := t.first
	m := g.match(reader, text.Raw, reader.horizon())
	l := g.merge(m.lineage, g.before(reader.horizon()).hidden)
	text.Raw = m.remainder(text.Raw)
	g.charge(len(m.foreign) * 4)

	var quoted *Lineage
	text.Raw, quoted = g.recallQuotes(reader, text.Raw)
	l = g.merge(l, quoted)
	text.Raw, quoted = reader.withoutTask(text.Raw)
	l = g.merge(l, quoted)

	t.outputs = append(t.outputs, output{text: text})
	if t.Role == step.RoleSystem {
		return g.merge(l, g.vouch(finding.Hop{}, reader.Start, passageOf(grade.System, text), nil))
	}
	passage := passageOf(grade.User, text)
	if m.foreign != nil && len(content.AppendWords(nil, text.Raw)) == 0 || text.Raw == "" {
		return l
	}
	if g.world.policy.UserOrigin() == step.External {
		return g.merge(l, g.source(finding.Hop{Name: step.SourceUser, Ref: reader.Ref}, reader.Start, passage, nil))
	}
	return g.merge(l, g.vouch(finding.Hop{}, reader.Start, passage, nil))
}

// withoutTask removes from a sub-agent's prompt the tainted arguments of the
// tool that it runs inside. They may be too short to have prints.
func (n *Node) withoutTask(text string) (string, *Lineage) {
	const shortest = 4
	tool := n.enclosingTool()
	if tool == nil {
		return text, nil
	}
	call := tool.call()
	if !call.Input.External() {
		return text, nil
	}
	if !call.Arguments.Visible() {
		return text, call.Input
	}
	var from *Lineage
	for _, field := range content.Fields(call.Arguments.Raw) {
		if !n.graph.afford(len(text) / workPerByte) {
			return text, call.Input
		}
		if !field.Literal && len(field.Value) >= shortest && strings.Contains(text, field.Value) {
			text, from = strings.TrimSpace(strings.ReplaceAll(text, field.Value, "\n")), call.Input
		}
	}
	return text, from
}
