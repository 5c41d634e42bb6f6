package join

import (
	"cmp"
	"slices"
	"sort"

	"github.com/otelprovenance/otel-provenance/internal/finding"
)

// minStretch is the least of a passage, in folded bytes, that counts as a part
// of it and not as a common phrase.
const minStretch = 2 * block

// sighting is a run of a text that is put down to one passage.
type sighting struct {
	span
	match match // the run is what no better match had taken of it
}

// telling reports whether chance, boilerplate or a quotation would not explain
// the sighting, so that a finding may rest on it.
func (s sighting) telling() bool {
	const paragraph = 256
	if s.match.whole() && s.len() == s.match.len() {
		return s.len() >= block
	}
	return s.len() >= minStretch && (2*s.match.len() >= len(s.match.passage.text) || s.len() >= paragraph)
}

// attribute settles overlapping matches, so that each byte has at most one
// passage. Expected passages go first, then other whole ones, then parts, and
// of each kind the longest. The result is in order.
func attribute(text *sheet, matches []match, expected func(*passage) bool) []sighting {
	rank := func(m match) int {
		r := 0
		if !m.whole() {
			r += 2
		}
		if !expected(m.passage) {
			r++
		}
		return r
	}
	matches = slices.DeleteFunc(slices.Clone(matches), func(m match) bool {
		if !m.whole() {
			return m.len() < minStretch
		}
		return m.len() < block && !expected(m.passage) && (text.splitsWord(m.start) || text.splitsWord(m.end))
	})
	if len(matches) == 0 {
		return nil
	}
	// A short text may turn up whole inside any other, so it goes last.
	short := func(m match) int { return max(0, minStretch-m.len()) }
	slices.SortStableFunc(matches, func(a, b match) int {
		return cmp.Or(cmp.Compare(short(a), short(b)), cmp.Compare(rank(a), rank(b)), cmp.Compare(b.len(), a.len()))
	})

	var sightings []sighting
	taken := make([]bool, len(text.text))
	for _, m := range matches {
		for start := m.start; start < m.end; {
			end := start + 1
			for end < m.end && taken[end] == taken[start] {
				end++
			}
			if !taken[start] && (m.whole() || end-start >= block) {
				sightings = append(sightings, sighting{span{start, end}, m})
				for i := start; i < end; i++ {
					taken[i] = true
				}
			}
			start = end
		}
	}
	slices.SortFunc(sightings, func(a, b sighting) int { return cmp.Compare(a.start, b.start) })
	return sightings
}

// rangeOf returns the raw bytes of a span.
func (s *sheet) rangeOf(at span) finding.Range {
	start, end := s.bytes(at)
	return finding.Range{Start: start, End: end}
}

// until returns those of the chunks that were put out by the given time.
func until(chunks []*chunk, by int64) []*chunk {
	return chunks[:sort.Search(len(chunks), func(i int) bool { return chunks[i].stage.end > by })]
}

// bearer returns the chunk that a passage stands for at the given time: the
// latest to have the text or, of twins in one stage, the least trusted.
func (p *passage) bearer(by int64) *chunk {
	chunks, packed := latest(until(p.chunks, by)), latest(until(p.packed, by))
	if len(chunks) == 0 || len(packed) > 0 && packed[len(packed)-1].stage.end >= chunks[len(chunks)-1].stage.end {
		chunks = packed
	}
	best := chunks[len(chunks)-1]
	for _, c := range chunks {
		if c.stage == best.stage && c.truth.distrust() > best.truth.distrust() {
			best = c
		}
	}
	return best
}
