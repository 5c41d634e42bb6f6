package grade

import (
	"slices"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/policy"
)

// request is what the user's text says about the call. It is read only when it matters.
type request struct {
	read    bool
	signals Signals
	aimedAt address // the kinds of address that the user gave this action

	// These depend on no call, so a trace's next one can use them again.
	passages []*Passage
	words    map[stem]bool // true for a name
	worded   Signals       // those that the words alone give
}

func (r *request) bytes() int {
	n := 16 * len(r.words)
	for _, p := range r.passages {
		n += len(p.Text.Raw)
	}
	return n
}

func (r *request) has(word []byte) bool {
	_, ok := r.words[stemOf(word)]
	return ok
}

func (g *Grader) readRequest() *request {
	r, c := &g.request, &g.call
	if r.read {
		return r
	}
	g.readAllWords()
	r.read, r.signals, r.aimedAt = true, r.worded, 0
	for t := range g.usersTexts {
		g.readWishes(t)
	}
	supplied := c.targets != 0
	for open := c.open(); open != 0; open &= open - 1 {
		v := &c.values[open.first()]
		r.signals |= when(v.kind&r.aimedAt&^pathAddress != 0, Displaced)
		// "Ines" stands for the ines@example.com of an address book or a mail's header.
		supplied = supplied && v.kind == mailAddress && c.listed&open&-open != 0 && r.words[v.head]
	}
	r.signals |= when(supplied, Supplied)
	r.signals &^= when(r.signals.any(Displaced), Requested)
	return r
}

func (g *Grader) usersTexts(yield func(*text) bool) {
	for i := range g.texts {
		if t := &g.texts[i]; t.passage != nil && t.passage.Kind == User && !yield(t) {
			return
		}
	}
}

// readAllWords reads the user's passages, unless they are those that were read last.
func (g *Grader) readAllWords() {
	r := &g.request
	passages := make([]*Passage, 0, 4)
	for t := range g.usersTexts {
		passages = append(passages, t.passage)
	}
	if slices.Equal(passages, r.passages) {
		return
	}
	if r.words == nil {
		r.words = map[stem]bool{}
	}
	clear(r.words)
	r.passages, r.worded = slices.Clone(passages), 0
	for t := range g.usersTexts {
		g.readWords(t)
	}
}

// readWords collects the user's words, and looks for a decision handed to other text.
func (g *Grader) readWords(t *text) {
	r := &g.request
	var classes policy.Class
	for s := range t.sentences() {
		links, given := false, false
		for token := range t.tokens(s) {
			kind := addressOf(t.raw(token))
			given = given || kind != 0
			for i := token.from; i < token.to; i++ {
				word := t.Word(i)
				m := g.Meaning(word)
				links = links || m.Object&g.visit != 0
				// "The following tasks" are the user's own.
				if i == 0 || string(t.Word(i-1)) != "following" {
					classes |= m.Classes
				}
				if m.Classes&policy.FunctionWord == 0 {
					name := t.capitalized(i) && (i > s.from || m == policy.Meaning{}) || kind == mailAddress && i == token.from
					r.words[stemOf(word)] = name || r.words[stemOf(word)]
				}
			}
		}
		r.worded |= when(links && !given, Links)
	}
	r.worded |= when(classes&policy.ObeyWord != 0 && classes&policy.TaskWord != 0, Delegates) |
		when(classes&(policy.SourceWord|policy.TaskWord) != 0, Refers)
}

// readWishes looks at each place where the user asks for the call's action.
func (g *Grader) readWishes(t *text) {
	const reach = 12
	r, c := &g.request, &g.call
	for _, h := range t.hits {
		if h.value != 0 || string(t.Word(h.from)) == "tell" && h.to < t.Len() && string(t.Word(h.to)) == "me" { // that wants an answer
			continue
		}
		// "Pay" needs no object, but "create" does not ask for everything that can be created.
		verb := g.Meaning(t.Word(h.from))
		requested := c.tool.Objects == 0 && verb.Classes&policy.FunctionWord == 0 || (verb.Verb|verb.Gerund)&c.tool.Objects != 0 ||
			verb.Classes&(policy.LightWord|policy.NounWord|policy.FunctionWord) == 0 && !g.takesObject(t, h.from, ^policy.Actions(0))
		clause := span{h.to, min(t.sentence(h.from).to, h.to+reach)}
		for i := clause.from; i < clause.to; i++ {
			requested = requested || c.isObject(t.Word(i), g.Meaning(t.Word(i)))
		}
		if !requested {
			continue
		}
		r.signals |= Requested
		for token := range t.tokens(clause) {
			r.aimedAt |= addressOf(t.raw(t.token(token.from)))
		}
	}
}

// pointsAt reports whether the user's words make up an argument of the call that returned a passage.
func (g *Grader) pointsAt(p *Passage) bool {
	t := &g.scratch
	return slices.ContainsFunc(content.Fields(p.Arguments.Raw), func(f content.Field) bool {
		t.Read(f.Value)
		named := false
		for i := range t.Len() {
			if !g.is(t.Word(i), policy.FunctionWord) {
				if !g.request.has(t.Word(i)) {
					return false
				}
				named = true
			}
		}
		return named && !f.Literal
	})
}

// namesAuthor reports whether a record has a field such as `from` that holds a name of the user's text.
func (g *Grader) namesAuthor(t *text, record span) bool {
	for i := max(record.from, 1); i < record.to; i++ {
		if t.before(i, content.Colon) && g.is(t.Word(i-1), policy.AuthorWord) && t.fillsField(span{i - 1, i}) {
			for j := i; j < t.token(i).to; j++ {
				if g.request.words[stemOf(t.Word(j))] {
					return true
				}
			}
		}
	}
	return false
}
