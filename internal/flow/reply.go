package flow

import (
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/step"
)

// shortestReply is the fewest bytes by which a reply of another trace is known.
const shortestReply = 20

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
	quote := func(reply string) {
		if len(reply) < shortestReply || !g.afford(len(reply)) {
			return
		}
		key := w.key(replyKey, reply)
		if ref, _ := w.recall.refs.Get(key); ref == (step.Ref{}) || ref.Trace == g.id {
			return
		}
		if _, l, _ := g.recallKey(reader, key); l.External() && g.afford(len(rest)) {
			rest, quoted = strings.ReplaceAll(rest, reply, "\n"), g.merge(quoted, l)
		}
	}
	for reply := range w.anchored(text) {
		quote(reply)
	}
	for line := range strings.Lines(rest) { // a short reply has no anchor
		line = strings.TrimSpace(line)
		quote(line)
		if _, labelled, ok := strings.Cut(line, ": "); ok {
			quote(labelled)
		}
	}
	return rest, quoted
}
