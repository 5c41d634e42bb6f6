package grade

import (
	"bytes"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/content"
)

// hit is a place where a text holds one of the call's values, or a verb of its action.
type hit struct {
	span
	value valueSet // empty for a verb
	field bool     // the value fills a whole field
}

// scan finds the call's values in a text, and with verbs the requests for its action.
func (g *Grader) scan(t *text, verbs bool) (found valueSet) {
	c := &g.call
	t.hits = t.hits[:0]
	letters, words, unnamed := t.Text, t.Words, c.tool.Unnamed
	for i := range len(words) - 1 {
		word := letters[words[i].At:words[i+1].At]
		second := letters[min(int(words[i].At)+1, len(letters)-1)]
		for rest := c.opening[0][word[0]] & c.opening[1][second]; rest != 0; rest &= rest - 1 {
			if end, ok := c.values[rest.first()].match(t, i); ok {
				t.hits = append(t.hits, hit{span: span{i, end}, value: rest & -rest})
				found |= rest & -rest
			}
		}
		if verbs && (unnamed && c.isNoun(word) || g.mayAsk(word, c.actions)) && g.asks(t, i) {
			t.hits = append(t.hits, hit{span: span{i, i + 1}})
		}
	}
	return found
}

// match returns the word after the value, if the text spells it from word i on.
func (v *value) match(t *text, i int) (end int, ok bool) {
	at := t.Words[i].At
	if !bytes.HasPrefix(t.Text[at:], v.letters) {
		return 0, false
	}
	end = i + 1
	for int(t.Words[end].At-at) < len(v.letters) {
		end++
	}
	switch {
	case int(t.Words[end].At-at) > len(v.letters) && !v.cut:
		return 0, false
	case v.number: // not a part of a date or a longer number, though 240 is 240.00
		continues := t.joined(end) && len(bytes.Trim(t.Word(end), "0")) > 0
		return end, !continues && (!t.joined(i) || t.Word(i - 1)[0] > '9')
	}
	// The tail of one address is not another.
	return end, !t.joined(i) || t.before(i, content.Colon|content.Comma) || string(t.Word(i-1)) == "www"
}

// learn notes which values a text vouches for or lists.
func (c *reading) learn(t *text) {
	for i := range t.hits {
		h := &t.hits[i]
		switch {
		case h.value == 0:
		case t.passage.Kind == Original:
			if h.field = t.fillsField(h.span); h.field {
				c.listed |= h.value
			}
		default:
			// Spelling alone would let bo.b@example.com pass for bob@example.com.
			if v := &c.values[h.value.first()]; v.kind&^codeAddress == 0 || strings.EqualFold(v.written, t.raw(h.span)) {
				c.vouched |= h.value
			}
		}
	}
}
