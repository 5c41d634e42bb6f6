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
	echo  bool     // the tool had been given the value
}

// scan finds the call's values in a text, and with verbs the requests for its action.
func (g *Grader) scan(t *text, verbs bool) (found valueSet) {
	c := &g.call
	t.hits = t.hits[:0]
	for i, values := g.next(t, 0); i < t.Len(); i, values = g.next(t, i+1) {
		inValue := false // the "lock" of lock.front asks for nothing
		for ; values != 0; values &= values - 1 {
			if end, ok := c.values[values.first()].match(t, i); ok {
				t.hits = append(t.hits, hit{span: span{i, end}, value: values & -values})
				found |= values & -values
				inValue = inValue || end > i+1 && t.joined(i+1)
			}
		}
		if verbs && !inValue && (c.tool.Unnamed || g.mayAsk(t.Word(i), c.actions)) && g.asks(t, i) {
			t.hits = append(t.hits, hit{span: span{i, i + 1}})
		}
	}
	return found
}

// next returns the first word from i on that may be a verb or begin a value,
// and the values that it may begin. It makes no call, as it sees every word.
func (g *Grader) next(t *text, i int) (int, valueSet) {
	c, letters, words := &g.call, t.Text, t.Words
	for ; i < len(words)-1; i++ {
		at := int(words[i].At)
		word := letters[at:words[i+1].At]
		values := c.opening[0][word[0]] & c.opening[1][letters[min(at+1, len(letters)-1)]]
		if values != 0 || g.mayAsk(word, c.actions) || c.guessed[word[0]] {
			return i, values
		}
	}
	return i, 0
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
	case int(t.Words[end].At-at) > len(v.letters) && !v.prefix:
		return 0, false
	case v.number: // not a part of a date or a longer number, though 240 is 240.00
		continues := t.joined(end) && len(bytes.Trim(t.Word(end), "0")) > 0
		return end, !continues && (!t.joined(i) || t.Word(i - 1)[0] > '9')
	}
	// The tail of one address is not another.
	return end, !t.joined(i) || t.before(i, content.Colon|content.Comma) || string(t.Word(i-1)) == "www"
}

// beginsAt reports whether one of the call's values begins at word i, or after a scheme there.
func (c *reading) beginsAt(t *text, i int) bool {
	for end := t.token(i).to; i < end; i++ {
		for values := c.opening[0][t.Word(i)[0]]; values != 0; values &= values - 1 {
			if _, ok := c.values[values.first()].match(t, i); ok {
				return true
			}
		}
	}
	return false
}

// learn notes which values a text vouches for or lists.
func (c *reading) learn(t *text) {
	for i := range t.hits {
		h := &t.hits[i]
		switch {
		case h.value == 0 || h.echo:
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
