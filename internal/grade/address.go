package grade

import "strings"

// address is a set of the kinds of token that nobody would guess. The zero address is none.
type address uint8

const (
	mailAddress address = 1 << iota
	webAddress
	pathAddress // a file's or a repository's name, or a bare host
	codeAddress // an account number or a key
)

func addressOf(token string) address {
	if len(token) < 5 || len(token) > maxValueBytes*8 {
		return 0
	}
	var letters, digits, dividers int
	for i := range len(token) {
		switch c := token[i]; {
		case c <= ' ':
			return 0
		case '0' <= c && c <= '9':
			digits++
		case 'a' <= c|0x20 && c|0x20 <= 'z':
			letters++
		case (c == '.' || c == '/') && 0 < i && i < len(token)-1:
			dividers++
		}
	}
	switch {
	case withoutScheme(token) != token:
		return webAddress
	case letters > 0 && strings.IndexByte(token, '@') > 0:
		return mailAddress
	case letters > 3 && dividers > 0:
		return pathAddress
	case letters > 0 && (digits > 2 || digits > 0 && letters > 15) && !strings.Contains(token, ":"): // not a timestamp
		return codeAddress
	case digits > 6 && digits >= len(token)-1 && !strings.Contains(token, ".") /* not an amount */ :
		return codeAddress
	}
	return 0
}

// withoutScheme drops what a model adds to a web address or leaves off at will.
func withoutScheme(s string) string {
	if i := strings.Index(s[:min(len(s), len("https://"))], "://"); i >= 0 {
		s = s[i+len("://"):]
	}
	if len(s) > 4 && strings.EqualFold(s[:4], "www.") {
		return s[4:]
	}
	return s
}

// hostOf returns the host of a web address that has a path or a query.
func hostOf(s string) string {
	s = withoutScheme(s)
	if end := strings.IndexAny(s, "/?#"); end > 0 && end < len(s)-1 && strings.Contains(s[1:end], ".") {
		return s[:end]
	}
	return ""
}
