package flow

import (
	"slices"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// candidate is a part of a model's output that may have asked for a tool span.
type candidate struct {
	model *Node
	part  int // -1 when only order speaks for the model
	fit   fit
}

// chooser finds the model call that asked for a tool span: by id, by name and
// arguments, or else as the latest model call of the same agent.
func (g *Graph) chooser(n *Node, c *Call) candidate {
	if r, ok := g.requestByID(n); ok {
		return r
	}
	found, latest := g.earlierRequests(n, c)
	switch {
	case found.model != nil:
		return found
	case latest.part >= 0:
		return latest
	}
	later := startedBy(g.models, n.Start+skew)[len(startedBy(g.models, n.Start)):]
	for _, model := range later[:min(len(later), modelsSought)] {
		if r := g.requestOf(model, n, c); r.fit == byID && !model.wasShown(n) {
			return r // the clocks are off
		}
	}
	if latest.model != nil && latest.model.Exchange.OutputState != content.Whole {
		return latest
	}
	return candidate{part: -1}
}

// requestByID finds a random id however far back, in a trace too long to scan.
func (g *Graph) requestByID(n *Node) (candidate, bool) {
	id := n.Execution.CallID
	if len(g.models) <= modelsSought || len(id) < uniqueID {
		return candidate{}, false
	}
	if g.requests == nil {
		g.requests = map[string]candidate{}
		for _, model := range g.models {
			g.noteRequests(model)
		}
	}
	r, ok := g.requests[id]
	return r, ok && r.model != nil
}

// noteRequests keeps the index of call ids current. An id that two model calls use says nothing.
func (g *Graph) noteRequests(model *Node) {
	for i, part := range model.Exchange.Output {
		if g.requests == nil || part.Kind != step.CallPart || len(part.CallID) < uniqueID {
			continue
		}
		r := candidate{model, i, byID}
		if known, ok := g.requests[part.CallID]; ok && known != r {
			r = candidate{}
		}
		g.requests[part.CallID] = r
		g.charge(partBytes)
	}
}

// earlierRequests looks back over the model calls. It returns the latest that
// fits by id or arguments, and the latest of the tool's own agent.
func (g *Graph) earlierRequests(n *Node, c *Call) (found, latest candidate) {
	const rivals = 8 // agents that run side by side may ask for the very same call
	earlier, scope := startedBy(g.models, n.Start), n.enclosingTool()
	latest.part = -1
	left := modelsSought * rivals
	for _, model := range slices.Backward(earlier) {
		if left--; left < 0 {
			break
		}
		r := g.requestOf(model, n, c)
		// Equal arguments in an older turn prove nothing if the latest turn may have asked too.
		shadowed := latest.model != nil && (latest.part >= 0 && latest.model.Parent == model.Parent || latest.model.Exchange.OutputState != content.Whole)
		if r.fit == byID || r.fit == byArguments && !shadowed && !g.isTaken(r, n) {
			if model.Parent == n.Parent || model.Span == n.Parent || r.fit == byID && len(n.Execution.CallID) >= uniqueID {
				return r, latest
			}
			if found.model == nil {
				found, left = r, min(left, rivals)
			}
		}
		if latest.model == nil && model.mayChoose(n, scope) {
			if latest.model = model; r.fit != noFit && !g.isTaken(r, n) {
				latest = r
			}
			if model.Exchange.OutputState != content.Whole {
				left = min(left, rivals)
			}
		}
	}
	return found, latest
}

// mayChoose reports whether a model call belongs to the same agent as a tool span, by the span tree.
func (n *Node) mayChoose(tool, scope *Node) bool {
	return n.enclosingTool() == scope && (n.horizon() < tool.End || n.End <= tool.Start)
}

// wasShown reports whether a model's input already holds the result of a tool span.
func (n *Node) wasShown(tool *Node) bool {
	return n.input.Message != nil && slices.ContainsFunc(n.input.Parts, func(p step.Part) bool {
		return p.Kind == step.ResultPart && p.CallID == tool.Execution.CallID
	})
}

// requestOf finds the part of a model's output that best fits a tool span.
func (g *Graph) requestOf(model, tool *Node, c *Call) candidate {
	var buffer [4]int
	parts, candidates, best := model.Exchange.Output, buffer[:0], noFit
	if !g.afford(1 + len(parts)) {
		return candidate{part: -1}
	}
	for i := range parts {
		if parts[i].Kind != step.CallPart {
			continue
		}
		if how := g.fit(&parts[i], tool.Execution, c.Arguments); how > best {
			best, candidates = how, append(candidates[:0], i)
		} else if how == best {
			candidates = append(candidates, i)
		}
	}
	switch {
	case best == noFit:
		return candidate{part: -1}
	case len(candidates) == 1:
		return candidate{model, candidates[0], best}
	}
	return candidate{model, candidates[min(g.likeCallsSince(model, tool), len(candidates)-1)], best}
}

// likeCallsSince counts the executions just like tool that began between a model call and it.
func (g *Graph) likeCallsSince(model, tool *Node) (count int) {
	for _, other := range slices.Backward(startedBy(g.tools, tool.Start)) {
		if other.Start < model.Start || !g.afford(parentCost) {
			break
		}
		x, y := other.Execution, tool.Execution
		if byStart(other, tool) < 0 && x.Name == y.Name && x.Arguments == y.Arguments {
			count++
		}
	}
	return count
}

// isTaken reports whether a request's id names another tool span than this one.
func (g *Graph) isTaken(r candidate, tool *Node) bool {
	asked := &r.model.Exchange.Output[r.part]
	if idOf(asked.CallID, asked.Tool) == "" || tool.Execution.CallID == "" {
		return false
	}
	other, how := g.execution(asked, content.Text{}, tool.Start)
	return how == byID && other != tool && other.Start >= r.model.Start && !other.sharesCall(tool) && !tool.sharesCall(other)
}
