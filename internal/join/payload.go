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
	lead    string   // what stands since the chunk before it, folded
}

// readPayload returns the chunks in a payload: those that the manifest lists,
// if there is one, and any others.
func (a *audit) readPayload(payload content.Text, manifest []step.Range, labels labelSet) []*chunk {
	if payload.State == content.Cut {
		a.gap(step.ContentCut)
	} else if !payload.Visible() {
		a.gap(step.ContentMissing)
	}
	parts := a.readRanges(a.soundRanges(manifest, payload), payload)
	return a.keep(a.readRest(parts, shown(payload), manifest != nil, labels), payload)
}

// soundRanges returns the manifest's usable ranges in order, and reports the others.
func (a *audit) soundRanges(manifest []step.Range, payload content.Text) []step.Range {
	size := int64(maxText)
	if payload.State == content.Whole {
		size = int64(len(payload.Raw))
	}
	sorted := slices.Clone(manifest)
	slices.SortStableFunc(sorted, func(a, b step.Range) int { return cmp.Compare(a.Start, b.Start) })
	var sound []step.Range
	var last step.Range
	for _, r := range sorted {
		a.stage.note(r.Label)
		switch {
		case r.Start == r.End && r.Start >= 0 && r.End <= size:
		case r.Start < last.End || r.End < r.Start || r.End > size:
			a.raise(finding.UnmappedBytes, finding.High, nil, "the manifest has a range that is reversed, out of bounds or overlaps another")
			a.mark(finding.Range{Start: int(min(max(r.Start, 0), size)), End: int(min(max(r.End, r.Start, 0), size))})
		default:
			sound, last = append(sound, r), r
		}
	}
	return sound
}

// readRanges follows the bytes of each range as a chunk that the stage put out.
func (a *audit) readRanges(ranges []step.Range, payload content.Text) []part {
	raw := shown(payload)
	parts := make([]part, len(ranges))
	var listed []step.Chunk
	for i, r := range ranges {
		parts[i].Range = finding.Range{Start: int(r.Start), End: int(r.End)}
		if r.Template {
			parts[i].chunk = a.disguised(parts[i].Range, raw)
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
	if at.Start >= at.End || strings.TrimSpace(raw[at.Start:at.End]) == "" {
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
		c := a.located(a.twinFor(s.match.passage, labels), raw[r.Start:r.End])
		found = append(found, part{Range: r, chunk: c})
		if mapped {
			a.stray(c, r)
		}
	}
	for _, r := range subtract(subtract([]part{{Range: at}}, templates), found) {
		if mapped {
			a.checkBlank(raw, r.Range)
		} else if strings.TrimSpace(raw[r.Start:r.End]) != "" {
			a.gap(step.NotFollowed) // without a manifest, a template and foreign text look alike
		}
	}
	parts := append(subtract(templates, found), found...)
	slices.SortFunc(parts, func(a, b part) int { return cmp.Compare(a.Start, b.Start) })
	return parts
}

// disguised returns the chunk that a template's range holds, if only its digest
// is known and so no search would find it.
func (a *audit) disguised(at finding.Range, raw string) *chunk {
	if at.End > len(raw) || at.End-at.Start < block {
		return nil
	}
	known := a.byDigest[step.Sum(raw[at.Start:at.End])]
	if len(known) == 0 || known[len(known)-1].folded != "" {
		return nil
	}
	c := a.located(known[len(known)-1], raw[at.Start:at.End])
	a.stray(c, at)
	return c
}

func (a *audit) stray(c *chunk, at finding.Range) {
	a.raise(finding.UnmappedBytes, finding.High, c, "the payload holds %s, from %s, outside the ranges of its chunks", c, c.truth)
	a.mark(at)
}

// twinFor returns the chunk that a passage stands for. Of twins, it takes one
// whose labels the runtime lists.
func (a *audit) twinFor(p *passage, labels labelSet) *chunk {
	found := p.bearer(a.stage.end)
	for _, twin := range latest(p.chunks) {
		if twin.stage == found.stage && a.budget.spend(len(twin.labels)*block) && twin.labels.within(labels) {
			found = twin
		}
	}
	return found
}

// located returns a chunk for bytes of the payload that were found to be from's.
func (a *audit) located(from *chunk, raw string) *chunk {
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
	start := r.Start + strings.Index(raw[r.Start:r.End], text)
	a.raise(finding.UnmappedBytes, finding.High, nil, "bytes of the payload lie in no range of the manifest")
	a.mark(finding.Range{Start: start, End: start + len(text)})
	a.emitUnknown(content.Text{Raw: text, State: content.Whole})
}

// subtract returns what holes leave of parts. Both are in order and free of overlaps.
func subtract(parts, holes []part) []part {
	var rest []part
	for _, p := range parts {
		for len(holes) > 0 && holes[0].Start < p.End {
			if holes[0].Start > p.Start {
				rest = append(rest, part{Start: p.Start, End: holes[0].Start})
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
