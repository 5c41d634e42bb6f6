package flow

import (
	"hash/maphash"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/step"
)

// recall leads from an id or a reply that a later trace repeats, to the span
// that it came from. The zero Ref stands for a dropped span that was internal.
type recall struct {
	refs          generations[step.Ref]
	anchors       generations[mooring]
	conversations map[string][]*Graph // the latest traces of each
}

// doubted stands for a dropped span behind which nothing external was found, but may lie.
var doubted = step.Ref{Span: step.SpanID{0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff}}

type keyKind uint8

const (
	responseKey keyKind = iota
	callKey
	relayKey // the call id of a dropped tool span that passed external text on
	replyKey
	anchorKey
	conversationKey
)

func (w *World) key(kind keyKind, text string) uint64 {
	return maphash.String(w.seed, text) + uint64(kind)
}

func (r *recall) noteTool(n *Node) {
	if id := n.Execution.CallID; len(id) >= uniqueID && n.Execution.Result.Visible() {
		r.refs.Put(n.graph.world.key(callKey, id), n.Ref)
	}
}

// keysOf yields the keys by which a later trace may know a model call, each with its reply if it is one.
func keysOf(model *Node) iter.Seq2[uint64, string] {
	return func(yield func(uint64, string) bool) {
		w, x := model.graph.world, model.Exchange
		if x.ResponseID != "" && !yield(w.key(responseKey, x.ResponseID), "") {
			return
		}
		for i := range x.Output {
			reply := strings.TrimSpace(x.Output[i].Text.Raw)
			if isText(x.Output[i]) && len(reply) >= shortestReply && !yield(w.key(replyKey, reply), reply) {
				return
			}
		}
	}
}

func (r *recall) noteModel(n *Node) {
	for key, reply := range keysOf(n) {
		r.refs.Put(key, n.Ref)
		n.graph.world.anchor(reply)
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
		if replies && model.isResolved() && !model.Lineage.External() {
			r.clear(model)
		}
	}
	for _, tool := range g.tools {
		if id := tool.Execution.CallID; len(id) >= uniqueID && tool.isResolved() && tool.Lineage.relayed() {
			r.refs.Put(g.world.key(relayKey, id), tool.Ref)
		}
	}
	r.leave(g)
}

// clear marks a model call's keys as internal or doubted, but for those that another has taken since.
func (r *recall) clear(model *Node) {
	var mark step.Ref
	if model.unfollowed() != step.NoGap {
		mark = doubted
	}
	for key := range keysOf(model) {
		if ref, _ := r.refs.Get(key); ref == (step.Ref{}) || ref == model.Ref {
			r.refs.Put(key, mark)
		}
	}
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
		r.refs.Put(g.world.key(conversationKey, g.conversation), all.sources[0].hop.Ref)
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

// inherit returns the lineage of a node whose output n reads, and takes on its doubt.
func (n *Node) inherit(author *Node) *Lineage {
	l := n.graph.follow(author)
	if !l.External() {
		n.doubt(author.unfollowed())
	}
	return l
}

// recallKey returns the lineage of the span under a key, if that came before the reader.
func (g *Graph) recallKey(reader *Node, key uint64) (ref step.Ref, l *Lineage, known bool) {
	ref, known = g.world.recall.refs.Get(key)
	if !known || ref == (step.Ref{}) {
		return ref, nil, known
	}
	n := g.world.node(ref)
	switch {
	case ref == doubted:
		reader.doubt(step.NotFollowed)
		return step.Ref{}, nil, true
	case n == nil:
		return ref, g.forgotten(ref), true
	case n == reader || n.Start > reader.Start+skew:
		return step.Ref{}, nil, false
	}
	return ref, reader.inherit(n), true
}

// recallResponse returns the history that the provider holds for a model call.
func (g *Graph) recallResponse(n *Node) *Lineage {
	id := n.Exchange.PreviousResponseID
	models := startedBy(g.models, n.Start)
	for _, model := range slices.Backward(models[max(0, len(models)-modelsSought):]) {
		if model != n && model.Exchange.ResponseID == id {
			return n.inherit(model)
		}
	}
	if _, l, known := g.recallKey(n, g.world.key(responseKey, id)); known {
		return l
	}
	n.doubt(step.NotFollowed)
	return g.merge(g.before(n.horizon()).all, g.forgotten(n.Ref))
}

// recallCall finds the tool span, in an earlier trace, of a call in the history.
// It returns a lineage only if the tool passed external text on.
func (g *Graph) recallCall(reader *Node, request *step.Part) (step.Ref, *Lineage) {
	w := g.world
	if len(request.CallID) < uniqueID {
		return step.Ref{}, nil
	}
	ref, l, _ := g.recallKey(reader, w.key(callKey, request.CallID))
	if l.relayed() {
		return ref, l
	}
	if relay, ok := w.recall.refs.Get(w.key(relayKey, request.CallID)); ok && (ref == relay || ref == step.Ref{}) {
		return relay, g.forgotten(relay)
	}
	return ref, nil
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
	if ref, dropped := g.world.recall.refs.Get(g.world.key(conversationKey, g.conversation)); dropped && !l.External() {
		l = g.merge(l, g.forgotten(ref))
	}
	return l
}
