package guard

import (
	"fmt"

	"github.com/otelprovenance/otel-provenance/internal/finding"
)

// Rule is the name of a rule, as `provenance rules` lists it.
type Rule = finding.Rule

// The rules that the guard names.
const (
	ModelInChain Rule = finding.ModelInChain
	NoProducer   Rule = finding.NoProducer
	HashMissing  Rule = finding.HashMissing
	HashMismatch Rule = finding.HashMismatch

	ChunkDiverged    Rule = finding.ChunkDiverged
	LabelConflict    Rule = finding.LabelConflict
	LabelMissing     Rule = finding.LabelMissing
	LabelSetMismatch Rule = finding.LabelSetMismatch
	UnmappedBytes    Rule = finding.UnmappedBytes
	EmptyContext     Rule = finding.EmptyContext

	TaintedSink         Rule = finding.TaintedSink
	TaintedMemory       Rule = finding.TaintedMemory
	BadDeclassification Rule = finding.BadDeclassification
)

// An Error is a refusal by the guard, as against the failure of a tool or a model.
type Error struct {
	Rule    Rule
	Message string // names, ids and digests, never payload text
	Err     error  // the Approver's error, if that is why a call was denied
}

func (e *Error) Error() string {
	text := fmt.Sprintf("guard: %s: %s", e.Rule, e.Message)
	if e.Err != nil {
		text += ": " + e.Err.Error()
	}
	return text
}

// Unwrap returns e.Err.
func (e *Error) Unwrap() error { return e.Err }

func refusal(rule Rule, format string, args ...any) *Error {
	return &Error{Rule: rule, Message: fmt.Sprintf(format, args...)}
}

func refusalFor(f *finding.Finding) *Error { return &Error{Rule: f.Rule, Message: f.Message} }
