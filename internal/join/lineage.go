package join

import (
	"cmp"
	"slices"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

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
	documents   []*document // at least one, the least trusted first
	labels      labelSet
	sources     []finding.Hop
	derived     bool
	asRetrieved bool // it is one retrieval's word, and nothing has cast doubt on it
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
	l := a.newLineage(documents, false)
	a.stage.sourced = a.stage.sourced || l.origin() == step.Internal
	l.asRetrieved = true
	return l
}

// untraced returns the lineage of text that no retrieval explains.
func (a *audit) untraced(id string, labels labelSet) *lineage {
	l := a.retrieved(id, labels)
	l.asRetrieved = false
	return a.lowered(l)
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
