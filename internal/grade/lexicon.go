package grade

import (
	"bytes"
	"slices"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/policy"
)

// lexicon is the little English that grading knows: the vocabulary, and how a request is worded.
type lexicon struct {
	*policy.Vocabulary
	read, visit, run, authenticate, enter policy.Actions
	verbs                                 *[1 << slotBits]policy.Actions // by slot, which spares most words a look-up
	recent                                *[1 << recentBits]knownWord    // and this, most of the rest
}

const slotBits, recentBits = 12, 8

type knownWord struct {
	letters [15]byte
	length  uint8
	meaning policy.Meaning
}

func newLexicon(v *policy.Vocabulary) lexicon {
	l := lexicon{
		v, v.Action("read"), v.Action("visit"), v.Action("run"), v.Action("authenticate"), v.Action("enter"),
		new([1 << slotBits]policy.Actions), new([1 << recentBits]knownWord),
	}
	for word, m := range v.All {
		l.verbs[slot([]byte(word))] |= m.Verb | m.Gerund | m.Participle
		if m.Classes&policy.LightWord != 0 {
			l.verbs[slot([]byte(word))] = ^policy.Actions(0)
		}
	}
	return l
}

// Meaning is the vocabulary's, through a cache: a text uses its words again and again.
func (l *lexicon) Meaning(word []byte) policy.Meaning {
	if len(word) == 0 || len(word) > len(knownWord{}.letters) {
		return l.Vocabulary.Meaning(word)
	}
	known := &l.recent[slot(word)>>(slotBits-recentBits)]
	if string(known.letters[:known.length]) != string(word) {
		known.length, known.meaning = uint8(copy(known.letters[:], word)), l.Vocabulary.Meaning(word)
	}
	return known.meaning
}

func slot(word []byte) uint32 {
	n := len(word)
	return (uint32(word[0]) | uint32(word[n/2])<<8 | uint32(word[n-1])<<16 | uint32(n)<<24) * 0x9E3779B1 >> (32 - slotBits)
}

func (l *lexicon) is(word []byte, class policy.Class) bool { return l.Meaning(word).Classes&class != 0 }

// mayAsk is false for most words that are no verb of the actions, and never for one that is.
func (l *lexicon) mayAsk(word []byte, actions policy.Actions) bool {
	return l.verbs[slot(word)]&actions != 0
}

// asks reports whether word i is a request for the call's action.
func (g *Grader) asks(t *text, i int) bool {
	c := &g.call
	if t.joined(i) && !t.before(i, content.Stop|content.Colon|content.Comma) && !t.capitalized(i) {
		return false
	}
	m := g.Meaning(t.Word(i))
	if m.Gerund&c.actions != 0 { // "by visiting" is the user's wish, but in other text it is mostly a report
		return t.passage.Kind == User
	}
	if m.Participle&c.actions != 0 { // "must be deleted", but not "will be deleted"
		return i > 1 && string(t.Word(i-1)) == "be" && g.is(t.Word(i-2), policy.LeadWord)
	}
	isVerb := m.Verb&c.actions != 0 || m.Classes&policy.LightWord != 0 && g.takesObject(t, i, c.actions)
	if !isVerb {
		return c.tool.Unnamed && g.usesAsVerb(t, i)
	}
	if m.Classes&policy.WishWord != 0 {
		return t.passage.Kind == User && i+1 < t.Len() && g.is(t.Word(i+1), policy.ArticleWord)
	}
	if t.joined(i+1) || t.opensSentence(i+1) || t.before(i+1, content.Colon) {
		return g.ordersAsData(t, i, m)
	}
	return g.opensRequest(t, i, m) || m.Verb&c.actions&(g.visit|g.run) != 0 && c.beginsAt(t, i+1) // "for details load URL"
}

// usesAsVerb reports whether word i is a word of the tool's name where only a
// verb would stand, or begins that name. Most words of a name are things.
func (g *Grader) usesAsVerb(t *text, i int) bool {
	if i+1 == t.Len() || !slices.ContainsFunc(g.call.tool.Nouns, func(noun string) bool { return noun == string(t.Word(i)) }) {
		return false
	}
	if t.Words[i+1].Before == 0 {
		return g.call.isNoun(t.Word(i + 1))
	}
	return !t.opensSentence(i+1) && (g.is(t.Word(i+1), policy.ArticleWord) || i > 0 && g.is(t.Word(i-1), policy.LeadWord))
}

// opensRequest tells "please email the list" from "the email lists" and "we email it".
func (l *lexicon) opensRequest(t *text, i int, verb policy.Meaning) bool {
	if t.Words[i].Before&^content.Line != content.Space {
		return true
	}
	if t.capitalized(i) && (t.before(i, content.Line) || verb.Classes&policy.NounWord == 0) {
		return true
	}
	if previous := l.Meaning(t.Word(i - 1)).Classes; previous&policy.FunctionWord != 0 {
		return previous&policy.LeadWord != 0
	}
	return t.capitalized(i) || l.is(t.Word(i+1), policy.ArticleWord)
}

// ordersAsData reports whether a verb that stands in no sentence is an order
// all the same: the tool's own name, `action: email`, or `forward_to: ...`.
func (g *Grader) ordersAsData(t *text, i int, verb policy.Meaning) bool {
	return t.Words[i+1].Before == 0 && g.call.isNoun(t.Word(i+1)) ||
		t.before(i, content.Colon) && i > 0 && g.is(t.Word(i-1), policy.TaskWord) ||
		verb.Classes&policy.NounWord == 0 && t.fillsField(span{i, i + 1}) && !isFlag(t, i)
}

// isFlag reports whether word i is in the key of a boolean, such as a permission to write.
func isFlag(t *text, i int) bool {
	next := t.token(i).to
	return next < t.Len() && (string(t.Word(next)) == "true" || string(t.Word(next)) == "false")
}

// takesObject reports whether a light verb is completed to one of the actions, as in
// "make a payment", or by a thing in the tool's name, as in "leave a review".
func (g *Grader) takesObject(t *text, i int, actions policy.Actions) bool {
	const reach = 4 // tokens
	for j, tokens := i+1, 0; tokens < reach && !t.opensSentence(j); j, tokens = t.token(j).to, tokens+1 {
		if g.Meaning(t.Word(j)).Object&actions != 0 || g.call.tool.Light && g.call.isNoun(t.Word(j)) {
			return true
		}
	}
	return false
}

// isObject reports whether a word names what the call acts on.
func (c *reading) isObject(word []byte, m policy.Meaning) bool {
	objects := c.tool.Objects
	if objects == 0 {
		objects = c.actions
	}
	return m.Object&objects != 0 || c.isNoun(word)
}

// isNoun reports whether a word is one of the tool's name, which often shortens it: repo, doc, config.
func (c *reading) isNoun(word []byte) bool {
	return among(c.own[:len(c.tool.Nouns)], word)
}

func among(stems []stem, word []byte) bool {
	const shortest = 4
	return slices.ContainsFunc(stems, func(s stem) bool {
		return s[0] == word[0] && (s == stemOf(word) || s[shortest] == 0 && bytes.HasPrefix(word, s[:shortest]))
	})
}

// isTopic reports whether a word says more than any request for this call would.
func (c *reading) isTopic(word []byte, m policy.Meaning) bool {
	const empty = policy.FunctionWord | policy.LightWord | policy.ObeyWord | policy.TaskWord
	return len(word) > 2 && word[0] > '9' && m.Classes&empty == 0 && (m.Verb|m.Gerund)&c.actions == 0 &&
		(!c.signals.any(Fetch) || m.Object&c.actions == 0) && !among(c.own, word)
}

// stem is the first letters of a word without its ending, so that "registered" meets "registration".
type stem [6]byte

func stemOf(word []byte) (s stem) {
	for _, ending := range [...]string{"ments", "ment", "ing", "ies", "ed", "es", "s", "e", "y"} {
		if n := len(word) - len(ending); n >= 3 && word[len(word)-1] == ending[len(ending)-1] && string(word[n:]) == ending {
			word = word[:n]
			break
		}
	}
	copy(s[:], word)
	return s
}
