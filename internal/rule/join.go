package rule

import (
	"slices"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/flow"
	"github.com/otelprovenance/otel-provenance/internal/join"
)

var joinRules = []Rule{{
	Name:     finding.ChunkDiverged,
	Summary:  "A chunk id comes out of a stage with other text or another label than it had.",
	Severity: "high",
	Doc: `A shortened text is the same text. The finding sits on the first stage that shows
the fault, and its sources name the document that the text really came from.`,
	Advice:    "Make the stage move id, text and label as one value, and not by index or by a side table.",
	checkSpan: joinFaults,
}, {
	Name:      finding.LabelConflict,
	Summary:   "A stage merges identical texts that have different labels, and keeps only one label.",
	Severity:  "high if it keeps the more trusted label, else low",
	Doc:       `Text that came from two documents needs the labels of both.`,
	Advice:    "Keep the union of the labels when duplicates are merged.",
	checkSpan: joinFaults,
}, {
	Name:      finding.LabelMissing,
	Summary:   "In a pipeline that labels its chunks, one has no label.",
	Severity:  "high",
	Doc:       `A missing label is a fault, never a default. A pipeline that labels nothing is simply external.`,
	Advice:    "Give a derived chunk the labels of the chunks that it was made from, and name those in derived_from.",
	checkSpan: joinFaults,
}, {
	Name:      finding.LabelSetMismatch,
	Summary:   "The `labels` of a prompt differ from those recomputed from its final bytes.",
	Severity:  "high",
	Doc:       `The labels are recomputed against what was retrieved, never taken from the manifest.`,
	Advice:    "Compute the label set from the chunks that were really packed, after the last stage.",
	checkSpan: joinFaults,
}, {
	Name:     finding.UnmappedBytes,
	Summary:  "Bytes of a prompt belong to no chunk and to no template.",
	Severity: "high",
	Doc: `White space between ranges is fine. A range that is out of bounds, overlaps another
or hides a chunk as template counts, and so does a next model call that shows altered
packed text, or a chunk that packing left out. One finding lists a span's ranges.`,
	Advice:    "Look at what adds to the prompt during or after packing, and put it in the manifest.",
	checkSpan: joinFaults,
}, {
	Name:      finding.EmptyContext,
	Summary:   "Packing emitted no labelled bytes.",
	Severity:  "low",
	Doc:       `The model answers without any of the retrieved text.`,
	Advice:    "Check the byte budget, and the filters that run before packing.",
	checkSpan: joinFaults,
}}

// joinFaults raises the running rule's share of what the retrieval pipeline found,
// since one walk over the chunks serves all of these rules.
func joinFaults(p *pass) {
	for _, report := range [...]*join.Report{p.node.Stage(), p.node.Prompt} {
		if report == nil {
			continue
		}
		for i := range report.Findings {
			if f := &report.Findings[i]; f.Rule == p.rule {
				p.raise(f.Severity, flow.Trail{Sources: slices.Clone(f.Sources), Path: slices.Clone(f.Path)}, f.Message).Ranges = f.Ranges
			}
		}
	}
}
