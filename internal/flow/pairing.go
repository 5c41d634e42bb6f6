package flow

import (
	"slices"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/policy"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// fit is how well a request and an execution agree. Call ids may be empty,
// repeated, equal to the tool's name, or present on one side only.
type fit uint8

const (
	noFit fit = iota
	byName
	byArguments
	byID
)

// uniqueID is the length from which a call id is taken to be random.
const uniqueID = 12

func idOf(id, tool string) string {
	if id == tool {
		return ""
	}
	return id
}

// fitOf compares ids and names. It leaves arguments, which cost more, to sameArguments.
func fitOf(request *step.Part, x *step.Execution) fit {
	id := idOf(request.CallID, request.Tool)
	sameID := id != "" && id == x.CallID
	switch {
	case sameID && len(id) >= uniqueID:
		return byID
	case request.Tool != "" && !policy.SameTool(request.Tool, x.Name):
		return noFit
	case sameID:
		return byID
	}
	return byName
}

func (g *Graph) sameArguments(a, b content.Text) bool {
	return g.afford(len(a.Raw)+len(b.Raw)) && content.SameArguments(a, b)
}

// chooser finds the model call that asked for a tool span, and the part of its
// output that did. The part is -1 when only order speaks for the model.
func (g *Graph) chooser(n *Node, c *Call) (*Node, int) {
	earlier := startedBy(g.models, n.Start)
	scope := n.enclosingTool()
	var nearest *Node
	nearestPart := -1
	for _, model := range slices.Backward(earlier[max(0, len(earlier)-modelsSought):]) {
		part, how := g.requestOf(model, n, c)
		switch {
		case how == byID || how == byArguments && nearest == nil && !g.isTaken(model, part, n):
			return model, part
		case nearest != nil && how == byArguments && nearest.Exchange.OutputState == content.Whole && nearestPart < 0 && !g.isTaken(model, part, n):
			return model, part // agents that run side by side
		case nearest == nil && model.horizon() < n.End+1 && model.mayChoose(n, scope):
			if nearest = model; how == byName && !g.isTaken(model, part, n) {
				nearestPart = part
			}
		}
	}
	later := startedBy(g.models, n.Start+skew)[len(earlier):]
	for _, model := range later[:min(len(later), modelsSought)] {
		if part, how := g.requestOf(model, n, c); how == byID && nearestPart < 0 && !model.wasShown(n) {
			return model, part
		}
	}
	if nearest == nil || nearestPart < 0 && nearest.Exchange.OutputState == content.Whole {
		return nil, -1
	}
	return nearest, nearestPart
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
func (g *Graph) requestOf(model, tool *Node, c *Call) (part int, best fit) {
	var buffer [4]int
	parts, candidates := model.Exchange.Output, buffer[:0]
	if !g.afford(len(parts)) {
		return -1, noFit
	}
	for i := range parts {
		if parts[i].Kind != step.CallPart {
			continue
		}
		if how := fitOf(&parts[i], tool.Execution); how > best {
			best, candidates = how, append(candidates[:0], i)
		} else if how == best {
			candidates = append(candidates, i)
		}
	}
	if best == noFit {
		return -1, noFit
	}
	if best == byID && len(candidates) == 1 {
		return candidates[0], byID
	}
	same := slices.DeleteFunc(slices.Clone(candidates), func(i int) bool { return !g.sameArguments(parts[i].Text, c.Arguments) })
	if len(same) > 0 {
		best, candidates = max(best, byArguments), same
	}
	if len(candidates) == 1 {
		return candidates[0], best
	}
	return candidates[min(g.likeCallsSince(model, tool), len(candidates)-1)], best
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
func (g *Graph) isTaken(model *Node, part int, tool *Node) bool {
	request := &model.Exchange.Output[part]
	if idOf(request.CallID, request.Tool) == "" || tool.Execution.CallID == "" {
		return false
	}
	other, how := g.execution(request, content.Text{}, tool.Start)
	return how == byID && other.Start >= model.Start && !other.sharesCall(tool) && !tool.sharesCall(other)
}

// execution finds the latest tool span, begun by a time, that best fits a request and the result shown for it.
func (g *Graph) execution(request *step.Part, shown content.Text, time int64) (found *Node, best fit) {
	const comparisons = 16
	tools, compared := startedBy(g.tools, time), 0
	tools = tools[max(0, len(tools)-toolsSought):]
	bestScore := 0
	for _, tool := range slices.Backward(tools) {
		x := tool.Execution
		how := fitOf(request, x)
		if how == noFit || !g.afford(parentCost) {
			continue
		}
		if how == byID && (len(x.CallID) >= uniqueID || x.Result == shown) {
			return tool, byID
		}
		score := 4 * int(how)
		if compared++; compared <= comparisons && g.sameArguments(request.Text, x.Arguments) {
			how, score = max(how, byArguments), score+2
		}
		if x.Result == shown && shown.Visible() {
			if score++; how == byArguments {
				return tool, how
			}
		}
		if score > bestScore {
			found, best, bestScore = tool, how, score
		}
	}
	return found, best
}

// sharesCall reports whether inner is a further span of the call that n shows:
// an MCP client or server span, or another instrumentation's.
func (n *Node) sharesCall(inner *Node) bool {
	x, y := n.Execution, inner.Execution
	id, innerID := idOf(x.CallID, x.Name), idOf(y.CallID, y.Name)
	sameID := id != "" && id == innerID
	certain := sameID && len(id) >= uniqueID
	if n == inner || !certain && !policy.SameTool(x.Name, y.Name) {
		return false
	}
	if inner.isUnder(n.Span) {
		// If a model ran in between, an agent inside the tool has called it anew.
		models := startedBy(n.graph.models, inner.Start)
		models = models[len(startedBy(models, n.Start)):]
		return !slices.ContainsFunc(models, func(model *Node) bool { return model.isUnder(n.Span) })
	}
	overlap := byStart(n, inner) < 0 && inner.Start < n.End && !n.isUnder(inner.Span)
	if certain {
		return overlap
	}
	return overlap && (sameID || (id == "") != (innerID == "")) && n.graph.sameArguments(x.Arguments, y.Arguments)
}

// outerSpan returns the span around n that shows the same call, or nil.
func (n *Node) outerSpan() *Node {
	const twinsSought = 8
	if outer := n.enclosingTool(); outer != nil && outer.sharesCall(n) {
		return outer
	}
	tools := startedBy(n.graph.tools, n.Start)
	for _, other := range tools[max(0, len(tools)-twinsSought):] {
		if other.End > n.Start && other.sharesCall(n) {
			return other
		}
	}
	return nil
}
