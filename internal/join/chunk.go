package join

import (
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// chunk is a text as one stage put it out: what the stage said of it, and the truth.
type chunk struct {
	stage       *stage
	id          string
	labels      labelSet
	derivedFrom []string
	text        content.Text
	folded      string      // empty when the text is hidden
	runs        excerpt     // of folded, once asked for
	digest      step.Digest // zero when there is neither text nor a claim
	inPayload   bool        // it is a manifest's range, which has room for one label

	truth      *lineage
	from       *chunk // what it was one stage earlier
	made       bool   // this stage derived it, and from is its least trusted parent
	unlabelled bool   // its lack of a label has been reported
}

// read turns what a span lists into chunks whose truth is still to be found.
func (a *audit) read(listed []step.Chunk) []*chunk {
	chunks := make([]*chunk, len(listed))
	for i, l := range listed {
		c := &chunk{
			stage: a.stage, id: l.ID, labels: newLabelSet(l.Labels), derivedFrom: l.DerivedFrom,
			text: l.Text, digest: l.Digest,
		}
		if l.Text.State == content.Whole {
			c.digest = step.Sum(l.Text.Raw)
		}
		c.folded = a.foldOnce(c)
		a.stage.note(c.labels...)
		a.stage.hidden = a.stage.hidden || !l.Text.Visible()
		chunks[i] = c
	}
	return chunks
}

// foldOnce returns c's folded text, from the stage before if that had the same.
func (a *audit) foldOnce(c *chunk) string {
	if same := a.byDigest[c.digest]; len(same) > 0 && c.text.Visible() && same[len(same)-1].text == c.text {
		return same[len(same)-1].folded
	}
	return fold(shown(c.text))
}

// labelsKnown reports whether c's labels are the runtime's word on it. They are
// not where nothing is labelled, or where the span may have lost c's metadata.
func (c *chunk) labelsKnown() bool {
	lost := c.stage.damaged && !c.isClaimed() && c.labels.trust() == ""
	return c.stage.labelled && !lost
}

// isExcerptOf reports whether c's text is a folded text, or what cuts left of it.
func (c *chunk) isExcerptOf(text string) bool {
	return strings.Contains(text, core(c.folded)) || c.excerpt().isOf(text)
}

func (c *chunk) excerpt() excerpt {
	if c.runs == nil {
		c.runs = newExcerpt(c.folded)
	}
	return c.runs
}

// isClaimed reports whether the runtime listed c, and not an instrumentation.
func (c *chunk) isClaimed() bool { return c.stage.claimed || c.inPayload }

// checkSeen notes a gap if a span gives neither a chunk's whole text nor its digest.
func (a *audit) checkSeen(c *chunk) {
	switch {
	case !c.digest.IsZero():
	case c.text.Visible():
		a.gap(step.ContentCut)
	default:
		a.gap(step.ContentMissing)
	}
}
