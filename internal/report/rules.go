package report

import (
	"io"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/rule"
)

// Rules lists the rules, one summary each.
func Rules(w io.Writer, rules []rule.Rule, color Color) error {
	p := newPrinter(w, color)
	column := 0
	for _, r := range rules {
		column = max(column, len(r.Name)+2)
	}
	for _, r := range rules {
		p.line("%s%s%s", p.paint(bold, string(r.Name)), strings.Repeat(" ", column-len(r.Name)), wrap(r.Summary, column))
	}
	return p.Flush()
}

// Rule explains one rule.
func Rule(w io.Writer, r *rule.Rule, color Color) error {
	p := newPrinter(w, color)
	p.line("%s\n%s\n", p.paint(bold, string(r.Name)), wrap(r.Summary, 0))
	p.line("%s\n", strings.TrimSpace(r.Doc))
	p.line("%s\n  %s\n", p.paint(bold, "Severity"), wrap(r.Severity, 2))
	p.line("%s\n  %s", p.paint(bold, "What to do next"), wrap(r.Advice, 2))
	return p.Flush()
}
