// Package content reads the text that agents pass around, however it was
// encoded, wrapped or cut on its way into a span.
package content

import (
	"strings"
	"unsafe"
)

// State says how much of a text a span shows.
type State uint8

// The zero State is Absent, so text that was never set is never taken as seen.
const (
	Absent      State = iota // not recorded
	Placeholder              // a stand-in such as a redaction mark
	Cut                      // only its beginning
	Whole
)

// Text is a prompt, an argument list, a result or a document. Structured
// values are held as JSON.
type Text struct {
	Raw   string
	State State
}

// Is reports whether the text is s itself and no copy, so that its memory counts only once.
func (t Text) Is(s string) bool {
	return len(s) == len(t.Raw) && unsafe.StringData(s) == unsafe.StringData(t.Raw) //nolint:gosec // only addresses are compared
}

// Visible reports whether Raw holds at least a part of the real text.
func (t Text) Visible() bool { return t.State >= Cut }

// New classifies recorded text by the marks that instrumentations leave in it.
func New(raw string) Text {
	switch {
	case isPlaceholder(raw):
		return Text{Raw: raw, State: Placeholder}
	case hasCutMark(raw):
		return Text{Raw: raw, State: Cut}
	}
	return Text{Raw: raw, State: Whole}
}

func isPlaceholder(raw string) bool {
	const longest = 24
	if len(raw) > longest {
		return false
	}
	switch strings.Trim(raw, `"`) {
	case "__REDACTED__", "<REDACTED>", "[REDACTED]", "<redacted>", "[redacted]",
		"<replaced>", "<not specified>", "<not serializable>":
		return true
	}
	return false
}

// hasCutMark looks for a closing note such as "...[TRUNCATED: original length 9]".
func hasCutMark(raw string) bool {
	const longest = 64
	if !strings.HasSuffix(raw, "]") {
		return false
	}
	tail := raw[max(0, len(raw)-longest):]
	note := tail[strings.LastIndexByte(tail, '[')+1:]
	return !strings.ContainsAny(note, `"'{}`) && strings.Contains(strings.ToLower(note), "truncated")
}
