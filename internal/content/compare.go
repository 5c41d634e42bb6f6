package content

import (
	"cmp"
	"slices"
)

// SameArguments reports whether two argument lists hold equal values, whatever
// their encoding and key order. A lone argument may have lost its name.
func SameArguments(a, b Text) bool {
	if a.State != Whole || b.State != Whole {
		return false
	}
	if a.Raw == b.Raw {
		return true
	}
	x, y := sortedLeaves(a.Raw), sortedLeaves(b.Raw)
	if len(x) == 1 && len(y) == 1 && (x[0].Path == "" || y[0].Path == "") {
		return x[0].Value == y[0].Value
	}
	return slices.EqualFunc(x, y, func(x, y Field) bool { return x.Path == y.Path && x.Value == y.Value })
}

func sortedLeaves(raw string) []Field {
	leaves := appendLeaves(nil, Field{Value: raw, End: len(raw)}, 0)
	slices.SortStableFunc(leaves, func(a, b Field) int { return cmp.Compare(a.Path, b.Path) })
	return leaves
}
