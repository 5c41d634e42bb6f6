package flow

import (
	"iter"
	"slices"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/step"
)

// A reply of another trace is known by its whole text. Inside a longer text it
// is found by an anchor: a piece from its middle, where no stock phrase stands.
const (
	shortestReply = 20
	anchorBytes   = 32
)

// anchors yields the pieces of a text that could be an anchor: those that start about one word in four.
func anchors(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := 1; i+anchorBytes <= len(text); i++ {
			if text[i-1] == ' ' && text[i]%4 == 0 && text[i] != ' ' && !yield(text[i:i+anchorBytes]) {
				return
			}
		}
	}
}

func anchorOf(reply string) string {
	for _, from := range [...]int{len(reply) / 3, 0} {
		for anchor := range anchors(reply[from:]) {
			return anchor
		}
	}
	return ""
}

// recallReply returns the lineage of an earlier trace's reply that a history repeats.
func (g *Graph) recallReply(reader *Node, text string) (*Lineage, bool) {
	if _, l, known := g.recallKey(reader, g.world.key(replyKey, text)); known {
		return l, true
	}
	_, l := g.recallQuotes(reader, text)
	return l, l != nil
}

// recallQuotes removes from a prompt the tainted replies of other traces.
func (g *Graph) recallQuotes(reader *Node, text string) (rest string, quoted *Lineage) {
	w, rest := g.world, text
	quote := func(kind keyKind, piece string) {
		key := w.key(kind, piece)
		if ref, _ := w.recall.refs.Get(key); ref == (step.Ref{}) || ref.Trace == g.id || !g.afford(len(text)) {
			return
		}
		ref, l, _ := g.recallKey(reader, key)
		if model := w.node(ref); model != nil {
			piece = model.replyIn(rest)
		}
		if l.External() && piece != "" {
			rest, quoted = strings.ReplaceAll(rest, piece, "\n"), g.merge(quoted, l)
		}
	}
	for anchor := range anchors(text) {
		quote(anchorKey, anchor)
	}
	for line := range strings.Lines(rest) { // a short reply has no anchor
		if line = strings.TrimSpace(line); len(line) >= shortestReply {
			quote(replyKey, line)
		}
		if _, labelled, ok := strings.Cut(line, ": "); ok && len(labelled) >= shortestReply {
			quote(replyKey, labelled)
		}
	}
	return rest, quoted
}

// replyIn returns the model's reply if text holds it.
func (n *Node) replyIn(text string) string {
	if n.Kind != step.Model {
		return ""
	}
	at := slices.IndexFunc(n.Exchange.Output, func(part step.Part) bool {
		reply := strings.TrimSpace(part.Text.Raw)
		return isText(part) && len(reply) >= shortestReply && strings.Contains(text, reply)
	})
	if at < 0 {
		return ""
	}
	return strings.TrimSpace(n.Exchange.Output[at].Text.Raw)
}
