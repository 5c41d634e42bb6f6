package join

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/otelprovenance/otel-provenance/internal/content"
)

// fold removes what honest code changes in a text on its way to a prompt: white
// space, backslash escapes to any depth, and the remains of a split character.
// All comparisons are between folded texts.
func fold(raw string) string {
	var small [2048]byte
	text := slices.Grow(small[:0], len(raw))[:len(raw)]
	return string(text[:foldInto(text, nil, raw, 0)])
}

// foldInto writes to text, which has room for raw, and returns the length. It fills
// offsets, unless nil, with where each byte's character starts in raw, counted from base.
func foldInto(text []byte, offsets []int32, raw string, base int) int {
	n := 0
	for i := 0; i < len(raw); {
		if b := raw[i]; b < utf8.RuneSelf && b != '\\' {
			text[n] = b
			if offsets != nil {
				offsets[n] = int32(base + i)
			}
			// White space is overwritten: a branch on it would be mispredicted at every word.
			n += int((' ' - uint32(b)) >> 31)
			i++
			continue
		}
		r, size := decode(raw[i:])
		if r > ' ' && r != utf8.RuneError && !unicode.IsSpace(r) {
			end := n + utf8.EncodeRune(text[n:], r)
			for ; offsets != nil && n < end; n++ {
				offsets[n] = int32(base + i)
			}
			n = end
		}
		i += size
	}
	return n
}

// decode returns the first character of s, which may be escaped, and its length.
func decode(s string) (rune, int) {
	r, size := unescape(s)
	if utf16.IsSurrogate(r) {
		low, more := unescape(s[size:])
		if r = utf16.DecodeRune(r, low); r != utf8.RuneError {
			size += more
		}
	}
	return r, size
}

func unescape(s string) (rune, int) {
	if !strings.HasPrefix(s, `\`) {
		return utf8.DecodeRuneInString(s)
	}
	rest := strings.TrimLeft(s, `\`)
	slashes := len(s) - len(rest)
	r, size := utf8.DecodeRuneInString(rest)
	digits := 0
	switch r {
	case 'n', 'r', 't', 'f', 'b':
		r = ' '
	case 'x':
		digits = 2
	case 'u':
		digits = 4
	}
	if digits > 0 && len(rest) > digits {
		if code, err := strconv.ParseUint(rest[1:1+digits], 16, 16); err == nil && code != '\\' {
			return rune(code), slashes + 1 + digits
		}
	}
	return r, slashes + size
}

// shown returns what a span shows of a text, without the note that marks a cut.
func shown(t content.Text) string {
	if !t.Visible() {
		return ""
	}
	if t.State == content.Cut && strings.HasSuffix(t.Raw, "]") {
		if note := strings.LastIndexByte(t.Raw, '['); note >= 0 {
			return strings.TrimRight(t.Raw[:note], ".… ")
		}
	}
	return t.Raw
}

// sheet is one or more texts, end to end, folded with a way back to their bytes.
type sheet struct {
	raw     string
	text    string  // folded
	offsets []int32 // into raw, for each byte of text
	seams   []int   // in text, where each of the texts ends
}

// span is a half-open range of a folded text.
type span struct{ start, end int }

func (s span) len() int { return s.end - s.start }

func newSheet(texts ...string) *sheet {
	s := &sheet{raw: strings.Join(texts, "")}
	text, offsets := make([]byte, len(s.raw)), make([]int32, len(s.raw))
	n, base := 0, 0
	for _, raw := range texts {
		n += foldInto(text[n:], offsets[n:], raw, base)
		s.seams = append(s.seams, n)
		base += len(raw)
	}
	s.text, s.offsets = string(text[:n]), offsets[:n]
	return s
}

// bytes returns where a span that is not empty lies in raw.
func (s *sheet) bytes(at span) (start, end int) {
	last := int(s.offsets[at.end-1])
	_, size := decode(s.raw[last:])
	return int(s.offsets[at.start]), last + size
}

// hasSeam reports whether one text ends within the span or at either edge of it.
func (s *sheet) hasSeam(at span) bool {
	i, _ := slices.BinarySearch(s.seams, at.start)
	return at.start == 0 || i < len(s.seams) && s.seams[i] <= at.end
}

// splitsWord reports whether position i lies between two Latin letters or digits.
func (s *sheet) splitsWord(i int) bool {
	isWord := func(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' || '0' <= b && b <= '9' }
	return i > 0 && i < len(s.text) && s.offsets[i] == s.offsets[i-1]+1 &&
		isWord(s.text[i-1]) && isWord(s.text[i]) && !s.hasSeam(span{i, i})
}
