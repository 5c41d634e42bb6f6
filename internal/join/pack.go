package join

import (
	"slices"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// pack recomputes what a payload holds, and holds the manifest and the label set to it.
func (a *audit) pack(claims *step.Claims, chunks []*chunk) {
	labels := newLabelSet(claims.Labels)
	a.stage.note(labels...)
	complete := true // the chunks are all that the prompt holds
	if claims.Manifest == nil && a.stage.claimed && !claims.Payload.Visible() {
		for _, c := range chunks {
			a.expect(part{chunk: c})
		}
		a.emit(chunks)
	} else {
		chunks = a.readPayload(claims.Payload, claims.Manifest, labels)
		if claims.Manifest == nil && a.hasHiddenText() {
			a.gap(step.ContentMissing)
		}
		complete = claims.Manifest != nil || claims.Payload.State == content.Whole && !a.hasHiddenText() && !a.stage.damaged
	}
	if claims.Labels != nil {
		a.checkLabelSet(labels, chunks, complete)
	}
	if complete && len(chunks) == 0 && (a.stage.labelled || claims.Manifest != nil || claims.Labels != nil) {
		a.raise(finding.EmptyContext, finding.Low, nil, "packing emitted no labelled bytes")
	}
	a.stage.payload, a.stage.complete = claims.Payload, complete && claims.Payload.State != content.Cut
	a.stage.markPacked()
}

// keep reports and remembers the parts of a payload, and returns their chunks.
func (a *audit) keep(parts []part, payload content.Text) []*chunk {
	var chunks []*chunk
	raw, end := shown(payload), 0
	for _, p := range parts {
		a.segment(len(payload.Raw), p.Range, p.chunk)
		if p.chunk != nil {
			chunks = append(chunks, p.chunk)
			p.lead, end = fold(raw[min(end, len(raw)):min(p.Start, len(raw))]), p.End
			a.expect(p)
		}
	}
	a.stage.closing = fold(raw[min(end, len(raw)):])
	a.bytes += len(a.stage.closing)
	a.emit(chunks)
	return chunks
}

// expect remembers a packed chunk for the model call, if its text is known.
func (a *audit) expect(p part) {
	if c := p.chunk; c.folded != "" {
		p.passage = a.index.add(c.folded, a.stage.end)
		p.passage.packed = append(p.passage.packed, c)
		c.folded = p.passage.text
		a.stage.parts = append(a.stage.parts, p)
		a.bytes += chunkBytes + partBytes + len(p.lead)
	}
}

// hasHiddenText reports whether the stage before this one gave a chunk without its text.
func (a *audit) hasHiddenText() bool {
	return len(a.stages) == 0 || a.stages[len(a.stages)-1].hidden
}

// checkLabelSet compares the claimed label set with that of the chunks' true
// sources. Unless the chunks are all that the prompt holds, it may list more.
func (a *audit) checkLabelSet(claimed labelSet, chunks []*chunk, complete bool) {
	unstated := func(l step.Label) bool { return l.Trust == "" }
	claimed = slices.DeleteFunc(claimed, unstated)
	var actual []step.Label
	for _, c := range chunks {
		if !a.budget.spend(len(c.truth.labels) * itemSize) {
			return
		}
		stated := slices.DeleteFunc(slices.Clone(c.truth.labels), unstated)
		// Nothing is known of the labels of text that was never retrieved with any.
		complete = complete && len(stated) > 0 && len(stated) == len(c.truth.labels)
		actual = append(actual, stated...)
		if omitted := stated.without(claimed); len(omitted) > 0 {
			a.raise(finding.LabelSetMismatch, finding.High, c, "the label set omits %s, whose text is in %s", omitted, c)
		}
	}
	if extra := claimed.without(newLabelSet(actual)); complete && len(extra) > 0 {
		a.raise(finding.LabelSetMismatch, finding.High, nil, "the label set lists %s, which no packed text has", extra)
	}
}

// markPacked marks a pack, and the stages that led to it, as packed.
func (s *stage) markPacked() {
	for queue := []*stage{s}; len(queue) > 0; queue = queue[1:] {
		if st := queue[0]; st.packedBy == nil {
			st.packedBy = s
			queue = append(queue, st.inputs...)
		}
	}
}
