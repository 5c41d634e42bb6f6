package flow

import (
	"slices"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// Forges reports whether the model's own output holds a result that no tool produced.
func (n *Node) Forges() bool {
	if n.Kind != step.Model || n.graph.gap != step.NoGap {
		return false
	}
	for i := range n.Exchange.Output {
		if part := &n.Exchange.Output[i]; part.Kind == step.ResultPart && !part.Provider && !n.wasProduced(part) {
			return true
		}
	}
	return false
}

func (n *Node) wasProduced(result *step.Part) bool {
	g := n.graph
	shows := func(id string, returned content.Text) bool {
		sameCall := id != "" && id == result.CallID
		mayBe := sameCall || (id == "" || result.CallID == "") && returned.Visible()
		return mayBe && (!g.afford(len(returned.Raw)+len(result.Text.Raw)) || content.Shows(result.Text, returned))
	}
	for _, call := range n.providerCalls {
		if answers(result, &n.Exchange.Output[call.part]) {
			return true
		}
	}
	for _, tool := range startedBy(g.tools, n.End+skew) {
		x := tool.Execution
		sameCall := x.CallID != "" && x.CallID == result.CallID
		if !g.afford(1) || sameCall && x.Failed || (sameCall || tool.Start <= n.End) && shows(x.CallID, x.Result) {
			return true
		}
		// Nothing speaks against a run, during this model call, whose result is not recorded.
		if (x.CallID == "" || result.CallID == "") && x.Result.State != content.Whole && n.contains(tool) {
			return true
		}
	}
	for t := n.input; t.Message != nil; t = t.previous {
		if slices.ContainsFunc(t.Parts, func(p step.Part) bool { return p.Kind == step.ResultPart && shows(p.CallID, p.Text) }) {
			return true
		}
	}
	return false
}
