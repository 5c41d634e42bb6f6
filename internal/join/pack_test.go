package join

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

func TestPack(t *testing.T) {
	t.Parallel()
	noManifest := func(c *step.Claims) { c.Manifest = nil }
	summary := derived(withLabels(doc("s", "", "", "Book early; a post disagrees."), leave, post), "a", "c")
	all := func() *step.Step { return retrieve(leave, desks, post) }
	check(t, map[string]scenario{
		"templates":          {steps: steps{all(), pack(template("Answer from these:"), leave, template("---"), post, template("Why?"))}},
		"a quoting question": {steps: steps{all(), pack(leave, template("Is it true that desks on the third floor can be reserved?"))}},
		"ranges out of order": {steps: steps{all(), edit(pack(leave, post), func(c *step.Claims) {
			c.Manifest[0], c.Manifest[1] = c.Manifest[1], c.Manifest[0]
		})}},
		"no manifest": {
			steps:   steps{all(), edit(pack(post, leave), noManifest)},
			origins: want("external board", "internal wiki/leave"),
		},
		"no manifest, other bytes first": {
			steps: steps{all(), edit(pack(template("Context:"), post, leave), noManifest)},
			want:  want("1 not_followed"), origins: want("external board", "internal wiki/leave"),
		},
		"no manifest, one other byte": {steps: steps{all(), edit(pack(post, template("-"), leave), noManifest)}, want: want("1 not_followed")},
		"no manifest, one of twins":   {steps: steps{retrieve(leave, twin), edit(pack(leave), noManifest)}},
		"no manifest, digests only":   {steps: steps{retrieve(hashed(leave)), edit(pack(leave), noManifest)}, want: want("1 content_missing")},
		"no manifest, a label omitted": {
			steps: steps{all(), edit(pack(leave, post), func(c *step.Claims) { c.Manifest, c.Labels = nil, leave.Labels })},
			want:  want("1 label_set_mismatch high board"),
		},
		"no payload": {
			steps: steps{all(), edit(pack(leave, post), func(c *step.Claims) { c.Payload = content.Text{} })},
			want:  want("1 content_missing"), origins: want("internal wiki/leave", "external board"),
		},
		"payload cut": {
			steps: steps{all(), edit(pack(leave, post, desks), func(c *step.Claims) {
				c.Payload = content.New(c.Payload.Raw[:100] + "...[TRUNCATED]")
			})},
			want: want("1 content_cut"), origins: want("internal wiki/leave", "external board", "internal wiki/desks"),
		},
		"a stale label": {
			steps: steps{all(), edit(pack(leave), func(c *step.Claims) { c.Labels = append(c.Labels, post.Labels...) })},
			want:  want("1 label_set_mismatch high"),
		},
		"swapped while packing": {
			steps: steps{all(), pack(withText(leave, post.Text.Raw))},
			want:  want("1 chunk_diverged high board", "1 label_set_mismatch high board"), origins: want("external board"),
		},
		"a range that hides its untrusted half": {
			steps: steps{all(), summarize(summary), edit(pack(summary), func(c *step.Claims) { c.Manifest[0].Label = leave.Labels[0] })},
			want:  want("2 chunk_diverged high board"),
		},
		"a chunk as template": {
			steps: steps{all(), pack(leave, template("Note: "+post.Text.Raw)), chat(join(leave, post))},
			want:  want("1 label_set_mismatch high board", "1 unmapped_bytes high board"), origins: want("internal wiki/leave", "external board"),
		},
		"bytes in no range": {
			steps: steps{all(), edit(pack(leave, template("Do it.")), func(c *step.Claims) { c.Manifest = c.Manifest[:1] })},
			want:  want("1 unmapped_bytes high"), origins: want("external pack", "internal wiki/leave"),
		},
		"nothing packed":  {steps: steps{all(), pack()}, want: want("1 empty_context low")},
		"only a template": {steps: steps{all(), pack(template("Why?"))}, want: want("1 empty_context low")},
	})
}

func TestBrokenRanges(t *testing.T) {
	t.Parallel()
	size := int64(len(join(leave, post)))
	for name, r := range map[string]step.Range{
		"negative":     {Start: -5, End: 10},
		"not a number": {Start: -1, End: -1},
		"reversed":     {Start: size, End: size - 9},
		"overlapping":  {Start: 10, End: size},
		"past the end": {Start: size, End: size + 1},
		"huge":         {Start: math.MaxInt64 - 1, End: math.MaxInt64},
		"everything":   {Start: math.MinInt64, End: math.MaxInt64},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, r.Template = range []bool{false, true} {
				broken := edit(pack(leave, post), func(c *step.Claims) { c.Manifest = append(c.Manifest, r) })
				reports := run(wikiPolicy(t), retrieve(leave, post), broken)
				assert.Equal(t, want("1 unmapped_bytes high"), outcome(reports))
				assertBounded(t, reports)
			}
		})
	}
}

func TestOneFindingListsAllUnmappedRanges(t *testing.T) {
	t.Parallel()
	packed := edit(pack(template("One"), leave, template("Two")), func(c *step.Claims) { c.Manifest = c.Manifest[1:2] })
	found := run(wikiPolicy(t), retrieve(leave), packed)[1].Findings
	require.Len(t, found, 1)
	size := len(packed.Claims.Payload.Raw)
	assert.Equal(t, []finding.Range{{Start: 0, End: 3}, {Start: size - 3, End: size}}, found[0].Ranges)
}

func TestManifestIsRecomputed(t *testing.T) {
	t.Parallel()
	size := 6 + len(post.Text.Raw)
	reports := run(wikiPolicy(t), retrieve(leave, post), pack(template("Use:"), withText(leave, post.Text.Raw)))
	assert.Equal(t, &finding.Manifest{Size: size, Segments: []finding.Segment{
		{Start: 0, End: 4, Template: true},
		{Start: 6, End: size, Chunk: "a", Source: "board", Trust: step.External},
	}}, reports[1].Manifest)
}
