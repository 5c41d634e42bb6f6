package flow

import (
	"hash/maphash"
	"iter"

	"github.com/otelprovenance/otel-provenance/internal/step"
)

// What one step up the span tree, and comparing two spans that overlap, take from a trace's allowance.
const (
	parentCost  = 16
	overlapCost = 128
)

// climb yields id and then its ancestors, each with its node if it has one. It
// ends at the root, at a cycle, or after an id that has not arrived, which it
// marks as missing.
func (g *Graph) climb(id step.SpanID) iter.Seq[ancestor] {
	return func(yield func(ancestor) bool) {
		var landmark step.SpanID // Brent's cycle detection
		for steps := 1; id != (step.SpanID{}) && id != landmark && g.afford(parentCost); steps++ {
			if steps&(steps-1) == 0 {
				landmark = id
			}
			at, known := ancestor{id: id, node: g.Node(id)}, true
			if at.node != nil {
				id = at.node.Parent
			} else {
				id, known = g.parentOf(id)
			}
			if at.missing = !known; !yield(at) {
				return
			}
		}
	}
}

// link is the parent of a span that is no node.
type link struct{ span, parent step.SpanID }

// parentOf keeps its last answer, as the tenant's table is large and most nodes are siblings.
func (g *Graph) parentOf(id step.SpanID) (parent step.SpanID, known bool) {
	if id == g.lastLink.span {
		return g.lastLink.parent, true
	}
	if parent, known = g.world.parents.Get(maphash.Comparable(g.world.seed, step.Ref{Trace: g.id, Span: id})); known {
		g.lastLink = link{id, parent}
	}
	return parent, known
}

type ancestor struct {
	id      step.SpanID
	node    *Node
	missing bool
}

// enclosingTool returns the nearest tool span that the node runs inside, or nil.
func (n *Node) enclosingTool() *Node {
	for a := range n.graph.climb(n.Parent) {
		if a.node != nil && a.node != n && a.node.Kind == step.Tool {
			return a.node
		}
	}
	return nil
}

// isUnder reports whether the span id is an ancestor of the node.
func (n *Node) isUnder(id step.SpanID) bool {
	for a := range n.graph.climb(n.Parent) {
		if a.id == id {
			return true
		}
	}
	return false
}

// overlapping returns the nodes that ended while n ran, n among them.
func (n *Node) overlapping() []*Node {
	g := n.graph
	nodes := g.nodes[g.endedBy(n.Start-jitter):g.endedBy(n.End+jitter)]
	if !g.afford(len(nodes) * overlapCost) {
		return nil
	}
	return nodes
}

// beganBy reports whether n had begun when other did, as far as clocks can tell.
func (n *Node) beganBy(other *Node) bool { return n.Start <= min(other.Start+jitter, other.End) }

// contains reports whether other ran within n, by the clocks.
func (n *Node) contains(other *Node) bool {
	return n.Start <= other.Start && other.End <= n.End && other.Start < n.End
}
