package join

import (
	"cmp"
	"slices"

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
	var fresh []*chunk
	for _, c := range a.read(input) {
		if c.from = a.predecessor(c); c.from == nil {
			c.truth = a.retrieved(c.id, c.labels)
		} else {
			a.takeFrom(c.from.stage)
			a.inherit(c)
			a.checkLabelsKept(c)
		}
		// The output is held to the ids that the reranker was given.
		if c.from == nil || c.id != c.from.id || c.labels.trust() != "" && !a.keepsLabels(c, c.from) || a.changesSource(c) {
			fresh = append(fresh, c)
		}
		a.givenIDs = a.givenIDs || c.id != ""
	}
	a.remember(fresh)
}

// follow finds the truth about each chunk that a stage after retrieval put out.
func (a *audit) follow(chunks []*chunk) {
	a.trace(chunks)
	siblings := map[string]*chunk{}
	for _, c := range chunks {
		a.checkSeen(c)
		switch {
		case c.from != nil:
			a.inherit(c)
		case len(c.derivedFrom) > 0:
			a.derive(c, siblings)
		default:
			a.explain(c)
		}
		if !c.text.Visible() && c.from != nil && !c.made && a.budget.spend(len(c.from.folded)/block) {
			c.folded = c.from.folded // as much as is known of it
		}
		siblings[c.id] = c
	}
	merged := a.merge(chunks)
	for _, c := range chunks {
		if c.from != nil && !c.made && !merged[c] {
			a.checkKept(c)
		}
		a.checkLabelled(c)
		if c.labels.trust() == step.External {
			c.truth = a.lowered(c.truth) // a label can always lower trust
		}
	}
}

// keepsLabels reports whether c is labelled as earlier was.
func (a *audit) keepsLabels(c, earlier *chunk) bool {
	if !a.budget.spend((len(c.labels) + len(earlier.labels)) * block) {
		return false
	}
	if c.inPayload && len(earlier.labels) > 1 { // the range stands for them all
		return len(c.labels) == 0 || c.labels.trust() == earlier.labels.trust()
	}
	return c.labels.equal(earlier.labels)
}

// inherit gives c its predecessor's truth. The first labels put on text that was
// retrieved without any count as retrieved with it.
func (a *audit) inherit(c *chunk) {
	c.truth = c.from.truth
	if c.digest.IsZero() && !c.text.Visible() {
		c.digest = c.from.digest
	}
	if c.from.labelsKnown() || !c.truth.asRetrieved || len(c.labels) != 1 || c.labels.trust() == "" {
		return
	}
	was := c.truth.documents[0]
	origin := a.policy.Document(cmp.Or(was.label.Source, c.labels[0].Source), c.from.id, c.labels[0].Trust)
	c.truth = a.newLineage([]*document{{hop: was.hop, label: c.labels[0], origin: origin}}, false)
}

// checkKept reports a text that has moved to another chunk's id, or changed its labels.
func (a *audit) checkKept(c *chunk) {
	switch from := c.from; {
	case c.id == from.id || c.id == "" || from.id == "":
	case a.namesake(c) != nil:
		a.raise(finding.ChunkDiverged, finding.High, c, "%s comes out with the text of %s, from %s", c, from, c.truth)
		return
	case a.givenIDs && a.stage.labelled: // a fresh id alone moves no source
		a.raise(finding.ChunkDiverged, finding.High, c, "%s, from %s, comes out of the reranker as %s", from, c.truth, c)
		return
	}
	a.checkLabelsKept(c)
}

func (a *audit) checkLabelsKept(c *chunk) {
	relabelled := c.labels.trust() != "" && c.from.labelsKnown() && !a.keepsLabels(c, c.from)
	if !relabelled && !a.changesSource(c) {
		return
	}
	if putRight := a.budget.spend(len(c.truth.labels)*block) && c.labels.equal(c.truth.labels); !putRight {
		a.raise(finding.ChunkDiverged, finding.High, c, "the text of %s was labelled %s and comes out labelled %s", c, c.from.labels, c.labels)
	}
}

// changesSource reports whether, in a pipeline with no trust labels, c names a
// source that its text never had. A runtime and an instrumentation may each have
// their own name for one document.
func (a *audit) changesSource(c *chunk) bool {
	if a.stage.labelled || len(c.labels) == 0 || len(c.from.labels) == 0 || c.isClaimed() != c.from.isClaimed() {
		return false
	}
	shares := func(other *chunk) bool {
		return a.budget.spend(len(c.labels)*block) && c.labels.sharesSource(other.labels)
	}
	return !shares(c.from) && !slices.ContainsFunc(latest(a.byDigest[c.from.digest]), shares)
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
		c.truth = a.ingredients(c, a.untraced(namesake.truth.sources[0].Name, nil))
		a.raise(finding.ChunkDiverged, finding.High, c, "%s comes out with text that it did not have", c)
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
	return attribute(text, a.index.find(text, a.stage.end, &a.budget), expected)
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
		if !c.isClaimed() && len(c.labels) == 0 && len(c.from.labels) > 0 {
			c.labels = c.from.labels
		}
		c.unlabelled = c.from.unlabelled
	}
	if c.labels.trust() == "" && !c.unlabelled && c.labelsKnown() {
		c.unlabelled = true
		a.raise(finding.LabelMissing, finding.High, c, "%s has no trust label", c)
	}
}
