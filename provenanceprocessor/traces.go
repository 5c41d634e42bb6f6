package provenanceprocessor

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"go.opentelemetry.io/collector/client"
	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/annotate"
	"github.com/otelprovenance/otel-provenance/internal/step"
	"github.com/otelprovenance/otel-provenance/provenanceprocessor/internal/hold"
)

// stepLists saves an allocation as large as a fifth of each request.
var stepLists = sync.Pool{New: func() any { return new([]step.Step) }}

type tracesProcessor struct {
	*member
	outlet *hold.Outlet
}

// Start restores the journal. The auditor cannot: a logs pipeline may start it
// before this pipeline's exporters are ready.
func (p *tracesProcessor) Start(ctx context.Context, host component.Host) error {
	if err := p.member.Start(ctx, host); err != nil || p.auditor.stores == nil {
		return err
	}
	if err := p.auditor.stores.spans.Replay(ctx, p.restoreSpans); err != nil {
		return fmt.Errorf("storage: %w", err)
	}
	return nil
}

func (p *tracesProcessor) ConsumeTraces(ctx context.Context, td ptrace.Traces) error {
	steps := stepLists.Get().(*[]step.Step)
	defer func() {
		clear(*steps)
		stepLists.Put(steps)
	}()
	*steps = p.auditor.readSpans((*steps)[:0], td)
	return p.outlet.Accept(ctx, hold.Request{Sender: p.auditor.sender(client.FromContext(ctx)), Spans: td, Steps: *steps})
}

func (p *tracesProcessor) Shutdown(ctx context.Context) error {
	return errors.Join(p.outlet.Close(ctx), p.member.Shutdown(ctx))
}

// readSpans appends a step for each span. Content is stripped here, before it
// can reach the journal or take up the budget: the steps keep what the audit needs.
func (a *auditor) readSpans(steps []step.Step, td ptrace.Traces) []step.Step {
	for _, span := range hold.Spans(td) {
		annotate.Scrub(span)
		steps = append(steps, a.reader.Span(span))
		if a.config.StripContent {
			a.reader.StripSpan(span)
		}
	}
	return steps
}
