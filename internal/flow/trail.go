package flow

import (
	"cmp"
	"slices"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/grade"
)

// Trail is how external text reached a step.
type Trail struct {
	Sources []finding.Hop
	Path    []finding.Hop // from Sources[0]
}

// Trail returns the likeliest sources of an external text, and a short path from the first.
func (l *Lineage) Trail() Trail {
	if !l.External() {
		return Trail{}
	}
	trail := Trail{Sources: make([]finding.Hop, len(l.sources)), Path: make([]finding.Hop, 0, l.hops+1)}
	for i, source := range l.sources {
		trail.Sources[i] = source.hop
	}
	for at := l.lastHop(); at != nil; at = at.via {
		trail.Path = append(trail.Path, at.hop)
	}
	slices.Reverse(trail.Path)
	return trail
}

// Upstream is the text behind a call, oldest first.
type Upstream struct {
	Passages []*grade.Passage
	lineages []*Lineage // of each passage
	end      *Lineage
	world    *World
}

// Upstream gathers the text behind a call. It is empty when the user's text is
// not visible. When the trace's allowance runs short, the oldest external passages are left out.
func (c *Call) Upstream() Upstream {
	g := c.graph
	u := Upstream{end: c.Input, world: g.world}
	if c.Input == nil || !c.Input.userSeen {
		return u
	}
	// External text counts only where no internal tool stands between. The rest counts anywhere.
	const usual = 16
	behindInternal := make([]*Lineage, 0, usual)
	u.lineages = make([]*Lineage, 0, usual)
	g.world.walks++
	steps := u.gather(c.Input, true, &behindInternal)
	for _, l := range behindInternal {
		steps += u.gather(l, false, nil)
	}
	if !g.afford(steps) {
		return Upstream{end: c.Input, world: g.world}
	}
	slices.SortStableFunc(u.lineages, func(a, b *Lineage) int { return cmp.Compare(a.time, b.time) })

	const cachedShare = 8 // the grader has read most of it before
	kept := len(u.lineages)
	for _, l := range slices.Backward(u.lineages) {
		if cost := len(l.passage.Text.Raw) / cachedShare; cost <= g.allowance || !isExternal(l.passage) {
			g.allowance -= min(cost, g.allowance)
			kept--
			u.lineages[kept] = l
		}
	}
	u.lineages = u.lineages[kept:]
	u.Passages = make([]*grade.Passage, len(u.lineages))
	for i, l := range u.lineages {
		u.Passages[i] = l.passage
	}
	return u
}

func isExternal(p *grade.Passage) bool { return p.Kind == grade.Original || p.Kind == grade.Rewrite }

// gather walks upstream from start and returns how many lineages it saw. While
// tainting, it leaves internal ones in rest.
func (u *Upstream) gather(start *Lineage, tainting bool, rest *[]*Lineage) (steps int) {
	var buffer [32]*Lineage
	stack := append(buffer[:0], start)
	for len(stack) > 0 {
		l := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		switch {
		case l == nil || l.walk == u.world.walks:
		case tainting && !l.External():
			*rest = append(*rest, l)
		default:
			l.walk = u.world.walks
			steps++
			if l.passage != nil && (tainting || !isExternal(l.passage)) {
				u.lineages = append(u.lineages, l)
			}
			stack = append(stack, l.from[1], l.from[0])
		}
	}
	return steps
}

// TrailFrom returns the trail that leads through one passage.
func (u Upstream) TrailFrom(passage int) Trail {
	evidence := u.lineages[passage]
	trail := Trail{Sources: []finding.Hop{evidence.hop}, Path: []finding.Hop{evidence.hop}}
	if !evidence.isSource {
		trail = evidence.Trail()
	}
	trail.Path = append(trail.Path, u.world.between(evidence, u.end)...)
	if extra := len(trail.Path) - maxHops; extra > 0 {
		trail.Path = slices.Delete(trail.Path, maxHops/2, maxHops/2+extra)
	}
	for _, source := range u.end.sources {
		named := func(hop finding.Hop) bool { return hop.Name == source.hop.Name }
		if len(trail.Sources) < maxSources && !slices.ContainsFunc(trail.Sources, named) {
			trail.Sources = append(trail.Sources, source.hop)
		}
	}
	return trail
}

// between returns the hops after first on a shortest path to last.
func (w *World) between(first, last *Lineage) []finding.Hop {
	hops, _ := w.search(last, func(l *Lineage) bool { return l == first }, (*Lineage).External)
	return hops
}

// search goes upstream from last, breadth first and only through the lineages
// that pass, until it finds one. It returns the hops after that one.
func (w *World) search(last *Lineage, found, passes func(*Lineage) bool) ([]finding.Hop, bool) {
	type visit struct {
		lineage *Lineage
		toward  int // the visit that is one step nearer to last
	}
	w.walks++
	queue := []visit{{last, -1}}
	for i := 0; i < len(queue); i++ {
		l := queue[i].lineage
		if l == nil || l.walk == w.walks || !passes(l) {
			continue
		}
		l.walk = w.walks
		if !found(l) {
			queue = append(queue, visit{l.from[1], i}, visit{l.from[0], i})
			continue
		}
		var hops []finding.Hop
		for at := queue[i].toward; at >= 0; at = queue[at].toward {
			if hop := queue[at].lineage.hop; hop != (finding.Hop{}) {
				hops = append(hops, hop)
			}
		}
		return hops, true
	}
	return nil, false
}
