package flow

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/otelprovenance/otel-provenance/internal/join"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// shortTrace is how many nodes are quicker to scan than to keep in a map.
const shortTrace = 16

// Graph is the data flow of one trace.
type Graph struct {
	world *World
	id    step.TraceID
	gap   step.Gap // holds for every node

	nodes         []*Node                 // by end
	models, tools []*Node                 // by start
	approvals     []*Node                 // by end
	firstIDs      [shortTrace]step.SpanID // by ordinal, so that a look-up touches no other node
	first         [shortTrace]*Node
	byID          map[step.SpanID]*Node // the rest
	prepared      int                   // nodes before this index are in order and have Facts
	lastLink      link

	history      turn                 // the root of every model's input
	requests     map[string]candidate // by call id; made only for a long trace
	records      map[step.SpanID]*recorded
	conversation string

	settled   int   // nodes before this index are resolved
	changedAt int64 // the earliest start among steps added since then
	touched   bool  // some node has been resolved

	index    printIndex
	stages   stages
	lineages *Lineage // every one made for this trace

	bytes     int
	allowance int
	remembers bool
}

func newGraph(w *World, id step.TraceID) *Graph {
	g := &Graph{world: w, id: id, allowance: freeWork, changedAt: math.MaxInt64}
	// One allocation serves the lists of a short trace.
	lists := make([]*Node, 2*shortTrace)
	g.nodes, g.models, g.tools = lists[:0:shortTrace], lists[shortTrace:shortTrace:3*shortTrace/2], lists[3*shortTrace/2:][:0]
	g.charge(graphBytes)
	return g
}

// Bytes estimates the memory that the graph holds.
func (g *Graph) Bytes() int { return g.bytes }

// Hold counts memory that is kept elsewhere on the trace's behalf.
func (g *Graph) Hold(bytes int) { g.charge(bytes) }

// Remembers reports whether the trace wrote external text to the agent's memory.
func (g *Graph) Remembers() bool { return g.remembers }

// Doubt records that evidence is missing for the whole trace.
func (g *Graph) Doubt(gap step.Gap) { g.gap = max(g.gap, gap) }

// Node returns the node of a span, or nil.
func (g *Graph) Node(id step.SpanID) *Node {
	if ordinal := slices.Index(g.firstIDs[:min(len(g.nodes), shortTrace)], id); ordinal >= 0 {
		return g.first[ordinal]
	}
	return g.byID[id]
}

// Add takes a step in. It returns nil if the trace is over its limits, and the
// node it already has for a repeated span.
func (g *Graph) Add(s *step.Step) *Node {
	if n := g.Node(s.Span); n != nil {
		if n.Kind != s.Kind || n.Start != s.Start || n.End != max(s.Start, s.End) {
			n.Gap = max(n.Gap, step.Malformed) // two spans under one id: only the first is read
		}
		return n
	}
	size := sizeOf(s)
	if len(g.nodes) >= MaxSteps || size > g.room() {
		g.Doubt(step.OverLimit)
		return nil
	}
	n := &Node{Step: *s, graph: g, Ordinal: len(g.nodes), size: size}
	n.End = max(n.Start, n.End)
	g.charge(size - factsBytes)
	g.allowance += size * workPerByte
	g.file(n)
	g.Converse(s.Conversation)
	return n
}

// file enters a new node in the lists that lookups go through.
func (g *Graph) file(n *Node) {
	g.nodes = append(g.nodes, n)
	g.changedAt = min(g.changedAt, n.Start)
	if n.Ordinal < shortTrace {
		g.firstIDs[n.Ordinal], g.first[n.Ordinal] = n.Span, n
	} else {
		if g.byID == nil {
			g.byID = map[step.SpanID]*Node{}
		}
		g.byID[n.Span] = n
	}
	switch n.Kind {
	case step.Model:
		g.models = append(g.models, n)
		g.addModel(n)
	case step.Tool:
		g.tools = append(g.tools, n)
		n.Tool = g.world.policy.Tool(n.Execution.Name)
		g.world.recall.noteTool(n)
		g.world.memory.expect(n)
	}
	if n.Claims != nil && n.Claims.Approval != nil {
		g.approvals = append(g.approvals, n)
	}
	if join.IsStage(&n.Step) {
		g.stages.add(n)
	}
}

// prepare orders what has been added, and undoes what that can have influenced.
func (g *Graph) prepare() {
	if added := g.nodes[g.prepared:]; len(added) > 0 {
		facts := make([]Facts, len(added))
		g.charge(len(added) * factsBytes)
		for i, n := range added {
			n.Facts = &facts[i]
		}
		reorder(g.nodes, byEnd)
		reorder(g.approvals, byEnd)
		reorder(g.models, byStart)
		reorder(g.tools, byStart)
		g.prepared = len(g.nodes)
	}
	if g.touched && g.changedAt != math.MaxInt64 {
		from := g.endedBy(g.changedAt - skew)
		for _, n := range g.nodes[from:] {
			if (n.state == resolved || n.state == unresolved && n.Call != nil) && g.afford(n.size) {
				n.undo()
			}
		}
		g.settled = min(g.settled, from)
		g.index.upTo = min(g.index.upTo, from)
	}
	g.changedAt = math.MaxInt64
}

// reorder sorts a list to which a few nodes have been appended, mostly in order.
func reorder(nodes []*Node, order func(a, b *Node) int) {
	const mostMoves = 64
	for i := 1; i < len(nodes); i++ {
		for j := i; j > 0 && order(nodes[j-1], nodes[j]) > 0; j-- {
			if i-j > mostMoves {
				slices.SortFunc(nodes, order)
				return
			}
			nodes[j-1], nodes[j] = nodes[j], nodes[j-1]
		}
	}
}

// byEnd puts a span after those inside it, and breaks ties the same way in any arrival order.
func byEnd(a, b *Node) int {
	if a.End != b.End {
		return cmp.Compare(a.End, b.End)
	}
	return -byStart(a, b)
}

func byStart(a, b *Node) int {
	if a.Start != b.Start {
		return cmp.Compare(a.Start, b.Start)
	}
	return cmp.Or(cmp.Compare(b.End, a.End), bytes.Compare(a.Span[:], b.Span[:]))
}

// endedBy counts the nodes that had ended at a time.
func (g *Graph) endedBy(time int64) int {
	return sort.Search(len(g.nodes), func(i int) bool { return g.nodes[i].End > time })
}

// startedBy returns the nodes of a list by start that had started at a time.
func startedBy(nodes []*Node, time int64) []*Node {
	return nodes[:sort.Search(len(nodes), func(i int) bool { return nodes[i].Start > time })]
}

// Influenced returns the nodes that a step beginning at start can have influenced.
func (g *Graph) Influenced(start int64) []*Node {
	g.prepare()
	return g.nodes[g.endedBy(start-skew):]
}

// Resolve works out a node and everything that ended before it.
func (g *Graph) Resolve(n *Node) {
	g.prepare()
	g.settle(g.endedBy(n.End))
	n.resolve()
}

// Revisit resolves a node again for a second look, if the trace's allowance covers that.
func (g *Graph) Revisit(n *Node) bool {
	if !g.afford(n.size) {
		return false
	}
	g.Resolve(n)
	return true
}

// settle resolves the first count nodes in order, which keeps recursion shallow.
// It stops at a node that is itself being resolved, and returns how far it came.
func (g *Graph) settle(count int) int {
	for g.settled < count {
		n := g.nodes[g.settled]
		if n.resolve(); n.state != resolved {
			break
		}
		if g.settled < len(g.nodes) && g.nodes[g.settled] == n { // a nested call may have gone past it
			g.accumulate(n)
			g.settled++
		}
	}
	return min(count, g.settled)
}
