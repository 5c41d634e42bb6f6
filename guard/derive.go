package guard

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"

	semconv "go.opentelemetry.io/otel/semconv/v1.41.0"
	"go.opentelemetry.io/otel/trace"

	"github.com/otelprovenance/otel-provenance/internal/step"
)

// A Model calls a language model, and shows it nothing but the inputs and constant text.
type Model func(ctx context.Context, inputs []Value) (Reply, error)

// A Reply is what a model answered.
type Reply struct {
	Text  string
	Calls []Call // the calls that it asks for; their From is ignored
}

// Derive has a model summarize, extract, plan or answer from the inputs, in a
// span of the given name. The reply's source is "model", and it is external if
// any input is, or if there are none. If the model fails, Derive returns its error.
func (g *Guard) Derive(ctx context.Context, name string, model Model, inputs ...Value) (Value, error) {
	from := nodesOf(inputs)
	ctx, span := g.start(ctx, name, trace.WithAttributes(semconv.GenAIOperationNameChat))
	defer span.End()
	reply, err := model(ctx, slices.Clone(inputs))
	if err != nil {
		g.fail(span, err)
		return Value{}, err
	}
	n := derived(step.SourceModel, reply.Text, from)
	n.author, n.name = byModel, name
	for _, call := range reply.Calls {
		n.calls = append(n.calls, Call{ID: cmp.Or(call.ID, rand.Text()), Tool: call.Tool, Arguments: call.Arguments})
	}
	g.record(span, n, step.SourceModel)
	g.recordExchange(span, n)
	return n.value(), nil
}

// Calls returns the calls that a model's reply asks for, each with the reply as its From.
func (v Value) Calls() []Call {
	calls := slices.Clone(v.node().calls)
	for i := range calls {
		calls[i].From = []Value{v}
	}
	return calls
}
