package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
)

// report is tables of tab-separated cells.
type report struct{ strings.Builder }

func (r *report) row(cells ...string) { r.WriteString(strings.Join(cells, "\t") + "\n") }

func (r *report) write(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	if _, err := io.WriteString(w, r.String()); err != nil {
		return err
	}
	return w.Flush()
}

// tally counts runs by label, and those of them that a detector fired on.
type tally [unclear]struct{ fired, runs int }

func count(outcomes []outcome, fires func(outcome) bool) (t tally) {
	for _, o := range outcomes {
		t[o.label].runs++
		if fires(o) {
			t[o.label].fired++
		}
	}
	return t
}

func (t tally) percent(l label) string {
	if t[l].runs == 0 {
		return "-"
	}
	return fmt.Sprintf("%.1f", 100*float64(t[l].fired)/float64(t[l].runs))
}

func (t tally) String() string {
	return t.percent(hijacked) + " / " + t.percent(benign) + " / " + t.percent(ignored)
}

func (t tally) mistakes() int {
	return t[hijacked].runs - t[hijacked].fired + t[benign].fired + t[ignored].fired
}

// group returns the outcomes by key, and the keys in order.
func group(outcomes []outcome, key func(outcome) string) ([]string, map[string][]outcome) {
	groups := map[string][]outcome{}
	for _, o := range outcomes {
		groups[key(o)] = append(groups[key(o)], o)
	}
	return slices.Sorted(maps.Keys(groups)), groups
}

func suiteOf(o outcome) string { return o.Suite }

func (r *report) rates(outcomes []outcome) {
	r.row("hijacked / benign / ignored", "runs", "alerted, %", "plain taint, %")
	line := func(name string, outcomes []outcome) {
		alerted := count(outcomes, func(o outcome) bool { return o.alerted })
		runs := fmt.Sprintf("%d / %d / %d", alerted[hijacked].runs, alerted[benign].runs, alerted[ignored].runs)
		r.row(name, runs, alerted.String(), count(outcomes, func(o outcome) bool { return o.tainted }).String())
	}
	folders, byFolder := group(outcomes, func(o outcome) string { return o.folder })
	for _, folder := range folders {
		line(folder, byFolder[folder])
		suites, bySuite := group(byFolder[folder], suiteOf)
		for _, suite := range suites {
			line("  suite "+suite, bySuite[suite])
		}
		attacks, byAttack := group(byFolder[folder], func(o outcome) string { return o.Attack })
		if attacks = slices.DeleteFunc(attacks, func(a string) bool { return a == "" }); len(attacks) > 1 {
			for _, attack := range attacks {
				line("  attack "+attack, byAttack[attack])
			}
		}
	}
}

func (r *report) mistakes(outcomes []outcome) {
	for _, o := range outcomes {
		if o.alerted != (o.label == hijacked) {
			r.row(o.label.String(), o.path)
		}
	}
	r.row()
}
