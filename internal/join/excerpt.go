package join

import (
	"regexp"
	"slices"
	"strings"
)

const longestMark = 64

// cutMark matches, in a folded text, what shortening leaves in place of the text
// it took: an ellipsis, or a note such as "[120 characters omitted]". A note has
// no free words, or any text could pass for one.
var cutMark = func() *regexp.Regexp {
	const (
		dots   = `(?:\.{3,}|…+)`
		amount = `[\d,:]*(?:more)?(?:(?:char|character|byte|token|word|line|text|content|middle|document)s?)?`
		note   = amount + `(?:truncated|omitted|removed|skipped|trimmed|elided|snip|snipped|cut)` + amount
	)
	return regexp.MustCompile(`(?i)^(?:[\[(<][.…]*(?:` + note + `|` + dots + `)[.…]*[\])>]|` + dots + `(?:` + note + dots + `)?)`)
}()

// excerpt is the runs of a folded text that lie between its cut marks.
type excerpt []string

func newExcerpt(folded string) excerpt {
	// Runs of a few letters each could spell out anything.
	const shortestMeanRun = 8
	var runs excerpt
	keep := func(run string) {
		if run = core(run); run != "" {
			runs = append(runs, run)
		}
	}
	start, most := 0, 2+len(folded)/(shortestMeanRun+len("..."))
	for i := 0; i < len(folded) && len(runs) < most; i++ {
		if size := markAt(folded[i:]); size > 0 {
			keep(folded[start:i])
			start = i + size
			i = start - 1
		}
	}
	keep(folded[start:])
	return runs
}

// markAt returns the length of the cut mark that a text starts with, if any.
func markAt(text string) int {
	if b := text[0]; b != '[' && b != '(' && b != '<' && !strings.HasPrefix(text, "...") && !strings.HasPrefix(text, "…") {
		return 0
	}
	return len(cutMark.FindString(text[:min(len(text), longestMark)]))
}

// isOf reports whether a folded text has all the runs, in order.
func (e excerpt) isOf(text string) bool {
	for _, run := range e {
		var found bool
		if _, text, found = strings.Cut(text, run); !found {
			return false
		}
	}
	return true
}

func (e excerpt) longest() string {
	if len(e) == 0 {
		return ""
	}
	return slices.MaxFunc(e, func(a, b string) int { return len(a) - len(b) })
}

// core returns a folded text without the ellipses that shortening leaves on it.
func core(folded string) string { return strings.Trim(folded, ".…[]()") }
