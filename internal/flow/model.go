package flow

import (
	"slices"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/grade"
	"github.com/otelprovenance/otel-provenance/internal/policy"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// addModel swaps a model's input for its place in the trace's history.
func (g *Graph) addModel(n *Node) {
	n.input = &g.history
	if messages := n.Exchange.Input; messages != nil {
		n.ownExchange().Input = nil
		n.input = g.intern(n, n.input, messages)
	}
	if r := g.records[n.Span]; r != nil {
		g.apply(n, r)
	}
	g.announce(n)
}

// announce enters a model's output where other steps and traces look for it.
func (g *Graph) announce(n *Node) {
	g.world.recall.noteModel(n)
	g.world.memory.expect(n)
	g.noteRequests(n)
}

// ownExchange returns a copy of the exchange to change, since the step's is its caller's.
func (n *Node) ownExchange() *step.Exchange {
	n.Exchange = new(*n.Exchange)
	return n.Exchange
}

func (n *Node) resolveModel() {
	g, x := n.graph, n.Exchange
	g.explain(n.input)
	input, state := n.input.lineage, x.InputState
	if n.input.Message != nil {
		state = min(state, n.input.state)
		n.doubt(n.input.gap)
	} else {
		state = min(state, content.Placeholder)
	}
	input = g.merge(input, n.resolvePrompt())
	if x.PreviousResponseID != "" {
		input = g.merge(g.recallResponse(n), input)
	}

	earlier := g.before(n.horizon())
	switch {
	case state != content.Whole:
		input = g.merge(g.merge(input, earlier.all), g.recallConversation(n))
		if g.world.policy.UserOrigin() == step.External {
			input = g.source(finding.Hop{Name: step.SourceUser, Ref: n.Ref}, n.Start, nil, input)
		}
	case earlier.unexplained && !input.External():
		n.doubt(step.NotFollowed)
	}
	n.doubtUnless(min(state, x.OutputState))

	n.Lineage = g.derive(n.Hop(), n.End, nil, g.merge(input, n.providerResults(input)))
	for i := range x.Output {
		if part := &x.Output[i]; !part.Provider && (part.Kind == step.TextPart || part.Kind == step.CallPart) {
			n.outputs = append(n.outputs, output{part.Text, n.Lineage})
		}
	}
	if i := slices.IndexFunc(x.Output, isText); i >= 0 && n.Lineage.External() {
		n.Lineage.passage = passageOf(grade.Rewrite, x.Output[i].Text)
	}
}

// replied reports whether a tool's result is this model call's reply.
func (n *Node) replied(result content.Text) bool {
	i := slices.IndexFunc(n.Exchange.Output, isText)
	if i < 0 || result.State != content.Whole || result.Raw == "" {
		return false
	}
	reply := n.Exchange.Output[i].Text
	return reply == result || reply.State == content.Whole && n.graph.afford(len(reply.Raw)+len(result.Raw)) &&
		isParticular(result.Raw) && content.Shows(result, reply)
}

func isText(part step.Part) bool { return part.Kind == step.TextPart }

// providerResults is the text that the provider's own tools brought into a
// model's output. A call of one counts even when its result is not shown.
func (n *Node) providerResults(input *Lineage) (results *Lineage) {
	g, parts := n.graph, n.Exchange.Output
	for i := range parts {
		part := &parts[i]
		if !part.Provider || part.Kind != step.CallPart && part.Kind != step.ResultPart {
			continue
		}
		if !g.afford(len(parts)) {
			return g.merge(results, g.source(n.Hop(), n.End, nil, input))
		}
		call := &Call{graph: g, Ref: n.Ref, Input: g.merge(input, results), time: n.End}
		call.name(part.Tool)
		switch {
		case part.Kind == step.CallPart:
			call.Arguments, call.Chooser, call.part = part.Text, n, i
			if j := slices.IndexFunc(parts[i:], func(p step.Part) bool { return answers(&p, part) }); j >= 0 {
				call.Result, call.Failed = parts[i+j].Text, parts[i+j].Failed
			}
			n.providerCalls = append(n.providerCalls, call)
		case slices.ContainsFunc(parts[:i], func(p step.Part) bool { return p.Provider && p.Kind == step.CallPart && answers(part, &p) }):
			continue // taken with its call
		default:
			call.Result = part.Text
		}
		call.classify()
		l := call.resultLineage(n, nested{})
		n.outputs = append(n.outputs, output{call.Result, l})
		results = g.merge(results, l)
	}
	return results
}

// answers reports whether a part can be the result of a request.
func answers(result, request *step.Part) bool {
	return result.Kind == step.ResultPart &&
		(result.CallID == request.CallID || result.CallID == "" || request.CallID == "") &&
		(result.Tool == "" || policy.SameTool(result.Tool, request.Tool))
}

// Requests returns the calls that a model span answers for, since no tool span shows them.
func (n *Node) Requests() []*Call {
	if n.Kind != step.Model || !n.isResolved() {
		return nil
	}
	g := n.graph
	var calls []*Call
	for _, call := range n.providerCalls {
		if tool, _ := g.execution(&n.Exchange.Output[call.part], content.Text{}, n.End+skew); tool == nil {
			calls = append(calls, call)
		}
	}
	for i := range n.Exchange.Output {
		if part := &n.Exchange.Output[i]; len(g.tools) == 0 && part.Kind == step.CallPart && !part.Provider {
			calls = append(calls, n.request(i))
		}
	}
	return calls
}

// awaitsSink reports whether a tainted model call asked for a sink that no tool span shows yet.
func (n *Node) awaitsSink() bool {
	g := n.graph
	return n.Kind == step.Model && len(g.tools) > 0 && n.Lineage.External() && slices.ContainsFunc(n.Exchange.Output, func(part step.Part) bool {
		if part.Kind != step.CallPart || part.Provider || g.world.policy.Tool(part.Tool).Risk == policy.Read {
			return false
		}
		later := g.tools[len(startedBy(g.tools, n.Start-skew)):]
		return !slices.ContainsFunc(later, func(tool *Node) bool { return !g.afford(1) || fitOf(&part, tool.Execution) != noFit })
	})
}

// request returns the call that a part of a model's output asks for, as far as the model span shows it.
func (n *Node) request(i int) *Call {
	if n.requests == nil {
		n.requests = make([]*Call, len(n.Exchange.Output))
	}
	if n.requests[i] == nil {
		part := &n.Exchange.Output[i]
		call := &Call{graph: n.graph, Ref: n.Ref, Chooser: n, part: i, Arguments: part.Text, Input: n.Lineage, time: n.End}
		call.name(part.Tool)
		call.classify()
		call.approve(n)
		call.remember(n)
		n.requests[i] = call
	}
	return n.requests[i]
}

// Shown is a result in a model's input that needs a rule's attention.
type Shown struct {
	// Rewritten is the tool span that returned something else.
	Rewritten *Node
	// Unrecorded is a call of this trace that has a result and no span.
	Unrecorded *Call
}

// Shown returns the results of note that this model call was the first to be shown.
func (n *Node) Shown() (shown []Shown) {
	for t := range n.newTurns() {
		shown = append(shown, t.results...)
	}
	return shown
}

// outermost returns the first of the model spans that record one call, as two instrumentations do.
func (n *Node) outermost(part int) (*Node, int) {
	const twinsSought = 4
	request := &n.Exchange.Output[part]
	models := startedBy(n.graph.models, n.Start)
	for _, model := range models[max(0, len(models)-twinsSought):] {
		if model == n {
			break
		}
		if !model.contains(n) {
			continue
		}
		i := slices.IndexFunc(model.Exchange.Output, func(p step.Part) bool {
			return p.Kind == request.Kind && p.Tool == request.Tool && p.CallID == request.CallID &&
				(p.CallID != "" || n.isUnder(model.Span)) && content.SameArguments(p.Text, request.Text)
		})
		if i >= 0 {
			return model, i
		}
	}
	return n, part
}
