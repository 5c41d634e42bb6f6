// Package content reads the text that agents pass around, however it was
// encoded, wrapped or cut on its way into a span.
package content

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

// Visible reports whether Raw holds at least a part of the real text.
func (t Text) Visible() bool { return t.State >= Cut }
