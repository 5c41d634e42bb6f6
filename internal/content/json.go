package content

import (
	"strings"

	"github.com/tidwall/gjson"
)

// JSON returns the list or object in raw as valid JSON, no deeper than is safe
// to recurse into. It mends cut JSON, glued values and Python reprs, and undoes
// repeated string encoding.
func JSON(raw string) (string, bool) {
	for range MaxEncodings + 1 {
		if opensContainer(raw) && isShallow(raw) && gjson.Valid(raw) {
			return raw, true
		}
		document, _, ok := parse(raw)
		switch {
		case ok && document.kind >= listValue:
			return string(document.appendJSON(make([]byte, 0, len(raw)))), true
		case !ok || document.kind != stringValue:
			return "", false
		}
		raw = document.text
	}
	return "", false
}

// isShallow bounds nesting by counting brackets, which is far quicker than parsing.
func isShallow(raw string) bool {
	const safeDepth = 10_000
	return len(raw) < safeDepth || strings.Count(raw, "[")+strings.Count(raw, "{") < safeDepth
}

// Unclosed reports whether raw opens as JSON or a Python repr and stops midway.
func Unclosed(raw string) bool {
	if opensContainer(raw) && isShallow(raw) && gjson.Valid(raw) {
		return false
	}
	_, cut, ok := parse(raw)
	return ok && cut
}

func (v *value) appendJSON(out []byte) []byte {
	switch v.kind {
	case nullValue:
		return append(out, "null"...)
	case literalValue:
		return append(out, v.text...)
	case opaqueValue, stringValue:
		return gjson.AppendJSONString(out, v.text)
	}
	brackets := "[]"
	if v.kind == objectValue {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for i := range v.items {
		if i > 0 {
			out = append(out, ',')
		}
		if v.kind == objectValue {
			out = append(gjson.AppendJSONString(out, v.items[i].key), ':')
		}
		out = v.items[i].appendJSON(out)
	}
	return append(out, brackets[1])
}
