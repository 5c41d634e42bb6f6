package dialect

import (
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// decoded is a list or an object that was read from text. It does not exist if
// the text held neither.
type decoded struct {
	gjson.Result
	cut      bool
	verbatim bool // the text needed no mending
	gap      step.Gap
}

// decode reads JSON, however it was encoded or cut, and Python reprs.
func decode(raw string) decoded {
	raw = strings.Trim(raw, space)
	text, valid, gap := inspect(raw)
	if valid {
		return decoded{Result: gjson.Parse(text), verbatim: len(text) == len(raw)}
	}
	mended, ok := content.JSON(text)
	if !ok {
		return decoded{gap: gap}
	}
	return decoded{Result: gjson.Parse(mended), cut: content.Unclosed(text), gap: gap}
}

// inspect undoes string encoding, and reports whether what is left is a valid
// list or object. If it is not, text is as much of it as may be mended.
func inspect(raw string) (text string, valid bool, gap step.Gap) {
	text, ok := unquote(raw)
	switch {
	case !ok || isTooDeep(text):
		return "", false, step.OverLimit
	case opensContainer(text) && gjson.Valid(text):
		return text, true, step.NoGap
	case len(text) <= maxMendedBytes:
		return text, false, step.NoGap
	case opensContainer(text):
		return text[:keptBytes], false, step.OverLimit
	}
	return "", false, step.NoGap // long prose
}

const space = " \t\r\n"

func opensContainer(raw string) bool { return raw != "" && (raw[0] == '{' || raw[0] == '[') }

// unquote undoes string encoding. It reports false if there are too many layers.
func unquote(raw string) (string, bool) {
	for layers := 0; strings.HasPrefix(raw, `"`) && gjson.Valid(raw); layers++ {
		if layers == maxEncodings {
			return raw, false
		}
		raw = gjson.Parse(raw).Str
	}
	return raw, true
}

// isTooDeep guards gjson.Valid, which recurses without a limit.
func isTooDeep(raw string) bool {
	if !opensContainer(raw) || strings.Count(raw, "[")+strings.Count(raw, "{") <= maxDepth {
		return false
	}
	depth, quoted := 0, false
	for i := 0; i < len(raw) && depth <= maxDepth; i++ {
		switch c := raw[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		}
	}
	return depth > maxDepth
}

// newText returns a copy of recorded text, with its state.
func newText(raw string) (content.Text, step.Gap) {
	text := content.New(strings.Clone(raw))
	mendable, valid, gap := inspect(raw)
	if !valid && content.Unclosed(mendable) {
		text.State = min(text.State, content.Cut)
	}
	return text, gap
}

// textOf returns a copy of a value as content.
func textOf(v gjson.Result) (content.Text, step.Gap) {
	switch {
	case !v.Exists():
		return content.Text{}, step.NoGap
	case v.Type == gjson.String:
		return newText(v.Str)
	}
	return content.Text{Raw: strings.Clone(rawOf(v)), State: content.Whole}, step.NoGap
}

// rawOf returns a string's text, nothing for null, and the JSON of any other value.
func rawOf(v gjson.Result) string {
	if v.Type == gjson.String || v.Type == gjson.Null {
		return v.Str
	}
	return v.Raw
}

func stringNode(s string) gjson.Result { return gjson.Result{Type: gjson.String, Str: s} }

// isGiven reports whether a value exists and is not null.
func isGiven(v gjson.Result) bool { return v.Type != gjson.Null }

// field returns the first of an object's named fields that is given.
func field(v gjson.Result, names ...string) gjson.Result {
	if v.IsObject() {
		for _, name := range names {
			if found := v.Get(name); isGiven(found) {
				return found
			}
		}
	}
	return gjson.Result{}
}

// opened returns the list or object that a string encodes, or else the value itself.
func opened(v gjson.Result) gjson.Result {
	if v.Type == gjson.String {
		if d := decode(v.Str); d.Exists() && !d.cut {
			return d.Result
		}
	}
	return v
}

// hasOnly reports whether v is an object with no fields but the named ones. Only
// then can it be taken for an envelope, as nothing is lost with it.
func hasOnly(v gjson.Result, names ...string) bool {
	// Most objects fail on their first name, which is read without parsing its value.
	_, first, named := strings.Cut(v.Raw, `"`)
	first, _, _ = strings.Cut(first, `"`)
	only := v.IsObject() && (!named || slices.Contains(names, first))
	if only {
		v.ForEach(func(name, _ gjson.Result) bool {
			only = slices.Contains(names, name.Str)
			return only
		})
	}
	return only
}

// elements yields a list's elements, any other value alone, and nothing for null.
func elements(v gjson.Result) iter.Seq[gjson.Result] {
	return func(yield func(gjson.Result) bool) {
		if v.IsArray() {
			v.ForEach(func(_, element gjson.Result) bool { return yield(element) })
		} else if isGiven(v) {
			yield(v)
		}
	}
}

// isEmpty reports whether a value is missing, null, "", [] or {}.
func isEmpty(v gjson.Result) bool {
	if v.Type == gjson.JSON {
		return strings.TrimSpace(v.Raw[1:max(1, len(v.Raw)-1)]) == ""
	}
	return rawOf(v) == ""
}

// appendValue writes a structured value as JSON. Unlike Value.AsString it keeps
// to the limits, and reports whether the value was within them.
func appendValue(out []byte, value pcommon.Value, depth int) (_ []byte, whole bool) {
	whole = true
	comma := func(open byte) {
		if out[len(out)-1] != open {
			out = append(out, ',')
		}
	}
	switch kind := value.Type(); {
	case len(out) > maxValueBytes, depth == maxDepth && (kind == pcommon.ValueTypeMap || kind == pcommon.ValueTypeSlice):
		return append(out, "null"...), false
	case kind == pcommon.ValueTypeMap:
		out = append(out, '{')
		for name, item := range value.Map().All() {
			comma('{')
			if out, whole = appendValue(append(gjson.AppendJSONString(out, name), ':'), item, depth+1); !whole {
				break
			}
		}
		return append(out, '}'), whole
	case kind == pcommon.ValueTypeSlice:
		out = append(out, '[')
		for _, item := range value.Slice().All() {
			comma('[')
			if out, whole = appendValue(out, item, depth+1); !whole {
				break
			}
		}
		return append(out, ']'), whole
	case kind == pcommon.ValueTypeEmpty:
		return append(out, "null"...), true
	case kind == pcommon.ValueTypeInt, kind == pcommon.ValueTypeBool,
		kind == pcommon.ValueTypeDouble && !math.IsNaN(value.Double()) && !math.IsInf(value.Double(), 0):
		return append(out, value.AsString()...), true
	}
	return gjson.AppendJSONString(out, value.AsString()), true
}
