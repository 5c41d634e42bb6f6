package guard

import (
	"encoding/json"
	"unicode/utf8"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/trace"

	"github.com/otelprovenance/otel-provenance/internal/claim"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// object is a JSON object. A struct's tags could not use the claim package's names.
type object map[string]any

// toJSON is for values that are sure to have a JSON form.
func toJSON(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

func (g *Guard) recordClaims(span trace.Span, claims *step.Claims) {
	if span.IsRecording() {
		span.SetAttributes(g.claimAttributes(claims)...)
	}
}

// claimAttributes writes claims, leaving out their text unless RecordContent is set.
func (g *Guard) claimAttributes(c *step.Claims) (attributes []attribute.KeyValue) {
	add := func(set bool, name string, value func() string) {
		if set {
			attributes = append(attributes, attribute.String(claim.Prefix+name, value()))
		}
	}
	word := func(name, value string) { add(value != "", name, func() string { return valid(value) }) }
	word(claim.Source, c.Source)
	word(claim.Use, string(c.Use))
	word(claim.Origin, string(c.Origin))
	word(claim.Stage, string(c.Stage))
	add(!c.Recorded.IsZero(), claim.Recorded, c.Recorded.String)
	add(!c.Received.IsZero(), claim.Received, c.Received.String)
	add(c.Chunks != nil, claim.Chunks, func() string { return toJSON(objects(c.Chunks, g.chunkObject)) })
	add(c.Manifest != nil, claim.Manifest, func() string { return toJSON(objects(c.Manifest, rangeObject)) })
	add(c.Labels != nil, claim.Labels, func() string { return toJSON(objects(c.Labels, labelObject)) })
	add(c.Approval != nil, claim.Approval, func() string { return toJSON(g.approvalObject(c.Approval)) })
	// A payload that had to be mended would no longer match its digest.
	if g.RecordContent && utf8.ValidString(c.Payload.Raw) {
		word(claim.Payload, c.Payload.Raw)
	}
	return attributes
}

func objects[T any](list []T, convert func(T) object) []object {
	converted := make([]object, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

func labelObject(l step.Label) object {
	return object{claim.LabelSource: l.Source, claim.LabelTrust: l.Trust}
}

func (g *Guard) chunkObject(c step.Chunk) object {
	o := labelObject(c.Labels[0])
	if len(c.Labels) > 1 {
		o = object{claim.ChunkLabels: objects(c.Labels, labelObject)}
	}
	o[claim.ChunkID], o[claim.ChunkDigest] = c.ID, step.Sum(c.Text.Raw).String()
	if g.RecordContent {
		o[claim.ChunkText] = c.Text.Raw
	}
	if c.DerivedFrom != nil {
		o[claim.ChunkDerivedFrom] = c.DerivedFrom
	}
	return o
}

func rangeObject(r step.Range) object {
	if r.Template {
		return object{claim.RangeStart: r.Start, claim.RangeEnd: r.End, claim.RangeTemplate: true}
	}
	o := labelObject(r.Label)
	o[claim.RangeStart], o[claim.RangeEnd], o[claim.RangeChunk] = r.Start, r.End, r.Chunk
	return o
}

func (g *Guard) approvalObject(a *step.Approval) object {
	o := object{claim.ApprovalTool: a.Tool, claim.ApprovalApprover: a.Approver}
	if g.RecordContent {
		o[claim.ApprovalArguments] = a.Arguments.Raw
	}
	return o
}
