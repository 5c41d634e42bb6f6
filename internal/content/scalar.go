package content

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// The classes of the bytes that make up a name or a number.
const (
	alphanumeric = iota + 1
	joiner
)

var classes = func() (classes [256]uint8) {
	for c := range byte(utf8.RuneSelf) {
		if c|0x20 >= 'a' && c|0x20 <= 'z' || isDigit(c) {
			classes[c] = alphanumeric
		} else if strings.IndexByte("_.+-", c) >= 0 {
			classes[c] = joiner
		}
	}
	return classes
}()

func isAlphanumeric(c byte) bool { return classes[c] == alphanumeric }

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// isNumber leaves out integers with a leading zero, which are codes.
func isNumber(word string) bool {
	digits := strings.TrimPrefix(word, "-")
	if digits == "" || !isDigit(digits[0]) {
		return false
	}
	if isInteger(digits) {
		return digits == "0" || digits[0] != '0'
	}
	_, err := strconv.ParseFloat(word, 64)
	return err == nil || errors.Is(err, strconv.ErrRange) && gjson.Valid(word)
}

func isInteger(number string) bool {
	return !strings.ContainsFunc(strings.TrimPrefix(number, "-"), func(r rune) bool { return r < '0' || r > '9' })
}

// plainNumber spells a number one way, so that 240.00 equals 240. Integers
// keep their digits: a long id would not survive a float.
func plainNumber(word string) (string, bool) {
	if valid := isNumber(word); !valid || isInteger(word) {
		return word, valid
	}
	number, err := strconv.ParseFloat(word, 64)
	if err != nil {
		return word, true // too large for a float
	}
	format := byte('f')
	if size := math.Abs(number); size > 1e21 || size < 1e-21 {
		format = 'g' // "1e300" must not grow into 300 digits
	}
	return strconv.FormatFloat(number, format, -1, 64), true
}

// unescape undoes the backslash escapes of JSON and Python.
func unescape(s string) string {
	at := strings.IndexByte(s, '\\')
	if at < 0 {
		return s
	}
	var out strings.Builder
	out.Grow(len(s))
	for ; at >= 0; at = strings.IndexByte(s, '\\') {
		out.WriteString(s[:at])
		r, size := escapedRune(s[at:])
		if size == 0 {
			return out.String()
		}
		out.WriteRune(r)
		s = s[at+size:]
	}
	out.WriteString(s)
	return out.String()
}

// escapedRune decodes the escape that s starts with. The size is 0 if it is cut.
func escapedRune(s string) (r rune, size int) {
	if len(s) < 2 {
		return 0, 0
	}
	switch c := s[1]; c {
	case '"', '\'', '/', '\\':
		return rune(c), 2
	case 'n':
		return '\n', 2
	}
	if first, ok := codeUnit(s); ok {
		if second, ok := codeUnit(s[6:]); ok && utf16.DecodeRune(first, second) != utf8.RuneError {
			return utf16.DecodeRune(first, second), 12
		}
		return first, 6
	}
	r, _, tail, err := strconv.UnquoteChar(s, 0)
	switch {
	case err == nil:
		return r, len(s) - len(tail)
	case s[1] == 'u' && len(s) < 6:
		return 0, 0
	}
	return '\\', 1
}

func codeUnit(s string) (rune, bool) {
	if len(s) < 6 || !strings.HasPrefix(s, `\u`) {
		return 0, false
	}
	unit, err := strconv.ParseUint(s[2:6], 16, 16)
	return rune(unit), err == nil
}
