package guard

import (
	"context"
	"strings"
	"unicode/utf8"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	semconv "go.opentelemetry.io/otel/semconv/v1.41.0"
	"go.opentelemetry.io/otel/trace"

	"github.com/otelprovenance/otel-provenance/internal/step"
)

const scopeName = "github.com/otelprovenance/otel-provenance/guard"

// valid mends text for a span. One string that is not UTF-8 fails the export of its whole batch.
func valid(text string) string { return strings.ToValidUTF8(text, string(utf8.RuneError)) }

func (g *Guard) start(ctx context.Context, name string, options ...trace.SpanStartOption) (context.Context, trace.Span) {
	provider := g.TracerProvider
	if provider == nil {
		provider = otel.GetTracerProvider()
	}
	return provider.Tracer(scopeName).Start(ctx, valid(name), options...)
}

// refuse records a refusal on a span of its own. Nothing was done, so the span makes no claim.
func (g *Guard) refuse(ctx context.Context, what string, refused *Error) error {
	_, span := g.start(ctx, "refuse "+what, trace.WithAttributes(semconv.ErrorTypeKey.String(string(refused.Rule))))
	defer span.End()
	span.SetStatus(codes.Error, valid(refused.Message))
	return refused
}

// fail marks the span of a tool or a model. An error's text is content.
func (g *Guard) fail(span trace.Span, err error) {
	var message string
	if g.RecordContent {
		message = valid(err.Error())
	}
	span.SetAttributes(semconv.ErrorType(err))
	span.SetStatus(codes.Error, message)
}

// record ties a new node to its span by a digest. It never claims that text is
// internal: a collector that cannot see content would take that for laundering.
func (g *Guard) record(span trace.Span, n *node, source string) {
	n.span = span.SpanContext()
	claims := &step.Claims{Source: source}
	if !n.failed {
		n.digest = step.Sum(n.passage.Text.Raw)
		claims.Recorded, claims.Payload = n.digest, n.passage.Text
	}
	if !n.internal {
		claims.Origin = External
	}
	g.recordClaims(span, claims)
}

func (g *Guard) callAttributes(call Call, approver string) []attribute.KeyValue {
	attributes := []attribute.KeyValue{semconv.GenAIOperationNameExecuteTool, semconv.GenAIToolName(valid(call.Tool))}
	if call.ID != "" {
		attributes = append(attributes, semconv.GenAIToolCallID(valid(call.ID)))
	}
	if g.RecordContent {
		attributes = append(attributes, semconv.GenAIToolCallArgumentsKey.String(valid(call.Arguments)))
	}
	if approver != "" {
		approval := &step.Approval{Tool: call.Tool, Arguments: whole(call.Arguments), Approver: approver}
		attributes = append(attributes, g.claimAttributes(&step.Claims{Approval: approval})...)
	}
	return attributes
}

func (g *Guard) recordResult(span trace.Span, n *node) {
	g.record(span, n, n.source)
	if g.RecordContent {
		span.SetAttributes(semconv.GenAIToolCallResultKey.String(valid(n.passage.Text.Raw)))
	}
}

// message and part are the GenAI conventions' form of a model's input and output.
type (
	message struct {
		Role  string `json:"role"`
		Parts []part `json:"parts"`
	}
	part struct {
		Type      string  `json:"type"`
		ID        string  `json:"id,omitempty"`
		Name      string  `json:"name,omitempty"`
		Content   *string `json:"content,omitempty"`
		Arguments *string `json:"arguments,omitempty"`
		Response  *string `json:"response,omitempty"`
	}
)

func (g *Guard) recordExchange(span trace.Span, reply *node) {
	if !g.RecordContent || !span.IsRecording() {
		return
	}
	input := make([]message, len(reply.from))
	for i, n := range reply.from {
		input[i] = n.asMessage()
	}
	span.SetAttributes(
		semconv.GenAIInputMessagesKey.String(toJSON(input)),
		semconv.GenAIOutputMessagesKey.String(toJSON([]message{reply.asMessage()})),
	)
}

func (n *node) asMessage() message {
	text := &n.passage.Text.Raw
	parts := []part{{Type: "text", Content: text}}
	switch n.author {
	case bySystem:
		return message{"system", parts}
	case byTool:
		return message{"tool", []part{{Type: "tool_call_response", ID: n.callID, Name: n.source, Response: text}}}
	case byModel:
		for _, call := range n.calls {
			parts = append(parts, part{Type: "tool_call", ID: call.ID, Name: call.Tool, Arguments: &call.Arguments})
		}
		return message{"assistant", parts}
	default:
		return message{"user", parts}
	}
}
