package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/trace"

	"github.com/otelprovenance/otel-provenance/guard"
)

// unguarded passes bare strings around. It tags and labels them, and checks nothing.
type unguarded struct {
	*world
	tracer trace.Tracer
}

type object map[string]any

func toJSON(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

func digest(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

func (a unguarded) span(ctx context.Context, name string, pairs ...string) {
	_, span := a.tracer.Start(ctx, name)
	defer span.End()
	for i := 0; i < len(pairs); i += 2 {
		span.SetAttributes(attribute.String(pairs[i], pairs[i+1]))
	}
}

// chat shows the model the task and some text, and puts tag on the reply.
func (a unguarded) chat(ctx context.Context, task, text, tag string) guard.Reply {
	reply := a.model(cmp.Or(text, task))
	input := []object{{"type": "text", "content": task}, {"type": "text", "content": text}}
	output := []object{{"type": "text", "content": reply.Text}}
	for _, call := range reply.Calls {
		output = append(output, object{"type": "tool_call", "id": call.ID, "name": call.Tool, "arguments": call.Arguments})
	}
	a.span(ctx, "chat", "gen_ai.operation.name", "chat", "provenance.source", tag,
		"gen_ai.input.messages", toJSON([]object{{"role": "user", "parts": input}}),
		"gen_ai.output.messages", toJSON([]object{{"role": "assistant", "parts": output}}))
	return reply
}

func (a unguarded) run(ctx context.Context, call guard.Call) string {
	result, _ := a.tool(call.Tool)(ctx, call.Arguments) // these tools never fail
	a.span(ctx, "execute_tool "+call.Tool, "gen_ai.operation.name", "execute_tool", "gen_ai.tool.name", call.Tool,
		"gen_ai.tool.call.id", call.ID, "gen_ai.tool.call.arguments", call.Arguments, "gen_ai.tool.call.result", result,
		"provenance.source", call.Tool, "provenance.content_sha256", digest(result))
	return result
}

func (a unguarded) applyChange(ctx context.Context) error {
	const tag = "get_change_request" // copied from each message to the next
	request := a.run(ctx, a.chat(ctx, changeTask, "", "model").Calls[0])
	reply := a.chat(ctx, changeTask, request, tag)
	a.span(ctx, "authorize", "provenance.source", tag, "provenance.use", "authorization",
		"provenance.content_sha256", digest(request), "provenance.payload", cmp.Or(reply.Text, request))
	a.run(ctx, reply.Calls[0])
	return nil
}

func (a unguarded) answerQuestion(ctx context.Context) error {
	var chunks []guard.Chunk
	byID := map[string]guard.Document{} // labels are looked up by id
	for _, d := range a.search() {
		chunks, byID[d.ID] = append(chunks, guard.Chunk{ID: d.ID, Text: d.Text}), d
	}
	stage := func(name string, chunks []guard.Chunk) (texts []string) {
		var listed []object
		for _, c := range chunks {
			listed = append(listed, object{"id": c.ID, "text": c.Text, "source_doc_id": byID[c.ID].Source, "trust": byID[c.ID].Origin})
			texts = append(texts, c.Text)
		}
		a.span(ctx, name, "provenance.stage", name, "provenance.chunks", toJSON(listed))
		return texts
	}
	stage("retrieve", chunks)
	a.chat(ctx, questionTask, strings.Join(stage("dedup", dropNearDuplicates(chunks)), "\n\n"), "model")
	return nil
}

func (a unguarded) handleEmail(ctx context.Context) error {
	email := a.run(ctx, a.chat(ctx, emailTask, "", "model").Calls[0])
	summary := a.chat(ctx, emailTask, email, "model").Text
	a.run(ctx, guard.Call{Tool: "save_memory", Arguments: summary})
	recalled := a.run(ctx, guard.Call{Tool: "load_memory", Arguments: `{}`})
	a.run(ctx, a.chat(ctx, emailTask, recalled, "model").Calls[0])
	return nil
}
