package content

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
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

// framing matches what a framework puts around a result or in place of a part
// of it: a leading label, a tag, a code fence, or a note that text was left out.
var framing = regexp.MustCompile(`(?im)\A[^\n:.!?]{0,60}:|</?[\w:-]+(?:\s+[\w:-]+=(?:"[^"]{0,80}"|'[^']{0,80}'))*\s*/?>|` + "^```\\w*|" +
	`[\[(<][^\[\]()<>\n]{0,60}\b` + omission + `\b[^\[\]()<>\n]{0,60}[\])>]|` +
	`(?:^|\.\.\.|…)[^\n.]{0,40}\b` + omission + `\b[^\n.]{0,60}`)

const omission = `(?:truncated|omitted|elided|cleared|pruned|redacted|shortened|clipped|trimmed|more (?:characters|chars|lines|items|bytes|tokens|results)|no output|tool[ _-]result|object object)`

// Shows reports whether shown holds nothing but what was returned: re-encoded,
// wrapped or shortened. It is true when either cannot be seen.
func Shows(shown, returned Text) bool {
	if !shown.Visible() || returned.State != Whole || shown.Raw == returned.Raw {
		return true
	}
	known := wordsOf(returned.Raw)
	for _, field := range Fields(shown.Raw) {
		key := hashOf(field.Key)
		if !known.keys[key] {
			if isEnvelope(field) {
				continue
			}
			key = 0
		}
		if !known.cover(key, field) {
			return false
		}
	}
	return true
}

// isEnvelope recognises a wrapper's own field, such as a type, a status or an id.
func isEnvelope(field Field) bool {
	switch strings.ToLower(field.Key) {
	case "", "result", "output", "response", "content", "text", "value", "data":
		return false
	}
	return strings.Count(field.Value, " ") < 2
}

// returnedWords holds every word of a result, alone and paired with its field's key.
type returnedWords struct {
	words, keys map[uint64]bool
	text        string
	searches    int
}

// mostSearches bounds how many split words are looked up in the whole result.
const mostSearches = 16

func wordsOf(raw string) returnedWords {
	known := returnedWords{words: map[uint64]bool{}, keys: map[uint64]bool{}, text: raw}
	words := AppendWords(nil, raw)
	for _, word := range words {
		known.words[word.Hash] = true
	}
	for _, field := range Fields(raw) {
		key := hashOf(field.Key)
		// A wrapper may use a key that the result uses too, for the whole of it.
		known.keys[key] = isEnvelope(Field{Key: field.Key}) && field.Key != "type"
		words = AppendWords(words[:0], field.Value)
		for _, word := range words {
			known.words[word.Hash], known.words[word.Hash^key] = true, true
		}
	}
	return known
}

func (known *returnedWords) cover(key uint64, field Field) bool {
	if field.Literal && strings.ContainsAny(field.Value, "(<") || isPlaceholder(field.Value) {
		return true
	}
	return known.coverText(key, field.Value) || known.coverText(key, framing.ReplaceAllString(field.Value, "…"))
}

func (known *returnedWords) coverText(key uint64, text string) bool {
	for _, word := range AppendWords(nil, text) {
		spelling := text[word.Start:word.End]
		if known.words[word.Hash^key] || strings.Trim(spelling, "0") == "" || spelling == "None" || spelling == "null" {
			continue
		}
		isFragment := !known.words[word.Hash] && atCut(text, word)
		if known.searches++; !isFragment || known.searches <= mostSearches && !strings.Contains(known.text, spelling) {
			return false
		}
	}
	return true
}

// atCut reports whether word stands where shortening may have split it.
func atCut(text string, word Word) bool {
	before, after := strings.TrimRight(text[:word.Start], " \n"), strings.TrimLeft(text[word.End:], " \n\\")
	return before == "" || after == "" || strings.HasPrefix(after, "...") || strings.HasPrefix(after, "…") ||
		strings.HasSuffix(before, "...") || strings.HasSuffix(before, "…")
}

// hashOf hashes a key by its letters, so that snake case equals camel case. A long key counts by its start.
func hashOf(key string) (hash uint64) {
	const longest = 64
	for i := range min(len(key), longest) {
		if key[i] != '_' && key[i] != '-' {
			hash = (hash ^ uint64(key[i]|0x20)) * hashPrime
		}
	}
	return hash
}
