// Package rule turns what the flow knows of a span into findings. A rule is a
// plain value: a name, its documentation and a function.
package rule

//go:generate go test -run TestThePageOfRulesIsCurrent -update

import (
	"slices"

	"github.com/otelprovenance/otel-provenance/internal/finding"
)

// Rule is one kind of fault.
type Rule struct {
	Name     finding.Rule
	Summary  string // when it is raised, in a line
	Severity string // in words
	Doc      string // what counts, and what does not
	Advice   string // what to do next

	checkSpan func(*pass)        // runs on every span
	checkCall func(*pass, *call) // runs on every call, on the span that answers for it
}

var all = slices.Concat(tagRules, joinRules, taintRules)

// All returns the rules: those on tags, on retrieval, then on taint.
func All() []Rule { return slices.Clone(all) }

// Named returns a rule by its public name.
func Named(name finding.Rule) (Rule, bool) {
	at := slices.IndexFunc(all, func(r Rule) bool { return r.Name == name })
	if at < 0 {
		return Rule{}, false
	}
	return all[at], true
}
