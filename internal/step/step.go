// Package step is the one form that every dialect is read into. A step keeps
// nothing of its span alive but whole strings, and is never changed once it is made.
package step

import "github.com/otelprovenance/otel-provenance/internal/content"

// Kind is what a span does in an agent's run.
type Kind uint8

// The kinds of span.
const (
	Plain     Kind = iota // not GenAI
	Wrapper               // an agent, chain or workflow span, which only repeats its children
	Model                 // any model call
	Tool                  // a tool's execution, or a memory operation
	Retrieval             // returns documents
	Rerank                // reorders documents
)

// Step is what the audit keeps of a span.
type Step struct {
	Ref
	Parent     SpanID
	Kind       Kind
	Gap        Gap
	Start, End int64 // Unix nanoseconds

	// The fields below are empty for a Plain span without claims.
	Name         string
	Links        []Ref
	Conversation string
	Exchange     *Exchange  // set for Model
	Execution    *Execution // set for Tool
	Documents    *Documents // set for Retrieval and Rerank
	Claims       *Claims    // nil when the span makes none
}

// Audited reports whether the step takes part in the data flow, and so gets a verdict.
func (s *Step) Audited() bool { return s.Kind != Plain && s.Kind != Wrapper || s.Claims != nil }

// Execution is one run of a tool.
type Execution struct {
	Name      string
	CallID    string // may be empty, repeated or equal to Name
	Arguments content.Text
	Result    content.Text // the error text when Failed
	Failed    bool
	Memory    *Memory // set when the span itself says that it is a memory operation
}

// Access is what a call does to a memory store.
type Access string

// The kinds of access. The empty Access is none.
const (
	Read  Access = "read"
	Write Access = "write"
)

// Memory describes a memory operation. The records are the execution's
// Arguments for a write, and its Result for a read.
type Memory struct {
	Access Access
	Store  string
	Keys   []string
}

// Documents is what a retriever or a reranker handled.
type Documents struct {
	Store  string  // the data source, where the span names one
	Input  []Chunk // a reranker's input
	Output []Chunk
}
