package join

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/finding"
)

// checkSent compares a prompt with the payload that it was made from, if any.
func (r *reading) checkSent(stages []*stage) {
	stages = stages[:sort.Search(len(stages), func(i int) bool { return stages[i].end > r.before })]
	shown := map[*passage][]match{}
	for _, m := range r.matches {
		shown[m.passage] = append(shown[m.passage], m)
	}
	pack, inFull := r.likeliestPack(stages[len(stages)-1], shown)
	if pack == nil || !pack.hasJoin() || !pack.complete {
		return
	}
	for _, s := range r.sightings {
		if s.telling() && r.servesAnother(s.match.passage, pack, inFull) {
			return
		}
	}
	r.checkLeftOut(pack)
	if !r.cut && pack.payload.State == content.Whole {
		r.checkUnaltered(pack, shown)
	}
}

// likeliestPack returns the pack of whose chunks the prompt shows the greatest
// share, and whether it shows them all. If it shows none, the last stage is
// taken to lead to the call.
func (r *reading) likeliestPack(last *stage, shown map[*passage][]match) (pack *stage, inFull bool) {
	var packs []*stage
	listed := map[*stage]bool{}
	for _, s := range r.sightings {
		if !r.work.spend(lookBack) {
			return nil, false
		}
		for _, c := range latest(until(s.match.passage.packed, r.before)) {
			if !listed[c.stage] {
				listed[c.stage] = true
				packs = append(packs, c.stage)
			}
		}
	}
	if len(packs) == 0 && last.packedBy == last {
		return last, false
	}
	slices.SortStableFunc(packs, func(a, b *stage) int { return cmp.Compare(b.end, a.end) })
	best := 0.0
	for _, candidate := range packs[:min(len(packs), lookBack)] {
		seen, size := 0, 0
		for _, p := range candidate.parts {
			longest := 0
			for _, m := range shown[p.passage] {
				longest = max(longest, m.len())
			}
			if !r.work.spend(block + len(shown[p.passage])) {
				return nil, false
			}
			seen, size = seen+longest, size+len(p.passage.text)
		}
		if share := float64(seen) / float64(size); share > best {
			pack, best = candidate, share
		}
	}
	return pack, best == 1
}

// servesAnother reports whether a passage shows that the call belongs to a
// pipeline still under way, as a model that reranks or summarises does.
func (r *reading) servesAnother(p *passage, pack *stage, inFull bool) bool {
	return slices.ContainsFunc(latest(until(p.chunks, r.before)), func(c *chunk) bool {
		return !r.ledToPack(c.stage) && (c.stage.end > pack.end || !inFull && c.stage.claimed)
	})
}

func (r *reading) ledToPack(s *stage) bool { return s.packedBy != nil && s.packedBy.end <= r.before }

func (r *reading) foldedPayload(pack *stage) string {
	if r.payload == "" && r.work.spend(len(pack.payload.Raw)) {
		r.payload = fold(pack.payload.Raw)
	}
	return r.payload
}

// checkLeftOut reports retrieved text that reached the model past the packer.
// What only an instrumentation saw retrieved may have been meant for another use.
func (r *reading) checkLeftOut(pack *stage) {
	forPacking := func(c *chunk) bool { return c.stage.claimed || r.ledToPack(c.stage) }
	for _, s := range r.sightings {
		p := s.match.passage
		if !s.telling() || r.isPacked(p) || !slices.ContainsFunc(latest(until(p.chunks, r.before)), forPacking) {
			continue
		}
		// Packed chunks that stand side by side can spell out one that was not packed.
		if payload := r.foldedPayload(pack); r.work.spend(len(payload)/block) && !strings.Contains(payload, r.prompt.text[s.start:s.end]) {
			c := p.bearer(r.before)
			r.raise(finding.UnmappedBytes, finding.High, c, "the model was shown text of %s, from %s, that %q left out", c, c.truth, pack.hop.Name)
			r.mark(r.prompt.rangeOf(s.span))
		}
	}
}
