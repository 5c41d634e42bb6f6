package rule

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/flow"
	"github.com/otelprovenance/otel-provenance/internal/grade"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// MaxName is the most bytes of a span's, tool's or document's name that a finding holds.
const MaxName = 256

// Raised is a finding, with what is needed to report it only once.
type Raised struct {
	finding.Finding
	// About is the call or the span that it concerns. One rule raises one finding about each.
	About flow.Identity
	// Call is the call that it concerns, if any.
	Call *flow.Call
	// Passage is the text that Ranges lie in, for a tainted sink.
	Passage *grade.Passage
}

// Checker runs every rule. It is not safe for concurrent use.
type Checker struct{ pass pass }

// NewChecker returns a Checker that grades tainted sinks with grader.
func NewChecker(grader *grade.Grader) *Checker { return &Checker{pass{grader: grader}} }

type call = flow.Call

// pass is one run of the rules over one span.
type pass struct {
	grader *grade.Grader
	node   *flow.Node
	shown  []flow.Shown
	rule   finding.Rule
	raised []Raised
}

// Check returns the findings on a resolved node. They are valid until the next Check.
func (c *Checker) Check(n *flow.Node) []Raised {
	p := &c.pass
	clear(p.raised)
	p.node, p.shown, p.raised = n, n.Shown(), p.raised[:0]

	var buffer [1]*call
	calls := append(buffer[:0], n.Requests()...)
	if n.Call != nil {
		calls = append(calls, n.Call)
	}
	for _, shown := range p.shown {
		if shown.Unrecorded != nil {
			calls = append(calls, shown.Unrecorded)
		}
	}
	for i := range all {
		r := &all[i]
		p.rule = r.Name
		if r.checkSpan != nil {
			r.checkSpan(p)
		}
		if r.checkCall != nil {
			for _, call := range calls {
				r.checkCall(p, call)
			}
		}
	}
	p.node, p.shown = nil, nil
	return p.raised
}

// raise reports a finding on the span being checked. The finding takes the trail over.
func (p *pass) raise(severity finding.Severity, trail flow.Trail, message string) *Raised {
	n := p.node
	r := Raised{
		About: flow.Identity{Span: n.Span, Part: -1},
		Rule:  p.rule, Severity: severity, Message: message, Ref: n.Ref, SpanName: printable(n.Name),
		Sources: printableHops(trail.Sources), Path: printableHops(trail.Path),
	}
	if n.Tool != nil {
		r.Tool = printable(n.Tool.Name)
	}
	p.raised = append(p.raised, r)
	return &p.raised[len(p.raised)-1]
}

// raiseOn reports a finding on a call, at the end of the trail that leads to it.
func (p *pass) raiseOn(c *call, severity finding.Severity, trail flow.Trail, message string) *Raised {
	r := p.raise(severity, endingAt(trail, c.Hop()), message)
	r.About, r.Call, r.Ref, r.Tool = c.Identity(), c, c.Ref, printable(c.Tool.Name)
	switch {
	case len(c.Spans) > 0:
		r.SpanName = printable(c.Spans[0].Name)
	case c.Chooser != nil:
		r.SpanName = printable(c.Chooser.Name)
	}
	return r
}

func endingAt(trail flow.Trail, last finding.Hop) flow.Trail {
	if len(trail.Path) == 0 || trail.Path[len(trail.Path)-1] != last {
		trail.Path = append(trail.Path, last)
	}
	return trail
}

// say formats a message from names, which a trace supplies and so may be of any length.
func say(format string, names ...string) string {
	values := make([]any, len(names))
	for i, name := range names {
		values[i] = printable(name)
	}
	return fmt.Sprintf(format, values...)
}

// printable bounds a name and keeps it valid UTF-8 on one line.
func printable(name string) string {
	if len(name) > MaxName {
		name = strings.ToValidUTF8(name[:MaxName], "") + "…"
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, name)
}

func printableHops(hops []finding.Hop) []finding.Hop {
	for i := range hops {
		hops[i].Name = printable(hops[i].Name)
	}
	return hops
}

func short(digest step.Digest) string { return digest.String()[:12] }
