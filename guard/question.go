package guard

import (
	"encoding/binary"
	"time"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/flow"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// A question is a short trace, made up to ask the engine about its last step.
// The guard knows what was made from what; the engine knows the rules.
type question []step.Step

// questionBytes is the engine's budget for one question. Nothing is set aside for it.
const questionBytes = 1 << 30

// add puts a step well after those before it, and returns its id.
func (q *question) add(s step.Step) step.Ref {
	place := len(*q) + 1
	binary.BigEndian.PutUint64(s.Span[:], uint64(place))
	s.Start = int64(place) * int64(time.Minute)
	s.End = s.Start + int64(time.Second)
	*q = append(*q, s)
	return s.Ref
}

// ask returns what the engine makes of the last step, and the first rule that
// this breaks, if any. The node is nil if the question is past the engine's limits.
func (g *Guard) ask(q question) (last *flow.Node, broken *finding.Finding) {
	graph := flow.NewWorld(g.policy(), questionBytes).Graph(step.TraceID{})
	for i := range q {
		if last = graph.Add(&q[i]); last == nil {
			return nil, nil
		}
	}
	graph.Resolve(last)
	j := g.judge()
	defer g.judges.Put(j)
	if raised := j.checker.Check(last); len(raised) > 0 {
		first := raised[0].Finding
		broken = &first
	}
	if last.Missing() == step.OverLimit {
		return nil, nil
	}
	return last, broken
}

// aboutCall describes a tool's run, after a model step that stands for all that
// is behind it. That step puts out the rewrites among them, so that the engine
// knows one when a tool returns it.
func aboutCall(run step.Execution, behind []*node) question {
	run.CallID = "the-call-in-question"
	chooser := step.Step{Kind: step.Model, Exchange: &step.Exchange{
		Output:      []step.Part{{Kind: step.CallPart, CallID: run.CallID, Tool: run.Name, Text: run.Arguments}},
		OutputState: content.Whole,
	}}
	for _, n := range behind {
		if run.Result.Visible() && n.author == byModel && !n.internal {
			chooser.Exchange.Output = append(chooser.Exchange.Output, step.Part{Text: n.passage.Text})
		}
	}
	q := make(question, 0, 3)
	if !allInternal(behind) {
		// The model shows no input, so whatever came earlier flows into it.
		q.add(step.Step{Name: "external text", Claims: &step.Claims{Origin: External}})
	}
	q.add(chooser)
	q.add(step.Step{Kind: step.Tool, Execution: &run})
	return q
}
