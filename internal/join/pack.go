package join

import (
	"cmp"
	"slices"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// part is a range of a payload: a chunk's, or else the template's.
type part struct {
	finding.Range
	chunk   *chunk
	passage *passage // nil when the text is hidden
	lead    int      // folded bytes since the chunk before it
}

// pack recomputes what a payload holds, and holds the manifest and the label set to it.
func (a *audit) pack(claims *step.Claims, listed []*chunk) {
	labels := newLabelSet(claims.Labels)
	a.stage.labelled = a.stage.labelled || labels.trust() != ""
	payload := claims.Payload
	if a.stage.kind != step.StagePack && claims.Manifest == nil {
		payload = content.Text{} // a payload claim on another stage is about its tag
	}
	if claims.Manifest == nil && len(listed) > 0 && !payload.Visible() {
		a.emit(listed)
		a.checkLabelSet(claims, listed, true)
		return
	}
	switch payload.State {
	case content.Whole:
	case content.Cut:
		a.gap(step.ContentCut)
	default:
		a.gap(step.ContentMissing)
	}

	ranges, broken := a.soundRanges(claims.Manifest, payload)
	parts := a.readRanges(ranges, payload)
	parts = a.readRest(parts, shown(payload), claims.Manifest != nil, labels)
	if broken > 0 && a.stage.labelled {
		a.raise(finding.UnmappedBytes, finding.High, nil, "the manifest has a range that is reversed, out of bounds or overlaps another")
	}

	chunks := a.keep(parts, payload)
	complete := claims.Manifest != nil || payload.State == content.Whole && !a.hasHiddenText()
	if !complete {
		a.gap(step.ContentMissing)
	}
	if a.stage.labelled || claims.Labels != nil {
		a.checkLabelSet(claims, chunks, complete)
	}
	if complete && len(chunks) == 0 && (a.stage.labelled || claims.Manifest != nil || claims.Labels != nil) {
		a.raise(finding.EmptyContext, finding.Low, nil, "packing emitted no labelled bytes")
	}
	a.stage.markPacked()
}

// soundRanges returns the manifest's usable ranges in order, and counts the others.
func (a *audit) soundRanges(manifest []step.Range, payload content.Text) (sound []step.Range, broken int) {
	size := int64(maxText)
	if payload.State == content.Whole {
		size = int64(len(payload.Raw))
	}
	sorted := slices.Clone(manifest)
	slices.SortStableFunc(sorted, func(a, b step.Range) int { return cmp.Compare(a.Start, b.Start) })
	var last step.Range
	for _, r := range sorted {
		a.stage.labelled = a.stage.labelled || r.Label.Trust != ""
		switch {
		case r.Start == r.End && r.Start >= 0 && r.End <= size:
		case r.Start < last.End || r.End < r.Start || r.End > size:
			broken++
			a.mark(finding.UnmappedBytes, finding.Range{Start: int(min(max(r.Start, 0), size)), End: int(min(max(r.End, r.Start, 0), size))})
		default:
			sound, last = append(sound, r), r
		}
	}
	return sound, broken
}

// readRanges follows the bytes of each range as a chunk that the stage put out.
func (a *audit) readRanges(ranges []step.Range, payload content.Text) []part {
	raw := shown(payload)
	parts := make([]part, len(ranges))
	var listed []step.Chunk
	for i, r := range ranges {
		parts[i].Range = finding.Range{Start: int(r.Start), End: int(r.End)}
		if r.Template {
			continue
		}
		l := step.Chunk{ID: r.Chunk, Labels: []step.Label{r.Label}}
		if int(r.End) <= len(raw) {
			l.Text = content.Text{Raw: raw[r.Start:r.End], State: content.Whole}
		} else if int(r.Start) < len(raw) {
			l.Text = content.Text{Raw: raw[r.Start:], State: content.Cut}
		}
		listed = append(listed, l)
	}
	chunks := a.read(listed)
	next := 0
	for i, r := range ranges {
		if !r.Template {
			parts[i].chunk, chunks[next].inPayload = chunks[next], true
			next++
		}
	}
	a.follow(chunks)
	return parts
}

// readRest looks through what lies between the chunks' ranges for bytes in no
// range and for other chunks. It returns all the parts of the payload in order.
func (a *audit) readRest(claimed []part, raw string, mapped bool, labels labelSet) []part {
	var parts []part
	for start := 0; ; {
		n := slices.IndexFunc(claimed, func(p part) bool { return p.chunk != nil })
		if n < 0 {
			return append(parts, a.readBetween(raw, finding.Range{Start: start, End: len(raw)}, claimed, mapped, labels)...)
		}
		between := finding.Range{Start: start, End: min(claimed[n].Start, len(raw))}
		parts = append(append(parts, a.readBetween(raw, between, claimed[:n], mapped, labels)...), claimed[n])
		start, claimed = claimed[n].End, claimed[n+1:]
	}
}

// readBetween reads a stretch of the payload that is claimed to hold only templates.
func (a *audit) readBetween(raw string, at finding.Range, templates []part, mapped bool, labels labelSet) []part {
	if at.Start >= at.End {
		return templates
	}
	var found []part
	text := newSheet(raw[at.Start:at.End])
	inPlay := func(p *passage) bool { return a.inPlay(p.bearer(a.stage.end).stage) }
	for _, s := range a.sight(text, inPlay) {
		if mapped && !s.telling() {
			continue
		}
		r := text.rangeOf(s.span)
		r = finding.Range{Start: at.Start + r.Start, End: at.Start + r.End}
		c := a.located(s, raw[r.Start:r.End], labels)
		found = append(found, part{Range: r, chunk: c})
		if mapped && a.stage.labelled {
			a.raise(finding.UnmappedBytes, finding.High, c, "the payload holds %s, from %s, outside the ranges of its chunks", c, c.truth)
			a.mark(finding.UnmappedBytes, r)
		}
	}
	if mapped {
		for _, r := range subtract([]part{{Range: at}}, templates) {
			a.checkBlank(raw, r.Range)
		}
	}
	parts := append(subtract(templates, found), found...)
	slices.SortFunc(parts, func(a, b part) int { return cmp.Compare(a.Start, b.Start) })
	return parts
}

// located returns the chunk for text that was found in the payload by searching.
// Of twins, it takes one whose labels the runtime lists.
func (a *audit) located(s sighting, raw string, labels labelSet) *chunk {
	from := s.match.passage.bearer(a.stage.end)
	for _, twin := range latest(s.match.passage.chunks) {
		if twin.stage == from.stage && a.budget.spend(len(twin.labels)*block) && twin.labels.within(labels) {
			from = twin
		}
	}
	a.takeFrom(from.stage)
	return &chunk{
		stage: a.stage, id: from.id, labels: from.labels, truth: from.truth, from: from,
		text: content.Text{Raw: raw, State: content.Whole}, folded: fold(raw),
	}
}

// checkBlank reports bytes in no range, unless they are white space. They are external.
func (a *audit) checkBlank(raw string, r finding.Range) {
	text := strings.TrimSpace(raw[r.Start:r.End])
	if text == "" {
		return
	}
	a.report.Pieces = append(a.report.Pieces, Piece{
		Text: content.Text{Raw: text, State: content.Whole}, Origin: step.External, Sources: []finding.Hop{a.stage.hop},
	})
	start := r.Start + strings.Index(raw[r.Start:r.End], text)
	a.unmapped = append(a.unmapped, finding.Range{Start: start, End: start + len(text)})
}

// subtract returns what holes leave of parts. Both are in order and free of overlaps.
func subtract(parts, holes []part) []part {
	var rest []part
	for _, p := range parts {
		for len(holes) > 0 && holes[0].Start < p.End {
			if holes[0].Start > p.Start {
				rest = append(rest, part{Range: finding.Range{Start: p.Start, End: holes[0].Start}})
			}
			if p.Start = max(p.Start, holes[0].End); p.Start > p.End {
				break // the hole reaches into the next part
			}
			holes = holes[1:]
		}
		if p.Start < p.End {
			rest = append(rest, p)
		}
	}
	return rest
}

// keep reports the parts, remembers them for the model call, and returns their chunks.
func (a *audit) keep(parts []part, payload content.Text) []*chunk {
	if len(a.unmapped) > 0 && a.stage.labelled {
		a.raise(finding.UnmappedBytes, finding.High, nil, "bytes of the payload lie in no range of the manifest")
		a.mark(finding.UnmappedBytes, a.unmapped...)
	}
	var chunks []*chunk
	raw, end := shown(payload), 0
	for _, p := range parts {
		a.segment(len(payload.Raw), p.Range, p.chunk)
		c := p.chunk
		if c == nil {
			continue
		}
		chunks = append(chunks, c)
		if c.folded != "" {
			p.passage = a.index.add(c.folded, a.stage.end)
			p.passage.packed = append(p.passage.packed, c)
			p.lead = len(fold(raw[min(end, len(raw)):min(p.Start, len(raw))]))
			c.folded, end = p.passage.text, p.End
			a.stage.payload = append(a.stage.payload, p)
			a.bytes += chunkBytes + partBytes
		}
	}
	a.emit(chunks)
	return chunks
}

// hasHiddenText reports whether the stage before this one gave a chunk without its text.
func (a *audit) hasHiddenText() bool {
	return len(a.stages) == 0 || a.stages[len(a.stages)-1].hidden
}

// checkLabelSet compares the claimed label set with that of the chunks' true
// sources. Unless the chunks are all that the prompt holds, it may list more.
func (a *audit) checkLabelSet(claims *step.Claims, chunks []*chunk, complete bool) {
	if claims.Labels == nil {
		return
	}
	unstated := func(l step.Label) bool { return l.Trust == "" }
	claimed := labelSet(slices.DeleteFunc(newLabelSet(claims.Labels), unstated))
	var actual []step.Label
	for _, c := range chunks {
		if !a.budget.spend(len(c.truth.labels) * itemSize) {
			return
		}
		stated := labelSet(slices.DeleteFunc(slices.Clone(c.truth.labels), unstated))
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
