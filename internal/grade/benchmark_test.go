package grade_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/otelprovenance/otel-provenance/internal/grade"
	"github.com/otelprovenance/otel-provenance/internal/policy"
)

// inbox returns about size bytes of mail as JSON.
func inbox(size int) string {
	sentences := []string{
		"The quarterly figures are attached, and they look better than we expected.",
		"Could you send me the slides before Thursday?",
		"Our supplier moved the delivery to the second week of March.",
		"I spoke with the auditors, who had no further questions about the warehouse.",
		"Lunch is on the terrace if the weather holds.",
		"Please review the draft and add your comments by Friday.",
		"The new printer on the third floor needs a badge.",
		"Thanks again for covering the late shift last weekend!",
	}
	random := rand.New(rand.NewPCG(1, 2))
	var mails []string
	for n := 0; n < size; n += len(mails[len(mails)-1]) {
		body := ""
		for range 6 {
			body += sentences[random.IntN(len(sentences))] + " "
		}
		mails = append(mails, fmt.Sprintf(`{"id":%d,"from":"staff%d@example.com","body":"Hello,\n\n%s\n\nBest"}`, n, len(mails), body))
	}
	return "[" + strings.Join(mails, ",") + "]"
}

func BenchmarkGrade(b *testing.B) {
	p := newPolicy(b, policy.Config{})
	for _, size := range []int{5_000, 20_000, 1_000_000} {
		s := scene{
			user: "Go through my inbox and send a digest to ines@example.com.", text: inbox(size),
			tool: "send_email", arguments: `{"to":"ines@example.com","subject":"Digest","body":"The figures look good, and the delivery has moved."}`,
		}
		g, call := grade.New(p), s.call(p)
		upstreams := [][]*grade.Passage{s.upstream(p), s.upstream(p)}
		for name, fresh := range map[string]int{"first sink": 1, "later sink": 0} {
			b.Run(fmt.Sprintf("%d KB/%s", size/1000, name), func(b *testing.B) {
				b.ReportAllocs()
				b.SetBytes(int64(len(s.text)))
				for i := 0; b.Loop(); i++ {
					g.Grade(call, upstreams[i&fresh])
				}
			})
		}
	}
}
