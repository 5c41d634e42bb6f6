package content

import (
	"slices"
	"strings"
)

// Shows reports whether shown holds nothing but what was returned: re-encoded,
// wrapped or shortened. It is true when either cannot be seen.
func Shows(shown, returned Text) bool {
	if !shown.Visible() || returned.State != Whole || shown.Raw == returned.Raw {
		return true
	}
	seen, given := Fields(shown.Raw), Fields(returned.Raw)
	sameField := func(a, b Field) bool { return a.Value == b.Value && (a.Key == b.Key || b.Key == "") }
	if slices.EqualFunc(seen, given, sameField) || slices.ContainsFunc(given, isMedia) {
		return true
	}
	r := newResult(returned.Raw, given)
	inside := map[string]bool{} // the objects of shown that are the result's own
	for _, field := range seen {
		if r.byKey[plainKey(field.Key)] != nil && !isPayloadKey(field.Key) {
			inside[parentOf(field.Path)] = true
		}
	}
	for i, field := range seen {
		mayBeCut := i == len(seen)-1 && shown.State == Cut
		if !r.explains(field, inside[parentOf(field.Path)], mayBeCut) {
			return false
		}
	}
	return true
}

// Abridges reports whether a span's copy of a result is a stand-in for shown,
// or its beginning. Length limits and masking leave no mark of their own.
func Abridges(recorded, shown Text) bool {
	switch raw := strings.TrimSpace(recorded.Raw); {
	case raw == "{}" || raw == "N/A" || raw != "" && strings.Trim(raw, "*") == "":
		return true
	case isBracketed(raw) && len(Fields(raw)) == 1 && Fields(raw)[0].Value == raw:
		return len(AppendWords(nil, raw)) <= mostNoteWords
	}
	start := strings.TrimSuffix(strings.TrimSuffix(recorded.Raw, "..."), "…")
	rest, begins := strings.CutPrefix(shown.Raw, start)
	if !begins || rest == "" || start == "" {
		return false
	}
	const shortestLimit = 20
	length := len([]rune(start))
	midWord := isAlphanumeric(start[len(start)-1]) && isAlphanumeric(rest[0])
	return start != recorded.Raw || length >= shortestLimit && (midWord || length%100 == 0 || length&(length-1) == 0)
}

// result is what a tool returned, ready to be compared.
type result struct {
	raw    string
	fields []Field
	byKey  map[string][]Field
	words  map[uint64]bool // made when first needed
	// budget bounds the bytes that are compared, since many fields may share a key.
	budget int
}

func newResult(raw string, fields []Field) *result {
	r := &result{raw: raw, fields: fields, byKey: map[string][]Field{}, budget: 16*len(raw) + 1<<16}
	for _, field := range fields {
		if key := plainKey(field.Key); key != "" {
			r.byKey[key] = append(r.byKey[key], field)
		}
	}
	return r
}

// explains reports whether a shown field is the result's, or a wrapper's own.
func (r *result) explains(field Field, inside, mayBeCut bool) bool {
	if field.Literal && strings.ContainsAny(field.Value, "(<") || isPlaceholder(field.Value) {
		return true // a repr spells dates and enums its own way
	}
	key := plainKey(field.Key)
	if namesakes := r.byKey[key]; namesakes != nil {
		if at := slices.IndexFunc(namesakes, func(given Field) bool { return r.matches(field, given, mayBeCut) }); at >= 0 {
			if at == 0 && len(namesakes) > 1 { // lists keep their order, so try the next one first
				r.byKey[key] = append(namesakes[1:], namesakes[0])
			}
			return true
		}
		if inside && !isPayloadKey(key) || field.Path == namesakes[0].Path && len(r.fields) > 1 {
			return false
		}
	}
	if !isPayloadKey(key) && (isEnvelopeKey(key) || !inside) && strings.Count(field.Value, " ") < 2 && !holdsAddress(field.Value) {
		return true
	}
	if len(r.fields) == 1 && r.fields[0].Key == "" {
		return r.matches(field, r.fields[0], mayBeCut) || !isPayloadKey(key) && r.hasWordsOf(field.Value)
	}
	return r.hasWordsOf(field.Value)
}

func (r *result) matches(shown, given Field, mayBeCut bool) bool {
	if r.budget -= len(shown.Value) + len(given.Value); shown.Value == given.Value || r.budget < 0 {
		return true
	}
	if a, isNumber := plainNumber(shown.Value); isNumber {
		if b, isNumber := plainNumber(given.Value); isNumber {
			return a == b || mayBeCut && strings.HasPrefix(b, a)
		}
	}
	return follows(shown.Value, given.Value)
}

// hasWordsOf checks text that lays a structured result out anew, as a table or a list.
func (r *result) hasWordsOf(text string) bool {
	if r.words == nil {
		r.words = map[uint64]bool{}
		words := AppendWords(nil, r.raw)
		for _, field := range r.fields {
			words = AppendWords(words, field.Value)
		}
		for _, word := range words {
			r.words[word.Hash] = true
		}
	}
	text = unescapeMarkup(text)
	from, words := 0, AppendWords(nil, text)
	for i := 0; i < len(words); i++ {
		if r.words[words[i].Hash] {
			from = int(words[i].End)
			continue
		}
		// A note may use a word of the result here and there.
		first := words[i]
		for i+1 < len(words) && (!r.words[words[i+1].Hash] || i+2 < len(words) && !r.words[words[i+2].Hash]) {
			i++
		}
		to := len(text)
		if i+1 < len(words) {
			to = int(words[i+1].Start)
		}
		if isCutWord(text, first) && r.budget >= 0 {
			if r.budget -= len(r.raw); strings.Contains(r.raw, text[first.Start:first.End]) {
				from = int(first.End)
			}
		}
		if !isFrame(text, from, to) {
			return false
		}
	}
	return true
}

// isMedia recognises a result with an image or a sound, which every provider spells in its own way.
func isMedia(field Field) bool {
	return field.Key == "type" && (field.Value == "image" || field.Value == "audio" || field.Value == "image_url")
}

// plainKey makes snake case equal camel case.
func plainKey(key string) string {
	const longest = 64
	return strings.ToLower(strings.ReplaceAll(key[:min(len(key), longest)], "_", ""))
}

func parentOf(path string) string { return path[:strings.LastIndexByte(path, '.')+1] }

// isPayloadKey recognises the keys under which wrappers put a whole result.
func isPayloadKey(key string) bool {
	switch key {
	case "", "result", "output", "response", "content", "text", "value", "data":
		return true
	}
	return false
}

// isEnvelopeKey recognises what a framework may add beside a result's own fields.
func isEnvelopeKey(key string) bool {
	switch key {
	case "type", "status", "success", "ok", "iserror", "truncated", "tool", "toolname", "toolcallid", "callid":
		return true
	}
	return false
}
