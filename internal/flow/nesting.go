package flow

import (
	"slices"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/policy"
)

// sharesCall reports whether inner is a further span of the call that n shows:
// an MCP client or server span, or another instrumentation's.
func (n *Node) sharesCall(inner *Node) bool {
	x, y := n.Execution, inner.Execution
	id, innerID := idOf(x.CallID, x.Name), idOf(y.CallID, y.Name)
	sameID := id != "" && id == innerID
	certain := sameID && len(id) >= uniqueID
	alike := certain || policy.SameTool(x.Name, y.Name)
	// A framework may put the server's name before the tool's, or run a memory operation for a memory tool.
	server, isPrefixed := strings.CutSuffix(x.Name, y.Name)
	wraps := isPrefixed && strings.HasSuffix(server, "_") || y.Memory != nil && y.Memory.Access != "" && y.Memory.Access == n.Tool.Access
	if n == inner || !alike && !wraps {
		return false
	}
	if inner.isUnder(n.Span) {
		// If a model ran in between, an agent inside the tool has called it anew.
		models := startedBy(n.graph.models, inner.Start)
		models = models[len(startedBy(models, n.Start)):]
		return !slices.ContainsFunc(models, func(model *Node) bool { return model.isUnder(n.Span) })
	}
	overlap := alike && byStart(n, inner) < 0 && inner.Start < n.End && !n.isUnder(inner.Span)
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
