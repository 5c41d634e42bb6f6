package flow

import (
	"slices"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// route is the way from a producer to its consumer.
type route struct {
	producer *Node
	between  []*Node
	complete bool // no span that could change the answer is missing
}

// Ready reports whether enough of a span's parents have arrived to check its tag.
func (n *Node) Ready() bool {
	if !n.bearsTag() {
		return true
	}
	n.graph.prepare()
	complete := n.routeToProducer().complete
	if complete && n.state == resolved && n.gap == step.ParentMissing {
		n.graph.changedAt = min(n.graph.changedAt, n.Start) // a plain parent has come since
	}
	return complete
}

// routeToProducer searches parents and span links, and failing those the earlier executions.
func (n *Node) routeToProducer() route {
	if n.Claims.Source == "" {
		return route{complete: true}
	}
	found, missing := n.searchTree()
	if found.producer != nil {
		return found
	}
	producer := n.earlierExecution()
	if producer == nil {
		return route{complete: len(missing) == 0}
	}
	// What lies above the span that both run in is not between them.
	r := route{producer: producer, complete: true}
	above := map[step.SpanID]bool{}
	for a := range n.graph.climb(producer.Parent) {
		above[a.id] = true
	}
	for a := range n.graph.climb(n.Parent) {
		if above[a.id] {
			break
		}
		if r.complete = !a.missing; a.node != nil && a.node != n && a.node.Start >= producer.Start {
			r.between = append(r.between, a.node)
		}
	}
	slices.Reverse(r.between)
	return r
}

// searchTree goes up parents and links, breadth first. It also returns the spans that it met and does not know.
func (n *Node) searchTree() (route, []step.Ref) {
	type visit struct {
		node   *Node
		toward int
	}
	w := n.graph.world
	var missing []step.Ref
	queue, seen := []visit{{n, -1}}, map[*Node]bool{n: true}
	for i := 0; i < len(queue); i++ {
		at := queue[i].node
		if i > 0 && at.executes(n.Claims.Source) {
			r := route{producer: at, complete: true}
			for j := queue[i].toward; j > 0; j = queue[j].toward {
				r.between = append(r.between, queue[j].node)
			}
			return r, nil
		}
		for _, ref := range append(slices.Clip(at.Links), step.Ref{Trace: at.Trace, Span: at.Parent}) {
			g := w.graphs[ref.Trace]
			if g == nil || !n.graph.afford(parentCost) {
				missing = append(missing, ref)
				continue
			}
			for a := range g.climb(ref.Span) {
				if a.missing {
					missing = append(missing, step.Ref{Trace: g.id, Span: a.id})
				}
				if a.node != nil {
					if !seen[a.node] {
						seen[a.node] = true
						queue = append(queue, visit{a.node, i})
					}
					break
				}
			}
		}
	}
	return route{}, missing
}

// earlierExecution returns the execution of the tagged tool whose digest matches, or else the latest.
func (n *Node) earlierExecution() (latest *Node) {
	g, claims := n.graph, n.Claims
	digest := claims.Received
	if claims.Payload.State == content.Whole && digest.IsZero() {
		digest = step.Sum(claims.Payload.Raw)
	}
	if digest.IsZero() {
		digest = claims.Recorded
	}
	for _, other := range slices.Backward(g.nodes[:g.endedBy(max(n.End, n.Start+jitter))]) {
		if !g.afford(1) {
			break
		}
		// A consumer may run the tool itself, inside its own span.
		ranBefore := other.beganBy(n) || other.isUnder(n.Span)
		if other == n || !other.executes(claims.Source) || !ranBefore {
			continue
		}
		if other.Claims != nil && !digest.IsZero() && other.Claims.Recorded == digest {
			return other
		}
		if latest == nil {
			latest = other
		}
	}
	return latest
}
