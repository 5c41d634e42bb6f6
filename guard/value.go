package guard

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"go.opentelemetry.io/otel/trace"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/grade"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// A Value is a text together with where it came from. It never changes, and it
// keeps the Values that it was made from alive. The zero Value is empty and external.
type Value struct{ n *node }

// node is what a Value points to. An internal node has only internal nodes behind it.
type node struct {
	passage  grade.Passage // its text, and how that counts as evidence
	author   author
	source   string
	internal bool
	entered  []string // the first external origins, if it is one or stands for some
	from     []*node
	order    uint64 // of making

	span   trace.SpanContext
	digest step.Digest // as recorded on the span
	callID string      // of a result
	failed bool        // its text is a tool's error
	name   string      // of a model call
	calls  []Call      // of a model's reply
}

type author uint8

const (
	byOther author = iota
	bySystem
	byModel
	byTool
)

const (
	sourceSystem     = "system"
	sourceUnlabelled = "unlabelled"
)

var (
	nodesMade  atomic.Uint64
	unlabelled = &node{passage: passage(grade.Original, ""), source: sourceUnlabelled, entered: []string{sourceUnlabelled}}
)

func (n *node) value() Value {
	n.order = nodesMade.Add(1)
	return Value{n}
}

func (v Value) node() *node { return cmp.Or(v.n, unlabelled) }

// whole is text in hand, which nothing has cut or redacted whatever it looks like.
func whole(text string) content.Text { return content.Text{Raw: text, State: content.Whole} }

func passage(kind grade.Kind, text string) grade.Passage {
	return grade.Passage{Kind: kind, Text: whole(text)}
}

// entering returns a node for text that is made from no other.
func entering(source string, origin Origin, kind grade.Kind, text string) *node {
	n := &node{passage: passage(kind, text), source: source, internal: origin == Internal}
	n.passage.Spell() // now, so that the gate need not
	if !n.internal {
		n.entered = []string{source}
	}
	return n
}

// document is entering for text that is neither the user's nor the system prompt.
func document(source string, origin Origin, text string) *node {
	if origin == Internal {
		return entering(source, origin, grade.Internal, text)
	}
	return entering(source, origin, grade.Original, text)
}

// derived returns a node for text that is made from others.
func derived(source, text string, from []*node) *node {
	return &node{passage: passage(grade.Rewrite, text), source: source, internal: allInternal(from), from: from}
}

// nodesOf takes an empty list for a label that was forgotten.
func nodesOf(values []Value) []*node {
	if len(values) == 0 {
		return []*node{unlabelled}
	}
	nodes := make([]*node, len(values))
	for i, v := range values {
		nodes[i] = v.node()
	}
	return nodes
}

func allInternal(nodes []*node) bool {
	return !slices.ContainsFunc(nodes, func(n *node) bool { return !n.internal })
}

// System labels text that is part of the program, such as a system prompt. It is internal.
func System(text string) Value {
	n := entering(sourceSystem, Internal, grade.System, text)
	n.author = bySystem
	return n.value()
}

// User labels what the user typed. It is internal unless the settings' UserOrigin says otherwise.
func (g *Guard) User(text string) Value {
	return entering(step.SourceUser, g.policy().UserOrigin(), grade.User, text).value()
}

// Ingest labels text that arrives by itself, such as a webhook's body, and
// records its digest on a span. It is external. A tool's result comes from [Guard.Run].
func (g *Guard) Ingest(ctx context.Context, source, text string) Value {
	_, span := g.start(ctx, "ingest "+source)
	defer span.End()
	n := document(source, External, text)
	g.record(span, n, "") // a source claim would say that a tool of that name had run
	return n.value()
}

// Combine labels text that code made from other values, by formatting, parsing
// or cutting them. It is external if any of them is, or if there are none.
func Combine(text string, from ...Value) Value { return derived("", text, nodesOf(from)).value() }

// Text returns the text.
func (v Value) Text() string { return v.node().passage.Text.Raw }

// Origin returns Internal or External.
func (v Value) Origin() Origin {
	if v.node().internal {
		return Internal
	}
	return External
}

// Source names who wrote the text: a tool, "model", "user", "system", or the
// source given to Ingest. It is empty for text that code made from other values.
func (v Value) Source() string { return v.node().source }

// Sources names the tools and documents through which external text first came,
// oldest first. It is empty if the value is internal.
func (v Value) Sources() []string { return sourcesOf(upstream([]*node{v.node()}, everything)) }

func everything(*node) bool { return true }

// upstream returns the nodes and, through those that pass, all that lie behind them, oldest first.
func upstream(nodes []*node, passes func(*node) bool) []*node {
	var all []*node
	seen := map[*node]bool{}
	visit := func(nodes []*node) {
		for _, n := range nodes {
			if !seen[n] {
				seen[n] = true
				all = append(all, n)
			}
		}
	}
	visit(nodes)
	for next := 0; next != len(all); next++ { // all grows on the way
		if passes(all[next]) {
			visit(all[next].from)
		}
	}
	slices.SortFunc(all, func(a, b *node) int { return cmp.Compare(a.order, b.order) })
	return all
}

func sourcesOf(nodes []*node) (sources []string) {
	seen := map[string]bool{}
	for _, n := range nodes {
		for _, source := range n.entered {
			if !seen[source] {
				seen[source] = true
				sources = append(sources, source)
			}
		}
	}
	return sources
}
