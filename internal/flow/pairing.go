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
	byCountedID // with other arguments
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

// fit completes fitOf with the arguments. A counted id, such as call_1, yields to them.
func (g *Graph) fit(asked *step.Part, x *step.Execution, arguments content.Text) fit {
	how := fitOf(asked, x)
	if how == noFit || how == byID && len(x.CallID) >= uniqueID || asked.Text.State != content.Whole || arguments.State != content.Whole {
		return how
	}
	switch same := g.sameArguments(asked.Text, arguments); {
	case same:
		return max(how, byArguments)
	case how == byID:
		return byCountedID
	}
	return how
}

func (g *Graph) sameArguments(a, b content.Text) bool {
	return g.afford(len(a.Raw)+len(b.Raw)) && content.SameArguments(a, b)
}

// execution finds the latest tool span, begun by a time, that best fits a
// request. Where ids do not decide, one that returned what was shown wins.
func (g *Graph) execution(asked *step.Part, shown content.Text, time int64) (found *Node, best fit) {
	const comparisons = 16 // of arguments, which must be parsed
	tools, compared := startedBy(g.tools, time), 0
	var returnedIt *Node
	for _, tool := range slices.Backward(tools[max(0, len(tools)-toolsSought):]) {
		x := tool.Execution
		how := fitOf(asked, x)
		if how == noFit || !g.afford(parentCost) {
			continue
		}
		same := shown.Visible() && x.Result == shown
		if how == byID && (same || len(x.CallID) >= uniqueID) {
			return tool, byID
		}
		if same || how == byID || compared < comparisons {
			how, compared = g.fit(asked, x, x.Arguments), compared+1
		}
		if same && how == byArguments && best < byID {
			return tool, how
		}
		if same && returnedIt == nil {
			returnedIt = tool
		}
		if how > best {
			found, best = tool, how
		}
	}
	if best < byID && returnedIt != nil {
		return returnedIt, byName
	}
	return found, best
}
