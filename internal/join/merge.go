package join

import (
	"slices"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// derive gives a chunk the union of the chunks that it says it was made from.
// siblings are those listed before it in the same stage.
func (a *audit) derive(c *chunk, siblings map[string]*chunk) {
	var lineages []*lineage
	var tainted *chunk
	c.made = true
	unknown, rewritten := false, false
	for _, id := range c.derivedFrom {
		parents := a.parents(id, c.labels)
		if len(parents) == 0 && siblings[id] != nil {
			parents = []*chunk{siblings[id]}
		}
		unknown = unknown || len(parents) == 0
		for _, parent := range parents {
			a.takeFrom(parent.stage)
			lineages = append(lineages, parent.truth)
			rewritten = rewritten || parent.digest != c.digest
			if c.from == nil || parent.truth.distrust() > c.from.truth.distrust() {
				c.from = parent
			}
			if d := parent.truth.documents[0]; d.label.Trust == step.External || d.label.Trust == "" && parent.unlabelled {
				tainted = parent
			}
		}
	}
	if unknown {
		a.gap(step.NotFollowed)
		lineages = append(lineages, a.untraced(c.id, c.labels)) // its own labels are all there is
	}
	c.truth = a.union(lineages, rewritten)
	if tainted != nil && c.labels.trust() == step.Internal {
		a.raise(finding.OriginLaundered, finding.Medium, c, "%s is labelled internal but derives from %s, from %s", c, tainted, tainted.truth)
	}
}

// parents returns the chunks that an id may mean. Retrievals reuse ids, so the
// derived chunk's labels choose among those in play; failing that, all count.
func (a *audit) parents(id string, labels labelSet) []*chunk {
	namesakes := latest(a.byID[id])
	if len(namesakes) == 0 || !a.budget.spend(len(namesakes)*itemSize) {
		return nil
	}
	for _, fits := range []func(*chunk) bool{
		func(c *chunk) bool { return a.inPlay(c.stage) },
		func(c *chunk) bool { return c.stage.parent == a.stage.parent },
		func(c *chunk) bool { return a.budget.spend(len(c.labels)*block) && c.labels.within(labels) },
	} {
		if fitting := filter(namesakes, fits); len(fitting) > 0 {
			namesakes = fitting
		}
	}
	if last := namesakes[len(namesakes)-1]; !a.inPlay(last.stage) {
		return []*chunk{last}
	}
	return namesakes
}

func filter(chunks []*chunk, keep func(*chunk) bool) []*chunk {
	return slices.DeleteFunc(slices.Clone(chunks), func(c *chunk) bool { return !keep(c) })
}

// merge checks each text that went into a dedup or merge stage under several
// labels, and returns the chunks whose labels that accounts for. Other stages
// drop chunks by score or by length, and may part twins by chance.
func (a *audit) merge(chunks []*chunk) map[*chunk]bool {
	if a.stage.kind != step.StageDedup && a.stage.kind != step.StageMerge || !a.stage.labelled {
		return nil
	}
	kept := map[step.Digest][]*chunk{}
	usedIn := map[string]step.Digest{}
	for _, c := range chunks {
		kept[c.digest] = append(kept[c.digest], c)
		for _, id := range c.derivedFrom {
			usedIn[id] = c.digest
		}
	}
	merged := map[*chunk]bool{}
	for _, c := range chunks {
		survivors := kept[c.digest]
		if c != survivors[0] || c.from == nil || c.labels.trust() == "" {
			continue
		}
		twins := filter(latest(a.byDigest[c.digest]), func(twin *chunk) bool {
			other, used := usedIn[twin.id]
			return a.wentIn(twin) && (!used || other == c.digest || twin.id == c.id) // else its label went into another chunk
		})
		before, after := a.labelsOf(twins), a.labelsOf(survivors)
		if len(twins) < 2 || !after.within(before) {
			continue
		}
		for _, twin := range twins {
			a.takeFrom(twin.stage)
		}
		dropped := before.without(after)
		raised := dropped.trust() == step.External && after.trust() == step.Internal
		if len(survivors) == 1 && !c.made && (a.namesake(c) == nil || c.id == c.from.id) {
			merged[c] = true
			var lineages []*lineage
			for _, twin := range twins {
				if raised || twin.labels.within(c.labels) {
					lineages = append(lineages, twin.truth)
				}
			}
			if len(lineages) > 0 {
				c.truth = a.union(lineages, false)
			}
		}
		if len(dropped) > 0 {
			severity := finding.Low
			if raised {
				severity = finding.High
			}
			a.raise(finding.LabelConflict, severity, c, "the text of %s was also labelled %s, and only %s is kept", c, dropped, after)
		}
	}
	return merged
}

// wentIn reports whether an earlier chunk went into the stage under its true
// labels. A sibling retrieval that nothing has taken from may have been all twins.
func (a *audit) wentIn(c *chunk) bool {
	waiting := c.stage.claimed && c.stage.kind == step.StageRetrieve && !c.stage.consumed && c.stage.parent == a.stage.parent
	return (a.fedBy[c.stage] || waiting) && a.budget.spend(len(c.labels)*block) &&
		c.labels.trust() != "" && c.labels.within(c.truth.labels)
}

// labelsOf returns the labels that the chunks were given.
func (a *audit) labelsOf(chunks []*chunk) labelSet {
	var labels []step.Label
	for _, c := range chunks {
		if a.budget.spend(len(c.labels) * itemSize) {
			labels = append(labels, c.labels...)
		}
	}
	return newLabelSet(labels)
}
