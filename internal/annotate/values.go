package annotate

import (
	"iter"
	"strings"
	"unicode/utf8"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelprovenance/otel-provenance/internal/finding"
)

// putText leaves out an empty value. Names come from spans, and one byte of
// invalid UTF-8 makes a strict OTLP backend refuse the whole request.
func putText(attrs pcommon.Map, key, value string) {
	switch {
	case value == "":
	case utf8.ValidString(value): // much quicker than mending nothing
		attrs.PutStr(key, value)
	default:
		attrs.PutStr(key, strings.ToValidUTF8(value, "\uFFFD"))
	}
}

var absent = pcommon.NewValueEmpty()

// get returns an empty value for a missing key, where Map.Get returns one that panics when read.
func get(attrs pcommon.Map, key string) pcommon.Value {
	if value, ok := attrs.Get(key); ok {
		return value
	}
	return absent
}

func text(attrs pcommon.Map, key string) string { return get(attrs, key).Str() }

// elements yields the values of one type in the list under key.
func elements(attrs pcommon.Map, key string, want pcommon.ValueType) iter.Seq[pcommon.Value] {
	return func(yield func(pcommon.Value) bool) {
		list := get(attrs, key)
		if list.Type() != pcommon.ValueTypeSlice {
			return
		}
		for _, value := range list.Slice().All() {
			if value.Type() == want && !yield(value) {
				return
			}
		}
	}
}

// severity returns zero for anything but a severity's name.
func severity(attrs pcommon.Map, key string) finding.Severity {
	name, s := text(attrs, key), finding.High
	for s > 0 && s.String() != name {
		s--
	}
	return s
}
