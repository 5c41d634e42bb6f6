package dialect

import "github.com/otelprovenance/otel-provenance/internal/content"

// Limits on one span or log record, set above what real agents send. Past one,
// the step keeps what was read so far and its Gap is step.OverLimit.
const (
	// maxValueBytes is about four times the largest prompt that a model accepts.
	maxValueBytes = 16 << 20
	// keptBytes is how much of a value that is too long is still parsed.
	keptBytes = 64 << 10
	// maxDepth is for lists and objects inside one another.
	maxDepth = content.MaxDepth
	// maxEnvelopes is for wrappers around one message, part or result.
	maxEnvelopes = 8
	// maxItems is for the messages and parts of an input or an output, and for each
	// list of documents, chunks, ranges, labels or memory keys.
	maxItems = 50_000
	// maxLinks is for span links.
	maxLinks = 1024
)

// maxNameBytes is the length at which a name or an id is replaced by its
// beginning and a digest, so that different ones stay different.
const maxNameBytes = 512

// A Reader holds up to resultSlots results of up to maxSharedBytes each: 8 MiB.
const (
	resultSlots    = 512
	maxSharedBytes = 16 << 10
)

// maxHistoryBytes bounds the parsed history that a Reader remembers, not
// counting the latest entry. Past it, history is parsed again.
const maxHistoryBytes = 16 << 20
