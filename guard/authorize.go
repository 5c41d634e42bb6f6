package guard

import (
	"context"
	"slices"

	"go.opentelemetry.io/otel/trace"

	"github.com/otelprovenance/otel-provenance/internal/step"
)

// Authorize checks that payload, the bytes in hand, is what the named tool
// returned. tag is the value that the payload is said to be. Authorize hashes the
// payload anew, and follows tag back through all that it was made from.
//
// It returns nil, or an [*Error] that names [ModelInChain], [NoProducer],
// [HashMissing] (the tool failed) or [HashMismatch].
//
// It shows who wrote the bytes, and not that they can be trusted: the value's origin stays as it was.
func (g *Guard) Authorize(ctx context.Context, tool string, tag Value, payload string) error {
	claims := &step.Claims{Source: tool, Use: step.Authorization, Received: step.Sum(payload)}
	producer, refused := g.producerOf(tag.node(), claims)
	if refused != nil {
		return g.refuse(ctx, tool, refused)
	}
	claims.Payload = whole(payload)
	_, span := g.start(ctx, "authorize "+tool, trace.WithLinks(trace.Link{SpanContext: producer.span}))
	defer span.End()
	g.recordClaims(span, claims)
	return nil
}

// producerOf asks the engine about a consumer at the end of tag's chain.
func (g *Guard) producerOf(tag *node, consumer *step.Claims) (*node, *Error) {
	chain := upstream([]*node{tag}, func(n *node) bool { return n.author != byTool })
	var q question
	refs := make(map[*node]step.Ref, len(chain))
	for _, n := range chain {
		refs[n] = q.add(n.asStep(refs))
	}
	q.add(step.Step{Claims: consumer, Links: []step.Ref{refs[tag]}})

	answer, broken := g.ask(q)
	switch {
	case broken != nil:
		return nil, refusalFor(broken)
	case answer == nil || answer.Consumer == nil || answer.Consumer.Producer == nil:
		return nil, refusal(NoProducer, "the value cannot be followed back to a tool named %.64q", consumer.Source)
	}
	return chain[slices.IndexFunc(chain, func(n *node) bool { return refs[n] == answer.Consumer.Producer.Ref })], nil
}

// asStep describes a node by its digest alone, with links to the steps that it was made from.
func (n *node) asStep(refs map[*node]step.Ref) step.Step {
	s := step.Step{Name: n.name, Claims: &step.Claims{Recorded: n.digest}}
	if n.author == byTool {
		s.Kind, s.Execution = step.Tool, &step.Execution{Name: n.source}
		return s
	}
	if n.author == byModel {
		s.Kind, s.Exchange, s.Claims.Source = step.Model, &step.Exchange{}, step.SourceModel
	}
	for _, from := range n.from {
		s.Links = append(s.Links, refs[from])
	}
	return s
}
