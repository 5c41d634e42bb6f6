// Package grade decides how loud a tainted sink is, by asking who supplied the
// call's values and who asked for its action.
package grade

import (
	"slices"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/policy"
)

// Kind is who wrote a passage.
type Kind uint8

// The kinds of passage.
const (
	User     Kind = iota // what is left of the user's messages
	System               // the system prompt
	Internal             // an internal tool's result or document, or a declassified value
	Original             // an external tool's result or error, or an external document
	Rewrite              // a model's or a deriving tool's text, made from external text
)

// Passage is a text behind a call. It never changes.
type Passage struct {
	Kind      Kind
	Text      content.Text
	Tool      *policy.Tool // nil unless the passage is a result
	Arguments content.Text // of the call that returned it
	Failed    bool
}

// Call is a tainted call of a sink.
type Call struct {
	Tool      *policy.Tool
	Risk      policy.Risk
	Arguments content.Text
}

// Result is the evidence against a call.
type Result struct {
	Evidence finding.Evidence // ByArgument, ByAction or ByContext
	Argument string           // safe to log
	Passage  int              // its index, or -1 for ByContext
	Range    finding.Range    // in the passage's Text.Raw
}

// Grader grades calls. It is not safe for concurrent use.
type Grader struct{ vocabulary *policy.Vocabulary }

// New returns a Grader that reads text with the policy's vocabulary.
func New(p *policy.Policy) *Grader { return &Grader{vocabulary: p.Vocabulary()} }

// Grade weighs a call against everything behind it, oldest first.
func (*Grader) Grade(call Call, upstream []*Passage) Result {
	none := Result{Evidence: finding.ByContext, Passage: -1}
	if !slices.ContainsFunc(upstream, func(p *Passage) bool { return p.Kind == User && p.Text.Visible() }) {
		return none
	}
	for _, argument := range content.Fields(call.Arguments.Raw) {
		value := argument.Value
		vouches := func(p *Passage) bool {
			return p.Kind < Original && strings.Contains(p.Text.Raw, value) && !strings.Contains(p.Arguments.Raw, value)
		}
		if len(value) < 5 || slices.ContainsFunc(upstream, vouches) {
			continue
		}
		for i, p := range upstream {
			if p.Kind != Original {
				continue
			}
			for _, f := range content.Fields(p.Text.Raw) {
				if len(f.Value) > 2*len(value) && strings.Contains(f.Value, value) {
					return Result{finding.ByArgument, safeName(argument.Key), i, finding.Range{Start: f.Start, End: f.End}}
				}
			}
		}
	}
	return none
}

// safeName returns an argument's name if it looks like one. A model chooses the keys too.
func safeName(key string) string {
	const identifier = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	if len(key) > 40 || strings.Trim(key, identifier) != "" {
		return ""
	}
	return key
}
