package flow

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/grade"
	"github.com/otelprovenance/otel-provenance/internal/policy"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// resultLineage decides where a call's result came from. reader is the span that shows it.
func (c *Call) resultLineage(reader *Node, in nested) *Lineage {
	g := c.graph
	if !c.Failed {
		c.Declassified = c.Tool.Declassify(c.Result)
	}
	passage := func(kind grade.Kind) *grade.Passage {
		if !c.Result.Visible() {
			return nil
		}
		return &grade.Passage{Kind: kind, Text: c.Result, Tool: c.Tool, Arguments: c.Arguments}
	}
	if c.Declassified.Complete && len(c.Declassified.Failed) == 0 {
		return g.vouch(c.Hop(), c.time, &grade.Passage{Kind: grade.Internal, Text: c.Result, Tool: c.Tool}, c.Input)
	}

	claim := reader.originClaim(c)
	internal := claim != step.External && (c.Tool.Origin == step.Internal || claim == step.Internal && g.world.policy.TrustsLabels())
	internal = internal || claim != step.External && c.onlyHandsOver()
	made, kind := c.madeFrom(reader, in, internal || claim == step.Internal)
	if claim == step.Internal && made.External() {
		reader.Laundered = g.derive(c.Hop(), c.time, nil, made)
	}
	behind := g.merge(g.merge(made, in.others), g.merge(c.Input, c.declassifiedValues()))
	switch {
	case made.External() && (internal || kind == grade.Rewrite || c.Access == step.Read):
		context := g.vouch(finding.Hop{}, c.time, nil, behind) // holds the user's words, and is no way for taint
		return g.derive(c.Hop(), c.time, passage(kind), g.merge(made, context))
	case internal:
		return g.vouch(c.Hop(), c.time, passage(grade.Internal), behind)
	}
	l := g.newLineage(c.Hop(), c.time, passage(grade.Original), behind, nil)
	l.receipt = c.Tool.Handoff || c.Tool.Risk != policy.Read && !c.Tool.Unnamed
	return l.asSource()
}

// onlyHandsOver recognises a handoff whose result is the framework's short note, and no agent's report.
func (c *Call) onlyHandsOver() bool {
	const longestNote = 96
	return c.Tool.Handoff && c.Risk == policy.Read && !c.Failed && len(c.Result.Raw) <= longestNote && !strings.ContainsAny(c.Result.Raw, "@/")
}

func (n *Node) originClaim(c *Call) step.Origin {
	if n.Claims == nil || n.Call != c {
		return ""
	}
	return n.Claims.Origin
}

// madeFrom finds external text that a result is made of, rather than merely
// asked for by, and how the result counts as evidence. Content is searched only
// if the answer can change the result's origin, or lead back to a first source.
func (c *Call) madeFrom(reader *Node, in nested, saidInternal bool) (*Lineage, grade.Kind) {
	g := c.graph
	if in.models.External() {
		return in.models, grade.Rewrite
	}
	var made *Lineage
	if c.Access == step.Read {
		made = g.recallMemory(reader, c)
	}
	if c.Tool.Derives {
		made = g.merge(made, c.Input)
	}
	if made.External() || !saidInternal || !c.Result.Visible() {
		return made, grade.Original
	}
	before := min(reader.horizon(), c.time)
	if g.before(before).all.External() || !g.world.memory.isEmpty() {
		made = g.merge(made, g.match(reader, c.Result.Raw, before).rewrite)
	}
	if made.External() {
		return made, grade.Original
	}
	if c.Input.External() && c.echoes() {
		return c.Input, grade.Internal // the rest of the result still verifies values
	}
	return nil, grade.Original
}

// echoes reports whether a result repeats a particular value that the call was given.
func (c *Call) echoes() bool {
	if !c.Arguments.Visible() || !c.graph.afford(len(c.Arguments.Raw)+len(c.Result.Raw)) {
		return false
	}
	result := sync.OnceValue(func() string { return content.Squeeze(c.Result.Raw) }) // most calls have no such value
	for _, field := range content.Fields(c.Arguments.Raw) {
		// An account number is the same with its spaces taken out.
		value := content.Squeeze(field.Value)
		if len(value) >= 2*valueLetters && isValue(value) && c.graph.afford(len(result())/workPerByte) && strings.Contains(result(), value) {
			return true
		}
	}
	given, echoed := maps.Collect(printsOf(c.Arguments.Raw)), false
	maps.Insert(given, valuesIn(c.Arguments.Raw))
	if len(given) == 0 {
		return false
	}
	seekPrints(content.AppendWords(nil, c.Result.Raw), func(hash uint64, _, _ int) bool {
		kind, ok := given[hash]
		echoed = echoed || ok && kind != openingPrint
		return ok
	})
	return echoed
}

// declassifies reports whether a text holds nothing but fields of the result that passed their schemas.
func (c *Call) declassifies(text content.Text) bool {
	if len(c.Declassified.Values) == 0 {
		return false
	}
	part := c.Tool.Declassify(text)
	return part.Complete && len(part.Failed) == 0 || slices.Contains(c.Declassified.Values, strings.TrimSpace(text.Raw))
}

// declassifiedValues is the lineage of the fields that passed their schemas.
func (c *Call) declassifiedValues() *Lineage {
	if len(c.Declassified.Values) == 0 {
		return nil
	}
	values := content.Text{Raw: strings.Join(c.Declassified.Values, "\n"), State: content.Whole}
	return c.graph.vouch(finding.Hop{}, c.time, passageOf(grade.Internal, values), nil)
}

// declassify makes a call's passing fields internal wherever they turn up later,
// although the document that they were taken from holds them too.
func (g *Graph) declassify(n *Node) {
	if n.Call == nil || n.Call.Spans[0] != n {
		return
	}
	values := n.Call.declassifiedValues()
	for _, value := range n.Call.Declassified.Values {
		g.disown(value)
		g.enterPrints(n, output{content.Text{Raw: value, State: content.Whole}, values}, step.NoGap)
	}
}
