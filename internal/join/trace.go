package join

import (
	"cmp"
	"slices"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/step"
)

// trace finds the predecessors of the chunks that have one. They show which
// stages fed this one, and that decides how the other chunks are read.
func (a *audit) trace(chunks []*chunk) {
	for _, c := range chunks {
		var counted *stage
		for _, earlier := range latest(a.byDigest[c.digest]) {
			if earlier.id == c.id && earlier.stage != counted {
				counted = earlier.stage
				a.support[counted]++
			}
		}
	}
	explained := false
	for _, c := range chunks {
		from := a.predecessor(c)
		explained = explained || from != nil || len(c.derivedFrom) > 0
		// A derived chunk may carry its derived_from on through later stages.
		if from != nil && (len(c.derivedFrom) == 0 || c.id == from.id && a.inPlay(from.stage) && slices.Equal(c.derivedFrom, from.derivedFrom)) {
			c.from = from
			a.takeFrom(from.stage)
		}
	}
	// A stage that kept nothing as it was still follows on from the one before.
	if n := len(a.stages); n > 0 && !explained && (a.stage.claimed || len(chunks) > 0 && chunks[0].inPayload) {
		if last := a.stages[n-1]; !last.consumed && last.kind != step.StagePack {
			a.takeFrom(last)
		}
	}
}

// likelierInput chooses between two stages that put out the same chunk, as
// happens when pipelines share a trace and a corpus.
func (a *audit) likelierInput(s, than *stage) bool {
	if s.consumed != than.consumed {
		return than.consumed
	}
	return cmp.Or(cmp.Compare(a.support[s], a.support[than]), cmp.Compare(s.end, than.end)) > 0
}

// predecessor returns the earlier chunk that c's text is all or a part of. Of
// several it returns the one that best bears out c's id and labels, so that c
// is at fault only if no earlier chunk does.
func (a *audit) predecessor(c *chunk) *chunk {
	const sameID, sameLabels, textSeen, sameParent = 8, 4, 2, 1
	var best *chunk
	top := -1
	consider := func(candidates []*chunk, holds func(*chunk) bool) {
		for _, earlier := range slices.Backward(latest(candidates)) {
			if !a.budget.spend(block) {
				return
			}
			score := 0
			if c.id == earlier.id || c.id == "" {
				score += sameID
			}
			if a.keepsLabels(c, earlier) {
				score += sameLabels
			}
			if !earlier.digest.IsZero() || earlier.folded != "" {
				score += textSeen
			}
			if earlier.stage.parent == a.stage.parent {
				score += sameParent
			}
			if (score > top || score == top && a.likelierInput(earlier.stage, best.stage)) && (holds == nil || holds(earlier)) {
				best, top = earlier, score
			}
		}
	}
	consider(a.byDigest[c.digest], nil)
	if p := a.index.passages[c.folded]; p != nil {
		consider(p.chunks, nil)
	}
	consider(a.byID[c.id], func(earlier *chunk) bool { return a.mayBe(c, earlier) })
	if top < sameID+sameLabels {
		for _, p := range a.holders(c.excerpt().longest()) {
			if len(c.excerpt()) == 1 || a.budget.spend(len(p.text)) && c.isExcerptOf(p.text) {
				consider(p.chunks, nil)
			}
		}
	}
	return best
}

// mayBe reports whether c's text is earlier's, perhaps shortened, or nothing is
// known of one of them.
func (a *audit) mayBe(c, earlier *chunk) bool {
	if c.digest.IsZero() && !c.text.Visible() || earlier.digest.IsZero() && !earlier.text.Visible() {
		return true
	}
	return c.text.Visible() && a.budget.spend(len(earlier.text.Raw)) && earlier.text.Visible() &&
		(c.isExcerptOf(earlier.folded) || strings.Contains(earlier.text.Raw, c.text.Raw))
}

// holders returns the passages that a folded text is a part of.
func (a *audit) holders(text string) []*passage {
	var holders []*passage
	switch {
	case len(text) >= minStretch:
		for _, m := range a.index.search(text, a.stage.end, &a.budget) {
			if m.len() == len(text) {
				holders = append(holders, m.passage)
			}
		}
	case text != "": // too short for the index to be sure of
		for _, p := range latest(a.index.ordered) {
			if a.budget.spend(len(p.text)/block) && strings.Contains(p.text, text) {
				holders = append(holders, p)
			}
		}
	}
	return latest(holders)
}
