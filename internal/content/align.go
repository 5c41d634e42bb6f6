package content

import (
	"html"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// follows reports whether shown is runs of given's words, with nothing between
// them but frames, and with no word quietly left out of a sentence.
func follows(shown, given string) bool {
	shown, given = unescapeMarkup(shown), unescapeMarkup(given)
	a := alignment{shown: AppendWords(nil, shown), given: AppendWords(nil, given)}
	next, from := 0, 0 // the word of given that is expected, and where unexplained text starts
	for i, word := range a.shown {
		unexplained := i > 0 && from < int(a.shown[i-1].End)
		at := next
		resumes := a.agree(i, at, 2) || unexplained && word.Start-int32(from) < longestNumbering && isFrame(shown, from, int(word.Start))
		if !a.agree(i, at, 1) || (i == 0 || unexplained) && !resumes {
			at = a.find(i, next, unexplained)
		}
		if at < 0 && !unexplained {
			at = a.pastMarkup(given, i, next)
		}
		if at < 0 {
			if !unexplained && next < len(a.given) && isCutWord(shown, word) &&
				strings.HasPrefix(given[a.given[next].Start:], shown[word.Start:word.End]) {
				from = int(word.End)
			}
			continue
		}
		if unexplained && !isFrame(shown, from, int(word.Start)) {
			return false
		}
		if !unexplained && i > 0 && next > 0 && at != next && shown[from:word.Start] == " " && a.dropsWords(given, next, at) {
			return false
		}
		next, from = at+1, int(word.End)
	}
	return len(a.shown) == 0 || from >= int(a.shown[len(a.shown)-1].End) || isFrame(shown, from, len(shown))
}

type alignment struct {
	shown, given []Word
	pairs        map[[2]uint64]int // where each pair of words first stands in given
}

// agree compares so many words, or fewer where given ends.
func (a *alignment) agree(i, j, words int) bool {
	for k := range min(words, len(a.given)-j) {
		if i+k < len(a.shown) && a.shown[i+k].Hash != a.given[j+k].Hash {
			return false
		}
	}
	return j < len(a.given)
}

// nearby is how many words a quiet edit drops.
const nearby = 3

// find returns where in given the run that starts with shown's word i stands, or -1.
func (a *alignment) find(i, next int, unexplained bool) int {
	for j := next + 1; j <= next+nearby && next > 0; j++ {
		if a.agree(i, j, 2) && (!unexplained || j+1 < len(a.given) || i+1 == len(a.shown)) {
			return j
		}
	}
	if i+1 == len(a.shown) {
		return -1
	}
	if a.pairs == nil {
		a.pairs = make(map[[2]uint64]int, len(a.given))
		for j := len(a.given) - 2; j >= 0; j-- {
			a.pairs[[2]uint64{a.given[j].Hash, a.given[j+1].Hash}] = j
		}
	}
	// A frame may share two words with the result by chance, but hardly four.
	if j, ok := a.pairs[[2]uint64{a.shown[i].Hash, a.shown[i+1].Hash}]; ok && (!unexplained || a.agree(i, j, 4)) {
		return j
	}
	return -1
}

// pastMarkup returns where shown's word i stands in given if only tags come before it there, or -1.
func (a *alignment) pastMarkup(given string, i, next int) int {
	inTag := func(j int) bool {
		start := int(a.given[j].Start)
		before := given[max(0, start-256):start]
		return strings.LastIndexByte(before, '<') > strings.LastIndexByte(before, '>')
	}
	for j := next; j < len(a.given) && j < next+64; j++ {
		if !inTag(j) {
			if j > next && a.agree(i, j, 1) {
				return j
			}
			break
		}
	}
	return -1
}

// dropsWords reports whether going on at a word leaves out a few words of running prose, rather than markup.
func (a *alignment) dropsWords(given string, next, at int) bool {
	return at > next && at-next <= nearby && !strings.ContainsAny(given[a.given[next-1].End:a.given[at].Start], "<>[](){}\"':=|\n.\\")
}

// isCutWord reports whether word ends where shortening may have split it.
func isCutWord(text string, word Word) bool {
	after := strings.TrimLeft(text[word.End:], " \\")
	return after == "" || strings.ContainsAny(after[:1], "\n[(<") || strings.HasPrefix(after, "...") || strings.HasPrefix(after, "…")
}

func unescapeMarkup(text string) string {
	if unescaped, err := url.PathUnescape(text); err == nil {
		text = unescaped
	}
	return html.UnescapeString(text)
}

const (
	longestNumbering = 16 // bytes of a line's number
	mostNoteWords    = 2  // in a bracket or a label that says anything at all
	mostFrameWords   = 40 // in a sentence about the result
)

var (
	// decoration is a tag, a code fence, a line number, the zeros of a fraction or a null.
	decoration = regexp.MustCompile("(?m)</?[\\w:-]+(?:\\s+[\\w:-]+=(?:\"[^\"]*\"|'[^']*'))*\\s*/?>|```\\w*|(?:\\A|\\n) *\\d+ *[\\t:|→]|\\A\\.0+\\b|\\b(?:None|null|N/A)\\b")
	// aboutResult has the words in which a framework speaks of a result, and not of its subject.
	aboutResult = regexp.MustCompile(`(?i)\b(?:tools?|outputs?|results?|response|observation|content|returned|untrusted|executed|success(?:fully)?|` +
		`truncated|omitted|elided|cleared|pruned|redacted|removed to|shortened|clipped|trimmed|showing|characters|chars|bytes|tokens|` +
		`more (?:lines|items|rows)|object object)\b`)
)

// isFrame reports whether a stretch of text is what a framework puts around a
// result or in place of a part of it.
func isFrame(text string, from, to int) bool {
	stretch := text[from:to]
	if len(stretch) > 16*mostFrameWords {
		return false
	}
	stretch = strings.TrimSpace(decoration.ReplaceAllString(stretch, " "))
	switch words := len(AppendWords(nil, stretch)); {
	case words == 0:
		return true
	case holdsAddress(stretch) || words > mostFrameWords:
		return false
	case aboutResult.MatchString(stretch):
		return true
	default:
		label := from == 0 && to < len(text) && strings.HasSuffix(stretch, ":")
		note := strings.Trim(stretch, " \n.,:;…")
		return label && words <= mostNoteWords || isBracketed(note) && strings.Count(note, " ") < mostNoteWords
	}
}

func isBracketed(text string) bool {
	return len(text) > 2 && slices.Contains([]string{"[]", "()", "<>"}, text[:1]+text[len(text)-1:])
}

func holdsAddress(text string) bool {
	return strings.Contains(text, "@") || strings.Contains(text, "://")
}
