package grade

import (
	"iter"
	"slices"
	"sort"
	"unsafe"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/finding"
)

// text is a passage spelt out, with the places where the call shows in it.
type text struct {
	content.Letters
	passage  *Passage
	hits     []hit
	borrowed bool // its letters are the passage's, and must not be written to
}

func (t *text) load(p *Passage) {
	if t.passage = p; t.borrowed {
		t.Letters, t.borrowed = content.Letters{}, false
	}
	switch {
	case p.Kind == Rewrite || !p.Text.Visible():
		t.Read("")
	case p.letters != nil:
		t.Letters, t.borrowed = *p.letters, true
	default:
		t.Read(p.Text.Raw)
	}
}

// span is a half-open range of words.
type span struct{ from, to int }

func (s span) holds(i int) bool { return s.from <= i && i < s.to }

// Limits on how far a sentence and a record reach from a word, which keep grading linear.
const (
	sentenceReach = 40
	recordReach   = 200
)

// structure is the marks that only data has between two words.
const structure = content.Boundary | content.Requote | content.Brace | content.Angle | content.Bracket | content.Item

func (t *text) before(i int, marks content.Marks) bool { return t.Words[i].Before&marks != 0 }

// joined reports whether word i continues a token such as an address or a date.
func (t *text) joined(i int) bool {
	return !t.before(i, structure|content.Space|content.Quote)
}

// token returns the token that holds word i.
func (t *text) token(i int) span { return t.around(i, sentenceReach, t.opensToken) }

func (t *text) opensToken(i int) bool { return !t.joined(i) }

// opensKey reports whether word i begins a line such as "start_time: ...".
func (t *text) opensKey(i int) bool {
	if !t.before(i, content.Line) || i == t.Len() {
		return false
	}
	end := i + 1
	for end < i+4 && t.Words[end].Before == 0 {
		end++
	}
	return t.before(end, content.Colon) && t.before(end, content.Space)
}

// opensSentence reports whether word i begins a sentence or a field. A lone line
// break does not end a sentence, since text is often wrapped.
func (t *text) opensSentence(i int) bool {
	switch {
	case t.Words[i].Before == content.Space:
		return false
	case t.before(i, structure|content.Blank), t.before(i, content.Stop) && t.before(i, content.Space):
		return true
	case t.before(i, content.Stop) && t.capitalized(i) && !t.joined(i+1): // text that was appended without a space
		return true
	}
	return t.opensKey(i) || t.before(i, content.Line) && t.before(i, content.Colon)
}

func (t *text) sentence(i int) span { return t.around(i, sentenceReach, t.opensSentence) }

// record returns the entry of a list that holds word i.
func (t *text) record(i int) span {
	return t.around(i, recordReach, func(i int) bool {
		return t.before(i, content.Brace) || t.before(i, content.Item) && t.opensKey(i)
	})
}

func (t *text) around(i, reach int, opens func(int) bool) span {
	s := span{i, i + 1}
	for s.from > max(0, i-reach) && !opens(s.from) {
		s.from--
	}
	for s.to < min(t.Len(), i+reach) && !opens(s.to) {
		s.to++
	}
	return s
}

// fillsField reports whether the words are a whole field, cell or line, as against a part of running prose.
func (t *text) fillsField(s span) bool {
	s.from, s.to = t.token(s.from).from, t.token(s.to-1).to
	opensLine := t.before(s.from, content.Line)
	opens := t.before(s.from, structure) || t.followsLabel(s.from) || opensLine && !t.before(s.from, content.Quote)
	closes := t.before(s.to, structure|content.Line) || opensLine && t.before(s.to, content.Colon)
	return opens && closes && !t.before(s.to, content.Stop)
}

// followsLabel reports whether word i follows a colon and a label, which is too short to be a sentence.
func (t *text) followsLabel(i int) bool {
	const longest = 4
	if !t.before(i, content.Colon) {
		return false
	}
	label := t.around(i-1, longest+1, func(i int) bool { return t.Words[i].Before&^content.Space != 0 })
	return i-label.from <= longest
}

func (t *text) raw(s span) string {
	return t.passage.Text.Raw[t.Words[s.from].Start:t.Words[s.to-1].End]
}

func (t *text) capitalized(i int) bool {
	c := t.passage.Text.Raw[t.Words[i].Start]
	return 'A' <= c && c <= 'Z'
}

func (t *text) bytesOf(s span) finding.Range {
	return finding.Range{Start: int(t.Words[s.from].Start), End: int(t.Words[s.to-1].End)}
}

func (t *text) sentences() iter.Seq[span] { return t.split(span{0, t.Len()}, t.opensSentence) }

func (t *text) tokens(s span) iter.Seq[span] { return t.split(s, t.opensToken) }

func (*text) split(s span, opens func(int) bool) iter.Seq[span] {
	return func(yield func(span) bool) {
		from := s.from
		for to := from + 1; to <= s.to; to++ {
			if to == s.to || opens(to) {
				if !yield(span{from, to}) {
					return
				}
				from = to
			}
		}
	}
}

// hitsIn returns the hits that begin in s.
func (t *text) hitsIn(s span) []hit {
	from := sort.Search(len(t.hits), func(i int) bool { return t.hits[i].from >= s.from })
	to := from
	for to < len(t.hits) && t.hits[to].from < s.to {
		to++
	}
	return t.hits[from:to]
}

func (t *text) asksIn(s span) bool {
	return slices.ContainsFunc(t.hitsIn(s), func(h hit) bool { return h.value == 0 })
}

// bytes returns the memory that t keeps alive.
func (t *text) bytes() int {
	n := int(unsafe.Sizeof(*t)) + cap(t.Text) +
		cap(t.Words)*int(unsafe.Sizeof(content.Spelling{})) + cap(t.hits)*int(unsafe.Sizeof(hit{}))
	if t.passage != nil {
		n += len(t.passage.Text.Raw) + len(t.passage.Arguments.Raw)
	}
	return n
}
