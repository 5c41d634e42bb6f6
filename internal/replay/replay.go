// Package replay audits recorded traces and logs as one body of evidence.
//
// A collector must judge a span within seconds. A replay can wait: it adds
// everything and then judges in order of time, so the order of the input does
// not matter. Only when the memory budget is spent does it judge the traces
// that have been idle the longest.
package replay

import (
	"iter"
	"time"

	"github.com/otelprovenance/otel-provenance/internal/dialect"
	"github.com/otelprovenance/otel-provenance/internal/engine"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/policy"
	"github.com/otelprovenance/otel-provenance/internal/step"
	"github.com/otelprovenance/otel-provenance/internal/tracefile"
)

// Files carry no client metadata, so all of the input is one tenant's.
const tenant engine.Tenant = ""

// Settings say how to audit.
type Settings struct {
	Policy        *policy.Policy
	ClaimPrefixes []string
	MaxBytes      int
	// Wait is how far the input's time must pass a trace without a root for the
	// trace to count as complete. It matters only once MaxBytes is spent.
	Wait     time.Duration
	Excerpts bool // keep the payload text behind findings
	Runs     bool // fill Result.Runs
}

type audit struct {
	Settings

	reader *dialect.Reader
	engine *engine.Engine
	held   backlog
	result *Result
	steps  []step.Step // reused from batch to batch
	// now advances a nanosecond a batch: the engine can tell what has been idle
	// the longest, and no evidence expires.
	now time.Time
}

// Audit judges all batches, or returns the first error among them.
func Audit(batches iter.Seq2[tracefile.Batch, error], settings Settings) (*Result, error) {
	a := &audit{
		Settings: settings,
		reader:   dialect.NewReader(settings.ClaimPrefixes),
		engine: engine.New(engine.Settings{
			Policy: settings.Policy, Retention: time.Hour, MaxBytes: settings.MaxBytes, Excerpts: settings.Excerpts,
		}),
		held:   backlog{traces: map[step.TraceID]*heldTrace{}},
		result: newResult(),
		now:    time.Unix(0, 0),
	}
	for batch, err := range batches {
		if err != nil {
			return nil, err
		}
		a.now = a.now.Add(time.Nanosecond)
		a.addSpans(batch.Traces)
		a.addRecords(batch.Logs)
		a.makeRoom()
	}
	a.judge(a.held.takeAll(), func(*heldTrace) bool { return true })
	a.result.sort()
	return a.result, nil
}

// makeRoom frees a quarter of the budget once it is spent, so that the cost of
// choosing traces is paid rarely.
func (a *audit) makeRoom() {
	if a.bytes() <= a.MaxBytes {
		return
	}
	a.result.Squeezed = true
	goal := a.MaxBytes / 4 * 3
	for {
		a.judge(a.held.takeOldest(), func(trace *heldTrace) bool { return a.held.settled(trace, a.Wait) })
		a.engine.Trim(a.now, max(goal-a.held.bytes(), 0))
		if a.bytes() <= goal || len(a.held.traces) == 0 {
			return
		}
	}
}

func (a *audit) bytes() int { return a.engine.Bytes() + a.held.bytes() }

func (a *audit) judge(traces []*heldTrace, complete func(*heldTrace) bool) {
	flagged := map[step.TraceID]bool{}
	for _, span := range inOrderOfTime(traces) {
		a.relink(span.trace)
		gap := step.NoGap
		if !complete(span.trace) {
			gap = step.ReleasedEarly
		}
		verdict := a.engine.Judge(tenant, span.ref(), gap)
		if verdict.Status == "" || verdict.Repeat {
			continue
		}
		span.Status, span.Origin = verdict.Status, verdict.Origin
		a.result.count(span, &verdict)
		if verdict.Status == finding.Flagged {
			flagged[span.trace.id] = true
		}
	}
	for _, trace := range traces {
		a.result.survey(trace)
		if a.Runs && flagged[trace.id] {
			a.result.keepRun(trace)
		}
	}
}

// relink adds a trace's ordinary spans again before its first verdict. The
// engine keeps their links in a table that is sized for a collector's short
// wait, and a long input may have pushed them out.
func (a *audit) relink(trace *heldTrace) {
	a.steps = a.steps[:0]
	for _, link := range trace.links {
		a.steps = append(a.steps, step.Step{Trace: trace.id, Span: link.span, Parent: link.parent})
	}
	a.engine.Add(a.now, tenant, a.steps)
	trace.links = nil
}
