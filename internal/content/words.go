package content

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Word is a run of letters and digits. Words that differ only in case, accents,
// Unicode form or invisible characters have one hash, which is the same in every process.
type Word struct {
	Hash       uint64
	Start, End int32
}

// The constants of FNV-1a.
const (
	hashBasis = 14695981039346656037
	hashPrime = 1099511628211
)

// AppendWords appends the words of s. It reads backslash escapes, since a
// prompt often holds a result as JSON text.
func AppendWords(words []Word, s string) []Word {
	w := wordWriter{words: words}
	for at := 0; at < len(s); {
		c := s[at]
		switch {
		case isAlphanumeric(c):
			at = w.addRun(s, at)
		case c < utf8.RuneSelf && c != '\\':
			w.flush()
			at++
		default:
			r, size := utf8.DecodeRuneInString(s[at:])
			if c == '\\' {
				r, size = escapedRune(s[at:])
				size = max(size, 1)
			}
			w.fold(r, at, at+size)
			at += size
		}
	}
	w.flush()
	return w.words
}

type wordWriter struct {
	words []Word
	open  Word
}

func (w *wordWriter) add(r rune, start, end int) {
	if w.open.End == 0 {
		w.open = Word{Hash: hashBasis, Start: int32(start)}
	}
	w.open.Hash = (w.open.Hash ^ uint64(r)) * hashPrime
	w.open.End = int32(end)
}

// addRun adds the ASCII letters and digits that start at s[start], and returns their end.
func (w *wordWriter) addRun(s string, start int) (end int) {
	w.add(rune(s[start]|0x20), start, start+1)
	hash := w.open.Hash
	for end = start + 1; end < len(s) && isAlphanumeric(s[end]); end++ {
		hash = (hash ^ uint64(s[end]|0x20)) * hashPrime
	}
	w.open.Hash, w.open.End = hash, int32(end)
	return end
}

func (w *wordWriter) flush() {
	if w.open.End != 0 {
		w.words = append(w.words, w.open)
		w.open.End = 0
	}
}

func (w *wordWriter) fold(r rune, start, end int) {
	fold(r, func(r rune) {
		switch {
		case !isLetter(r):
			w.flush()
		case standsAlone(r):
			w.flush()
			w.add(r, start, end)
			w.flush()
		default:
			w.add(r, start, end)
		}
	})
}

// fold yields the characters that r stands for, in lower case and without
// accents. An invisible character stands for none.
func fold(r rune, yield func(rune)) {
	if r < utf8.RuneSelf {
		yield(unicode.ToLower(r))
		return
	}
	var buffer [utf8.UTFMax]byte
	encoded := utf8.AppendRune(buffer[:0], r)
	if decomposed := norm.NFKD.Properties(encoded).Decomposition(); decomposed != nil {
		encoded = decomposed
	}
	for _, r := range string(encoded) {
		if !unicode.In(r, unicode.M, unicode.Cf) {
			yield(unicode.ToLower(r))
		}
	}
}

func isLetter(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

// standsAlone reports whether r is of a script that puts no space between words.
func standsAlone(r rune) bool {
	const firstThai = 0x0E00
	return r >= firstThai && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

// Squeeze keeps only the letters and digits of s, in lower case.
func Squeeze(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}
