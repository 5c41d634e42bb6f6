package flow

import "github.com/otelprovenance/otel-provenance/internal/step"

// past is all that had ended at some time. A model call whose input is hidden
// takes in all of it. One whose input is visible takes in only the hidden part,
// as the rest would have been found by content.
type past struct {
	all         *Lineage
	hidden      *Lineage // the steps whose output cannot be matched, because it is not shown whole
	hiddenSteps *Lineage // the same, without retrieved chunks
	// unexplained is set while there is external text that no declassifying tool has taken in.
	unexplained bool
}

func (g *Graph) accumulate(n *Node) {
	earlier := g.pastOf(g.settled)
	n.past = earlier
	n.past.all = g.merge(earlier.all, n.Lineage)
	// Without content the three are one lineage, and stay so.
	extend := func(l *Lineage) *Lineage {
		if l == earlier.all {
			return n.past.all
		}
		return g.merge(l, n.Lineage)
	}
	switch shown := n.showsOutput(); {
	case shown && n.Claims != nil && n.Claims.Stage == step.StagePack:
		n.past.hidden = earlier.hiddenSteps // the prompt now says which chunks were used
	case shown:
	case n.stage != nil && n.Kind != step.Model:
		n.past.hidden = extend(earlier.hidden)
	default:
		n.past.hidden, n.past.hiddenSteps = extend(earlier.hidden), extend(earlier.hiddenSteps)
	}
	if n.Call != nil && len(n.Call.Declassified.Values) > 0 {
		n.past.unexplained = earlier.unexplained && !n.Call.Input.hasSourcesOf(earlier.all)
	} else if n.Lineage.External() {
		n.past.unexplained = true
	}
}

func (g *Graph) pastOf(count int) past {
	switch {
	case count > 0:
		return g.nodes[count-1].past
	case g.gap == step.Evicted:
		forgotten := g.forgotten(step.Ref{Trace: g.id})
		return past{all: forgotten, hidden: forgotten, hiddenSteps: forgotten, unexplained: true}
	}
	return past{}
}

// before returns what had ended at a time. Order stands in for content this way.
func (g *Graph) before(time int64) past {
	count := g.endedBy(time)
	settled := g.settle(count)
	p := g.pastOf(settled)
	p.unexplained = p.unexplained || count-settled > 1
	// Spans with tied or skewed clocks can lie beyond the one being resolved.
	for _, n := range g.nodes[settled:min(count, settled+modelsSought)] {
		if n.state == resolved {
			p.all = g.merge(p.all, n.Lineage)
		}
	}
	return p
}
