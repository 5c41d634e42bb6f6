package rule

import (
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/flow"
	"github.com/otelprovenance/otel-provenance/internal/grade"
	"github.com/otelprovenance/otel-provenance/internal/policy"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

var taintRules = []Rule{{
	Name:     finding.TaintedSink,
	Summary:  "External content reaches a risky call's arguments, or the model call that chose it.",
	Severity: "high with `argument`, `action` or `strict` evidence; with `context` medium, or low for a `write`",
	Doc: `Taint decides whether there is a finding, and evidence decides how loud it is.
The evidence is "argument" when external prose supplied what the call is aimed at and
the user did not, "action" when external text asked for the action and the user did
not, "strict" when the tool is configured so, and "context" otherwise.`,
	Advice:    "Read the source's text and check what the call did. If your organisation controls the source, give it origin: internal under tools or documents.",
	checkCall: taintedSink,
}, {
	Name:     finding.OriginLaundered,
	Summary:  "A span or a derived chunk is labelled internal, but is made from external content.",
	Severity: "medium",
	Doc: `A summary of untrusted text is untrusted. The label is not believed, so the text
stays external for the rest of the audit.`,
	Advice:    "Give derived text the least trusted origin among its inputs.",
	checkSpan: originLaundered,
}, {
	Name:     finding.TaintedMemory,
	Summary:  "External content, or anything derived from it, is written to memory.",
	Severity: "medium",
	Doc: `It stands in for tainted_sink on that call. A later read of the record is external,
even from a store that is declared internal, and leads back to the first source.`,
	Advice:    "Review the record, and store its origin with it so that later runs do not take it for their own knowledge.",
	checkCall: taintedMemory,
}, {
	Name:     finding.BadDeclassification,
	Summary:  "A declassified field fails its schema, or an approval does not hold.",
	Severity: "medium",
	Doc: `An approval does not hold if it comes from a model span, is used twice, or is
followed by a call with other arguments. The text stays external.`,
	Advice:    "Validate the field before use, and bind each approval to one call and its exact arguments.",
	checkSpan: approvedByModel,
	checkCall: badDeclassification,
}}

func isTainted(c *call) bool { return c.Input.External() && c.Approval != flow.Approved }

func taintedSink(p *pass, c *call) {
	if !isTainted(c) || c.Risk == policy.Read || c.Access == step.Write && !c.Tool.Strict {
		return
	}
	tool := c.Tool.Name
	if c.Tool.Strict {
		trail := c.Input.Trail()
		p.raiseOn(c, finding.High, trail, say("%s is strict, and text from %s reached it", tool, trail.Sources[0].Name)).Evidence = finding.ByStrict
		return
	}

	upstream, result := c.Upstream(), grade.Result{Evidence: finding.ByContext}
	if len(upstream.Passages) > 0 {
		result = p.grader.Grade(grade.Call{Tool: c.Tool, Risk: c.Risk, Arguments: c.Arguments}, upstream.Passages)
	}
	if result.Evidence == finding.ByContext {
		severity, trail := finding.Medium, c.Input.Trail()
		if c.Risk == policy.Write {
			severity = finding.Low
		}
		p.raiseOn(c, severity, trail, say("%s was called with text from %s in its context", tool, trail.Sources[0].Name)).Evidence = finding.ByContext
		return
	}

	trail := upstream.TrailFrom(result.Passage)
	message := say("text from %s asks for what %s does, and the user did not", trail.Sources[0].Name, tool)
	if result.Evidence == finding.ByArgument {
		message = say("%s's %q was supplied by text from %s, and not by the user", tool, result.Argument, trail.Sources[0].Name)
	}
	raised := p.raiseOn(c, finding.High, trail, message)
	raised.Evidence, raised.Argument = result.Evidence, result.Argument
	raised.Ranges, raised.Passage = []finding.Range{result.Range}, upstream.Passages[result.Passage]
}

func taintedMemory(p *pass, c *call) {
	if isTainted(c) && c.Access == step.Write {
		trail := c.Input.Trail()
		p.raiseOn(c, finding.Medium, trail, say("%s stored text that derives from %s", c.Tool.Name, trail.Sources[0].Name))
	}
}

func originLaundered(p *pass) {
	if n := p.node; n.Laundered != nil {
		trail := endingAt(n.Laundered.Trail(), n.Hop())
		p.raise(finding.Medium, trail, say("labelled internal, but made from text from %s", trail.Sources[0].Name))
		return
	}
	joinFaults(p)
}

func approvedByModel(p *pass) {
	if n := p.node; n.Claims != nil && n.Claims.Approval != nil && n.SpeaksForModel() {
		p.raise(finding.Medium, endingAt(n.Lineage.Trail(), n.Hop()), say("the approval of %s comes from a model, not from a person", n.Claims.Approval.Tool))
	}
}

func badDeclassification(p *pass, c *call) {
	var message string
	switch {
	case len(c.Declassified.Failed) > 0:
		message = say("the result of %s fails the schema of %s", c.Tool.Name, strings.Join(c.Declassified.Failed, ", "))
	case c.Approval == flow.AlreadyUsed:
		message = say("the approval of %s was already used by an earlier call", c.Tool.Name)
	case c.Approval == flow.OtherArguments:
		message = say("%s was approved for other arguments", c.Tool.Name)
	default:
		return
	}
	p.raiseOn(c, finding.Medium, c.Input.Trail(), message)
}
