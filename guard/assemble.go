package guard

import (
	"context"
	"slices"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/join"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// A Context is retrieved text, packed for a prompt.
type Context struct {
	Value    Value    // the text, which is external if any packed chunk is
	Manifest []Range  // where each chunk lies, in order; only separators lie between
	Labels   []Label  // of the packed chunks, each once, the external ones first
	Omitted  []string // the ids of the chunks that were blank or did not fit
}

// A Range is the half-open range of a Context's bytes that one chunk fills.
type Range struct {
	Start, End int
	ID         string
	Labels     []Label // the external ones first
}

// Assemble packs the chunks in order, with separator between them, into at most
// maxBytes. A chunk that does not fit is left out, and a later one may still fit.
// The separator must be constant text.
//
// It then audits the final bytes against what was retrieved, as the collector
// will. A fault is an [*Error] that names its rule; packing nothing is [EmptyContext].
func (c Chunks) Assemble(ctx context.Context, maxBytes int, separator string) (Context, error) {
	separator = valid(separator)
	var (
		packed   Context
		included []step.Chunk
		text     strings.Builder
	)
	claims := &step.Claims{Stage: step.StagePack, Manifest: []step.Range{}}
	write := func(part string, r step.Range) {
		r.Start, r.End = int64(text.Len()), int64(text.Len()+len(part))
		if text.WriteString(part); part != "" {
			claims.Manifest = append(claims.Manifest, r)
		}
	}
	for _, chunk := range c.list {
		lead, body := separator, chunk.Text.Raw
		if len(included) == 0 {
			lead = ""
		}
		if strings.TrimSpace(body) == "" || text.Len()+len(lead)+len(body) > maxBytes {
			packed.Omitted = append(packed.Omitted, chunk.ID)
			continue
		}
		write(lead, step.Range{Template: true})
		write(body, step.Range{Chunk: chunk.ID, Label: chunk.Labels[0]}) // a range has room for the least trusted label only
		packed.Manifest = append(packed.Manifest, Range{text.Len() - len(body), text.Len(), chunk.ID, public(chunk.Labels)})
		included = append(included, chunk)
	}
	claims.Payload, claims.Labels = whole(text.String()), labelsOf(included)
	if refused := c.audit(claims); refused != nil {
		return Context{}, c.refuse(ctx, step.StagePack, refused)
	}
	c.record(ctx, claims)
	packed.Value, packed.Labels = derived("", text.String(), nodesOfChunks(included)).value(), public(claims.Labels)
	return packed, nil
}

// audit has the join follow the pipeline up to a further stage.
func (c Chunks) audit(last *step.Claims) *Error {
	var q question
	pipeline := join.New(c.owner().policy())
	for i, claims := range append(slices.Clip(c.stages), last) {
		q.add(step.Step{Name: string(claims.Stage), Claims: claims})
		switch report := pipeline.Stage(&q[i]); {
		case len(report.Findings) > 0:
			return refusalFor(&report.Findings[0])
		case report.Gap != step.NoGap:
			return refusal(UnmappedBytes, "the %s stage cannot be verified: %s", claims.Stage, report.Gap)
		}
	}
	return nil
}

func nodesOfChunks(chunks []step.Chunk) []*node {
	nodes := make([]*node, len(chunks))
	for i, chunk := range chunks {
		n := document(chunk.Labels[0].Source, chunk.Labels[0].Trust, chunk.Text.Raw)
		for _, label := range chunk.Labels[1:] {
			if label.Trust == External {
				n.entered = append(n.entered, label.Source)
			}
		}
		nodes[i] = n.value().n
	}
	return nodes
}

func public(labels []step.Label) []Label {
	converted := make([]Label, len(labels))
	for i, label := range labels {
		converted[i] = Label{label.Source, label.Trust}
	}
	return converted
}
