package join

import (
	"cmp"
	"slices"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// chunk is a text as one stage put it out: what the stage said of it, and the truth.
type chunk struct {
	stage       *stage
	id          string
	labels      labelSet
	derivedFrom []string
	text        content.Text
	folded      string      // empty when the text is hidden
	digest      step.Digest // zero when there is neither text nor a claim
	inPayload   bool        // it is a manifest's range, which has room for one label

	truth      *lineage
	from       *chunk // what it was one stage earlier
	unlabelled bool   // its lack of a label has been reported
}

// read turns what a span lists into chunks whose truth is still to be found.
func (a *audit) read(listed []step.Chunk) []*chunk {
	chunks := make([]*chunk, len(listed))
	for i, l := range listed {
		c := &chunk{
			stage: a.stage, id: l.ID, labels: newLabelSet(l.Labels), derivedFrom: l.DerivedFrom,
			text: l.Text, folded: fold(shown(l.Text)), digest: l.Digest,
		}
		if l.Text.State == content.Whole {
			c.digest = step.Sum(l.Text.Raw)
		}
		if c.labels.trust() != "" {
			a.stage.labelled = true
		}
		a.stage.hidden = a.stage.hidden || !l.Text.Visible()
		chunks[i] = c
	}
	return chunks
}

// checkSeen notes a gap if a span gives neither a chunk's whole text nor its digest.
func (a *audit) checkSeen(c *chunk) {
	switch {
	case !c.digest.IsZero():
	case c.text.Visible():
		a.gap(step.ContentCut)
	default:
		a.gap(step.ContentMissing)
	}
}

// labelSet is sorted and free of repeats.
type labelSet []step.Label

func compareLabels(a, b step.Label) int {
	return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Trust, b.Trust))
}

func newLabelSet(labels []step.Label) labelSet {
	set := slices.DeleteFunc(slices.Clone(labels), func(l step.Label) bool { return l == step.Label{} })
	slices.SortFunc(set, compareLabels)
	return slices.Compact(set)
}

// has reports whether the set holds l. A label without a source agrees with any
// of the same trust.
func (s labelSet) has(l step.Label) bool {
	if l.Source == "" {
		return slices.ContainsFunc(latest(s), func(m step.Label) bool { return m.Trust == l.Trust })
	}
	_, found := slices.BinarySearchFunc(s, l, compareLabels)
	return found || slices.Contains(s[:min(len(s), 2)], step.Label{Trust: l.Trust}) // those sort first
}

// without returns the labels that other lacks.
func (s labelSet) without(other labelSet) labelSet {
	return slices.DeleteFunc(slices.Clone(s), other.has)
}

func (s labelSet) within(other labelSet) bool {
	return !slices.ContainsFunc(s, func(l step.Label) bool { return !other.has(l) })
}

// trust returns the least trust that the set states, or none.
func (s labelSet) trust() step.Origin {
	var least step.Origin
	for _, l := range s {
		if least != step.External && l.Trust != "" {
			least = l.Trust
		}
	}
	return least
}

// document is a source of text, as it was retrieved.
type document struct {
	hop    finding.Hop
	label  step.Label
	origin step.Origin // what the policy makes of it
}

// distrust orders documents. Under default settings all are external, and one
// that is also labelled so is the likelier culprit.
func (d *document) distrust() int {
	switch {
	case d.origin == step.Internal:
		return 0
	case d.label.Trust == step.Internal:
		return 1
	}
	return 2
}

// lineage is the documents that a text really came from. It is never changed,
// so the versions of a chunk share one.
type lineage struct {
	documents []*document // at least one, the least trusted first
	labels    labelSet
	sources   []finding.Hop
	derived   bool
}

func (p *Pipeline) newLineage(documents []*document, derived bool) *lineage {
	slices.SortStableFunc(documents, func(a, b *document) int { return b.distrust() - a.distrust() })
	l := &lineage{documents: documents, derived: derived}
	labels := make([]step.Label, len(documents))
	for i, d := range documents {
		labels[i] = d.label
		if d.origin == l.origin() {
			l.sources = addSource(l.sources, d.hop)
		}
	}
	l.labels = newLabelSet(labels)
	p.bytes += lineageBytes + len(documents)*documentBytes
	return l
}

func addSource(sources []finding.Hop, hop finding.Hop) []finding.Hop {
	if len(sources) == maxSources || slices.Contains(sources, hop) {
		return sources
	}
	return append(sources, hop)
}

func (l *lineage) origin() step.Origin { return l.documents[0].origin }

func (l *lineage) distrust() int { return l.documents[0].distrust() }

func (l *lineage) piece(text content.Text) Piece {
	return Piece{Text: text, Origin: l.origin(), Derived: l.derived, Sources: slices.Clip(l.sources)}
}

// retrieved returns the lineage of a chunk that enters the trace at this stage.
func (a *audit) retrieved(id string, labels labelSet) *lineage {
	if len(labels) == 0 {
		labels = labelSet{{}}
	}
	documents := make([]*document, len(labels))
	for i, label := range labels {
		documents[i] = &document{
			hop:   finding.Hop{Name: clip(cmp.Or(label.Source, id, a.store, a.stage.hop.Name)), Ref: a.stage.hop.Ref},
			label: label, origin: a.policy.Document(label.Source, id, label.Trust),
		}
	}
	return a.newLineage(documents, false)
}

// untraced returns the lineage of text that no retrieval explains.
func (a *audit) untraced(id string, labels labelSet) *lineage {
	return a.lowered(a.retrieved(id, labels))
}

// lowered returns the lineage with all its documents external.
func (a *audit) lowered(l *lineage) *lineage {
	if l.origin() == step.External {
		return l
	}
	documents := make([]*document, len(l.documents))
	if !a.budget.spend(len(documents) * documentBytes) {
		documents = documents[:1]
	}
	for i := range documents {
		documents[i] = &document{hop: l.documents[i].hop, label: l.documents[i].label, origin: step.External}
	}
	return a.newLineage(documents, l.derived)
}

// union returns the lineage of a text made from all of the given ones.
func (a *audit) union(lineages []*lineage, derived bool) *lineage {
	if len(lineages) == 1 && (lineages[0].derived || !derived) {
		return lineages[0]
	}
	var documents []*document
	seen := map[*document]bool{}
	for _, l := range lineages {
		derived = derived || l.derived
		some := l.documents
		if !a.budget.spend(len(some) * documentBytes) {
			some = some[:1] // enough to keep the origin right
		}
		for _, d := range some {
			if !seen[d] {
				seen[d] = true
				documents = append(documents, d)
			}
		}
	}
	return a.newLineage(documents, derived)
}
