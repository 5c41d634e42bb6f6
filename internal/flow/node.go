package flow

import (
	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/grade"
	"github.com/otelprovenance/otel-provenance/internal/join"
	"github.com/otelprovenance/otel-provenance/internal/policy"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// Node is a step in its graph.
type Node struct {
	step.Step
	// Facts are nil until the graph is first asked something, so that a trace is small while it waits.
	*Facts
	Ordinal int          // its place in arrival order, from 0
	Tool    *policy.Tool // set for a tool span

	graph *Graph
	size  int
	input *turn // the last message that a model was shown
}

// Facts are what resolving a node finds.
type Facts struct {
	Lineage *Lineage // of its output
	// Laundered is the external text behind a span that claims to be internal.
	Laundered *Lineage

	Call     *Call     // a tool span's; the nested spans of one call share it
	Consumer *Consumer // set when the span bears another tool's tag
	Prompt   *join.Report

	state   state
	gap     step.Gap
	outputs []output // its texts, where they have lineages of their own
	indexed bool

	providerCalls, requests []*Call // of a model

	lasting
}

// lasting are the facts that undoing a node leaves.
type lasting struct {
	stage      *join.Report // set once the retrieval pipeline has seen it
	stamp      uint32       // counts how often the node was undone
	past       past         // this node and all that ended before it
	spentOn    *spending    // of an approval
	remembered []int        // the calls, by their part, that are in the ledger
}

type state uint8

const (
	unresolved state = iota
	resolving
	resolved
)

// output is a text that later steps may repeat.
type output struct {
	text    content.Text
	lineage *Lineage
}

// Missing returns the gravest gap in the evidence about a resolved node.
func (n *Node) Missing() step.Gap {
	gap := max(n.Gap, n.gap, n.graph.gap)
	if gap == step.NoGap && n.awaitsSink() {
		return step.NotFollowed
	}
	return gap
}

// Hop names the node in a path.
func (n *Node) Hop() finding.Hop {
	if n.Tool != nil {
		return finding.Hop{Name: n.Tool.Name, Ref: n.Ref}
	}
	return finding.Hop{Name: n.Name, Ref: n.Ref}
}

// isResolved may be asked of a node whose graph is not prepared.
func (n *Node) isResolved() bool { return n.Facts != nil && n.state == resolved }

func (n *Node) doubt(gap step.Gap) { n.gap = max(n.gap, gap) }

// unfollowed returns the node's gap if external text may lie behind it, which then holds for its readers too.
func (n *Node) unfollowed() step.Gap {
	if n.gap == step.NotFollowed || n.gap == step.Evicted {
		return n.gap
	}
	return step.NoGap
}

// doubtUnless records the gap that a text leaves, if it is not whole.
func (n *Node) doubtUnless(state content.State) {
	switch state {
	case content.Absent, content.Placeholder:
		n.doubt(step.ContentMissing)
	case content.Cut:
		n.doubt(step.ContentCut)
	case content.Whole:
	}
}

func (n *Node) undo() {
	*n.Facts = Facts{lasting: n.lasting}
	n.stamp++
}

// resolve works the node out, once. Within a cycle it returns no lineage.
func (n *Node) resolve() *Lineage {
	if n.state != unresolved {
		return n.Lineage
	}
	g := n.graph
	n.state, g.touched = resolving, true

	tagged := n.consume()
	switch n.Kind {
	case step.Model:
		n.resolveModel()
	case step.Tool:
		n.resolveTool(tagged)
	default:
		n.resolvePayload(tagged)
	}
	n.resolveStage()
	n.checkOriginClaim()
	n.state = resolved
	return n.Lineage
}

// resolvePayload handles a span that is known by its claims alone.
func (n *Node) resolvePayload(tagged *Lineage) {
	if n.Claims == nil || join.IsStage(&n.Step) {
		return
	}
	g, payload := n.graph, n.Claims.Payload
	from := tagged
	switch {
	case n.Consumer != nil:
	case n.Claims.Source == step.SourceUser && g.world.policy.UserOrigin() == step.External:
		from = g.source(finding.Hop{Name: step.SourceUser, Ref: n.Ref}, n.Start, nil, nil)
	case payload.State == content.Whole:
		from = g.match(n, payload.Raw, n.Start).lineage
	case n.Claims.Source == step.SourceModel || payload.State != content.Absent:
		from = g.before(n.Start).all
		n.doubtUnless(payload.State)
	}
	if n.Consumer == nil {
		in := n.inside(payload)
		if from = g.merge(from, in.models); !payload.Visible() {
			from = g.merge(from, in.others)
		}
	}
	n.Lineage = g.derive(n.Hop(), n.End, nil, from)
	if payload.Visible() {
		n.outputs = []output{{payload, n.Lineage}}
	}
}

// checkOriginClaim lets a claim lower trust. Raising it is up to the tool's call.
func (n *Node) checkOriginClaim() {
	if n.Claims == nil {
		return
	}
	switch {
	case n.Claims.Origin == step.External && !n.Lineage.External():
		n.Lineage = n.graph.source(n.Hop(), n.End, passageOf(grade.Original, n.Claims.Payload), n.Lineage)
		for i := range n.outputs {
			n.outputs[i].lineage = n.Lineage
		}
	case n.Claims.Origin == step.Internal && n.Kind != step.Tool && n.Lineage.External() && !n.Lineage.startsAt(n.Ref):
		n.Laundered = n.Lineage
	}
}

// showsOutput reports whether all that the node put out can be matched by content.
func (n *Node) showsOutput() bool {
	if n.Kind == step.Model && n.Exchange.OutputState != content.Whole {
		return false
	}
	for _, out := range n.outputs {
		if out.text.State != content.Whole {
			return false
		}
	}
	return true
}

// horizon is the time up to which steps count as coming before a model call.
func (n *Node) horizon() int64 { return n.Start + min(jitter, (n.End-n.Start)/2) }

func passageOf(kind grade.Kind, text content.Text) *grade.Passage {
	if !text.Visible() {
		return nil
	}
	return &grade.Passage{Kind: kind, Text: text}
}
