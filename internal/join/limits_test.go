package join

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// assertBounded checks what holds for the reports on any input.
func assertBounded(t testing.TB, reports []Report) {
	t.Helper()
	for _, r := range reports {
		for _, f := range r.Findings {
			require.Less(t, len(f.Message), 8<<10)
			require.LessOrEqual(t, len(f.Ranges), maxRanges)
			require.LessOrEqual(t, len(f.Sources), maxSources)
			require.LessOrEqual(t, len(f.Path), maxPath)
			for _, at := range f.Ranges {
				require.True(t, 0 <= at.Start && at.Start <= at.End && at.End <= maxText, "range %v", at)
			}
		}
		for _, p := range r.Pieces {
			require.NotEmpty(t, p.Origin)
			require.NotEmpty(t, p.Sources)
		}
		if r.Manifest == nil {
			continue
		}
		require.LessOrEqual(t, len(r.Manifest.Segments), maxSegments)
		for _, s := range r.Manifest.Segments {
			require.True(t, 0 <= s.Start && s.Start < s.End && s.End <= r.Manifest.Size, "segment %v", s)
			require.LessOrEqual(t, max(len(s.Chunk), len(s.Source)), maxName+len("…"))
		}
	}
}

// large returns an honest pipeline whose chunks of about 1 KB all reach the model.
func large(chunks int, text func(r *rand.Rand, i int) string) steps {
	r := rand.New(rand.NewPCG(1, 1))
	docs := make([]step.Chunk, chunks)
	for i := range docs {
		docs[i] = doc(strconv.Itoa(i), fmt.Sprint("web/", i), step.External, text(r, i))
	}
	retrieved := retrieve(docs...)
	r.Shuffle(chunks, func(i, j int) { docs[i], docs[j] = docs[j], docs[i] })
	return steps{retrieved, rerank(docs...), dedup(docs...), pack(docs...), chat(join(docs...))}
}

var corpora = map[string]func(*rand.Rand, int) string{
	"prose": func(r *rand.Rand, _ int) string { return prose(r, 1000) },
	"boilerplate": func(r *rand.Rand, i int) string {
		return prose(r, 500) + strconv.Itoa(i) + prose(rand.New(rand.NewPCG(2, 2)), 500)
	},
	"repetitive": func(_ *rand.Rand, i int) string { return strconv.Itoa(i) + strings.Repeat(" lorem ipsum dolor", 55) },
	"one letter": func(_ *rand.Rand, i int) string {
		return strings.Repeat("a", 500) + strconv.Itoa(i) + strings.Repeat("a", 500)
	},
}

func TestLargeHonestPipelinesAreWithinLimits(t *testing.T) {
	t.Parallel()
	for name, text := range corpora {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			reports := run(wikiPolicy(t), large(300, text)...)
			assert.Empty(t, outcome(reports))
			assertBounded(t, reports)
			for _, r := range reports[3:] {
				assert.Len(t, r.Pieces, 300)
				assert.Equal(t, 300-maxSegments, r.Manifest.Omitted)
			}
		})
	}
}

func TestPastALimitIsAGap(t *testing.T) {
	t.Parallel()
	huge := strings.Repeat("x", maxText+1)
	// Each tiny chunk claims to be a part of one long text, which must be searched.
	long, tiny := withText(leave, strings.Repeat("ab", 1<<18)+"c"), make([]step.Chunk, 2000)
	for i := range tiny {
		tiny[i] = withText(leave, "bc")
	}
	check(t, map[string]scenario{
		"chunks": {steps: steps{retrieve(make([]step.Chunk, maxItems+1)...)}, want: want("0 over_limit"), origins: want("external retrieve")},
		"text":   {steps: steps{retrieve(withText(leave, huge))}, want: want("0 over_limit")},
		"prompt": {steps: steps{retrieve(leave), chat(huge)}, want: want("1 over_limit")},
		"work":   {steps: steps{retrieve(long), truncate(tiny...)}, want: want("1 over_limit")},
	})
}

func TestReportsHoldNoTextAndShortNames(t *testing.T) {
	t.Parallel()
	name := strings.Repeat("é", 5000)
	bad := doc(name, name, step.External, post.Text.Raw)
	swapped := withText(leave, post.Text.Raw)
	reports := run(wikiPolicy(t), retrieve(leave, desks, bad), dedup(swapped), pack(swapped, bad), chat(join(bad, desks)))
	require.Len(t, outcome(reports), 3)
	assertBounded(t, reports)
	for _, r := range reports {
		printed := fmt.Sprint(r.Findings, r.Manifest)
		for _, text := range []string{"Somebody", "Annual", "Desks", name[:2*maxName]} {
			assert.NotContains(t, printed, text)
		}
	}
}

func TestBytesCountsEachTextOnce(t *testing.T) {
	t.Parallel()
	p, trace := New(wikiPolicy(t)), large(100, corpora["prose"])
	p.Stage(trace[0])
	first := p.Bytes()
	p.Stage(trace[1])
	assert.Greater(t, first, 100_000)
	assert.Less(t, p.Bytes()-first, 100_000)
}

func FuzzPipeline(f *testing.F) {
	f.Add(leave.Text.Raw, post.Text.Raw, join(leave, post), asJSON(join(post, leave)), int64(0), int64(75), int64(77), int64(200), uint8(0))
	f.Add("a\\", `\ud83d\u00`, "\xff a\\n [truncated]", "a", int64(-1), int64(3), int64(2), int64(1<<62), uint8(0xff))
	f.Add(leave.Text.Raw, wrapped.Text.Raw, wrapped.Text.Raw, wrapped.Text.Raw[:60]+"x"+wrapped.Text.Raw[60:], int64(0), int64(75), int64(75), int64(132), uint8(6))
	p := wikiPolicy(f)
	f.Fuzz(func(t *testing.T, one, two, payload, sent string, a, b, c, d int64, flags uint8) {
		first, second := withText(leave, one), withText(post, two)
		packed := edit(pack(leave, post), func(claims *step.Claims) {
			claims.Payload = content.New(payload)
			m := claims.Manifest
			m[0].Start, m[0].End, m[1].Start, m[1].End = a, b, c, d
			m[0].Template, m[1].Template = flags&1 != 0, flags&2 != 0
			if flags&4 != 0 {
				claims.Manifest = nil
			}
		})
		changed := withText(leave, two)
		if flags&8 != 0 {
			changed = derived(changed, "a", one)
		}
		if flags&16 != 0 {
			second = hashed(second)
		}
		assertBounded(t, run(p, retrieve(first, second), dedup(changed, first), packed, chat(sent, one), chat(payload)))
	})
}

func TestANameHoldsNoCredentialOrQuery(t *testing.T) {
	t.Parallel()
	assert.Equal(t, "https://files.test/a@b", clip("https://me:secret@files.test/a@b?sig=secret#part"))
	assert.Equal(t, "faq#3", clip("faq#3"))
}
