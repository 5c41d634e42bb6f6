// Package engine is the audit that the processor and the command line share:
// steps go in, in any order, and verdicts come out. It keeps tenants apart and
// its memory bounded. It has no clock, goroutine or I/O.
package engine

import (
	"runtime/debug"
	"time"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/flow"
	"github.com/otelprovenance/otel-provenance/internal/grade"
	"github.com/otelprovenance/otel-provenance/internal/policy"
	"github.com/otelprovenance/otel-provenance/internal/rule"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// Settings configure an Engine.
type Settings struct {
	Policy    *policy.Policy
	Retention time.Duration // how long an idle trace or a memory record is remembered
	MaxBytes  int           // the whole budget, which sizes the inner shares and the cap on one trace
	Excerpts  bool          // fill Verdict.Excerpts with payload text
	Persist   bool          // collect tainted memory writes for TakeMemories

	// OnPanic, if set, is told of a bug in the audit, which then costs its tenant's
	// evidence and not the process. A journal would otherwise replay the crash for ever.
	OnPanic func(stack []byte)
}

// Tenant separates users of one engine. Tenants share no state.
type Tenant string

// Engine audits traces. It is not safe for concurrent use.
type Engine struct {
	settings   Settings
	checker    *rule.Checker
	tenants    map[Tenant]*tenant
	changed    map[*tenant]bool // since the last Trim
	graveyard  *flow.Graveyard
	held       usage
	memories   []Memory
	now, swept time.Time
}

// New returns an empty Engine.
func New(settings Settings) *Engine {
	return &Engine{
		settings: settings, checker: rule.NewChecker(grade.New(settings.Policy)),
		tenants: map[Tenant]*tenant{}, changed: map[*tenant]bool{}, graveyard: flow.NewGraveyard(settings.MaxBytes),
	}
}

// Add takes in spans of every kind. Each step that is Audited must then be judged, once for each copy.
func (e *Engine) Add(now time.Time, name Tenant, steps []step.Step) {
	t := e.tenant(now, name)
	defer e.survive(t)
	defer e.recount(t)
	for i := range steps {
		s := &steps[i]
		if s.Audited() {
			t.trace(now, s.Trace).add(s)
		} else {
			t.world.Link(s)
			if s.Conversation != "" {
				tr := t.trace(now, s.Trace)
				tr.graph.Converse(s.Conversation)
				t.rest(tr)
			}
		}
		if s.Parent == (step.SpanID{}) {
			t.end(s.Trace)
		}
	}
}

// AddRecord takes in a model call's content that came in a log record, before or after its span.
func (e *Engine) AddRecord(now time.Time, name Tenant, record step.Record) {
	t := e.tenant(now, name)
	defer e.survive(t)
	defer e.recount(t)
	tr := t.trace(now, record.Trace)
	if n := tr.graph.AddRecord(&record); n != nil && n.Start < tr.judgedUntil {
		tr.revisedFrom = min(tr.revisedFrom, n.Start)
	}
	t.rest(tr)
}

// Ready reports whether a span can be judged, or its tag still waits for parents that have not arrived.
func (e *Engine) Ready(name Tenant, ref step.Ref) bool {
	t, tr := e.find(name, ref.Trace)
	if tr == nil {
		return true
	}
	defer e.survive(t)
	n := tr.graph.Node(ref.Span)
	return n == nil || n.Ready()
}

// Ended reports whether a trace's root has arrived.
func (e *Engine) Ended(name Tenant, id step.TraceID) bool {
	t, tr := e.find(name, id)
	return tr != nil && tr.ended || t != nil && t.world.Ended(id)
}

// Judge returns a span's verdict on what is known now. gap is what the caller
// knows to be missing; step.Restarted holds for the rest of the trace too.
func (e *Engine) Judge(name Tenant, ref step.Ref, gap step.Gap) (verdict finding.Verdict) {
	t, tr := e.find(name, ref.Trace)
	if verdict = unknown(max(gap, step.Evicted)); tr == nil {
		return verdict
	}
	defer e.survive(t)
	defer e.recount(t)
	if gap == step.Restarted {
		tr.graph.Doubt(gap)
	}
	verdict = e.judge(tr, ref.Span, gap)
	tr.unjudged = max(0, tr.unjudged-1)
	if t.rest(tr); tr.unjudged == 0 {
		e.changed[t] = true
	}
	for _, memory := range t.world.TakeMemories() {
		if e.settings.Persist {
			e.memories = append(e.memories, Memory{name, e.now.UnixNano(), memory.Digests, memory.Path})
		}
	}
	return verdict
}

// Memory is a tainted write to an agent's memory, as digests and ids only.
type Memory struct {
	Tenant  Tenant
	Written int64 // Unix nanoseconds
	Digests []uint64
	Path    []finding.Hop
}

// TakeMemories returns the tainted writes found since it was last called.
func (e *Engine) TakeMemories() []Memory {
	memories := e.memories
	e.memories = nil
	return memories
}

// Restore takes back a Memory that an earlier process found. The oldest come first.
func (e *Engine) Restore(now time.Time, m Memory) {
	t := e.tenant(now, m.Tenant)
	t.world.Restore(flow.Memory{Digests: m.Digests, Path: m.Path}, m.Written)
	e.recount(t)
}

func (e *Engine) find(name Tenant, id step.TraceID) (*tenant, *trace) {
	t := e.tenants[name]
	if t == nil {
		return nil, nil
	}
	return t, t.traces[id]
}

func (e *Engine) tenant(now time.Time, name Tenant) *tenant {
	t := e.tenants[name]
	if t == nil {
		t = &tenant{name: name, world: flow.NewWorld(e.settings.Policy, e.settings.MaxBytes), traces: map[step.TraceID]*trace{}}
		e.graveyard.Adopt(t.world, string(name))
		e.tenants[name] = t
	}
	e.now, t.seen, e.changed[t] = now, now, true
	t.world.SetTime(now.UnixNano())
	return t
}

// survive is deferred around work on a tenant. After a panic its state cannot
// be trusted, so its traces count as forgotten.
func (e *Engine) survive(t *tenant) {
	if e.settings.OnPanic == nil || recover() == nil {
		return
	}
	e.settings.OnPanic(debug.Stack())
	e.remove(t)
	e.checker = rule.NewChecker(grade.New(e.settings.Policy))
}
