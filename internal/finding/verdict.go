package finding

import "github.com/otelprovenance/otel-provenance/internal/step"

// Status is the value of provenance.audit.verdict.
type Status string

// The statuses.
const (
	Clean      Status = "clean"
	Unverified Status = "unverified"
	Flagged    Status = "flagged"
)

// Verdict is the audit's answer for one span. A span that is not to be
// annotated has the zero Verdict.
type Verdict struct {
	Status   Status
	Origin   step.Origin
	Reason   step.Gap // set when Unverified
	Severity Severity // the highest, when Flagged
	Rules    []Rule   // set when Flagged

	// Findings are those that this span reports. One may name an earlier span,
	// for which this one is late evidence. A span can be Flagged and report
	// none, when another span of the same call does.
	Findings []Finding
	// Repeat marks a further copy of a span, whose findings are already counted.
	Repeat bool

	Manifest *Manifest // set on a packing or model span whose prompt holds documents

	// Excerpts holds payload text, and is filled only for a caller that asks for it.
	Excerpts []Excerpt
}

// Manifest maps a prompt's bytes to the documents they really came from.
type Manifest struct {
	Size     int // the prompt's length in bytes
	Segments []Segment
	Omitted  int // segments left out to keep the manifest small
}

// Segment is a run of a prompt's bytes with one true source.
type Segment struct {
	Range
	Chunk    string
	Source   string
	Trust    step.Origin
	Template bool
}

// Excerpt is the passage behind a finding, beside the call it led to.
type Excerpt struct {
	Finding              int // index into Verdict.Findings
	Before, Match, After string
	Arguments            string
}
