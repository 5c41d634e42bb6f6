package step

import "github.com/otelprovenance/otel-provenance/internal/content"

// Exchange is what a model was shown and what it answered.
type Exchange struct {
	// Input is in the order sent, system instructions first. Steps may share messages.
	Input  []*Message
	Output []Part // the parts of every candidate

	// InputState and OutputState are Whole only when no message is known to be lost.
	InputState, OutputState content.State

	ResponseID         string
	PreviousResponseID string // set when the provider holds the history
}

// Record is a piece of a model call's exchange that came in a log record.
// The pieces of one span add up in arrival order.
type Record struct {
	Ref
	Exchange
	Gap Gap
}

// Role is who a message is presented as coming from.
type Role uint8

// The roles. A role that no dialect knows is RoleUser.
const (
	RoleUser Role = iota
	RoleSystem
	RoleAssistant
	RoleTool
)

// Message is one entry of a model's input.
type Message struct {
	Role  Role
	Parts []Part
}

// PartKind is what a part of a message holds.
type PartKind uint8

// The kinds of part.
const (
	TextPart   PartKind = iota // text, reasoning or a compaction summary
	CallPart                   // a request for a tool; Text holds the arguments
	ResultPart                 // a tool's result or error
	MediaPart                  // an image, a sound or a file, whose content is not read
)

// Part is a piece of a message. Parts can be compared with ==.
type Part struct {
	Kind     PartKind
	Provider bool   // the call or result belongs to a tool that the model's provider runs
	Failed   bool   // the result is an error or a refusal
	CallID   string // may be empty, repeated or equal to Tool
	Tool     string // may be empty on a result
	Text     content.Text
}
