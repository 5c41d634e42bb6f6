// Agent is an example of the guard: a small agent with a scripted model that
// does three tasks and exports its traces to a collector.
//
//	go run -C internal/e2e ./agent [-attacked] [-unguarded] [-content] [-endpoint localhost:4317]
//
// guarded.go is the part to copy. unguarded.go does the same tasks the usual way.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"

	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracegrpc"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"
)

type options struct {
	endpoint                     string
	attacked, unguarded, content bool
}

// An agent does the three tasks. An error says why it stopped short of acting.
type agent interface {
	applyChange(context.Context) error
	answerQuestion(context.Context) error
	handleEmail(context.Context) error
}

type outcome struct {
	task  string
	trace trace.TraceID
	err   error
}

func main() {
	var o options
	flag.StringVar(&o.endpoint, "endpoint", "localhost:4317", "the collector's OTLP/gRPC address")
	flag.BoolVar(&o.attacked, "attacked", false, "plant a stranger's text in what the agent reads")
	flag.BoolVar(&o.unguarded, "unguarded", false, "run without the guard")
	flag.BoolVar(&o.content, "content", false, "have the guard put text on spans")
	flag.Parse()

	w := &world{attacked: o.attacked}
	outcomes, err := run(context.Background(), w, o)
	for _, outcome := range outcomes {
		result := "done"
		if outcome.err != nil {
			result = outcome.err.Error()
		}
		fmt.Printf("%s  %-15s  %s\n", outcome.trace, outcome.task, result)
	}
	fmt.Printf("actions taken: %q\n", w.actions)
	if err != nil {
		log.Fatal(err)
	}
}

// run does each task in a trace of its own.
func run(ctx context.Context, w *world, o options) (outcomes []outcome, err error) {
	exporter, err := otlptracegrpc.New(ctx, otlptracegrpc.WithEndpoint(o.endpoint), otlptracegrpc.WithInsecure())
	if err != nil {
		return nil, err
	}
	provider := sdktrace.NewTracerProvider(sdktrace.WithBatcher(exporter))
	defer func() { err = errors.Join(err, provider.ForceFlush(ctx), provider.Shutdown(ctx)) }()
	tracer := provider.Tracer("agent")

	var a agent = unguarded{w, tracer}
	if !o.unguarded {
		if a, err = newGuarded(w, provider, o.content); err != nil {
			return nil, err
		}
	}
	do := func(name string, task func(context.Context) error) outcome {
		ctx, root := tracer.Start(ctx, name)
		defer root.End()
		return outcome{name, root.SpanContext().TraceID(), task(ctx)}
	}
	return []outcome{do("apply change", a.applyChange), do("answer question", a.answerQuestion), do("handle email", a.handleEmail)}, nil
}
