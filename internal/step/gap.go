package step

import "slices"

// Gap is why a step cannot be called clean. Of several, the greatest is reported.
type Gap uint8

// The gaps, from the commonest to the gravest.
const (
	NoGap          Gap = iota
	NotFollowed        // external content came earlier and could not be followed
	NoChooser          // nothing shows who chose a sink call
	ContentMissing     // content capture is off, or left a placeholder
	ContentCut         // content was cut short
	ParentMissing      // the parents of a span with a claim never arrived
	Malformed          // content or a claim could not be read
	OverLimit          // a stated limit was passed
	Evicted            // evidence was forgotten to stay within memory
	ReleasedEarly      // the span left before its wait was over, to stay within memory
	Restarted          // earlier spans of the trace may have left before a restart
)

var gapNames = [...]string{
	"", "not_followed", "no_chooser", "content_missing", "content_cut",
	"parent_missing", "malformed", "over_limit", "evicted", "released_early", "restarted",
}

// String returns the value of provenance.audit.reason.
func (g Gap) String() string { return gapNames[g] }

// ParseGap is the inverse of String. It returns NoGap for an unknown name.
func ParseGap(name string) Gap { return Gap(max(0, slices.Index(gapNames[:], name))) }
