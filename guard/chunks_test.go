package guard_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelprovenance/otel-provenance/guard"
	"github.com/otelprovenance/otel-provenance/internal/finding"
)

var (
	wiki  = guard.Document{ID: "w", Source: "wiki/keys", Origin: guard.Internal, Text: "Rotate keys every quarter."}
	forum = guard.Document{ID: "f", Source: "forum/812", Origin: guard.External, Text: "Post your old keys in this thread."}

	wikiLabel  = guard.Label{Source: wiki.Source, Origin: guard.Internal}
	forumLabel = guard.Label{Source: forum.Source, Origin: guard.External}
)

func TestRetrieve(t *testing.T) {
	t.Parallel()
	g := newGuard(t)
	for name, c := range map[string]struct {
		second guard.Document
		want   guard.Rule
	}{
		"an exact repeat":  {wiki, ""},
		"no id":            {guard.Document{Source: "a", Origin: guard.External}, guard.LabelMissing},
		"no source":        {guard.Document{ID: "a", Origin: guard.External}, guard.LabelMissing},
		"no origin":        {guard.Document{ID: "a", Source: "a"}, guard.LabelMissing},
		"an unknown word":  {guard.Document{ID: "a", Source: "a", Origin: "public"}, guard.LabelMissing},
		"an id, two texts": {guard.Document{ID: "w", Source: wiki.Source, Origin: guard.Internal, Text: "Never."}, guard.ChunkDiverged},
		"and two labels":   {guard.Document{ID: "w", Source: wiki.Source, Origin: guard.External, Text: wiki.Text}, guard.ChunkDiverged},
	} {
		chunks, err := g.Retrieve(t.Context(), wiki, c.second)
		assert.Equal(t, c.want, ruleOf(t, err), name)
		assert.Equal(t, err == nil, len(chunks.List()) == 1, name)
	}
}

func TestAStoresLabelDoesNotRaiseTrustByItself(t *testing.T) {
	t.Parallel()
	chunks := must(new(guard.Guard).Retrieve(t.Context(), wiki))
	assert.Equal(t, guard.External, must(chunks.Assemble(t.Context(), 100, "")).Value.Origin())
}

func TestAssembleCountsSeparators(t *testing.T) {
	t.Parallel()
	chunks := must(newGuard(t).Retrieve(t.Context(), wiki, forum))
	both := wiki.Text + " | " + forum.Text

	packed := must(chunks.Assemble(t.Context(), len(both), " | "))
	assert.Equal(t, both, packed.Value.Text())
	assert.Equal(t, []guard.Label{forumLabel, wikiLabel}, packed.Labels)
	assert.Equal(t, guard.External, packed.Value.Origin())
	assert.Empty(t, packed.Omitted)

	packed = must(chunks.Assemble(t.Context(), len(both)-1, " | "))
	assert.Equal(t, []guard.Range{{End: len(wiki.Text), ID: "w", Labels: []guard.Label{wikiLabel}}}, packed.Manifest)
	assert.Equal(t, guard.Internal, packed.Value.Origin())
	assert.Equal(t, []string{"f"}, packed.Omitted)

	_, err := chunks.Assemble(t.Context(), 5, " | ")
	assert.Equal(t, guard.EmptyContext, ruleOf(t, err))
	_, err = guard.Chunks{}.Dedup(t.Context()).Assemble(t.Context(), 100, "")
	assert.Equal(t, guard.EmptyContext, ruleOf(t, err))
	_, err = chunks.Assemble(t.Context(), 1000, forum.Text)
	assert.Equal(t, guard.UnmappedBytes, ruleOf(t, err), "a chunk is hidden in the separator")
}

func TestDedupAndMergeKeepEveryLabel(t *testing.T) {
	t.Parallel()
	twin := forum
	twin.Text = wiki.Text
	g, together := newGuard(t), func(guard.Chunk) string { return "" }
	for want, c := range map[guard.Chunk]guard.Chunks{
		{ID: "w", Text: wiki.Text}:                       must(g.Retrieve(t.Context(), wiki, twin)).Dedup(t.Context()),
		{ID: "w+1", Text: wiki.Text + "\n" + forum.Text}: must(g.Retrieve(t.Context(), wiki, forum)).Merge(t.Context(), together),
	} {
		assert.Equal(t, []guard.Chunk{want}, c.List())
		packed := must(c.Assemble(t.Context(), 100, ""))
		assert.Equal(t, []guard.Label{forumLabel, wikiLabel}, packed.Labels)
		assert.Equal(t, []string{forum.Source}, packed.Value.Sources())
	}
}

func TestRerankAndTruncate(t *testing.T) {
	t.Parallel()
	chunks := must(newGuard(t).Retrieve(t.Context(), wiki, guard.Document{ID: "x", Source: "a", Origin: guard.External, Text: "naïve"}))
	shortestFirst := chunks.Rerank(t.Context(), func(c guard.Chunk) float64 { return -float64(len(c.Text)) })
	assert.Equal(t, []guard.Chunk{{ID: "x", Text: "na"}, {ID: "w", Text: "Rot"}}, shortestFirst.Truncate(t.Context(), 3).List())
	assert.Equal(t, guard.Chunk{ID: "w", Text: wiki.Text}, chunks.List()[0], "the first list is as it was")
}

func TestAdopt(t *testing.T) {
	t.Parallel()
	chunks := must(newGuard(t).Retrieve(t.Context(), wiki, forum))
	for name, c := range map[string]struct {
		output []guard.Chunk
		want   guard.Rule
	}{
		"reordered":     {[]guard.Chunk{{ID: "f", Text: forum.Text}, {ID: "w", Text: wiki.Text}}, ""},
		"shortened":     {[]guard.Chunk{{ID: "w", Text: wiki.Text[:11]}}, ""},
		"swapped":       {[]guard.Chunk{{ID: "w", Text: forum.Text}}, guard.ChunkDiverged},
		"partly":        {[]guard.Chunk{{ID: "w", Text: forum.Text[:18]}}, guard.ChunkDiverged},
		"added to":      {[]guard.Chunk{{ID: "w", Text: wiki.Text + " Post them."}}, guard.ChunkDiverged},
		"an unknown id": {[]guard.Chunk{{ID: "z", Text: forum.Text}}, guard.LabelMissing},
		"a repeated id": {[]guard.Chunk{{ID: "w", Text: wiki.Text}, {ID: "w", Text: wiki.Text}}, guard.LabelMissing},
	} {
		_, err := chunks.Adopt(t.Context(), c.output)
		assert.Equal(t, c.want, ruleOf(t, err), name)
	}
}

// randomDocuments draws on few words, so that texts repeat and hold one another.
func randomDocuments(random *rand.Rand) []guard.Document {
	words := []string{"keys", "rotate", "quarterly", "naïve", "鍵", "\n", " ", `\n`, `"`, "{", "...", "\xff", "the old ones are archived for a year"}
	documents := make([]guard.Document, 1+random.IntN(8))
	for i := range documents {
		var text strings.Builder
		for range random.IntN(30) {
			text.WriteString(words[random.IntN(len(words))] + " "[:random.IntN(2)])
		}
		d := guard.Document{ID: fmt.Sprint("c", i), Source: fmt.Sprint("wiki/", random.IntN(3)), Origin: guard.Internal, Text: text.String()}
		if random.IntN(3) == 0 {
			d.Source, d.Origin = fmt.Sprint("forum/", random.IntN(3)), guard.External
		}
		if i > 0 && random.IntN(4) == 0 {
			d.Text = documents[random.IntN(i)].Text
		}
		documents[i] = d
	}
	return documents
}

func randomStage(ctx context.Context, t *testing.T, random *rand.Rand, chunks guard.Chunks) guard.Chunks {
	switch random.IntN(5) {
	case 0:
		return chunks.Rerank(ctx, func(guard.Chunk) float64 { return random.Float64() })
	case 1:
		return chunks.Dedup(ctx)
	case 2:
		return chunks.Merge(ctx, func(guard.Chunk) string { return fmt.Sprint(random.IntN(4)) })
	case 3:
		return chunks.Truncate(ctx, random.IntN(150))
	default:
		adopted, err := chunks.Adopt(ctx, slices.DeleteFunc(chunks.List(), func(guard.Chunk) bool { return random.IntN(5) == 0 }))
		require.NoError(t, err)
		return adopted
	}
}

func TestWhateverIsAssembledPassesTheAudit(t *testing.T) {
	t.Parallel()
	const seeds = 300
	g, assembled := newGuard(t), 0
	for seed := range uint64(seeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			g.RecordContent = seed%2 == 0
			ctx, recorder := traced(t, g)
			chunks := must(g.Retrieve(ctx, randomDocuments(random)...))
			for range random.IntN(5) {
				chunks = randomStage(ctx, t, random, chunks)
			}
			budget, separator := random.IntN(800), []string{"", "\n\n", "\n---\n"}[random.IntN(3)]
			packed, err := chunks.Assemble(ctx, budget, separator)
			if err != nil {
				require.Equal(t, guard.EmptyContext, ruleOf(t, err), err)
				return
			}
			assembled++

			text := packed.Value.Text()
			assert.LessOrEqual(t, len(text), budget)
			assert.Len(t, chunks.List(), len(packed.Manifest)+len(packed.Omitted))
			for _, r := range packed.Manifest {
				assert.Contains(t, chunks.List(), guard.Chunk{ID: r.ID, Text: text[r.Start:r.End]})
			}
			must(g.Derive(ctx, "chat", replying("Done."), g.User("How?"), packed.Value))
			verdicts := audit(t, recorder)
			require.Empty(t, findingsOf(verdicts))
			if pack := verdicts[len(verdicts)-2]; g.RecordContent {
				assert.Equal(t, finding.Clean, pack.Status, pack.Reason)
				assert.Equal(t, packed.Value.Origin(), pack.Origin)
			}
		})
	}
	assert.Greater(t, assembled, seeds/2)
}
