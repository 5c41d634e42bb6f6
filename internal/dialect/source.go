package dialect

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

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

	slots  [math.MaxUint8]uint8 // by key, its place in values; 0 if it is not set
	values []pcommon.Value      // the first is the unset Value
	flat   []flatAttribute
	inner  []flatAttribute // room for the parts of one flattened message
	claims [claimCount]pcommon.Value
	known  bool // some dialect reads one of its attributes or events

	gap step.Gap
}

// sources spares an ordinary span any allocation.
var sources = sync.Pool{New: func() any { return &source{values: make([]pcommon.Value, 1)} }}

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
	clear(s.values)
	clear(s.flat)
	*s = source{values: s.values[:1], flat: s.flat[:0], inner: s.inner}
	sources.Put(s)
}

func (s *source) index(attributes pcommon.Map) {
	for name, value := range attributes.All() {
		if value.Type() == pcommon.ValueTypeEmpty {
			continue
		}
		if k, ok := keyNamed(name); ok {
			if !s.has(k) {
				s.slots[k], s.values, s.known = uint8(len(s.values)), append(s.values, value), true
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
		if s.slots[k] != 0 {
			return s.values[s.slots[k]]
		}
	}
	return pcommon.Value{}
}

func (s *source) has(candidates ...key) bool {
	for _, k := range candidates {
		if s.slots[k] != 0 {
			return true
		}
	}
	return false
}

// word returns a kind or a status, to compare and not to keep. Some SDKs quote it.
func (s *source) word(k key) string {
	if s.slots[k] == 0 { // as for most, so this much is inlined
		return ""
	}
	return s.unquoted(k)
}

func (s *source) unquoted(k key) string {
	return strings.TrimFunc(s.first(k).Str(), func(r rune) bool { return r == '"' || r == ' ' })
}

// name returns the first name or id that is set and not empty.
func (s *source) name(candidates ...key) string {
	for _, k := range candidates {
		if !s.has(k) {
			continue
		}
		raw := s.raw(s.first(k))
		if name := identifierIn(raw, strings.Trim(raw, `"`)); name != "" {
			return name
		}
	}
	return ""
}

// raw returns a value as text, a structured one as JSON. It may be kept whole,
// as strings never change, but a part of it would keep the rest alive.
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
		raw, whole = strings.Clone(raw[:keptBytes]), false
	}
	if !whole {
		s.note(step.OverLimit)
	}
	return raw, whole
}

// node returns a value as a JSON string, or as no value if it is not set.
func (s *source) node(value pcommon.Value) content.Value {
	if !isSet(value) {
		return content.Value{}
	}
	return content.String(s.raw(value))
}

// document returns the list or object in a value, or no value if it holds neither.
func (s *source) document(value pcommon.Value) decoded {
	d := decode(s.raw(value))
	s.note(d.gap)
	return d
}

// text returns a value as content.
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
	for _, value := range s.span.Attributes().All() {
		other := value.Str()
		if opensContainer(other) && max(len(other), len(raw)) <= utf8.UTFMax*min(len(other), len(raw)) &&
			(len(other) == len(raw) || utf8.RuneCountInString(other) == utf8.RuneCountInString(raw)) && content.Unclosed(other) {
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
func identifier(name string) string { return identifierIn("", name) }

// identifierIn makes no copy of a name that is all of a string which may be kept.
func identifierIn(whole, name string) string {
	switch name = strings.TrimSpace(name); {
	case len(name) > maxNameBytes:
	case name == whole:
		return whole
	default:
		return strings.Clone(name)
	}
	mark := "…" + step.Sum(name).String()[:16]
	return strings.ToValidUTF8(name[:maxNameBytes-len(mark)], "") + mark
}
