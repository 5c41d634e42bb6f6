package join

import (
	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// reading is the work on one model call's input.
type reading struct {
	*reporter
	before    int64
	prompt    *sheet
	cut       bool // some of the input is not shown
	matches   []match
	sightings []sighting
	payload   string // of the pack that the call is held to, folded once asked for
}

// Prompt finds the chunks of the stages that ended by before in texts, which are
// what is new in a model call's input, and checks them against what was packed.
// Ranges count from the start of the texts, end to end. It changes nothing.
func (p *Pipeline) Prompt(model step.Ref, before int64, texts []content.Text) Report {
	if len(p.stages) == 0 || p.stages[0].end > before {
		return Report{}
	}
	r := &reading{reporter: newReporter(finding.Hop{Name: "model", Ref: model}, new(budget)), before: before}
	raws, size := make([]string, len(texts)), 0
	for i, t := range texts {
		if t.Visible() {
			raws[i] = t.Raw
		}
		size += len(raws[i])
		r.cut = r.cut || t.State != content.Whole
	}
	if size > maxText {
		return Report{Gap: step.OverLimit}
	}
	r.work.earn(size)
	r.prompt = newSheet(raws...)
	r.matches = p.index.find(r.prompt, before, r.work)
	r.sightings = attribute(r.prompt, r.matches, r.isPacked)

	type occurrence struct {
		chunk *chunk
		raw   string
	}
	reported := map[occurrence]bool{}
	for _, s := range r.sightings {
		c, at := s.match.passage.bearer(before), r.prompt.rangeOf(s.span)
		r.segment(size, at, c)
		if raw := r.prompt.raw[at.Start:at.End]; !reported[occurrence{c, raw}] {
			reported[occurrence{c, raw}] = true
			r.report.Pieces = append(r.report.Pieces, c.truth.piece(content.Text{Raw: raw, State: content.Whole}))
		}
	}
	r.checkSent(p.stages)
	return r.finish()
}

// isPacked reports whether a pack had put the passage in a payload by the time of the call.
func (r *reading) isPacked(p *passage) bool {
	return len(p.packed) > 0 && p.packed[0].stage.end <= r.before
}
