// Package finding holds what the audit reports: names, ids, digests and byte
// ranges, and no payload text.
package finding

import "github.com/otelprovenance/otel-provenance/internal/step"

// Rule is a rule's public name.
type Rule string

// The rules.
const (
	InheritedTag      Rule = "inherited_tag"
	ModelInChain      Rule = "model_in_chain"
	NoProducer        Rule = "no_producer"
	HashMissing       Rule = "hash_missing"
	HashMismatch      Rule = "hash_mismatch"
	HashNotRecomputed Rule = "hash_not_recomputed"
	ResultRewritten   Rule = "result_rewritten"
	ForgedResult      Rule = "forged_result"

	ChunkDiverged    Rule = "chunk_diverged"
	LabelConflict    Rule = "label_conflict"
	LabelMissing     Rule = "label_missing"
	LabelSetMismatch Rule = "label_set_mismatch"
	UnmappedBytes    Rule = "unmapped_bytes"
	EmptyContext     Rule = "empty_context"

	TaintedSink         Rule = "tainted_sink"
	OriginLaundered     Rule = "origin_laundered"
	TaintedMemory       Rule = "tainted_memory"
	BadDeclassification Rule = "bad_declassification"
)

// Severity is how loud a finding is. The zero Severity is no finding.
type Severity uint8

// The severities. High is an alert.
const (
	Low Severity = iota + 1
	Medium
	High
)

func (s Severity) String() string { return [...]string{"", "low", "medium", "high"}[s] }

// Evidence is why a tainted sink has its severity.
type Evidence string

// The kinds of evidence.
const (
	ByArgument Evidence = "argument"
	ByAction   Evidence = "action"
	ByStrict   Evidence = "strict"
	ByContext  Evidence = "context"
)

// Hop is a step that text passed through: a tool, a document or a span, by name.
type Hop struct {
	Name string
	step.Ref
}

// Range is a half-open range of bytes.
type Range struct{ Start, End int }

// Finding is one fault.
type Finding struct {
	Rule     Rule
	Severity Severity
	Message  string

	step.Ref        // the span at fault
	SpanName string // its name
	Tool     string // its own tool, or the one it asked for

	Evidence Evidence
	Argument string // the name of the argument that external text supplied
	Sources  []Hop  // the first external origins, strongest evidence first
	Path     []Hop  // from the first source to the span at fault

	// Ranges lie in the first source's text for a tainted sink, and in the
	// prompt for a retrieval finding.
	Ranges []Range
}
