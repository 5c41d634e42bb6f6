package join

import (
	"slices"
	"sort"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/finding"
)

// checkUnaltered walks the payload's chunks and the prompt side by side. Chunks
// may be dropped, shortened, reordered or spread over messages, but other text
// may not stand in or between them.
func (r *reading) checkUnaltered(pack *stage, shown map[*passage][]match) {
	var previous *match // the last chunk found whole
	var missing []part  // those since
	for i, p := range pack.parts {
		if !r.work.spend(block + len(shown[p.passage])) {
			return
		}
		m := nextWhole(shown[p.passage], previous)
		if m == nil {
			missing = append(missing, p)
			continue
		}
		r.checkMissing(missing, previous, shown)
		if previous == nil {
			r.checkOpening(pack, m.start, pack.parts[:i+1])
		} else {
			r.checkSlot(pack, slot{span: span{previous.end, m.start}, missing: missing, last: p.lead, beside: p.chunk})
		}
		previous, missing = m, nil
	}
	r.checkMissing(missing, previous, shown)
	r.checkClosing(pack, previous, missing)
}

// nextWhole returns the first whole match after previous, or else any whole match.
func nextWhole(matches []match, previous *match) *match {
	var found *match
	for i, m := range matches {
		if m.whole() {
			if found = &matches[i]; previous == nil || m.start >= previous.end {
				break
			}
		}
	}
	return found
}

// checkMissing looks for what is left of chunks that the prompt does not show whole.
func (r *reading) checkMissing(missing []part, previous *match, shown map[*passage][]match) {
	for i, p := range missing {
		if !r.work.spend(len(shown[p.passage]) * itemSize) {
			return
		}
		fragments := slices.Clone(shown[p.passage])
		least := (len(p.passage.text) + 1) / 2
		if i == 0 && previous != nil && previous.end+len(p.lead) < len(r.prompt.text) {
			// Where it should start, a few words are enough to know it by.
			if head := extend(r.prompt.text, previous.end+len(p.lead), p.passage, 0); head.len() >= block/2 && r.isFragment(head) {
				fragments = append(slices.DeleteFunc(fragments, func(m match) bool { return m.start <= head.start && head.start < m.end }), head)
				slices.SortStableFunc(fragments, func(a, b match) int { return a.start - b.start })
				least = 0
			}
		}
		fragments = slices.DeleteFunc(fragments, func(m match) bool { return !r.isFragment(m) })
		for _, m := range fragments {
			least -= m.len()
		}
		if least > 0 {
			continue
		}
		for j, m := range fragments {
			if j > 0 && m.offset > fragments[j-1].offset {
				if gap := (span{min(fragments[j-1].end, m.start), m.start}); !r.prompt.hasSeam(gap) && !r.isElision(gap) {
					r.altered(p.chunk, span{fragments[j-1].start, max(m.end, fragments[j-1].end)})
					break
				}
			}
			if m.offset > 0 && !r.breaksOff(m.start) || m.offset+m.len() < len(p.passage.text) && !r.breaksOff(m.end) {
				r.altered(p.chunk, m.span)
				break
			}
		}
	}
}

// isFragment reports whether a match is more than an echo of chunks shown whole.
func (r *reading) isFragment(m match) bool {
	return 2*r.known(m.span, func(s sighting) bool { return s.match.whole() }) < m.len()
}

// known returns how much of a span lies in sightings that count.
func (r *reading) known(at span, counts func(sighting) bool) int {
	total := 0
	for _, s := range r.sightingsIn(at) {
		if counts(s) {
			total += min(s.end, at.end) - max(s.start, at.start)
		}
	}
	return total
}

// sightingsIn returns the sightings that overlap a span.
func (r *reading) sightingsIn(at span) []sighting {
	rest := r.sightings[sort.Search(len(r.sightings), func(i int) bool { return r.sightings[i].end > at.start }):]
	n := sort.Search(len(rest), func(i int) bool { return rest[i].start >= at.end })
	if !r.work.spend(n * block) {
		return nil
	}
	return rest[:n]
}

// isElision reports whether a gap in a chunk holds a cut mark and nothing else.
func (r *reading) isElision(gap span) bool {
	return gap.len() > 0 && gap.len() <= longestMark && len(newExcerpt(r.prompt.text[gap.start:gap.end])) == 0
}

// breaksOff reports whether a text could have been cut at a position: a message,
// a line or a string ends there, or an ellipsis stands. The match may have run
// on by chance for a character or two, so the nearest few count.
func (r *reading) breaksOff(at int) bool {
	const slack = 3
	near := span{max(at-slack, 0), min(at+slack, len(r.prompt.text))}
	start, end := r.prompt.bytes(near)
	raw := r.prompt.raw[start:end]
	return r.prompt.hasSeam(near) || !r.work.spend(len(raw)) ||
		strings.ContainsAny(raw, "\n\"…<>[]") || strings.Contains(raw, `\n`) || strings.Contains(raw, "...")
}

func (r *reading) altered(c *chunk, at span) {
	r.raise(finding.UnmappedBytes, finding.High, c, "the model was shown other text than %q packed, at %s", c.stage.hop.Name, c)
	r.mark(r.prompt.rangeOf(at))
}
