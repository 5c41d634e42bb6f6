package journal

import (
	"encoding/json"
	"slices"

	"github.com/otelprovenance/otel-provenance/internal/engine"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// parentSize is a trace id, a span id and its parent's id.
const parentSize = 16 + 8 + 8

// AppendParent adds a step's parent link to the value of Record.Parents.
func AppendParent(encoded []byte, s *step.Step) []byte {
	return append(append(append(encoded, s.Trace[:]...), s.Span[:]...), s.Parent[:]...)
}

// DecodeParents returns a plain step for each link.
func DecodeParents(encoded []byte) ([]step.Step, error) {
	if len(encoded)%parentSize != 0 {
		return nil, errCorrupt
	}
	var steps []step.Step
	for link := range slices.Chunk(encoded, parentSize) {
		ref := step.Ref{Trace: step.TraceID(link), Span: step.SpanID(link[16:])}
		steps = append(steps, step.Step{Ref: ref, Parent: step.SpanID(link[24:])})
	}
	return steps, nil
}

// memory is the stored form of engine.Memory, which may change while this may not.
type memory struct {
	Tenant  string   `json:"tenant,omitempty"`
	Written int64    `json:"written"`
	Digests []uint64 `json:"digests"`
	Path    []hop    `json:"path"`
}

type hop struct {
	Name  string `json:"name"`
	Trace []byte `json:"trace"`
	Span  []byte `json:"span"`
}

// EncodeMemories returns the payload of a ledger record: digests, names and ids.
func EncodeMemories(memories []engine.Memory) ([]byte, error) {
	stored := make([]memory, len(memories))
	for i, m := range memories {
		stored[i] = memory{Tenant: string(m.Tenant), Written: m.Written, Digests: m.Digests}
		for _, h := range m.Path {
			stored[i].Path = append(stored[i].Path, hop{h.Name, h.Trace[:], h.Span[:]})
		}
	}
	return json.Marshal(stored)
}

// DecodeMemories is the inverse of EncodeMemories.
func DecodeMemories(payload []byte) ([]engine.Memory, error) {
	var stored []memory
	if json.Unmarshal(payload, &stored) != nil {
		return nil, errCorrupt
	}
	memories := make([]engine.Memory, len(stored))
	for i, m := range stored {
		memories[i] = engine.Memory{Tenant: engine.Tenant(m.Tenant), Written: m.Written, Digests: m.Digests}
		for _, h := range m.Path {
			if len(h.Trace) != len(step.TraceID{}) || len(h.Span) != len(step.SpanID{}) {
				return nil, errCorrupt
			}
			ref := step.Ref{Trace: step.TraceID(h.Trace), Span: step.SpanID(h.Span)}
			memories[i].Path = append(memories[i].Path, finding.Hop{Name: h.Name, Ref: ref})
		}
	}
	return memories, nil
}
