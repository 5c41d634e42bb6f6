package flow

import (
	"slices"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/grade"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// explainResult traces a tool's result in a model's input: to its span, or else by its tool's name.
func (g *Graph) explainResult(t *turn, i int) *Lineage {
	reader, shown := t.first, &t.Parts[i]
	request := t.requestFor(i)
	tool, how := g.execution(request, shown.Text, reader.horizon())
	// An id outranks a clock that puts the tool after the model call that was shown its result.
	if how < byID && idOf(request.CallID, request.Tool) != "" {
		if late, how := g.execution(request, shown.Text, min(reader.End, reader.Start+skew)); how == byID && late.call().Chooser != reader {
			return g.explainExecuted(t, shown, late, true)
		}
	}
	switch {
	case how == byID, how > byName && t.author(sameRequest(request)) != nil:
		return g.explainExecuted(t, shown, tool, true)
	// By name alone it is the same call only if nothing visible speaks against it.
	case tool != nil && (request.Tool != "" && !tool.Execution.Arguments.Visible() || !shown.Text.Visible() || tool.Execution.Result == shown.Text):
		return g.explainExecuted(t, shown, tool, false)
	}
	return g.explainUnrecorded(t, shown, request)
}

func sameRequest(request *step.Part) func(*step.Part) bool {
	return func(out *step.Part) bool {
		return out.Kind == step.CallPart && out.CallID == request.CallID && out.Tool == request.Tool &&
			(len(out.CallID) >= uniqueID || out.Text.State != content.Whole || content.SameArguments(out.Text, request.Text))
	}
}

// requestFor finds the call in the history that a result answers. Results
// without ids answer the calls of the last turn in order.
func (t *turn) requestFor(i int) *step.Part {
	shown := &t.Parts[i]
	var buffer [4]*step.Part
	requests, earlier := buffer[:0], 0
	for at, parts, looked := t, t.Parts[:i], 0; len(requests) == 0 && looked < toolsSought; looked++ {
		for j := range parts {
			switch part := &parts[j]; {
			case part.Kind == step.CallPart && answers(&step.Part{Kind: step.ResultPart, CallID: shown.CallID, Tool: shown.Tool}, part):
				requests = append(requests, part)
			case part.Kind == shown.Kind && part.CallID == shown.CallID && part.Tool == shown.Tool && (part.Kind == step.ResultPart || at.Role == step.RoleTool):
				earlier++
			}
		}
		if at = at.previous; at.Message == nil || !t.first.graph.afford(len(parts)) {
			break
		}
		parts = at.Parts
	}
	if len(requests) > 0 {
		return requests[min(earlier, len(requests)-1)]
	}
	// The provider holds the history, so only an earlier output shows the request.
	if model := t.author(func(out *step.Part) bool { return isRequestOf(out, shown) }); model != nil {
		output := model.Exchange.Output
		return &output[slices.IndexFunc(output, func(out step.Part) bool { return isRequestOf(&out, shown) })]
	}
	return &step.Part{Kind: step.CallPart, CallID: shown.CallID, Tool: shown.Tool}
}

func isRequestOf(out, result *step.Part) bool {
	return out.Kind == step.CallPart && out.CallID != "" && out.CallID == result.CallID
}

// explainExecuted checks a shown result against its span. sure says that the span is this very call.
func (g *Graph) explainExecuted(t *turn, shown *step.Part, tool *Node, sure bool) *Lineage {
	call := tool.call()
	owner := call.Spans[0]
	returned := owner.resolve()
	t.gap = max(t.gap, owner.unfollowed())
	switch {
	case !shown.Text.Visible() || shown.Text.Raw == call.Result.Raw && returned != nil:
		return returned
	case call.Result.State == content.Whole && !call.Failed && !shown.Failed && returned != nil && !content.Abridges(call.Result, shown.Text):
		if !g.afford(len(shown.Text.Raw)+len(call.Result.Raw)) || content.Shows(shown.Text, call.Result) {
			if call.declassifies(shown.Text) {
				return g.vouch(call.Hop(), call.time, passageOf(grade.Internal, shown.Text), returned)
			}
			return returned
		}
		if !call.Tool.Handoff {
			if sure {
				t.results = append(t.results, Shown{Rewritten: owner})
			}
			passage := &grade.Passage{Kind: grade.Original, Text: shown.Text, Tool: call.Tool, Arguments: call.Arguments}
			return t.putOut(shown.Text, g.source(call.Hop(), call.time, passage, returned))
		}
	}
	// The model's input shows more of the result than the span does.
	fuller := *call
	fuller.Result, fuller.Failed = shown.Text, call.Failed || shown.Failed
	if returned.relayed() {
		return t.putOut(shown.Text, g.derive(call.Hop(), call.time, passageOf(grade.Original, shown.Text), returned))
	}
	if owner.originClaim(call) == step.External {
		return t.putOut(shown.Text, g.source(call.Hop(), call.time, passageOf(grade.Original, shown.Text), returned))
	}
	return t.putOut(shown.Text, fuller.resultLineage(t.first, owner.inside(shown.Text)))
}

// explainUnrecorded traces a result that no span of this trace shows.
func (g *Graph) explainUnrecorded(t *turn, shown, request *step.Part) *Lineage {
	reader := t.first
	call := &Call{
		graph: g, Ref: reader.Ref, part: -1, time: reader.Start, Input: t.lineage,
		Arguments: request.Text, Result: shown.Text, Failed: shown.Failed,
	}
	call.name(request.Tool)
	call.classify()
	var in nested
	if model := t.author(sameRequest(request)); model != nil && model.resolve() != nil {
		call.Input = model.Lineage
		if !request.Provider {
			t.results = append(t.results, Shown{Unrecorded: model.request(slices.IndexFunc(model.Exchange.Output, func(out step.Part) bool {
				return sameRequest(request)(&out)
			}))})
		}
		in.models = g.modelsBetween(model, reader, shown.Text)
	} else if ref, l := g.recallCall(reader, request); ref != (step.Ref{}) {
		if call.Ref = ref; l != nil {
			return t.putOut(shown.Text, g.derive(call.Hop(), call.time, passageOf(grade.Original, shown.Text), l))
		}
	}
	return t.putOut(shown.Text, call.resultLineage(reader, in))
}

// modelsBetween finds a model call, between a request and its result, whose
// reply is that result: a sub-agent or a summarizer behind a tool with no span.
func (g *Graph) modelsBetween(asker, reader *Node, result content.Text) *Lineage {
	models := startedBy(g.models, reader.Start)
	for _, model := range slices.Backward(models[max(0, len(models)-modelsSought):]) {
		if model == asker {
			break
		}
		if model != reader && model.replied(result) {
			return model.resolve()
		}
	}
	return nil
}

func (t *turn) putOut(text content.Text, l *Lineage) *Lineage {
	t.outputs = append(t.outputs, output{text, l})
	return l
}
