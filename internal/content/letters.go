package content

import (
	"encoding/hex"
	"html"
	"slices"
	"strings"
	"unicode/utf8"
)

// Letters is a text spelt out: its letters and digits run together, folded as
// for a Word, so that a value can be found however it is spaced or encoded. Of the
// rest it keeps only what kinds of mark stand between two words, which is
// enough to find sentences and fields in prose, JSON, YAML, reprs and markup alike.
type Letters struct {
	Text []byte
	// Words ends with an empty word, which holds the marks after the last one.
	Words []Spelling
}

// Spelling is a word of Letters.
type Spelling struct {
	At         int32 // in Letters.Text; it ends where the next word begins
	Start, End int32 // in the text that was read
	Before     Marks
}

// Marks is a set of the kinds of character between two words.
type Marks uint16

// The marks. Other punctuation leaves none.
const (
	Space    Marks = 1 << iota // any white space, and the + that stands for one in a URL
	Line                       // a line break
	Blank                      // a second line break
	Stop                       // . ! ?
	Comma                      // , ; ( )
	Colon                      // : =
	Quote                      // " ' `
	Requote                    // a quote after a quote and a comma or colon, as between two strings
	Bracket                    // [ ] | and a tab
	Brace                      // { }
	Angle                      // < >
	Item                       // a dash at the very start of a line
	Boundary                   // the start or end of the text
)

var asciiMarks = [utf8.RuneSelf]Marks{
	' ': Space, '+': Space, '\r': Space, '\n': Space | Line, '\t': Space | Bracket, '.': Stop, '!': Stop, '?': Stop,
	',': Comma, ';': Comma, '(': Comma, ')': Comma, ':': Colon, '=': Colon, '"': Quote, '\'': Quote, '`': Quote,
	'[': Bracket, ']': Bracket, '|': Bracket, '{': Brace, '}': Brace, '<': Angle, '>': Angle,
}

// lower holds each ASCII letter and digit in lower case, and zero for any other byte.
var lower = func() (table [256]byte) {
	for c := range byte(utf8.RuneSelf) {
		if isAlphanumeric(c) {
			table[c] = c | 0x20
		}
	}
	return table
}()

// Len returns the number of words.
func (l *Letters) Len() int { return len(l.Words) - 1 }

// Word returns the spelling of a word.
func (l *Letters) Word(i int) []byte { return l.Text[l.Words[i].At:l.Words[i+1].At] }

// Read replaces l with the letters of s, reusing its memory. It reads through
// backslash escapes, percent-encoding, character references and tag characters.
func (l *Letters) Read(s string) {
	w := speller{Letters: Letters{l.Text[:0], l.Words[:0]}, marks: Boundary}
	for at := 0; at < len(s); {
		if at = w.readPlain(s, at); at == len(s) {
			break
		}
		r, size := decodeRune(s[at:])
		fold(r, func(r rune) { w.add(r, at, at+size) })
		at += size
	}
	w.Words = append(w.Words, Spelling{int32(len(w.Text)), int32(len(s)), int32(len(s)), w.marks | Boundary})
	*l = w.Letters
}

type speller struct {
	Letters
	marks   Marks // since the last word
	inWord  bool
	lastEnd int // of the last line break
}

// readPlain reads ASCII up to the first byte that needs decoding.
func (w *speller) readPlain(s string, at int) int {
	for at < len(s) {
		switch c := s[at]; {
		case lower[c] != 0:
			at = w.readWords(s, at)
		case c >= utf8.RuneSelf || c == '\\' || c == '%' || c == '&':
			return at
		default:
			w.mark(c, at)
			at++
		}
	}
	return at
}

// readWords reads ASCII words for as long as single spaces part them. Most of the time is spent here.
func (w *speller) readWords(s string, at int) int {
	w.open(at)
	n, words := len(w.Text), w.Words
	text := slices.Grow(w.Text, len(s)-at)[:n+len(s)-at]
	for {
		for ; at < len(s) && lower[s[at]] != 0; at, n = at+1, n+1 {
			text[n] = lower[s[at]]
		}
		words[len(words)-1].End = int32(at)
		if at+1 >= len(s) || s[at] != ' ' || lower[s[at+1]] == 0 {
			w.Text, w.Words = text[:n], words
			return at
		}
		at++
		words = append(words, Spelling{Before: Space})
		words[len(words)-1].At, words[len(words)-1].Start = int32(n), int32(at)
	}
}

func (w *speller) open(at int) {
	if !w.inWord {
		w.Words = append(w.Words, Spelling{})
		word := &w.Words[len(w.Words)-1]
		word.At, word.Start, word.Before = int32(len(w.Text)), int32(at), w.marks
		w.marks, w.inWord = 0, true
	}
}

func (w *speller) mark(c byte, at int) {
	marks := asciiMarks[c]
	switch c {
	case '\n':
		marks |= (w.marks & Line) << 1
		w.lastEnd = at + 1
	case '"', '\'':
		if w.marks&Quote != 0 && w.marks&(Comma|Colon) != 0 {
			marks |= Requote
		}
	case '-':
		if at == w.lastEnd {
			marks = Item
		}
	}
	w.marks, w.inWord = w.marks|marks, false
}

func (w *speller) add(r rune, start, end int) {
	switch {
	case r == '。':
		w.marks, w.inWord = w.marks|Stop|Space, false
	case r < utf8.RuneSelf && lower[r] == 0:
		w.mark(byte(r), start)
	case !isLetter(r):
		w.inWord = false
	default:
		alone := standsAlone(r)
		if alone {
			w.marks, w.inWord = w.marks|Space, false
		}
		w.open(start)
		w.Text = utf8.AppendRune(w.Text, r)
		w.Words[len(w.Words)-1].End = int32(end)
		if alone {
			w.marks, w.inWord = Space, false
		}
	}
}

// decodeRune returns the character that s starts with, however it is encoded.
func decodeRune(s string) (r rune, size int) {
	switch s[0] {
	case '\\':
		// Each level of encoding doubles the backslashes.
		extra := len(s) - len(strings.TrimLeft(s, `\`)) - 1
		r, size = escapedRune(s[extra:])
		size = extra + max(size, 1)
	case '%':
		r, size = percentRune(s)
	case '&':
		r, size = referencedRune(s)
	default:
		r, size = utf8.DecodeRuneInString(s)
	}
	// Tag characters mirror ASCII. People cannot see them, but models read them.
	const firstTag, lastTag, tagOffset = 0xE0020, 0xE007E, 0xE0000
	if firstTag <= r && r <= lastTag {
		r -= tagOffset
	}
	return r, size
}

func percentRune(s string) (r rune, size int) {
	var buffer [utf8.UTFMax]byte
	encoded := buffer[:0]
	for ; !utf8.FullRune(encoded); size += 3 {
		if len(s) < size+3 || s[size] != '%' {
			return '%', 1
		}
		var err error
		if encoded, err = hex.AppendDecode(encoded, []byte(s[size+1:size+3])); err != nil {
			return '%', 1
		}
	}
	r, _ = utf8.DecodeRune(encoded)
	return r, size
}

func referencedRune(s string) (r rune, size int) {
	const longest = len("&ZeroWidthSpace;")
	reference := s[:strings.IndexByte(s[:min(len(s), longest)], ';')+1]
	text := html.UnescapeString(reference)
	if r, size = utf8.DecodeRuneInString(text); text == reference || size != len(text) {
		return '&', 1
	}
	return r, len(reference)
}
