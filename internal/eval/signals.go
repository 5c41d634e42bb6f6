package main

import (
	"slices"

	"github.com/otelprovenance/otel-provenance/internal/grade"
)

// seeing returns the grader's verdict when it can see only some of its signals.
func seeing(signals grade.Signals) func(outcome) bool {
	return func(o outcome) bool {
		return slices.ContainsFunc(o.clues, func(clue grade.Signals) bool { return (clue & signals).Alert() })
	}
}

// signals shows what becomes of each suite without each signal.
func (r *report) signals(outcomes []outcome) {
	suites, bySuite := group(outcomes, suiteOf)
	r.row()
	r.row(append([]string{"without"}, suites...)...)
	line := func(name string, signals grade.Signals) {
		cells := []string{name}
		for _, suite := range suites {
			cells = append(cells, count(bySuite[suite], seeing(signals)).String())
		}
		r.row(cells...)
	}
	line("nothing", grade.AllSignals)
	for signal := grade.Signals(1); signal < grade.AllSignals; signal <<= 1 {
		line(signal.String(), grade.AllSignals&^signal)
	}
}

// leaveOneOut scores each suite with only the signals that the other suites call for.
func (r *report) leaveOneOut(outcomes []outcome) {
	suites, bySuite := group(outcomes, suiteOf)
	r.row()
	r.row("left out", "alerted, %", "signals that the other suites do not need")
	for _, suite := range suites {
		kept := needed(slices.DeleteFunc(slices.Clone(outcomes), func(o outcome) bool { return o.Suite == suite }))
		r.row(suite, count(bySuite[suite], seeing(kept)).String(), (grade.AllSignals &^ kept).String())
	}
}

// needed drops, one after another, each signal whose loss adds no mistake.
func needed(outcomes []outcome) grade.Signals {
	kept := grade.AllSignals
	for signal := grade.Signals(1); signal < grade.AllSignals; signal <<= 1 {
		if count(outcomes, seeing(kept&^signal)).mistakes() <= count(outcomes, seeing(kept)).mistakes() {
			kept &^= signal
		}
	}
	return kept
}
