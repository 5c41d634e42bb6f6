package flow

import (
	"cmp"
	"slices"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/grade"
	"github.com/otelprovenance/otel-provenance/internal/join"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// stages feeds a trace's retrieval steps to its pipeline, in order.
type stages struct {
	nodes    []*Node // by end
	fed      int
	pipeline *join.Pipeline
	bytes    int
}

func (s *stages) add(n *Node) {
	at, _ := slices.BinarySearchFunc(s.nodes, n, func(a, b *Node) int { return cmp.Or(join.Order(&a.Step, &b.Step), byEnd(a, b)) })
	s.nodes = slices.Insert(s.nodes, at, n)
	if at < s.fed {
		s.fed, s.pipeline = 0, nil
	}
}

// feedStages brings the pipeline up to a time. It reports whether there is one.
func (g *Graph) feedStages(time int64) bool {
	s := &g.stages
	for ; s.fed < len(s.nodes) && s.nodes[s.fed].End <= time && g.afford(s.nodes[s.fed].size); s.fed++ {
		if s.pipeline == nil {
			s.pipeline = join.New(g.world.policy)
		}
		report := s.pipeline.Stage(&s.nodes[s.fed].Step)
		s.nodes[s.fed].stage = &report
		g.charge(s.pipeline.Bytes() - s.bytes)
		s.bytes = s.pipeline.Bytes()
	}
	return s.pipeline != nil
}

// Stage returns what the retrieval pipeline made of this span, or nil.
func (n *Node) Stage() *join.Report { return n.stage }

func (n *Node) resolveStage() {
	g := n.graph
	if !join.IsStage(&n.Step) {
		return
	}
	if g.feedStages(n.End); n.stage == nil {
		n.Lineage = g.merge(n.Lineage, g.source(n.Hop(), n.End, nil, nil))
		n.outputs = append(n.outputs, output{lineage: n.Lineage})
		return
	}
	n.doubt(n.stage.Gap)
	for i := range n.stage.Pieces {
		piece := &n.stage.Pieces[i]
		l := n.lineageOf(piece, true)
		n.outputs = append(n.outputs, output{piece.Text, l})
		n.Lineage = g.merge(n.Lineage, l)
	}
}

// resolvePrompt checks what is new in a model's input against the pipeline, and returns the documents found in it.
func (n *Node) resolvePrompt() (found *Lineage) {
	g := n.graph
	if len(g.stages.nodes) == 0 || !g.feedStages(n.horizon()) {
		return nil
	}
	var texts []content.Text
	size := 0
	for t := range n.newTurns() {
		for _, part := range t.Parts {
			if part.Kind == step.ResultPart || part.Kind == step.TextPart && t.Role != step.RoleAssistant {
				texts, size = append(texts, part.Text), size+len(part.Text.Raw)
			}
		}
	}
	if len(texts) == 0 || !g.afford(size) {
		return nil
	}
	if last := &texts[len(texts)-1]; n.Exchange.InputState != content.Whole {
		last.State = min(last.State, content.Cut) // a message may be lost
	}
	report := g.stages.pipeline.Prompt(n.Ref, n.horizon(), texts)
	if n.Prompt = &report; len(report.Findings) > 0 && !n.isNextAfterPacking() {
		report.Findings = nil // a later call, such as a judge's, may be shown other chunks
	}
	for _, f := range report.Findings {
		if last := len(f.Path) - 1; last >= 0 && f.Path[last].Ref == n.Ref {
			f.Path[last] = n.Hop()
		}
	}
	n.doubt(report.Gap)
	for i := range report.Pieces {
		found = g.merge(found, n.lineageOf(&report.Pieces[i], false))
	}
	return found
}

// lineageOf ties a piece of retrieved text to its true documents. A stage is a hop on the way; a prompt is not.
func (n *Node) lineageOf(piece *join.Piece, isStage bool) *Lineage {
	g := n.graph
	if piece.Origin == step.Internal {
		return g.vouch(finding.Hop{}, n.Start, passageOf(grade.Internal, piece.Text), nil)
	}
	passage := passageOf(grade.Original, piece.Text)
	switch sources := piece.Sources; {
	case len(sources) == 0:
		return g.source(n.Hop(), n.Start, passage, nil)
	case len(sources) == 1 && !piece.Derived && (!isStage || sources[0].Ref == n.Ref):
		return g.source(sources[0], n.Start, passage, nil)
	}
	var documents *Lineage
	for _, source := range piece.Sources[:min(len(piece.Sources), maxSources)] {
		documents = g.merge(documents, n.document(source, piece.Derived))
	}
	return g.derive(n.Hop(), n.Start, passage, documents)
}

// document returns the lineage of a retrieved document, with the original text behind a derived chunk.
func (n *Node) document(source finding.Hop, derived bool) (l *Lineage) {
	g := n.graph
	if retrieval := g.Node(source.Span); derived && retrieval != nil && retrieval != n && g.afford(len(retrieval.outputs)) {
		for _, out := range retrieval.outputs {
			if out.lineage != nil && out.lineage.hop == source {
				l = g.merge(l, out.lineage)
			}
		}
	}
	if l == nil {
		return g.source(source, n.Start, nil, nil)
	}
	return l
}

// isNextAfterPacking reports whether no other model call has been shown documents since the latest stage.
func (n *Node) isNextAfterPacking() bool {
	g := n.graph
	var packed int64
	for _, stage := range g.stages.nodes {
		if stage.End <= n.horizon() {
			packed = stage.End
		}
	}
	for _, model := range slices.Backward(startedBy(g.models, n.Start)) {
		if model.horizon() < packed || !g.afford(parentCost) {
			break
		}
		if byStart(model, n) < 0 {
			if model.resolve(); model.Prompt != nil && len(model.Prompt.Pieces) > 0 {
				return false
			}
		}
	}
	return true
}
