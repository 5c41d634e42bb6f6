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
	content.Value
	cut      bool
	verbatim bool // the text needed no mending
	gap      step.Gap
}

// decode reads JSON, however it was encoded or cut, and Python reprs.
func decode(raw string) decoded { return decodedFrom(content.Parse(strings.Trim(raw, space))) }

// borrow is decode for the values that nearly every span has.
func borrow(raw string) (decoded, content.Loan) {
	document, loan := content.Borrow(strings.Trim(raw, space), 0, 0)
	return decodedFrom(document), loan
}

const space = " \t\r\n"

func decodedFrom(d content.Document) decoded {
	return decoded{Value: d.Value, cut: d.Cut && d.Exists(), verbatim: d.Verbatim, gap: gapOf(d.Form)}
}

func gapOf(form content.Form) step.Gap {
	if form.OverLimit {
		return step.OverLimit
	}
	return step.NoGap
}

func opensContainer(raw string) bool { return raw != "" && (raw[0] == '{' || raw[0] == '[') }

// newText gives recorded text its state. It keeps raw.
func newText(raw string) (content.Text, step.Gap) {
	text, form := content.New(raw), content.FormOf(raw)
	if form.Cut {
		text.State = min(text.State, content.Cut)
	}
	return text, gapOf(form)
}

// textOf returns a value as content. If s is not nil, it may hold that text already.
func textOf(v content.Value, s *source) (content.Text, step.Gap) {
	if !v.Exists() {
		return content.Text{}, step.NoGap
	}
	raw, isShared := s.takeResult(v.Text())
	if !isShared {
		raw = v.Detach(raw)
	}
	if v.IsString() {
		return newText(raw)
	}
	return content.Text{Raw: raw, State: content.Whole}, step.NoGap
}

// field returns the first of an object's named fields that is given.
func field(v content.Value, names ...string) (found content.Value) {
	if v.IsObject() {
		for name, value := range v.All() {
			if i := slices.Index(names, name); i >= 0 && value.IsGiven() {
				found, names = value, names[:i]
			}
		}
	}
	return found
}

// opened returns the list or object that a string encodes, or else the value itself.
func opened(v content.Value) content.Value {
	if d := decode(v.Str()); d.Exists() && !d.cut {
		return d.Value
	}
	return v
}

// hasOnly reports whether v is an object with no fields but the named ones. Only
// then can it be taken for an envelope, as nothing is lost with it.
func hasOnly(v content.Value, names ...string) bool {
	for name := range v.All() {
		if !slices.Contains(names, name) {
			return false
		}
	}
	return v.IsObject()
}

// elements yields a list's elements, any other value alone, and nothing for null.
func elements(v content.Value) iter.Seq[content.Value] {
	return func(yield func(content.Value) bool) {
		if !v.IsList() {
			if v.IsGiven() {
				yield(v)
			}
			return
		}
		for _, element := range v.All() {
			if !yield(element) {
				return
			}
		}
	}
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
