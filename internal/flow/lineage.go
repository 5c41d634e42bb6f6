package flow

import (
	"cmp"
	"slices"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/grade"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// Lineage is where a text came from. A nil Lineage is internal text with no history.
type Lineage struct {
	hop     finding.Hop // zero where lineages merely meet
	time    int64
	passage *grade.Passage
	from    [2]*Lineage

	// Summaries of all that lies upstream, so that most findings need no search.
	sources  []*Lineage // the first external origins, likeliest first; none if internal
	via      *Lineage   // the hop before this one on a short path from sources[0]
	hops     uint8      // the length of that path
	userSeen bool

	isSource bool
	receipt  bool // a source that only confirms an action
	walk     uint32
	next     *Lineage // in its graph's list
}

// External reports whether a stranger can have written into the text.
func (l *Lineage) External() bool { return l != nil && len(l.sources) > 0 }

// Origin returns the text's origin.
func (l *Lineage) Origin() step.Origin {
	if l.External() {
		return step.External
	}
	return step.Internal
}

// startsAt reports whether the span ref is the only external origin.
func (l *Lineage) startsAt(ref step.Ref) bool {
	return !slices.ContainsFunc(l.sources, func(s *Lineage) bool { return s.hop.Ref != ref })
}

// hasSourcesOf reports whether every named source of other is also one of l.
func (l *Lineage) hasSourcesOf(other *Lineage) bool {
	return !other.External() || l.External() && len(mergeSources(l.sources, other.sources)) == len(l.sources)
}

func (g *Graph) newLineage(hop finding.Hop, time int64, passage *grade.Passage, a, b *Lineage) *Lineage {
	l := &Lineage{hop: hop, time: time, passage: passage, from: [2]*Lineage{a, b}, next: g.lineages}
	l.userSeen = passage != nil && passage.Kind == grade.User || a != nil && a.userSeen || b != nil && b.userSeen
	g.lineages = l
	g.charge(lineageBytes)
	return l
}

// merge is the lineage of a text made of two others: external if either is.
func (g *Graph) merge(a, b *Lineage) *Lineage {
	switch {
	case b == nil || a == b:
		return a
	case a == nil:
		return b
	}
	l := g.newLineage(finding.Hop{}, 0, nil, a, b)
	l.sources = mergeSources(a.sources, b.sources)
	for _, side := range l.from {
		if side.External() && side.sources[0] == l.sources[0] && (l.via == nil || side.hops < l.hops) {
			l.via, l.hops = side.lastHop(), side.hops
		}
	}
	return l
}

// derive is the lineage of a step's output: as external as its input.
func (g *Graph) derive(hop finding.Hop, time int64, passage *grade.Passage, from *Lineage) *Lineage {
	l := g.newLineage(hop, time, passage, from, nil)
	if from.External() {
		l.sources = from.sources
		l.follow(from)
	}
	return l
}

// follow extends the path to from by this hop. A full path gives up its last hop.
func (l *Lineage) follow(from *Lineage) {
	l.via, l.hops = from.lastHop(), from.hops+1
	if l.hops > maxHops {
		l.via, l.hops = l.via.via, from.hops
	}
}

// source is the lineage of text that enters from outside.
func (g *Graph) source(hop finding.Hop, time int64, passage *grade.Passage, from *Lineage) *Lineage {
	return g.newLineage(hop, time, passage, from, nil).asSource()
}

func (l *Lineage) asSource() *Lineage {
	l.isSource, l.sources, l.hops = true, []*Lineage{l}, 1
	if from := l.from[0]; from.External() {
		if l.sources = mergeSources(from.sources, l.sources); l.sources[0] != l {
			l.follow(from)
		}
	}
	return l
}

// vouch is the lineage of text that is internal whatever it was made from.
func (g *Graph) vouch(hop finding.Hop, time int64, passage *grade.Passage, from *Lineage) *Lineage {
	return g.newLineage(hop, time, passage, from, nil)
}

// forgotten stands for text whose history is no longer known.
func (g *Graph) forgotten(ref step.Ref) *Lineage {
	return g.source(finding.Hop{Name: "forgotten history", Ref: ref}, 0, nil, nil)
}

// relayed reports whether text is external through what came before it, not in itself.
func (l *Lineage) relayed() bool { return l.External() && !l.isSource }

func (l *Lineage) lastHop() *Lineage {
	if l.hop == (finding.Hop{}) {
		return l.via
	}
	return l
}

// mergeSources keeps the likeliest source of each name. It returns a itself when b adds nothing.
func mergeSources(a, b []*Lineage) []*Lineage {
	if len(a) == 0 {
		return b
	}
	merged, shared := a, true
	for _, source := range b {
		same := slices.IndexFunc(merged, func(s *Lineage) bool { return s.hop.Name == source.hop.Name })
		if same >= 0 && likelier(source, merged[same]) >= 0 ||
			same < 0 && len(merged) == maxSources && likelier(source, merged[maxSources-1]) >= 0 {
			continue
		}
		if shared {
			merged, shared = append(make([]*Lineage, 0, len(a)+1), a...), false
		}
		if same >= 0 {
			merged = slices.Delete(merged, same, same+1)
		}
		at, _ := slices.BinarySearchFunc(merged, source, likelier)
		merged = slices.Insert(merged, at, source)
		merged = merged[:min(len(merged), maxSources)]
	}
	return merged
}

// likelier puts what was read before what only confirms an action, then the earlier first.
func likelier(a, b *Lineage) int {
	switch {
	case a == b:
		return 0
	case a.receipt != b.receipt && a.receipt:
		return 1
	case a.receipt != b.receipt:
		return -1
	}
	return cmp.Or(cmp.Compare(a.time, b.time), cmp.Compare(a.hop.Name, b.hop.Name))
}

// sever frees a dropped trace's text. Another trace that points into it keeps only the paths.
func (g *Graph) sever() {
	for l := g.lineages; l != nil; {
		next := l.next
		l.passage, l.from, l.next = nil, [2]*Lineage{}, nil
		l = next
	}
	g.lineages = nil
}
