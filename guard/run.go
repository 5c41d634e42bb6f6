package guard

import (
	"context"
	"fmt"
	"slices"

	"go.opentelemetry.io/otel/trace"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/grade"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// A Tool runs with a call's arguments and returns its result.
type Tool func(ctx context.Context, arguments string) (result string, err error)

// An Approver shows a person the call's tool and arguments, and returns that
// person's name if they approve. An empty name or an error denies the call.
// It may block until ctx is done, and may be called from many goroutines at once.
//
// The approval is spent on the one Run that asked, with exactly these
// arguments. It is never handed out, so it cannot be kept, moved or used twice.
type Approver func(ctx context.Context, call Call, why Decision) (name string, err error)

// Run puts a call through the gate (see [Guard.Check]), asks a person if need
// be, runs the tool, and records the result's source and digest on a span.
//
// The result is external unless the settings make the tool internal, or all of
// the result passes its `declassify` schemas. Even an internal tool's result is
// external if it repeats external input, or is read from the agent's memory.
//
// If the call is denied, the tool does not run and the error is an [*Error].
// If the tool fails, Run returns its error, and that error's text as a Value
// that can be shown to a model.
func (g *Guard) Run(ctx context.Context, call Call, tool Tool) (Value, error) {
	if tool == nil {
		return Value{}, fmt.Errorf("guard: there is no tool to run for %.64q", call.Tool) // a model may make a name up
	}
	from := nodesOf(call.From) // before a callback can change the slice
	approver, refused := g.admit(ctx, call)
	if refused != nil {
		return Value{}, g.refuse(ctx, call.Tool, refused)
	}
	if err := ctx.Err(); err != nil {
		return Value{}, err // an approval may come long after the run was given up
	}

	ctx, span := g.start(ctx, "execute_tool "+call.Tool, trace.WithAttributes(g.callAttributes(call, approver)...))
	defer span.End()
	text, err := tool(ctx, call.Arguments)
	if err != nil {
		text = err.Error()
		g.fail(span, err)
	}
	n := g.result(step.Execution{Name: call.Tool, Arguments: whole(call.Arguments), Result: whole(text), Failed: err != nil}, from)
	n.callID = call.ID
	g.recordResult(span, n)
	return n.value(), err
}

// admit returns the name of the person who approved the call, if one had to.
func (g *Guard) admit(ctx context.Context, call Call) (string, *Error) {
	d := g.Check(call)
	switch d.Action {
	case Allow:
		return "", nil
	case Ask:
		name, err := g.Approver(ctx, call, d)
		if name != "" && err == nil {
			return name, nil
		}
		return "", denial(call, d, "was not approved", err)
	default:
		return "", denial(call, d, "was denied", nil)
	}
}

func denial(call Call, d Decision, outcome string, err error) *Error {
	// A model chooses the tool's name, and a store the sources of a restored value.
	const sourcesNamed = 3
	sources := d.Sources[:min(len(d.Sources), sourcesNamed)]
	message := fmt.Sprintf("%.64q (%s) %s: text from %.64q is behind it", call.Tool, d.Risk, outcome, sources)
	return &Error{Rule: d.Rule, Message: message, Err: err}
}

// result labels what a tool returned, as the engine would.
func (g *Guard) result(run step.Execution, from []*node) *node {
	tool := g.policy().Tool(run.Name)
	n := document(run.Name, External, run.Result.Raw)
	answer, _ := g.ask(aboutCall(run, upstream(from, everything)))
	switch {
	case answer == nil:
	case tool.Access == step.Read && !answer.Call.Declassified.Complete:
		// The guard keeps no ledger, so it cannot know who wrote the record.
	case !answer.Lineage.External():
		n = document(run.Name, Internal, run.Result.Raw)
	case !slices.ContainsFunc(answer.Lineage.Trail().Sources, func(source finding.Hop) bool { return source.Ref == answer.Ref }):
		n.passage.Kind, n.entered = grade.Rewrite, nil
	}
	if !n.internal || allInternal(from) {
		n.from = from
	}
	n.author, n.passage.Tool, n.passage.Arguments, n.failed = byTool, tool, run.Arguments, run.Failed
	return n
}
