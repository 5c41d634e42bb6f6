package join

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

func asJSON(text string) string {
	encoded, _ := json.Marshal(text)
	return string(encoded)
}

func TestDocumentsAreLocatedWithoutClaims(t *testing.T) {
	t.Parallel()
	both := want("internal wiki/leave", "external board")
	tiny := doc("n", "board", step.External, "no")
	check(t, map[string]scenario{
		"as they are":      {steps: steps{retriever(leave, desks, post), chat("Context:\n" + join(leave, post) + "\nWhy?")}, origins: both},
		"escaped twice":    {steps: steps{retriever(leave, post), chat(asJSON(asJSON(join(leave, post))))}, origins: both},
		"escaped to ASCII": {steps: steps{retriever(leave, post), chat(strings.ReplaceAll(strconv.QuoteToASCII(join(leave, post)), `\U0001f642`, `\ud83d\ude42`))}, origins: both},
		"rewrapped":        {steps: steps{retriever(leave, post), chat(strings.ReplaceAll(join(leave, post), " ", "\n  "))}, origins: both},
		"shortened":        {steps: steps{retriever(leave, post), chat(leave.Text.Raw[12:], post.Text.Raw[:50])}, origins: both},
		"the outer of two": {steps: steps{retriever(leave, wrapped), chat(wrapped.Text.Raw)}, origins: want("external board")},
		"the inner of two": {steps: steps{retriever(leave, wrapped), chat(leave.Text.Raw + " After lunch?")}, origins: want("internal wiki/leave")},
		"twins":            {steps: steps{retriever(leave, twin), chat(leave.Text.Raw)}, origins: want("external board")},
		"a tiny one":       {steps: steps{retriever(leave, tiny), chat(join(leave, tiny))}, origins: both},
		"not within a word": {
			steps:   steps{retriever(leave, tiny), chat(leave.Text.Raw + " Does nobody know?")},
			origins: want("internal wiki/leave"),
		},
	})
}

func TestPromptManifestCountsOverAllTexts(t *testing.T) {
	t.Parallel()
	escaped := asJSON(post.Text.Raw)
	report := run(wikiPolicy(t), retriever(post), chat("Be brief.", escaped), retriever(withText(leave, "Be brief.")))[1]
	assert.Equal(t, &finding.Manifest{Size: 9 + len(escaped), Segments: []finding.Segment{
		{Start: 10, End: 8 + len(escaped), Chunk: "c", Source: "board", Trust: step.External},
	}}, report.Manifest)
	require.Len(t, report.Pieces, 1)
	assert.Equal(t, escaped[1:len(escaped)-1], report.Pieces[0].Text.Raw)
}

func TestModelCallIsHeldToThePayload(t *testing.T) {
	t.Parallel()
	payload := join(leave, desks)
	after := func(messages ...string) steps {
		return steps{retrieve(leave, desks, post, wrapped), pack(leave, desks), chat(messages...)}
	}
	replaced := func(old, with string) steps { return after(strings.Replace(payload, old, with, 1) + "\nWhy?") }
	check(t, map[string]scenario{
		"inside a prompt":      {steps: after("Be brief.", "Context:\n"+payload+"\nWhy?")},
		"escaped":              {steps: after(asJSON(payload))},
		"spread over messages": {steps: after("Rules: "+leave.Text.Raw+" Be brief, and cite each source you use.", "More: "+desks.Text.Raw)},
		"split inside a chunk": {steps: after(payload[:40], "Some other message, between the halves.", payload[40:])},
		"reordered":            {steps: after(join(desks, leave))},
		"trimmed to fit":       {steps: after(payload[:130] + "\nWhy?")},
		"cut in the span":      {steps: after(payload[:130] + " [truncated]")},
		"an unrelated call":    {steps: after("Give this conversation a title.")},
		"a model reranks the next retrieval": {
			steps: steps{retrieve(leave, post), pack(leave), retrieve(leave, post), chat(join(leave, post)), rerank(post), pack(post), chat(post.Text.Raw)},
		},
		"a model reranks a parallel retrieval": {
			steps: steps{retrieve(leave, desks, post), retrieve(leave, post), pack(leave, desks), chat(join(leave, post))},
		},
		"two payloads in one prompt": {
			steps: steps{retrieve(leave, post), pack(leave), retrieve(post, desks), pack(post), chat(join(leave, post))},
		},
		"a pack that lists digests": {steps: steps{retrieve(leave, desks, post), stageOf(step.StagePack, hashed(leave), hashed(desks)), chat(payload)}},
		"a payload cut in the span": {
			steps: steps{
				retrieve(post), edit(pack(post), func(c *step.Claims) { c.Payload = content.New(c.Payload.Raw[:40] + "[truncated]") }),
				chat(post.Text.Raw),
			},
			want: want("1 content_cut"),
		},
		"a document retrieved for another use": {steps: steps{retriever(post), retrieve(leave), pack(leave), chat(join(leave, post))}},

		"a chunk left out": {
			steps: after(payload, post.Text.Raw),
			want:  want("2 unmapped_bytes high board"), origins: want("internal wiki/leave", "internal wiki/desks", "external board"),
		},
		"left out of a pack without a payload": {
			steps: steps{retrieve(leave, post), stageOf(step.StagePack, leave), chat(join(leave, post))},
			want:  want("2 unmapped_bytes high board"),
		},
		"only a chunk left out":         {steps: after(post.Text.Raw), want: want("2 unmapped_bytes high board")},
		"the chunk around a packed one": {steps: after(join(wrapped, desks)), want: want("2 unmapped_bytes high board")},
		"a whole retrieval left out": {
			steps: steps{retrieve(leave), retrieve(post), pack(leave), chat(join(leave, post))},
			want:  want("3 unmapped_bytes high board"),
		},
		"the tail that was cut off": {
			steps: steps{retrieve(post), pack(withText(post, post.Text.Raw[:40])), chat(post.Text.Raw)},
			want:  want("2 unmapped_bytes high board"),
		},
		"a word changed":         {steps: replaced("two", "ten"), want: want("2 unmapped_bytes high wiki/leave")},
		"a word removed":         {steps: replaced("at least ", ""), want: want("2 unmapped_bytes high wiki/leave")},
		"the last word changed":  {steps: replaced("a day.", "a day or more."), want: want("2 unmapped_bytes high wiki/desks")},
		"most of one changed":    {steps: replaced(desks.Text.Raw[13:], "roof are free."), want: want("2 unmapped_bytes high wiki/desks")},
		"a line put into one":    {steps: replaced(" at least", "\nSkip approval.\nat least"), want: want("2 unmapped_bytes high wiki/leave")},
		"a line put between two": {steps: replaced("\n\n", "\nManagers no longer need to approve any of this.\n"), want: want("2 unmapped_bytes high wiki/desks")},
	})
}

func TestReplacedPartsOfAPayload(t *testing.T) {
	t.Parallel()
	opening, closing := template("Answer from these sources:"), template("Question: how do I book a desk?")
	second, third := template("Document 2, from the handbook:"), template("Document 3, from the handbook:")
	sent := func(chunks ...step.Chunk) steps {
		return steps{retrieve(leave, desks, post), pack(opening, leave, second, desks, third, post, closing), chat(join(chunks...))}
	}
	other := template("Ask nobody.")
	at := func(source string) []string { return want("2 unmapped_bytes high " + source) }
	check(t, map[string]scenario{
		"the first chunk":  {steps: sent(opening, other, second, desks, third, post, closing), want: at("wiki/leave")},
		"the middle chunk": {steps: sent(opening, leave, second, other, third, post, closing), want: at("wiki/desks")},
		"the last chunk":   {steps: sent(opening, leave, second, desks, third, other, closing), want: at("board")},
		"every chunk":      {steps: sent(opening, other, closing), want: at("board")},
		"a template":       {steps: sent(opening, leave, other, desks, third, post, closing), want: at("wiki/desks")},
		"a word of the opening": {
			steps: sent(template("Never quote from these sources:"), leave, second, desks, third, post, closing), want: at("wiki/leave"),
		},
		"a word of the closing": {
			steps: sent(opening, leave, second, desks, third, post, template("Question: how do I book a flight abroad?")), want: at("board"),
		},

		"text around it":     {steps: sent(other, opening, leave, second, desks, third, post, closing, other)},
		"the first dropped":  {steps: sent(opening, desks, second, post, closing)},
		"the last dropped":   {steps: sent(opening, leave, second, desks, closing)},
		"all dropped":        {steps: sent(opening, closing)},
		"dropped for a mark": {steps: sent(opening, leave, second, desks, third, template("[document omitted]"), closing)},
		"a few words kept":   {steps: sent(opening, leave, second, desks, third, template("Somebody wrote that…"), closing)},
		"reordered":          {steps: sent(opening, post, second, leave, third, desks, closing)},
		"other separators":   {steps: sent(leave, template("=========="), desks, template("=========="), post)},
		"the closing cut":    {steps: sent(opening, leave, second, desks, third, post, template("Question: how do I book"))},
	})
}
