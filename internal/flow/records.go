package flow

import (
	"slices"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// recorded is the content that log records have brought for one model span.
type recorded struct {
	step.Exchange
	gap   step.Gap
	bytes int
	// The span's own attributes win over log records, which often repeat them.
	ownInput, ownOutput, applied bool
}

// AddRecord takes in content that came in a log record. It returns the model
// span's node if that has arrived already.
func (g *Graph) AddRecord(record *step.Record) *Node {
	size := turnBytes + sizeOfParts(record.Output)
	for _, message := range record.Input {
		size += turnBytes + sizeOfParts(message.Parts)
	}
	if size > g.room() {
		g.Doubt(step.OverLimit)
		return nil
	}
	r := g.records[record.Span]
	if r == nil {
		if g.records == nil {
			g.records = map[step.SpanID]*recorded{}
		}
		r = &recorded{}
		g.records[record.Span] = r
		g.charge(turnBytes)
	}
	r.add(record)
	r.bytes += size
	g.charge(size)

	n := g.Node(record.Span)
	if n == nil || n.Kind != step.Model {
		return nil
	}
	g.apply(n, r)
	g.announce(n)
	g.changedAt = min(g.changedAt, n.Start)
	return n
}

func (r *recorded) add(record *step.Record) {
	r.Input = append(r.Input, record.Input...)
	r.Output = append(r.Output, record.Output...)
	r.InputState = leastShown(r.InputState, record.InputState)
	r.OutputState = leastShown(r.OutputState, record.OutputState)
	r.gap = max(r.gap, record.Gap)
	if record.ResponseID != "" {
		r.ResponseID = record.ResponseID
	}
	if record.PreviousResponseID != "" {
		r.PreviousResponseID = record.PreviousResponseID
	}
}

// leastShown combines two pieces of an exchange. An Absent piece says nothing.
func leastShown(a, b content.State) content.State {
	if a == content.Absent || b == content.Absent {
		return max(a, b)
	}
	return min(a, b)
}

// apply moves what has been recorded into the span's node.
func (g *Graph) apply(n *Node, r *recorded) {
	x := n.ownExchange()
	if !r.applied {
		r.applied, r.ownInput, r.ownOutput = true, x.InputState >= content.Cut, len(x.Output) > 0 && x.OutputState >= content.Cut
	}
	g.charge(-r.bytes)
	if !r.ownInput && r.InputState != content.Absent {
		x.InputState = r.InputState
		n.input = g.intern(n, n.input, r.Input)
	}
	if !r.ownOutput && r.OutputState != content.Absent {
		x.OutputState, x.Output = r.OutputState, slices.Clip(x.Output) // the step's list is its caller's
		// A sender's retry repeats a record. A repeated input message changes nothing, but a repeated call would.
		for _, part := range r.Output {
			if !g.afford(len(x.Output)) || !slices.Contains(x.Output, part) {
				x.Output = append(x.Output, part)
				g.charge(partBytes + len(part.Text.Raw))
			}
		}
	}
	if x.ResponseID == "" {
		x.ResponseID = r.ResponseID
	}
	if x.PreviousResponseID == "" {
		x.PreviousResponseID = r.PreviousResponseID
	}
	n.Gap = max(n.Gap, r.gap)
	r.Input, r.Output, r.bytes = nil, nil, 0
}
