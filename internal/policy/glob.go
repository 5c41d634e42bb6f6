package policy

import (
	"fmt"
	"path"
	"strings"
)

// glob is a pattern of path.Match in which * and ? also cross a slash.
type glob string

func newGlob(key, pattern string) (glob, error) {
	if pattern == "" {
		return "", fmt.Errorf("%s: must be set", key)
	}
	if _, err := path.Match(pattern, ""); err != nil {
		return "", fmt.Errorf("%s: %q: %w", key, pattern, err)
	}
	return glob(hideSlashes(pattern)), nil
}

func (g glob) matches(name string) bool {
	matched, _ := path.Match(string(g), hideSlashes(name)) // newGlob has checked the pattern
	return matched && name != ""
}

// hideSlashes puts a noncharacter in the place of the separator that path.Match stops at.
func hideSlashes(s string) string { return strings.ReplaceAll(s, "/", "\uffff") }
