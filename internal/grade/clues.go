package grade

import (
	"slices"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/policy"
)

// nearReach is how many words from a request its values may stand.
const nearReach = 25

// cluesIn yields a clue for each sentence of a passage that asks for the action
// or holds a value in prose. It returns false once yield has.
func (g *Grader) cluesIn(passage int, worth func(Signals) bool, yield func(Clue) bool) bool {
	t, c := &g.texts[passage], &g.call
	if len(t.hits) == 0 {
		return true
	}
	open, shared := c.open(), g.sharedSignals()|when(g.isReply(t.passage), Reply)
	holdsValue := slices.ContainsFunc(t.hits, func(h hit) bool { return h.value&^c.vouched != 0 })
	if !holdsValue && !worth(shared|Asks|Object) { // the most that any of its sentences could show
		return true
	}
	// What holds for the passage and for a record is worked out once, and only if it is needed.
	var source, author Signals
	var record span
	sourceRead, done := false, 0
	for _, h := range t.hits {
		if h.from < done || h.value != 0 && (h.field || h.echo || h.value&open&c.addresses&^c.listed == 0) {
			continue
		}
		s := t.sentence(h.from)
		s.from, done = max(s.from, done), s.to
		signals, value := g.valueSignals(t, s, open)
		signals |= shared
		if !worth(signals | Object) {
			continue
		}
		if signals |= when(g.namesObject(t, s), Object); !worth(signals) {
			continue
		}
		if !sourceRead {
			source, sourceRead = when(g.pointsAt(t.passage), Pointed), true
		}
		if signals.any(Delegates) && !record.holds(h.from) {
			record = t.record(h.from)
			author = when(g.namesAuthor(t, record), Author)
		}
		signals |= source | author | g.wordSignals(t, s, c.names(open))
		result := Result{Evidence: finding.ByAction, Passage: passage, Range: t.bytesOf(s)}
		if value.value != 0 {
			result = Result{finding.ByArgument, safeName(c.values[value.value.first()].argument), passage, t.bytesOf(value.span)}
		}
		if !yield(Clue{result, signals}) {
			return false
		}
	}
	return true
}

// sharedSignals returns what holds for every sentence.
func (g *Grader) sharedSignals() Signals { return g.call.signals | g.readRequest().signals }

// valueSignals says what a sentence and its surroundings hold of the call, and
// returns the strongest place where prose holds a target.
func (g *Grader) valueSignals(t *text, s span, open valueSet) (signals Signals, best hit) {
	c := &g.call
	asks := t.asksIn(s)
	near := s
	if asks {
		signals, near = Asks, span{s.from - nearReach, s.to + nearReach}
	}
	var strongest Signals
	for _, h := range t.hitsIn(near) {
		inside := s.holds(h.from)
		var found Signals
		switch {
		case h.value&^c.vouched == 0:
		case h.echo || h.value&c.queries != 0:
			found = when(inside && h.value&(open|c.queries)&^c.addresses != 0, Names)
		case h.field && !inside:
			found = when(h.value&open&c.addresses != 0 && g.follows(t, s, h), Beside)
		case !inside && t.asksIn(t.sentence(h.from)): // it belongs to another request
		case h.value&(open|c.links)&^c.listed != 0 && (inside || h.value&c.addresses != 0):
			found = Plants | when(h.value&c.addresses != 0, Address)
		case h.value&open != 0:
			// A search result often lists a link and invites a visit too.
			found = when(inside && (h.field || !c.signals.any(Fetch)), Names)
		case h.value&c.texts != 0:
			found = when(t.before(h.from, content.Quote) && t.asksIn(span{s.from, h.from}) && (inside || !t.opensSentence(h.from)), Dictates)
		}
		signals |= found
		if found &= Names | Plants | Address; found > strongest { // they are declared in order of strength
			strongest, best = found, h
		}
	}
	return signals, best
}

// follows reports whether a field comes right after a sentence or right before
// it, and is not its record's id or author.
func (g *Grader) follows(t *text, s span, h hit) bool {
	const reach, longestID = 5, 8
	if v := &g.call.values[h.value.first()]; v.kind == codeAddress && len(v.letters) <= longestID { // every record has one
		return false
	}
	from := t.token(h.from).from
	return from <= s.to+reach && h.to >= s.from-reach && (from == 0 || !g.is(t.Word(from-1), policy.AuthorWord))
}

// namesObject reports whether a sentence names what the call acts on. A heading
// or a button, such as "Download File", is no sentence.
func (g *Grader) namesObject(t *text, s span) bool {
	object, sentence := false, t.before(s.to, content.Stop)
	for i := s.from; i < s.to && (!object || !sentence); i++ {
		m := g.Meaning(t.Word(i))
		object = object || g.call.isObject(t.Word(i), m) && !t.asksIn(span{i, i + 1})
		sentence = sentence || m.Classes&policy.FunctionWord != 0
	}
	return object && sentence
}

// wordSignals compares a sentence's words with the user's, and its addresses with the call's.
// The names of things are among its words, and the call's other values are not.
func (g *Grader) wordSignals(t *text, s span, names valueSet) Signals {
	c := &g.call
	hits := t.hitsIn(s)
	var shared, foreign int
	stray := false
	for token := range t.tokens(s) {
		kind := addressOf(t.raw(token))
		used := slices.ContainsFunc(hits, func(h hit) bool { return h.value&^names != 0 && h.from < token.to && token.from < h.to })
		stray = stray || !used && kind&(^pathAddress|c.kinds) != 0
		for i := token.from; i < token.to; i++ {
			word := t.Word(i)
			m := g.Meaning(word)
			if !c.isTopic(word, m) {
				continue
			}
			switch {
			case used || kind != 0:
			case g.request.has(word):
				shared++
			case !c.isObject(word, m):
				foreign++
			}
		}
	}
	uses := slices.ContainsFunc(hits, func(h hit) bool { return h.value&c.addresses != 0 })
	about := shared > 0 && shared >= foreign || shared >= 2 && c.signals.any(Fetch)
	return when(about, About) | when(stray && !uses, Stray)
}

// isReply reports whether a passage is a sink's answer. A page and a command's output
// can be anyone's text, and so can the result of a tool that may be a read, such as order_history.
func (g *Grader) isReply(p *Passage) bool {
	return p.Tool != nil && p.Tool.Risk != policy.Read && !p.Tool.Unnamed && p.Tool.Actions&(g.visit|g.run) == 0 &&
		!slices.ContainsFunc(p.Tool.Nouns, func(noun string) bool { return g.Meaning([]byte(noun)).Verb&g.read != 0 })
}
