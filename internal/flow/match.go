package flow

import (
	"iter"
	"slices"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// printIndex finds who first wrote a run of words in a trace. It is built only
// when some text needs explaining, which in a plain agent loop is never.
type printIndex struct {
	prints  map[uint64]printEntry
	authors []author
	upTo    int // nodes before this index are in it
}

type printEntry struct {
	author int32
	kind   printKind
}

// author is a text in the index. A prompt's own words have no lineage: they
// are there so that a later echo of them is not taken for their origin.
type author struct {
	node    *Node
	stamp   uint32
	lineage *Lineage
	doubt   step.Gap // which passes to whoever repeats it
}

func (a author) isCurrent() bool { return a.stamp == a.node.stamp }

// indexUpTo enters the outputs of all that had ended at a time.
func (g *Graph) indexUpTo(time int64) {
	for count := g.settle(g.endedBy(time)); g.index.upTo < count; g.index.upTo++ {
		n := g.nodes[g.index.upTo]
		if n.indexed {
			continue
		}
		n.indexed = true
		g.declassify(n)
		if n.Consumer != nil && n.Consumer.Mismatch != nil && g.afford(len(n.Claims.Payload.Raw)) {
			g.disown(n.Claims.Payload.Raw)
		}
		for t := range n.newTurns() {
			for _, out := range t.outputs {
				g.enterPrints(n, out, step.NoGap)
			}
		}
		// Internal text goes first, so that a stranger's copy beside it does not taint it.
		for _, external := range [...]bool{false, true} {
			for _, out := range n.outputs {
				if out.lineage.External() == external {
					g.enterPrints(n, out, n.unfollowed())
				}
			}
		}
	}
}

// disown takes a text away from its first author, for a step that has changed its origin.
func (g *Graph) disown(text string) {
	for hash, kind := range printsOf(text) {
		if kind != openingPrint {
			delete(g.index.prints, hash)
		}
	}
}

func (g *Graph) enterPrints(n *Node, out output, doubt step.Gap) {
	x := &g.index
	if !out.text.Visible() || !g.afford(printWork*len(out.text.Raw)) {
		return
	}
	if x.prints == nil {
		x.prints = map[uint64]printEntry{}
	}
	known := len(x.prints)
	room := g.room() / printBytes
	x.authors = append(x.authors, author{n, n.stamp, out.lineage, doubt})
	for _, prints := range [...]iter.Seq2[uint64, printKind]{printsOf(out.text.Raw), valuesIn(out.text.Raw)} {
		for hash, kind := range prints {
			if len(x.prints)-known >= room {
				g.Doubt(step.OverLimit)
				break
			}
			if entry, ok := x.prints[hash]; !ok || !x.authors[entry.author].isCurrent() {
				x.prints[hash] = printEntry{int32(len(x.authors) - 1), kind}
			}
		}
	}
	g.charge((len(x.prints) - known + 1) * printBytes)
}

// matched is what earlier steps explain of a text.
type matched struct {
	lineage *Lineage
	authors []*Lineage
	rewrite *Lineage // one of them that is external prose, and a model's or another rewrite
	foreign []bool   // by word: it is external prose
	words   []content.Word
}

// match finds the earlier outputs and remembered records that a text repeats.
func (g *Graph) match(reader *Node, text string, time int64) matched {
	var m matched
	g.world.memory.catchUp(reader)
	if g.endedBy(time) == 0 && g.world.memory.isEmpty() {
		return m
	}
	if g.indexUpTo(time); g.gap == step.OverLimit || !g.afford(printWork*len(text)) {
		m.lineage = g.before(time).all
		return m
	}
	m.words = content.AppendWords(nil, text)
	var values []foundValue
	seekPrints(m.words, func(hash uint64, first, last int) bool {
		entry, inTrace := g.index.prints[hash]
		if inTrace && entry.kind != openingPrint {
			if a := g.index.authors[entry.author]; a.isCurrent() && a.node.End <= time {
				if !a.lineage.External() {
					reader.doubt(a.doubt)
				}
				if entry.kind == valuePrint {
					values = append(values, foundValue{a.lineage, first})
				} else {
					m.noteProse(g, a.lineage, first, last)
				}
			}
		}
		record, kind, remembered := g.world.memory.find(hash, reader)
		if remembered && kind == runPrint && !inTrace {
			m.noteProse(g, record, first, last)
		}
		return inTrace || remembered
	})
	// A value inside external prose came with that prose, and the path should say so.
	for _, value := range values {
		if m.foreign == nil || !m.foreign[value.word] {
			m.note(g, value.lineage)
		}
	}
	return m
}

type foundValue struct {
	lineage *Lineage
	word    int
}

func (m *matched) note(g *Graph, l *Lineage) {
	const mostCompared = 16
	if !slices.Contains(m.authors[max(0, len(m.authors)-mostCompared):], l) {
		m.authors = append(m.authors, l)
		m.lineage = g.merge(m.lineage, l)
	}
}

func (m *matched) noteProse(g *Graph, l *Lineage, first, last int) {
	if m.note(g, l); !l.External() {
		return
	}
	if m.foreign == nil {
		m.foreign = make([]bool, len(m.words))
	}
	for i := first; i <= last; i++ {
		m.foreign[i] = true
	}
	if !l.isSource {
		m.rewrite = l
	}
}

// remainder returns text without the external prose that was found in it.
func (m *matched) remainder(text string) string {
	if m.foreign == nil {
		return text
	}
	var rest strings.Builder
	from := 0
	for i, word := range m.words {
		if !m.foreign[i] {
			continue
		}
		if (i == 0 || !m.foreign[i-1]) && from < int(word.Start) {
			rest.WriteString(text[from:word.Start])
			rest.WriteByte('\n')
		}
		from = int(word.End)
	}
	rest.WriteString(text[from:])
	return rest.String()
}
