package flow

import (
	"hash/maphash"
	"math"
	"slices"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/step"
)

// recall leads from an id or a reply that a later trace repeats, to the span
// that it came from. The zero Ref stands for a dropped span that was internal.
type recall struct {
	refs          generations[step.Ref]
	conversations map[string][]*Graph // the latest traces of each
}

type keyKind uint8

const (
	responseKey keyKind = iota
	callKey
	replyKey
	conversationKey
)

// replyTail is how much of a reply's end identifies it inside a longer text.
const replyTail = 48

func (w *World) key(kind keyKind, text string) uint64 {
	return maphash.String(w.seed, text) + uint64(kind)
}

// replyKeyOf returns the key of the reply that text ends with, unless it is too short to tell.
func (w *World) replyKeyOf(text string) (uint64, bool) {
	return w.key(replyKey, text[max(0, len(text)-replyTail):]), len(text) >= phraseLetters+phraseWords
}

func (r *recall) noteTool(n *Node) {
	if id := n.Execution.CallID; len(id) >= uniqueID && n.Execution.Result.Visible() {
		r.refs.put(n.graph.world.key(callKey, id), n.Ref)
	}
}

func (r *recall) noteModel(n *Node) { r.enter(n, n.Ref) }

func (r *recall) enter(model *Node, ref step.Ref) {
	w, x := model.graph.world, model.Exchange
	if x.ResponseID != "" {
		r.refs.put(w.key(responseKey, x.ResponseID), ref)
	}
	for i := range x.Output {
		if key, ok := w.replyKeyOf(strings.TrimSpace(x.Output[i].Text.Raw)); ok && x.Output[i].Kind == step.TextPart {
			r.refs.put(key, ref)
		}
	}
}

// Converse notes which conversation the trace belongs to.
func (g *Graph) Converse(id string) {
	const tracesKept = 16
	if id == "" || g.conversation != "" {
		return
	}
	r := &g.world.recall
	if r.conversations == nil {
		r.conversations = map[string][]*Graph{}
	}
	g.conversation, g.changedAt = id, min(g.changedAt, 0)
	if traces := r.conversations[id]; len(traces) == tracesKept {
		r.leave(traces[0])
	}
	r.conversations[id] = append(r.conversations[id], g)
}

// retire keeps what a later trace needs to know of one that is dropped.
func (r *recall) retire(g *Graph) {
	for i, model := range g.models {
		// A later turn goes on from a reply or from the last response.
		replies := i == len(g.models)-1 || slices.ContainsFunc(model.Exchange.Output, isText)
		if replies && model.state == resolved && !model.Lineage.External() {
			r.enter(model, step.Ref{})
		}
	}
	r.leave(g)
}

// leave takes a trace off its conversation's list, noting if it brought external text in.
func (r *recall) leave(g *Graph) {
	traces := r.conversations[g.conversation]
	at := slices.Index(traces, g)
	if at < 0 {
		return
	}
	if len(traces) == 1 {
		delete(r.conversations, g.conversation)
	} else {
		r.conversations[g.conversation] = slices.Delete(traces, at, at+1)
	}
	g.prepare()
	if all := g.before(math.MaxInt64).all; all.External() {
		r.refs.put(g.world.key(conversationKey, g.conversation), g.nodes[len(g.nodes)-1].Ref)
	}
}

// follow returns the lineage of a node, which may belong to another trace.
func (g *Graph) follow(n *Node) *Lineage {
	if n.graph == g {
		return n.resolve()
	}
	if g.world.depth >= maxTraceDepth {
		return g.forgotten(n.Ref)
	}
	g.world.depth++
	n.graph.Resolve(n)
	g.world.depth--
	return n.Lineage
}

// recallKey returns the lineage of the span under a key, if that came before the reader.
func (g *Graph) recallKey(reader *Node, key uint64) (ref step.Ref, l *Lineage, known bool) {
	ref, known = g.world.recall.refs.get(key)
	if !known || ref == (step.Ref{}) {
		return ref, nil, known
	}
	n := g.world.node(ref)
	switch {
	case n == nil:
		return ref, g.forgotten(ref), true
	case n == reader || n.Start > reader.Start+skew:
		return step.Ref{}, nil, false
	}
	return ref, g.follow(n), true
}

// recallResponse returns the history that the provider holds for a model call.
func (g *Graph) recallResponse(n *Node) *Lineage {
	id := n.Exchange.PreviousResponseID
	models := startedBy(g.models, n.Start)
	for _, model := range slices.Backward(models[max(0, len(models)-modelsSought):]) {
		if model != n && model.Exchange.ResponseID == id {
			return model.resolve()
		}
	}
	if _, l, known := g.recallKey(n, g.world.key(responseKey, id)); known {
		return l
	}
	n.doubt(step.NotFollowed)
	return g.merge(g.before(n.horizon()).all, g.forgotten(n.Ref))
}

// recallCall finds the tool span, in an earlier trace, of a call in the history.
func (g *Graph) recallCall(reader *Node, request *step.Part) (step.Ref, *Lineage) {
	if len(request.CallID) < uniqueID {
		return step.Ref{}, nil
	}
	ref, l, _ := g.recallKey(reader, g.world.key(callKey, request.CallID))
	return ref, l
}

func (g *Graph) recallReply(reader *Node, text string) (*Lineage, bool) {
	key, ok := g.world.replyKeyOf(text)
	if !ok {
		return nil, false
	}
	ref, l, known := g.recallKey(reader, key)
	// The key covers only the end of the reply, which must not vouch for other text.
	if n := g.world.node(ref); known && !l.External() && len(text) > replyTail && (n == nil || n.replyAtEndOf(text) != text) {
		return nil, n == nil && g.endedBy(reader.horizon()) == 0
	}
	return l, known
}

// replyAtEndOf returns the model's reply if text ends with it.
func (n *Node) replyAtEndOf(text string) string {
	for i := range n.Exchange.Output {
		part := &n.Exchange.Output[i]
		if reply := strings.TrimSpace(part.Text.Raw); part.Kind == step.TextPart && reply != "" && strings.HasSuffix(text, reply) {
			return reply
		}
	}
	return ""
}

// recallQuotes removes from a prompt the tainted replies of other traces that end one of its lines.
func (g *Graph) recallQuotes(reader *Node, text string) (string, *Lineage) {
	const mostLines = 256
	var quoted *Lineage
	for end, lines := len(text), 0; end > 0 && lines < mostLines; lines++ {
		head := strings.TrimRight(text[:end], " \t\r\n")
		end = strings.LastIndexByte(head, '\n')
		key, ok := g.world.replyKeyOf(head)
		if ref, _ := g.world.recall.refs.get(key); !ok || ref.Trace == g.id || ref == (step.Ref{}) {
			continue
		}
		ref, l, _ := g.recallKey(reader, key)
		reply := head[max(0, len(head)-replyTail):]
		if n := g.world.node(ref); n != nil {
			reply = n.replyAtEndOf(head)
		}
		if l.External() && reply != "" {
			end = len(head) - len(reply)
			text, quoted = text[:end]+text[len(head):], g.merge(quoted, l)
		}
	}
	return text, quoted
}

// recallConversation returns what earlier traces of a conversation may have put in a model's hidden input.
func (g *Graph) recallConversation(n *Node) (l *Lineage) {
	if g.conversation == "" {
		return nil
	}
	for _, other := range g.world.recall.conversations[g.conversation] {
		if other == g {
			continue
		}
		other.prepare()
		if count := other.endedBy(n.horizon()); count > 0 {
			last := other.nodes[count-1]
			l = g.merge(g.merge(l, g.follow(last)), last.past.all)
		}
	}
	if ref, dropped := g.world.recall.refs.get(g.world.key(conversationKey, g.conversation)); dropped && !l.External() {
		l = g.merge(l, g.forgotten(ref))
	}
	return l
}
