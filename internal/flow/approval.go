package flow

import (
	"slices"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/policy"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// ApprovalState is what a person's approvals mean for one call.
type ApprovalState uint8

// The states, from the weakest claim on the call.
const (
	NotApproved    ApprovalState = iota
	OtherArguments               // an approval of the tool is open, for other arguments
	AlreadyUsed                  // its approval went to an earlier call
	Approved
)

// spending records the call that used an approval. It lapses when that call's span is undone.
type spending struct {
	node     *Node
	stamp    uint32
	identity Identity
}

// SpeaksForModel reports whether the span is a model call, or says that its content is a model's.
func (n *Node) SpeaksForModel() bool {
	return n.Kind == step.Model || n.Claims != nil && n.Claims.Source == step.SourceModel
}

// approve looks for a person's approval of a call, and uses it up. n shows the call.
func (c *Call) approve(n *Node) {
	g := c.graph
	for _, a := range g.approvals {
		approval := a.Claims.Approval
		// Where a model span stands in for the call, the approval comes after it.
		inTime := a.beganBy(n) || a.isUnder(n.Span) || n.Kind == step.Model
		if a.SpeaksForModel() || !inTime || !g.afford(parentCost) || !policy.SameTool(approval.Tool, c.Tool.Name) {
			continue
		}
		// An approval on the span of the tool that it names is for that call alone.
		if a.Kind == step.Tool && policy.SameTool(approval.Tool, a.Tool.Name) {
			if !slices.Contains(c.Spans, a) {
				continue
			}
			if !approval.Arguments.Visible() && !c.Arguments.Visible() {
				c.Approval = Approved
				return
			}
		}
		spent := a.spentOn != nil && a.spentOn.stamp == a.spentOn.node.stamp && a.spentOn.identity != c.Identity()
		switch same := g.sameArguments(approval.Arguments, c.Arguments); {
		case same && !spent:
			a.spentOn = &spending{n, n.stamp, c.Identity()}
			c.Approval = Approved
			return
		case same:
			c.Approval = max(c.Approval, AlreadyUsed)
		case !spent && n.Kind == step.Tool && approval.Arguments.State == content.Whole && c.Arguments.State == content.Whole:
			c.Approval = max(c.Approval, OtherArguments)
		}
	}
}
