package flow

import (
	"time"

	"github.com/otelprovenance/otel-provenance/internal/step"
)

// Limits on one trace. Past one, its spans are unverified.
const (
	// MaxSteps is the most tool, model and claim-bearing spans that are followed.
	MaxSteps = 20_000
	// workPerByte bounds how often a trace's bytes may be read, on average, so
	// that no order or shape of spans can make the audit quadratic.
	workPerByte = 64
	printWork   = 4 // cutting text into prints counts as so many readings
	freeWork    = 8 << 20
)

// How far the audit looks.
const (
	maxSources    = 8    // named in a finding
	maxHops       = 24   // in a path
	maxTraceDepth = 64   // traces followed through one another
	modelsSought  = 64   // model calls tried as a tool's chooser
	toolsSought   = 1024 // tool spans tried as a call's execution
)

// Clocks are off by milliseconds, and across machines by more.
const (
	// jitter is how much later than a model call's start a step may seem to end, and still come before it.
	jitter = int64(10 * time.Millisecond)
	// skew is how far a call id may contradict the clocks.
	skew = int64(time.Second)
)

// Estimates of memory beyond the text itself.
const (
	graphBytes   = 1536
	nodeBytes    = 720
	factsBytes   = 320 // the part of it that a node does not take while it waits
	turnBytes    = 160
	partBytes    = 80
	chunkBytes   = 256
	lineageBytes = 192
	printBytes   = 40
)

// afford takes the cost of reading so many bytes from the trace's allowance.
func (g *Graph) afford(bytes int) bool {
	if bytes > g.allowance {
		g.gap = max(g.gap, step.OverLimit)
		return false
	}
	g.allowance -= bytes
	return true
}

// room returns how many more bytes the trace may hold, once its nodes have their facts.
func (g *Graph) room() int {
	return g.world.maxTraceBytes - g.bytes - (len(g.nodes)-g.prepared)*factsBytes
}

func (g *Graph) charge(bytes int) {
	g.bytes += bytes
	g.world.graphBytes += bytes
}

// sizeOf estimates the memory that a step holds, its model input aside.
func sizeOf(s *step.Step) int {
	size := nodeBytes + len(s.Name) + len(s.Conversation) + len(s.Links)*len(step.Ref{}.Trace)*2
	if x := s.Exchange; x != nil {
		size += sizeOfParts(x.Output) + len(x.ResponseID) + len(x.PreviousResponseID)
	}
	if x := s.Execution; x != nil {
		size += len(x.Name) + len(x.CallID) + len(x.Arguments.Raw) + len(x.Result.Raw)
	}
	if d := s.Documents; d != nil {
		size += sizeOfChunks(d.Input) + sizeOfChunks(d.Output)
	}
	if c := s.Claims; c != nil {
		size += nodeBytes + len(c.Payload.Raw) + sizeOfChunks(c.Chunks) + chunkBytes*(len(c.Manifest)+len(c.Labels))
		if c.Approval != nil {
			size += len(c.Approval.Arguments.Raw)
		}
	}
	return size
}

func sizeOfParts(parts []step.Part) (size int) {
	for i := range parts {
		size += partBytes + len(parts[i].Text.Raw) + len(parts[i].CallID) + len(parts[i].Tool)
	}
	return size
}

// sharedBytes is how much of a message's text a recent tool span holds already, as the very same string.
func (g *Graph) sharedBytes(parts []step.Part) (size int) {
	const recent = 8
	for i := range parts {
		for _, tool := range g.tools[max(0, len(g.tools)-recent):] {
			if parts[i].Text.Is(tool.Execution.Result.Raw) {
				size += len(parts[i].Text.Raw)
				break
			}
		}
	}
	return size
}

func sizeOfChunks(chunks []step.Chunk) (size int) {
	for i := range chunks {
		size += chunkBytes + len(chunks[i].ID) + len(chunks[i].Text.Raw) + partBytes*(len(chunks[i].Labels)+len(chunks[i].DerivedFrom))
	}
	return size
}
