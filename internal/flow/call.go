package flow

import (
	"cmp"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/policy"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// Call is one use of a tool, however many spans show it, or none.
type Call struct {
	step.Ref // its outermost tool span, or else the model span that shows it

	Tool              *policy.Tool
	Risk              policy.Risk
	Access            step.Access
	Arguments, Result content.Text
	Failed            bool

	Input   *Lineage // behind the choice of the call and its arguments
	Chooser *Node    // the model call that asked for it, if known
	Spans   []*Node  // the tool spans that show it, outermost first

	Approval     ApprovalState
	Declassified policy.Declassified

	graph  *Graph
	part   int // its place in the chooser's output, or -1
	time   int64
	memory *step.Memory
}

// Identity tells calls apart. It is the same whether a model span or a tool span shows the call.
type Identity struct {
	Span step.SpanID
	Part int
}

// Identity returns the request that the call answers, or else its span.
func (c *Call) Identity() Identity {
	if c.Chooser == nil || c.part < 0 {
		return Identity{Span: c.Span, Part: -1}
	}
	model, part := c.Chooser.outermost(c.part)
	return Identity{Span: model.Span, Part: part}
}

// Hop names the call in a path.
func (c *Call) Hop() finding.Hop { return finding.Hop{Name: c.Tool.Name, Ref: c.Ref} }

// name takes the tool's name from a message. A model wrote it, so it may be a sentence, which no finding may hold.
func (c *Call) name(tool string) {
	const mostSpaces = 3
	if tool == "" || strings.Count(tool, " ") > mostSpaces {
		tool = "unnamed tool"
	}
	c.Tool = c.graph.world.policy.Tool(tool)
}

func (c *Call) classify() {
	c.Risk, c.Access = c.Tool.RiskOf(c.Arguments), c.Tool.Access
	if c.memory != nil && c.memory.Access != "" {
		c.Access = c.memory.Access
		if c.Access == step.Read && !c.Tool.RiskSet {
			c.Risk = policy.Read
		}
	}
}

// call returns what a tool span did and what led to it. Steps that run inside
// the tool ask for this before the tool's own result can be known.
func (n *Node) call() *Call {
	if n.Call != nil {
		return n.Call
	}
	g, x := n.graph, n.Execution
	g.touched = true
	c := &Call{
		graph: g, Ref: n.Ref, Tool: n.Tool, Spans: []*Node{n}, part: -1, time: n.End,
		Arguments: x.Arguments, Result: x.Result, Failed: x.Failed, memory: x.Memory,
	}
	n.Call = c // first, so that a cycle of parents ends here
	if outer := n.outerSpan(); outer != nil {
		n.Call = outer.call()
		return n.Call
	}
	for _, inner := range n.overlapping() {
		if inner != n && inner.Kind == step.Tool && n.sharesCall(inner) {
			c.absorb(inner)
		}
	}
	chosen := g.chooser(n, c)
	if c.Chooser, c.part = chosen.model, chosen.part; c.part >= 0 {
		// The request has the arguments as the model wrote them, where a span may drop or redact their names.
		request := &c.Chooser.Exchange.Output[c.part]
		if request.Text.State > c.Arguments.State || c.lostItsNames(request.Text) {
			c.Arguments = request.Text
		}
		if !policy.SameTool(request.Tool, c.Tool.Name) && c.Tool.Unnamed {
			c.name(request.Tool)
		}
	}
	c.classify()
	c.Input = n.inputOf(c)
	c.approve(n)
	return c
}

func (c *Call) lostItsNames(request content.Text) bool {
	raw := c.Arguments.Raw
	return raw != "" && raw[0] != '{' && content.SameArguments(c.Arguments, request)
}

// absorb adds an inner span of the same call, which may show more of it.
func (c *Call) absorb(inner *Node) {
	x := inner.Execution
	c.Spans = append(c.Spans, inner)
	c.Failed, c.memory = c.Failed || x.Failed, cmp.Or(c.memory, x.Memory)
	if x.Arguments.State > c.Arguments.State {
		c.Arguments = x.Arguments
	}
	if x.Result.State > c.Result.State {
		c.Result = x.Result
	}
}

// inputOf finds what is behind a call: its chooser, and whatever its arguments repeat.
func (n *Node) inputOf(c *Call) *Lineage {
	g := n.graph
	var input *Lineage
	switch outer := n.enclosingTool(); {
	case c.Chooser != nil:
		input = c.Chooser.resolve()
		if input.External() || c.part < 0 && !c.Arguments.Visible() || c.part >= 0 && c.keepsToRequest() {
			return input
		}
	case outer != nil:
		input = outer.call().Input
	}
	if c.Arguments.State != content.Whole {
		input = g.merge(input, g.before(n.Start).all)
	} else if c.Chooser == nil {
		input = g.merge(input, g.before(n.Start).hidden)
	}
	if c.Arguments.Visible() {
		input = g.merge(input, g.match(n, c.Arguments.Raw, n.Start).lineage)
	}
	return input
}

// keepsToRequest reports whether the tool ran with the arguments that the model wrote.
func (c *Call) keepsToRequest() bool {
	return c.Risk == policy.Read && c.Access == "" && !c.Tool.Derives ||
		content.SameArguments(c.Arguments, c.Chooser.Exchange.Output[c.part].Text)
}

func (n *Node) resolveTool(tagged *Lineage) {
	g, c := n.graph, n.call()
	if tagged != nil {
		c.Input = g.merge(c.Input, tagged)
	}
	if owner := c.Spans[0]; owner != n {
		n.Lineage, n.gap = owner.resolve(), max(n.gap, owner.gap)
		return
	}
	n.doubtUnless(c.Arguments.State)
	if c.Result.State != content.Absent || !c.Arguments.Visible() || c.Risk == policy.Read && !c.Failed {
		n.doubtUnless(c.Result.State) // an action may return nothing
	}
	switch {
	case c.Risk == policy.Read:
	case c.Chooser == nil:
		n.doubt(step.NoChooser)
	case !c.Input.External():
		n.doubt(c.Chooser.Missing())
	}
	n.Lineage = c.resultLineage(n, n.inside(c.Result))
	if n.Consumer != nil && n.Consumer.fails(n.Claims) && !n.Lineage.External() {
		n.Lineage = g.merge(n.Lineage, tagged)
	}
	n.outputs = append(n.outputs, output{c.Result, n.Lineage})
	if n.Claims != nil && n.Claims.Payload.Visible() && n.Consumer == nil && n.Claims.Payload != c.Result {
		n.outputs = append(n.outputs, output{n.Claims.Payload, n.Lineage})
	}
	c.remember(n)
}

// inside gathers the steps that ran inside a span, which put out result.
func (n *Node) inside(result content.Text) (in nested) {
	for _, other := range n.overlapping() {
		if other == n || other.Start < n.Start-jitter || n.Kind == step.Tool && other.Kind == step.Tool && n.sharesCall(other) {
			continue
		}
		// Some instrumentations make a sub-agent's spans siblings of the tool that runs it.
		if !other.isUnder(n.Span) && (other.Kind != step.Model || !n.contains(other) || !other.replied(result)) {
			continue
		}
		if l := other.resolve(); other.Kind == step.Model {
			in.models = n.graph.merge(in.models, l)
		} else {
			in.others = n.graph.merge(in.others, l)
		}
	}
	return in
}

// nested is the lineage of what ran inside a tool.
type nested struct{ models, others *Lineage }
