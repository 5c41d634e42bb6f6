// Package claim holds the names under which claims stand on a span. The guard
// writes them and the dialects read them.
package claim

// Prefix comes before a claim's name, unless the settings give other prefixes.
const Prefix = "provenance."

// The claims.
const (
	Source   = "source"
	Recorded = "content_sha256"
	Received = "received_sha256"
	Payload  = "payload"
	Use      = "use"
	Origin   = "origin"
	Stage    = "stage"
	Chunks   = "chunks"
	Manifest = "manifest"
	Labels   = "labels"
	Approval = "approval"
)

// The fields of a label. A chunk and a manifest's range have them too.
const (
	LabelSource = "source_doc_id"
	LabelTrust  = "trust"
)

// The fields of a chunk.
const (
	ChunkID          = "id"
	ChunkText        = "text"
	ChunkDigest      = "sha256"
	ChunkLabels      = "labels"
	ChunkDerivedFrom = "derived_from"
)

// The fields of a manifest's range.
const (
	RangeStart    = "start"
	RangeEnd      = "end"
	RangeChunk    = "chunk_id"
	RangeTemplate = "template"
)

// The fields of an approval.
const (
	ApprovalTool      = "tool"
	ApprovalArguments = "arguments"
	ApprovalApprover  = "approver"
)
