package join

import (
	"cmp"
	"slices"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// retrieve takes chunks as the truth that later stages are held to.
func (a *audit) retrieve(chunks []*chunk) {
	for _, c := range chunks {
		c.truth = a.retrieved(c.id, c.labels)
		a.checkSeen(c)
		a.checkLabelled(c)
	}
}

// admit takes the documents that a reranker was given as retrieved, unless an
// earlier stage explains them.
func (a *audit) admit(input []step.Chunk) {
	var unknown []*chunk
	for _, c := range a.read(input) {
		c.from = a.predecessor(c)
		switch {
		case c.from == nil:
			c.truth = a.retrieved(c.id, c.labels)
		case c.id == c.from.id && (a.keepsLabels(c, c.from) || len(c.labels) == 0):
			continue
		default: // the output is held to what the reranker says it was given
			a.takeFrom(c.from.stage)
			a.inherit(c)
		}
		unknown = append(unknown, c)
	}
	a.remember(unknown)
}

// follow finds the truth about each chunk that a stage after retrieval put out.
func (a *audit) follow(chunks []*chunk) {
	// The chunks that are easily traced show which stages fed this one, and that
	// decides how the others are read.
	for _, c := range chunks {
		if len(c.derivedFrom) == 0 {
			if c.from = a.predecessor(c); c.from != nil {
				a.takeFrom(c.from.stage)
			}
		}
	}
	siblings := map[string]*chunk{}
	for _, c := range chunks {
		a.checkSeen(c)
		switch {
		case len(c.derivedFrom) > 0:
			a.derive(c, siblings)
		case c.from != nil:
			a.inherit(c)
		default:
			a.explain(c)
		}
		siblings[c.id] = c
	}
	merged := a.merge(chunks)
	for _, c := range chunks {
		if c.from != nil && len(c.derivedFrom) == 0 && !merged[c] {
			a.checkKept(c)
		}
		a.checkLabelled(c)
		if c.labels.trust() == step.External {
			c.truth = a.lowered(c.truth) // a label can always lower trust
		}
	}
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
			if (score > top || score == top && earlier.stage.end > best.stage.end) && (holds == nil || holds(earlier)) {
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
		for _, p := range a.holders(core(c.folded)) {
			consider(p.chunks, nil)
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
		(strings.Contains(earlier.folded, core(c.folded)) || strings.Contains(earlier.text.Raw, c.text.Raw))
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

// keepsLabels reports whether c is labelled as earlier was.
func (a *audit) keepsLabels(c, earlier *chunk) bool {
	if !a.budget.spend((len(c.labels) + len(earlier.labels)) * block) {
		return false
	}
	if c.inPayload && len(earlier.labels) > 1 { // the range stands for them all
		return len(c.labels) == 0 || c.labels.trust() == earlier.labels.trust()
	}
	return c.labels.within(earlier.labels) && earlier.labels.within(c.labels)
}

// inherit gives c its predecessor's truth. The first labels put on text that was
// retrieved without any count as retrieved with it.
func (a *audit) inherit(c *chunk) {
	c.truth = c.from.truth
	if c.digest.IsZero() && !c.text.Visible() {
		c.digest, c.folded = c.from.digest, c.from.folded
	}
	if c.from.stage.labelled || c.truth.derived || len(c.labels) != 1 || c.labels.trust() == "" {
		return
	}
	was := c.truth.documents[0]
	origin := a.policy.Document(cmp.Or(was.label.Source, c.labels[0].Source), c.from.id, c.labels[0].Trust)
	c.truth = a.newLineage([]*document{{hop: was.hop, label: c.labels[0], origin: origin}}, false)
}

// checkKept reports a text that has moved to another chunk's id, or changed its labels.
func (a *audit) checkKept(c *chunk) {
	from := c.from
	switch {
	case !a.stage.labelled:
	case c.id != from.id && from.id != "" && a.namesake(c) != nil:
		a.raise(finding.ChunkDiverged, finding.High, c, "%s comes out with the text of %s, from %s", c, from, c.truth)
	case c.id != from.id && from.id != "" && c.id != "" && a.stage.kind == step.StageRerank && !a.stage.claimed && from.stage == a.stage:
		a.raise(finding.ChunkDiverged, finding.High, c, "%s, from %s, comes out of the reranker as %s", from, c.truth, c)
	case c.labels.trust() == "" || !from.stage.labelled || a.keepsLabels(c, from):
	case c.labels.within(c.truth.labels) && c.truth.labels.within(c.labels): // put right again
	default:
		a.raise(finding.ChunkDiverged, finding.High, c, "%s was labelled %s and comes out labelled %s", c, from.labels, c.labels)
	}
}

// namesake returns the latest chunk in play that had c's id.
func (a *audit) namesake(c *chunk) *chunk {
	for _, earlier := range slices.Backward(latest(a.byID[c.id])) {
		if a.inPlay(earlier.stage) {
			return earlier
		}
	}
	return nil
}

// explain finds the truth about a text that is part of no earlier chunk.
func (a *audit) explain(c *chunk) {
	namesake := a.namesake(c)
	if namesake == nil {
		a.gap(step.NotFollowed)
		c.truth = a.ingredients(c, a.untraced(c.id, c.labels))
		return
	}
	a.takeFrom(namesake.stage)
	c.unlabelled = namesake.unlabelled

	// A digest cannot show that a text was only shortened.
	shortens := a.stage.kind == step.StageTruncate || a.stage.kind == step.StagePack
	switch {
	case shortens && (!c.text.Visible() || !namesake.text.Visible()):
		a.gap(step.ContentMissing)
	case namesake.text.State == content.Cut || c.text.State == content.Cut && !namesake.text.Visible():
		a.gap(step.ContentCut)
	default:
		c.truth = a.ingredients(c, a.untraced(c.id, nil))
		if a.stage.labelled {
			a.raise(finding.ChunkDiverged, finding.High, c, "%s comes out with text that it did not have", c)
		}
		return
	}
	c.from, c.truth = namesake, a.lowered(namesake.truth)
}

// ingredients returns the lineage of the known chunks that c's text is put
// together from, with rest standing for whatever they leave unexplained.
func (a *audit) ingredients(c *chunk, rest *lineage) *lineage {
	text := newSheet(shown(c.text))
	var lineages []*lineage
	unexplained := len(text.text)
	for _, s := range a.sight(text, func(*passage) bool { return false }) {
		if s.telling() {
			lineages = append(lineages, s.match.passage.bearer(a.stage.end).truth)
			unexplained -= s.len()
		}
	}
	if unexplained > 0 || len(lineages) == 0 {
		lineages = append(lineages, rest)
	}
	return a.union(lineages, false)
}

// sight finds the earlier chunks in a text.
func (a *audit) sight(text *sheet, expected func(*passage) bool) []sighting {
	return attribute(text, a.index.search(text.text, a.stage.end, &a.budget), expected)
}

// checkLabelled reports, at the first stage to show it, a chunk without a trust
// label in a pipeline that has them.
func (a *audit) checkLabelled(c *chunk) {
	if c.labels.trust() != "" || !a.stage.labelled {
		return
	}
	if c.from != nil {
		if c.inPayload && len(c.from.labels) > 1 {
			return
		}
		// An instrumentation may record a reranker's output without its metadata.
		if !a.stage.claimed && !c.inPayload && len(c.labels) == 0 && len(c.from.labels) > 0 {
			c.labels = c.from.labels
		}
		c.unlabelled = c.from.unlabelled
	}
	if c.labels.trust() == "" && !c.unlabelled {
		c.unlabelled = true
		a.raise(finding.LabelMissing, finding.High, c, "%s has no trust label", c)
	}
}
