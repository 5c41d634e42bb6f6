package dialect

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/tidwall/gjson"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// source is a span or a log record whose attributes have been sorted, in one
// pass, into the slots that the dialects declared.
type source struct {
	reader *Reader
	span   ptrace.Span // unset for a log record
	trace  step.TraceID

	values []pcommon.Value // by key
	flat   []flatAttribute
	claims [claimCount]pcommon.Value
	known  bool // some dialect reads one of its attributes or events

	gap step.Gap
}

// sources spares an ordinary span any allocation.
var sources = sync.Pool{New: func() any { return &source{values: make([]pcommon.Value, len(keys))} }}

func (r *Reader) open(trace pcommon.TraceID, attributes pcommon.Map) *source {
	s := sources.Get().(*source)
	s.reader, s.trace = r, step.TraceID(trace)
	s.index(attributes)
	return s
}

func (r *Reader) openSpan(span ptrace.Span) *source {
	s := r.open(span.TraceID(), span.Attributes())
	s.span = span
	s.known = s.known || isClaudeCode(span)
	for _, event := range span.Events().All() {
		if slices.Contains(attributeEvents, event.Name()) {
			s.index(event.Attributes())
		}
		s.known = s.known || strings.HasPrefix(event.Name(), "gen_ai.") || isVectorResult(event)
	}
	return s
}

func (s *source) close() {
	if s.known {
		clear(s.values)
		clear(s.flat)
	}
	*s = source{values: s.values, flat: s.flat[:0]}
	sources.Put(s)
}

func (s *source) index(attributes pcommon.Map) {
	for name, value := range attributes.All() {
		if value.Type() == pcommon.ValueTypeEmpty {
			continue
		}
		if k, ok := keys[name]; ok {
			if !s.has(k) {
				s.values[k], s.known = value, true
			}
		} else if flat, ok := parseFlat(name, value); ok {
			s.flat, s.known = append(s.flat, flat), true
		} else if c, ok := s.reader.claimNamed(name); ok {
			s.addClaim(c, value)
		}
	}
}

func (s *source) note(gap step.Gap) { s.gap = max(s.gap, gap) }

func isSet(value pcommon.Value) bool { return value != pcommon.Value{} }

// first returns the value of the first of the keys that is set.
func (s *source) first(candidates ...key) pcommon.Value {
	for _, k := range candidates {
		if isSet(s.values[k]) {
			return s.values[k]
		}
	}
	return pcommon.Value{}
}

func (s *source) has(candidates ...key) bool { return isSet(s.first(candidates...)) }

// word returns a kind or a status, to compare and not to keep. Some SDKs quote it.
func (s *source) word(k key) string {
	if !s.has(k) {
		return ""
	}
	return strings.Trim(s.values[k].Str(), `" `)
}

// name returns a copy of the first name or id that is set and not empty.
func (s *source) name(candidates ...key) string {
	for _, k := range candidates {
		if !s.has(k) {
			continue
		}
		if name := identifier(strings.Trim(s.raw(s.values[k]), `"`)); name != "" {
			return name
		}
	}
	return ""
}

// raw returns a value as text, a structured one as JSON. It may point into pdata.
func (s *source) raw(value pcommon.Value) string {
	raw, _ := s.limited(value)
	return raw
}

// limited is raw, and also reports whether all of the value was within the limits.
func (s *source) limited(value pcommon.Value) (raw string, whole bool) {
	if !isSet(value) {
		return "", true
	}
	whole = true
	switch value.Type() {
	case pcommon.ValueTypeMap, pcommon.ValueTypeSlice:
		var encoded []byte
		encoded, whole = appendValue(make([]byte, 0, 512), value, 0)
		raw = string(encoded)
	case pcommon.ValueTypeBytes:
		raw = string(value.Bytes().AsRaw())
	default:
		raw = value.AsString()
	}
	if len(raw) > maxValueBytes {
		raw, whole = raw[:keptBytes], false
	}
	if !whole {
		s.note(step.OverLimit)
	}
	return raw, whole
}

// node returns a value as a JSON string, or as no value if it is not set.
func (s *source) node(value pcommon.Value) gjson.Result {
	if !isSet(value) {
		return gjson.Result{}
	}
	return stringNode(s.raw(value))
}

// document returns the list or object in a value, or no value if it holds neither.
func (s *source) document(value pcommon.Value) decoded {
	d := decode(s.raw(value))
	s.note(d.gap)
	return d
}

// text returns a copy of a value as content.
func (s *source) text(value pcommon.Value) content.Text {
	if !isSet(value) {
		return content.Text{}
	}
	raw, whole := s.limited(value)
	text, gap := newText(raw)
	s.note(gap)
	if !whole {
		text.State = content.Cut
	}
	return text
}

// isAtLengthLimit reports whether an attribute is JSON that was cut at the length
// of raw. An SDK cuts every string alike, by byte or by character, and leaves no other sign.
func (s *source) isAtLengthLimit(raw string) bool {
	characters := utf8.RuneCountInString(raw)
	for _, value := range s.span.Attributes().All() {
		other := value.Str()
		if opensContainer(other) && len(other) >= characters && len(other) <= utf8.UTFMax*characters &&
			(len(other) == len(raw) || utf8.RuneCountInString(other) == characters) && decode(other).cut {
			return true
		}
	}
	return false
}

func (s *source) links() []step.Ref {
	var refs []step.Ref
	for i, link := range s.span.Links().All() {
		if i == maxLinks {
			s.note(step.OverLimit)
			break
		}
		refs = append(refs, step.Ref{Trace: step.TraceID(link.TraceID()), Span: step.SpanID(link.SpanID())})
	}
	return refs
}

// eventValue returns an attribute of the last span event of that name to have it.
func (s *source) eventValue(event, attribute string) (found pcommon.Value) {
	for _, e := range s.span.Events().All() {
		if e.Name() == event {
			found = cmp.Or(lookup(e.Attributes(), attribute), found)
		}
	}
	return found
}

// lookup returns an attribute, or the unset Value.
func lookup(attributes pcommon.Map, name string) pcommon.Value {
	if value, ok := attributes.Get(name); ok && value.Type() != pcommon.ValueTypeEmpty {
		return value
	}
	return pcommon.Value{}
}

// identifier returns a trimmed, bounded copy of a name or an id.
func identifier(name string) string {
	name = strings.TrimSpace(name)
	if len(name) <= maxNameBytes {
		return strings.Clone(name)
	}
	mark := "…" + step.Sum(name).String()[:16]
	return strings.ToValidUTF8(name[:maxNameBytes-len(mark)], "") + mark
}
