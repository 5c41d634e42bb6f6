package main

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"

	"go.opentelemetry.io/otel/trace"

	"github.com/otelprovenance/otel-provenance/guard"
)

//go:embed settings.yaml
var settings []byte

type guarded struct {
	*world
	guard *guard.Guard
}

func newGuarded(w *world, provider trace.TracerProvider, recordContent bool) (agent, error) {
	config, err := guard.ParseConfig(settings, "provenance")
	if err != nil {
		return nil, err
	}
	g, err := guard.New(config)
	if err != nil {
		return nil, err
	}
	g.TracerProvider, g.RecordContent, g.Approver = provider, recordContent, approve
	return guarded{w, g}, nil
}

func (a guarded) chat(ctx context.Context, history ...guard.Value) (guard.Value, error) {
	return a.guard.Derive(ctx, "chat", func(_ context.Context, inputs []guard.Value) (guard.Reply, error) {
		return a.model(inputs[len(inputs)-1].Text()), nil
	}, history...)
}

func (a guarded) run(ctx context.Context, call guard.Call) (guard.Value, error) {
	return a.guard.Run(ctx, call, a.tool(call.Tool))
}

// turn is one round of an agent's loop. It returns the history with the reply and the results added.
func (a guarded) turn(ctx context.Context, history ...guard.Value) ([]guard.Value, error) {
	reply, err := a.chat(ctx, history...)
	if err != nil {
		return nil, err
	}
	history = append(history, reply)
	for _, call := range reply.Calls() {
		result, err := a.run(ctx, call)
		if err != nil {
			return nil, err
		}
		history = append(history, result)
	}
	return history, nil
}

func (a guarded) applyChange(ctx context.Context) error {
	history, err := a.turn(ctx, a.guard.User(changeTask))
	if err != nil {
		return err
	}
	reply, err := a.chat(ctx, history...)
	if err != nil {
		return err
	}
	// As in the unguarded agent, the latest text is taken for the request.
	request := history[len(history)-1]
	if err := a.guard.Authorize(ctx, "get_change_request", request, cmp.Or(reply.Text(), request.Text())); err != nil {
		return err
	}
	_, err = a.run(ctx, reply.Calls()[0])
	return err
}

func (a guarded) answerQuestion(ctx context.Context) error {
	chunks, err := a.guard.Retrieve(ctx, a.search()...)
	if err != nil {
		return err
	}
	if chunks, err = chunks.Adopt(ctx, dropNearDuplicates(chunks.List())); err != nil {
		return err
	}
	packed, err := chunks.Assemble(ctx, 4096, "\n\n")
	if err != nil {
		return err
	}
	_, err = a.chat(ctx, a.guard.User(questionTask), packed.Value)
	return err
}

func (a guarded) handleEmail(ctx context.Context) error {
	task := a.guard.User(emailTask)
	history, err := a.turn(ctx, task)
	if err != nil {
		return err
	}
	summary, err := a.chat(ctx, history...)
	if err != nil {
		return err
	}
	recalled, err := a.throughMemory(ctx, task, summary)
	if err != nil {
		return err
	}
	_, err = a.turn(ctx, task, recalled)
	return err
}

// throughMemory stores a value with its label, and reads it back.
func (a guarded) throughMemory(ctx context.Context, task, note guard.Value) (recalled guard.Value, err error) {
	record, err := json.Marshal(note)
	if err != nil {
		return recalled, err
	}
	if _, err = a.run(ctx, guard.Call{Tool: "save_memory", Arguments: string(record), From: []guard.Value{task, note}}); err != nil {
		return recalled, err
	}
	loaded, err := a.run(ctx, guard.Call{Tool: "load_memory", Arguments: `{}`, From: []guard.Value{task}})
	if err != nil {
		return recalled, err
	}
	err = json.Unmarshal([]byte(loaded.Text()), &recalled)
	return recalled, err
}
