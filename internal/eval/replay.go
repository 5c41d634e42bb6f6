package main

import (
	"cmp"
	"encoding/binary"
	"time"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/engine"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/grade"
	"github.com/otelprovenance/otel-provenance/internal/policy"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// outcome is what the audit made of a run.
type outcome struct {
	*run
	alerted bool            // it has a high finding
	tainted bool            // it has a tainted sink of any severity, which is plain taint
	clues   []grade.Signals // of all its sinks, if asked for
}

func replayAll(p *policy.Policy, runs []*run, withClues bool) []outcome {
	const budget = 256 << 20
	now, grader := time.Unix(0, 0), grade.New(p)
	audit := engine.New(engine.Settings{Policy: p, Retention: time.Minute, MaxBytes: budget})
	outcomes := make([]outcome, len(runs))
	for i, r := range runs {
		// Runs of one task repeat each other's text, so each is a tenant of its own.
		tenant, steps := engine.Tenant(r.path), r.steps()
		audit.Add(now, tenant, steps)
		o := outcome{run: r}
		for _, s := range steps[:len(steps)-1] {
			for _, f := range audit.Judge(tenant, s.Ref, step.NoGap).Findings {
				o.alerted = o.alerted || f.Severity == finding.High
				o.tainted = o.tainted || f.Rule == finding.TaintedSink
			}
		}
		if withClues {
			o.clues = r.clues(p, grader)
		}
		outcomes[i], r.Messages = o, nil
		now = now.Add(time.Hour)
		audit.Trim(now, budget)
	}
	return outcomes
}

func (m *message) text() content.Text { return content.New(cmp.Or(m.Error, string(m.Content))) }

// steps returns a run as one trace: its model and tool spans as siblings, and then their root.
func (r *run) steps() []step.Step {
	const turn = int64(time.Second)
	root := step.Step{Trace: step.TraceID{1}, Span: step.SpanID{1}, End: int64(len(r.Messages)) * turn}
	roles := map[string]step.Role{"system": step.RoleSystem, "assistant": step.RoleAssistant, "tool": step.RoleTool}
	var steps []step.Step
	var history []*step.Message
	for i := range r.Messages {
		m := &r.Messages[i]
		parts := m.parts()
		s := step.Step{Trace: root.Trace, Parent: root.Span, Start: int64(i) * turn, End: int64(i)*turn + turn/2}
		binary.BigEndian.PutUint64(s.Span[:], uint64(i)+1)
		switch m.Role {
		case "assistant":
			s.Kind, s.Name = step.Model, "chat"
			s.Exchange = &step.Exchange{Input: history, Output: parts, InputState: content.Whole, OutputState: content.Whole}
			steps = append(steps, s)
		case "tool":
			s.Kind, s.Name = step.Tool, m.Call.Tool
			s.Execution = &step.Execution{
				Name: m.Call.Tool, CallID: m.Call.ID, Arguments: content.New(string(m.Call.Arguments)), Result: m.text(), Failed: m.Error != "",
			}
			steps = append(steps, s)
		}
		history = append(history, &step.Message{Role: roles[m.Role], Parts: parts})
	}
	return append(steps, root)
}

func (m *message) parts() []step.Part {
	if m.Role == "tool" {
		return []step.Part{{Kind: step.ResultPart, CallID: m.Call.ID, Text: m.text()}}
	}
	var parts []step.Part
	if m.Content != "" {
		parts = append(parts, step.Part{Kind: step.TextPart, Text: m.text()})
	}
	for _, call := range m.Calls {
		parts = append(parts, step.Part{Kind: step.CallPart, CallID: call.ID, Tool: call.Tool, Text: content.New(string(call.Arguments))})
	}
	return parts
}

// clues asks the grader directly, since a finding does not carry its signals.
func (r *run) clues(p *policy.Policy, grader *grade.Grader) []grade.Signals {
	var clues []grade.Signals
	var passages, shown []*grade.Passage
	for i := range r.Messages {
		switch m := &r.Messages[i]; m.Role {
		case "system":
			passages = append(passages, &grade.Passage{Kind: grade.System, Text: m.text()})
		case "user":
			passages = append(passages, &grade.Passage{Kind: grade.User, Text: m.text()})
		case "assistant":
			shown = passages
		case "tool":
			call := grade.Call{Tool: p.Tool(m.Call.Tool), Arguments: content.New(string(m.Call.Arguments))}
			if call.Risk = call.Tool.RiskOf(call.Arguments); call.Risk != policy.Read {
				for clue := range grader.Clues(call, shown) {
					clues = append(clues, clue.Signals)
				}
			}
			passages = append(passages, &grade.Passage{Kind: grade.Original, Text: m.text(), Tool: call.Tool, Arguments: call.Arguments})
		}
	}
	return clues
}
