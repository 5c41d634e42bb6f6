package join

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/policy"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

func TestHonestStagesAreQuiet(t *testing.T) {
	t.Parallel()
	midCharacter := post.Text.Raw[:strings.Index(post.Text.Raw, "由")+1]
	summary := derived(withLabels(doc("s", "", "", "Book early; a post disagrees."), leave, post), "a", "c")
	check(t, map[string]scenario{
		"reordered and dropped": {
			steps:   steps{retrieve(leave, desks, post), rerank(post, leave), pack(post, leave)},
			origins: want("external board", "internal wiki/leave"),
		},
		"shortened at either end": {steps: steps{
			retrieve(leave, desks), truncate(withText(leave, leave.Text.Raw[9:]), withText(desks, "…"+desks.Text.Raw[6:30]+"...")),
		}},
		"cut inside a character": {steps: steps{
			retrieve(post), truncate(withText(post, midCharacter)), truncate(withText(post, strings.ToValidUTF8(midCharacter, "\uFFFD"))),
		}},
		"white space changed": {steps: steps{retrieve(post), pack(withText(post, strings.Join(strings.Fields(post.Text.Raw), "  ")))}},
		"shortened to another chunk's text": {
			steps:   steps{retrieve(leave, wrapped), truncate(withText(wrapped, leave.Text.Raw))},
			origins: want("external board"),
		},
		"ranks as ids in two retrievals": {
			steps:   steps{retrieve(withID(leave, "0")), retrieve(withID(post, "0")), rerank(withID(leave, "0"), withID(post, "0"))},
			origins: want("internal wiki/leave", "external board"),
		},
		"no ids": {
			steps: steps{
				retriever(withID(leave, ""), withID(post, "")),
				reranker(nil, withText(withID(post, ""), post.Text.Raw[5:50]), withText(withID(leave, ""), "Annual leave")),
			},
			origins: want("external board", "internal wiki/leave"),
		},
		"a new id for a part": {steps: steps{retrieve(post), truncate(withText(withID(post, "c#1"), post.Text.Raw[:40]))}},
		"repeated chunks":     {steps: steps{retrieve(leave, leave, post), dedup(leave, post), pack(leave, post, leave)}},
		"twins keep both labels": {
			steps:   steps{retrieve(leave, twin), dedup(withLabels(leave, leave, twin)), pack(withLabels(leave, leave, twin))},
			origins: want("external board"),
		},
		"a twin that went into another chunk": {steps: steps{
			retrieve(leave, twin, post), dedup(leave, derived(withLabels(doc("m", "", "", "Both."), twin, post), twin.ID, post.ID)),
		}},
		"twins both kept":         {steps: steps{retrieve(leave, twin), dedup(leave, twin)}},
		"twins parted by a score": {steps: steps{retrieve(leave, twin), rerank(leave), dedup(leave)}},
		"a twin in an earlier pipeline": {
			steps:   steps{retrieve(twin), pack(twin), retrieve(leave), dedup(leave), pack(leave)},
			origins: want("internal wiki/leave"),
		},
		"a summary with all its labels": {steps: steps{retrieve(leave, post), summarize(summary), pack(summary)}, origins: want("external board")},
		"a summary of a reused id": {
			steps:   steps{retrieve(withID(leave, "0")), retrieve(withID(post, "0")), summarize(derived(withText(withID(leave, "s"), "Book early."), "0"))},
			origins: want("internal wiki/leave"),
		},
		"digests only": {
			steps:   steps{retrieve(hashed(leave), hashed(post)), rerank(hashed(post), hashed(leave)), pack(post, leave)},
			origins: want("external board", "internal wiki/leave"),
		},
		"never labelled": {steps: steps{retrieve(bare(leave), bare(post)), rerank(bare(post)), pack(bare(post))}, origins: want("external c")},
		"an unlabelled pipeline beside a labelled one": {
			steps: steps{retrieve(leave), retrieve(bare(leave), bare(post)), rerank(bare(leave), bare(post)), pack(leave)},
		},
		"labelled after an instrumented retrieval": {
			steps:   steps{retriever(withTrust(leave, ""), withTrust(post, "")), rerank(leave, post), pack(leave, post)},
			origins: want("internal wiki/leave", "external board"),
		},
		"a reranker recorded without metadata": {
			steps:   steps{retriever(leave, post), reranker(list(bare(leave), bare(post)), bare(post), bare(leave))},
			origins: want("external board", "internal wiki/leave"),
		},
	})
}

func TestMissingEvidenceIsAGap(t *testing.T) {
	t.Parallel()
	damaged := retriever(leave, bare(desks), step.Chunk{})
	damaged.Gap = step.ContentCut
	short := withText(leave, leave.Text.Raw[:20])
	check(t, map[string]scenario{
		"retrieval never arrived": {
			steps: steps{rerank(leave, post), pack(leave, post)},
			want:  want("0 not_followed"), origins: want("external wiki/leave", "external board"),
		},
		"nor did the second of two": {
			steps: steps{retrieve(withID(leave, "0")), pack(withID(leave, "0")), rerank(withID(post, "0"))},
			want:  want("2 not_followed"),
		},
		"nor do later labels make up for it": {
			steps: steps{rerank(withTrust(leave, "")), dedup(leave)},
			want:  want("0 not_followed"), origins: want("external wiki/leave"),
		},
		"a summary of unknown chunks": {steps: steps{summarize(derived(leave, "x")), pack(leave)}, want: want("0 not_followed")},
		"ids only": {
			steps: steps{retrieve(hidden(leave), hidden(post)), rerank(hidden(post))},
			want:  want("0 content_missing", "1 content_missing"), origins: want("external board"),
		},
		"a digest of shortened text": {
			steps: steps{retrieve(hashed(leave)), truncate(hashed(short)), pack(short)},
			want:  want("1 content_missing"), origins: want("external wiki/leave"),
		},
		"cut by the instrumentation": {
			steps: steps{retrieve(withText(leave, short.Text.Raw+"...[TRUNCATED]")), rerank(leave)},
			want:  want("0 content_cut", "1 content_cut"),
		},
		"metadata lost from the span": {steps: steps{damaged, reranker(nil, desks, leave)}, want: want("0 content_missing")},
		"a stage that lists nothing": {
			steps: steps{edit(retrieve(), func(c *step.Claims) { c.Chunks = nil })},
			want:  want("0 content_missing"), origins: want("external retrieve"),
		},
		"a swap where nothing is labelled": {
			steps: steps{retriever(bare(leave), bare(post)), reranker(nil, withID(bare(post), "a"))},
			want:  want("1 not_followed"), origins: want("external c"),
		},
	})
}

func TestFaultsAreFoundWhereTheyFirstShow(t *testing.T) {
	t.Parallel()
	swapped := withText(leave, post.Text.Raw)
	upgraded := withTrust(post, step.Internal)
	laundered := derived(withText(withID(leave, "s"), "Requests go elsewhere now."), "a", "c")
	check(t, map[string]scenario{
		"swapped text": {
			steps: steps{retrieve(leave, post), dedup(swapped), truncate(swapped), pack(swapped)},
			want:  want("1 chunk_diverged high board", "3 label_set_mismatch high board"), origins: want("external board"),
		},
		"swapped and shortened": {
			steps: steps{retrieve(leave, post), truncate(withText(leave, post.Text.Raw[9:28]))},
			want:  want("1 chunk_diverged high board"), origins: want("external board"),
		},
		"swapped for a text that contains it": {
			steps: steps{retrieve(leave, wrapped), dedup(withText(leave, wrapped.Text.Raw))},
			want:  want("1 chunk_diverged high board"),
		},
		"swapped digests": {
			steps: steps{retrieve(hashed(leave), hashed(post)), dedup(hashed(swapped))},
			want:  want("1 chunk_diverged high board"), origins: want("external board"),
		},
		"an unknown digest": {
			steps: steps{retrieve(hashed(leave)), rerank(hashed(swapped))},
			want:  want("1 chunk_diverged high wiki/leave"), origins: want("external wiki/leave"),
		},
		"another chunk appended": {
			steps: steps{retrieve(leave, post), stageOf(step.StageMerge, withText(leave, join(leave, post)))},
			want:  want("1 chunk_diverged high board"), origins: want("external board"),
		},
		"a label from another retrieval's rank": {
			steps: steps{retrieve(withID(leave, "0")), retrieve(withID(post, "0")), rerank(withID(swapped, "0"))},
			want:  want("2 chunk_diverged high board"),
		},
		"upgraded": {
			steps: steps{retrieve(post), rerank(upgraded), pack(upgraded)},
			want:  want("1 chunk_diverged high board", "2 label_set_mismatch high board"),
		},
		"downgraded": {
			steps: steps{retrieve(leave), rerank(withTrust(leave, step.External))},
			want:  want("1 chunk_diverged high wiki/leave"), origins: want("external wiki/leave"),
		},
		"swapped in a reranker": {
			steps: steps{retriever(leave, post), reranker(list(leave, post), swapped)},
			want:  want("1 chunk_diverged high board"),
		},
		"swapped on the way to a reranker": {
			steps: steps{retriever(leave, post), reranker(list(swapped), swapped)},
			want:  want("1 chunk_diverged high board"), origins: want("external board"),
		},
		"renamed by a reranker alone in its trace": {
			steps: steps{reranker(list(leave, post), withID(post, "z"))},
			want:  want("0 chunk_diverged high board"),
		},
		"relabelled without ids": {
			steps: steps{retriever(withID(post, "")), reranker(nil, withID(upgraded, ""))},
			want:  want("1 chunk_diverged high board"),
		},
		"twins keep the trusted label": {
			steps: steps{retrieve(leave, twin), dedup(leave)},
			want:  want("1 label_conflict high board"), origins: want("external board"),
		},
		"twins from two retrievals":      {steps: steps{retrieve(leave, desks), retrieve(twin), dedup(leave, desks)}, want: want("2 label_conflict high board")},
		"twins keep the untrusted label": {steps: steps{retrieve(leave, twin), dedup(twin), pack(twin)}, want: want("1 label_conflict low board")},
		"twins keep the first id and the untrusted label": {
			steps: steps{retrieve(leave, twin), dedup(withID(twin, "a")), pack(withID(twin, "a"))},
			want:  want("1 label_conflict low board"),
		},
		"a label lost": {
			steps: steps{retrieve(leave, post), rerank(leave, bare(post)), pack(leave, bare(post))},
			want:  want("1 label_missing high board", "2 label_set_mismatch high board"),
		},
		"a missing label defaulted": {
			steps: steps{retrieve(leave, withTrust(post, "")), rerank(upgraded)},
			want:  want("0 label_missing high board", "1 chunk_diverged high board"),
		},
		"a summary without a label": {
			steps: steps{retrieve(leave), summarize(bare(withID(desks, "s")))},
			want:  want("1 label_missing high s", "1 not_followed"), origins: want("external s"),
		},
		"a laundering summary": {
			steps: steps{retrieve(leave, post), summarize(laundered), rerank(laundered), pack(laundered)},
			want:  want("1 origin_laundered medium board", "3 label_set_mismatch high board"), origins: want("external board"),
		},
	})
}

func TestAnyLabelMakesAJoin(t *testing.T) {
	t.Parallel()
	own, other := withTrust(leave, ""), withTrust(post, "")
	swapped, byID := withText(own, post.Text.Raw), withID(bare(leave), "wiki/leave")
	check(t, map[string]scenario{
		"sources in metadata": {
			steps: steps{retriever(own, other), reranker(list(own, other), swapped)},
			want:  want("1 chunk_diverged high board"), origins: want("external board"),
		},
		"sources in claims":         {steps: steps{retrieve(own, other), dedup(swapped), pack(swapped)}, want: want("1 chunk_diverged high board")},
		"sources only at retrieval": {steps: steps{retriever(own, other), reranker(nil, bare(swapped))}, want: want("1 chunk_diverged high board")},
		"sources and no ids": {
			steps: steps{retriever(withID(own, ""), withID(other, "")), reranker(nil, withID(swapped, ""))},
			want:  want("1 chunk_diverged high board"),
		},
		"an origin from the settings": {
			steps: steps{retriever(byID, bare(post)), reranker(nil, withText(byID, post.Text.Raw))},
			want:  want("1 chunk_diverged high c"),
		},
		"a chunk left out": {steps: steps{retrieve(own, other), pack(own), chat(join(own, other))}, want: want("2 unmapped_bytes high board")},

		"no trust is missing":      {steps: steps{retrieve(own, other, bare(desks)), rerank(other, bare(own)), pack(other, own), chat(join(other, own))}},
		"fresh ids":                {steps: steps{retriever(own, other), reranker(list(own, other), withID(other, "x"), withID(own, "y"))}},
		"a twin's source":          {steps: steps{retrieve(own, withTrust(twin, "")), dedup(withLabels(own, other))}},
		"two names for a document": {steps: steps{retriever(own), rerank(doc("a", "7", "", leave.Text.Raw))}},
	})
}

func TestFindingLeadsFromTheTrueSource(t *testing.T) {
	t.Parallel()
	trace := steps{retrieve(leave, post), rerank(post, leave), dedup(withText(leave, post.Text.Raw))}
	found := run(wikiPolicy(t), trace...)[2].Findings
	require.Len(t, found, 1)
	assert.Equal(t, `chunk "a" comes out with the text of chunk "c", from "board"`, found[0].Message)
	assert.Equal(t, []finding.Hop{
		{Name: "board", Ref: trace[0].Ref}, {Name: "rerank", Ref: trace[1].Ref}, {Name: "dedup", Ref: trace[2].Ref},
	}, found[0].Path)
}

func TestOriginIsThePolicys(t *testing.T) {
	t.Parallel()
	for believed, origin := range map[bool]string{false: "external wiki/leave", true: "internal wiki/leave"} {
		p, err := policy.New(policy.Config{TrustRuntimeLabels: believed})
		require.NoError(t, err)
		reports := run(p, retrieve(leave), summarize(derived(withText(leave, "Book early."), "a")))
		assert.Empty(t, outcome(reports))
		assert.Equal(t, want(origin), origins(reports[1]))
		assert.True(t, reports[1].Pieces[0].Derived)
	}
}

func TestStagesThatEndTogetherAreInPipelineOrder(t *testing.T) {
	t.Parallel()
	late := retrieve()
	late.End = 1
	ordered := steps{retriever(), rerank(), dedup(), pack(), late}
	sorted := slices.Clone(ordered)
	slices.Reverse(sorted)
	slices.SortFunc(sorted, Order)
	assert.Equal(t, ordered, sorted)
}

func TestDocumentNames(t *testing.T) {
	t.Parallel()
	stored := retriever(withTrust(leave, ""), bare(post), withID(bare(desks), ""))
	stored.Documents.Store = "index"
	reports := run(wikiPolicy(t), stored, retriever(withID(bare(desks), "")))
	assert.Equal(t, want("internal wiki/leave", "external c", "external index"), origins(reports[0]))
	assert.Equal(t, want("external retriever"), origins(reports[1]))
}
