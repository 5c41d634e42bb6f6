package join

import (
	"bytes"
	"cmp"
	"slices"
	"sort"

	"github.com/otelprovenance/otel-provenance/internal/finding"
)

// sighting is a run of a text that is put down to one passage.
type sighting struct {
	span
	match match // the run is what no better match had taken of it
}

// telling reports whether chance, boilerplate or a quotation would not explain
// the sighting, so that a finding may rest on it.
func (s sighting) telling() bool {
	const sentence, paragraph = 48, 256
	if s.match.whole() {
		return s.len() >= block
	}
	return s.len() >= minStretch && s.match.len() >= max(sentence, min(len(s.match.passage.text)/2, paragraph))
}

// attribute settles overlapping matches, so that each byte has at most one
// passage, and returns the result in order. Expected passages go first if they
// are whole, and then the longest matches.
func attribute(text *sheet, matches []match, expected func(*passage) bool) []sighting {
	type ranked struct {
		match
		rank int
	}
	var order []ranked
	for _, m := range matches {
		switch {
		case m.whole() && m.len() >= block && expected(m.passage):
			order = append(order, ranked{m, maxText + m.len()})
		case m.whole():
			order = append(order, ranked{m, m.len()})
		case m.len() >= minStretch: // it may have run on by chance
			order = append(order, ranked{m, m.len() - block})
		}
	}
	if len(order) == 0 {
		return nil
	}
	slices.SortStableFunc(order, func(a, b ranked) int { return cmp.Compare(b.rank, a.rank) })

	var sightings []sighting
	const taken, free = 0, 1
	state := bytes.Repeat([]byte{free}, len(text.text))
	next := func(wanted byte, from, limit int) int {
		if i := bytes.IndexByte(state[from:limit], wanted); i >= 0 {
			return from + i
		}
		return limit
	}
	for _, m := range order {
		for start := next(free, m.start, m.end); start < m.end; {
			end := next(taken, start, m.end)
			if m.whole() || end-start >= block {
				sightings = append(sightings, sighting{span{start, end}, m.match})
				clear(state[start:end])
			}
			start = next(free, end, m.end)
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
