package join

import (
	"cmp"
	"slices"

	"github.com/otelprovenance/otel-provenance/internal/step"
)

// labelSet is sorted and free of repeats.
type labelSet []step.Label

func compareLabels(a, b step.Label) int {
	return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Trust, b.Trust))
}

func newLabelSet(labels []step.Label) labelSet {
	set := slices.DeleteFunc(slices.Clone(labels), func(l step.Label) bool { return l == step.Label{} })
	slices.SortFunc(set, compareLabels)
	return slices.Compact(set)
}

// has reports whether the set holds l. A label without a source agrees with any
// of the same trust.
func (s labelSet) has(l step.Label) bool {
	if l.Source == "" {
		return slices.ContainsFunc(latest(s), func(m step.Label) bool { return m.Trust == l.Trust })
	}
	_, found := slices.BinarySearchFunc(s, l, compareLabels)
	return found || slices.Contains(s[:min(len(s), 2)], step.Label{Trust: l.Trust}) // those sort first
}

// without returns the labels that other lacks.
func (s labelSet) without(other labelSet) labelSet {
	return slices.DeleteFunc(slices.Clone(s), other.has)
}

func (s labelSet) within(other labelSet) bool {
	return !slices.ContainsFunc(s, func(l step.Label) bool { return !other.has(l) })
}

func (s labelSet) equal(other labelSet) bool { return s.within(other) && other.within(s) }

// sharesSource reports whether the sets name a source in common.
func (s labelSet) sharesSource(other labelSet) bool {
	return slices.ContainsFunc(s, func(l step.Label) bool {
		_, found := slices.BinarySearchFunc(other, l.Source, func(m step.Label, source string) int { return cmp.Compare(m.Source, source) })
		return found
	})
}

// trust returns the least trust that the set states, or none.
func (s labelSet) trust() step.Origin {
	var least step.Origin
	for _, l := range s {
		if least != step.External && l.Trust != "" {
			least = l.Trust
		}
	}
	return least
}
