package join

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/otelprovenance/otel-provenance/internal/step"
)

// BenchmarkRetriever audits the common case: a retriever with no claims, and a
// prompt that holds its five documents of 1 KB as they are.
func BenchmarkRetriever(b *testing.B) {
	r := rand.New(rand.NewPCG(3, 3))
	docs := make([]step.Chunk, 5)
	for i := range docs {
		var text strings.Builder
		for text.Len() < 1000 {
			for range 1 + r.IntN(8) {
				text.WriteByte("etaoinshrdlucmfw"[r.IntN(16)])
			}
			text.WriteByte(' ')
		}
		docs[i] = doc(strconv.Itoa(i), fmt.Sprint("web/", i), "", text.String())
	}
	p, trace := wikiPolicy(b), steps{retriever(docs...), chat("Answer from these:\n"+join(docs...), "How do I book a desk?")}
	b.SetBytes(int64(len(join(docs...))))
	b.ReportAllocs()
	for b.Loop() {
		run(p, trace...)
	}
}

// BenchmarkPipeline audits four stages and the model call, with about 1 KB a chunk.
func BenchmarkPipeline(b *testing.B) {
	for _, name := range []string{"prose", "boilerplate", "repetitive"} {
		for _, chunks := range []int{100, 1000} {
			b.Run(fmt.Sprintf("%s/%d", name, chunks), func(b *testing.B) {
				p, trace := wikiPolicy(b), large(chunks, corpora[name])
				b.SetBytes(int64(len(trace[3].Claims.Payload.Raw)))
				b.ReportAllocs()
				for b.Loop() {
					run(p, trace...)
				}
			})
		}
	}
}
