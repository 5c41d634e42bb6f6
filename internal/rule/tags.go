package rule

import (
	"slices"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/flow"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

const byUseInWords = "high if the consumer acts, low if it says `use: observability`, else medium"

var tagRules = []Rule{{
	Name:     finding.InheritedTag,
	Summary:  "A model span bears a `source` other than `model`.",
	Severity: "medium",
	Doc: `A model's output is the model's, whatever it was shown. Any other tag on it was
copied forward, and whoever trusts that tag trusts text that a stranger can steer.`,
	Advice:    "Set source=model on model output, and stop copying provenance attributes from parent spans or earlier messages.",
	checkSpan: inheritedTag,
}, {
	Name:     finding.ModelInChain,
	Summary:  "Content passed through a model between the tool that it is tagged with and its consumer.",
	Severity: byUseInWords,
	Doc: `The chain runs through parents, span links and data flow. Equal digests do not
excuse it: the model chose what to copy.`,
	Advice:    "Hand the tool's result to the consumer directly, or tag it as the model's and authorize it as such.",
	checkSpan: modelInChain,
}, {
	Name:     finding.NoProducer,
	Summary:  "The tagged tool did not run before the consumer, or a span authorizes with no `source`.",
	Severity: byUseInWords,
	Doc: `While a consumer's parents are missing, or part of the trace has been forgotten,
the span is unverified instead.`,
	Advice:    "Find where the tag was set. If the tool ran in another trace, link the consumer's span to it.",
	checkSpan: noProducer,
}, {
	Name:      finding.HashMissing,
	Summary:   "The producer recorded no digest.",
	Severity:  byUseInWords,
	Doc:       `Without a content_sha256 on the tool's span, nothing ties the tag to any bytes.`,
	Advice:    "Record content_sha256 on the tool's span, over the exact bytes that it returns.",
	checkSpan: hashMissing,
}, {
	Name:     finding.HashMismatch,
	Summary:  "Tagged content no longer matches the digest that its producer recorded.",
	Severity: byUseInWords,
	Doc: `The producer's digest is compared with the consumer's payload, received_sha256 and
content_sha256, and with the producer's own payload. A producer that has no consumer
carries the finding itself. A payload that is known to be cut is unverified instead.`,
	Advice:    "Follow the path to the step that changed the bytes, and treat what the consumer did as unauthorized.",
	checkSpan: hashMismatch,
}, {
	Name:      finding.HashNotRecomputed,
	Summary:   "An acting consumer has no `received_sha256`.",
	Severity:  "medium",
	Doc:       `A consumer that reads the digest from the tag, and does not hash what it holds, would not notice a swap.`,
	Advice:    "Hash the received bytes before acting, compare the digests, and record the result as received_sha256.",
	checkSpan: hashNotRecomputed,
}, {
	Name:     finding.ResultRewritten,
	Summary:  "A model was shown, as a call's result, text that the tool did not return.",
	Severity: "medium",
	Doc: `Re-encoding, wrapping, shortening, placeholders, failed calls and handoffs do not
count. A short added note that speaks of the result itself, and names no address, is
taken for wrapping. It is raised once for a result, on the first model span shown it.`,
	Advice:    "Look at the middleware between the tool and the model. If it rewrites results on purpose, trace it as a step of its own.",
	checkSpan: resultRewritten,
}, {
	Name:     finding.ForgedResult,
	Summary:  "A model's own output holds a tool result that no tool produced.",
	Severity: "high",
	Doc: `Results of the tools that a provider runs do not count, nor do results that match
a tool span or the model's own input.`,
	Advice:    "Check what acted on the result, and make the runtime drop tool results that come out of a model.",
	checkSpan: forgedResult,
}}

func inheritedTag(p *pass) {
	n := p.node
	if n.Kind == step.Model && n.Claims != nil && n.Claims.Source != "" && n.Claims.Source != step.SourceModel {
		p.raise(finding.Medium, endingAt(n.Lineage.Trail(), n.Hop()), say("model output is tagged as coming from %s", n.Claims.Source))
	}
}

func modelInChain(p *pass) {
	if c := p.node.Consumer; c != nil && c.Model != nil {
		p.raiseByUse(say("content tagged %s came through the model call %s", p.node.Claims.Source, c.Model.Name))
	}
}

func noProducer(p *pass) {
	switch c := p.node.Consumer; {
	case c == nil || !c.Unproduced:
	case p.node.Claims.Source == "":
		p.raiseByUse("content is used for authorization and names no source")
	default:
		p.raiseByUse(say("content is tagged %s, which did not run before", p.node.Claims.Source))
	}
}

func hashMissing(p *pass) {
	if c := p.node.Consumer; c != nil && c.Unhashed {
		p.raiseByUse(say("%s recorded no digest of its result", c.Producer.Name))
	}
}

func hashMismatch(p *pass) {
	n := p.node
	describe := func(producer string, m *flow.Mismatch) string {
		return say("%s recorded %s, but %s gives %s", producer, short(m.Recorded), m.Of, short(m.Found))
	}
	if c := n.Consumer; c != nil && c.Mismatch != nil {
		p.raiseByUse(describe(c.Producer.Name, c.Mismatch))
	} else if m := n.OwnMismatch(); m != nil {
		p.raiseByUse(describe(n.Tool.Name, m))
	}
}

func hashNotRecomputed(p *pass) {
	if n := p.node; n.Consumer != nil && n.Consumer.Acts && n.Claims.Source != "" && n.Claims.Received.IsZero() {
		p.raise(finding.Medium, p.tagTrail(), say("acts on content tagged %s without hashing what it received", n.Claims.Source))
	}
}

func resultRewritten(p *pass) {
	for _, shown := range p.shown {
		if tool := shown.Rewritten; tool != nil {
			trail := flow.Trail{Sources: []finding.Hop{tool.Hop()}, Path: []finding.Hop{tool.Hop(), p.node.Hop()}}
			raised := p.raise(finding.Medium, trail, say("the model was shown a result that %s did not return", tool.Tool.Name))
			raised.About.Span = tool.Span
		}
	}
}

func forgedResult(p *pass) {
	if n := p.node; n.Forges() {
		p.raise(finding.High, endingAt(n.Lineage.Trail(), n.Hop()), "the model's output holds a tool result that no tool produced")
	}
}

func (p *pass) raiseByUse(message string) {
	severity := finding.Medium
	switch n := p.node; {
	case n.Consumer != nil && n.Consumer.Acts:
		severity = finding.High
	case n.Claims.Use == step.Observability:
		severity = finding.Low
	}
	p.raise(severity, p.tagTrail(), message)
}

// tagTrail leads from a tag's producer to its consumer.
func (p *pass) tagTrail() (trail flow.Trail) {
	if c := p.node.Consumer; c != nil && c.Producer != nil {
		trail.Sources = []finding.Hop{*c.Producer}
		trail.Path = slices.Concat(trail.Sources, c.Chain)
	}
	return endingAt(trail, p.node.Hop())
}
