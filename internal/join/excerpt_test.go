package join

import "testing"

func TestTextCutInTheMiddle(t *testing.T) {
	t.Parallel()
	head, tail := post.Text.Raw[:40], post.Text.Raw[len(post.Text.Raw)-58:]
	becomes := func(text string) steps { return steps{retrieve(leave, post), truncate(withText(post, text))} }
	diverged := want("1 chunk_diverged high board")
	scenarios := map[string]scenario{
		"twice":          {steps: becomes("Somebody wrote … a new address ... nobody has.")},
		"without an id":  {steps: steps{retriever(leave, post), reranker(nil, withID(withText(post, head+"…"+tail), ""))}, origins: want("external board")},
		"and swapped":    {steps: steps{retrieve(leave, post), truncate(withText(leave, head+"…"+tail))}, want: diverged},
		"with no mark":   {steps: becomes(head + " " + tail), want: diverged},
		"out of order":   {steps: becomes(tail + " ... " + head), want: diverged},
		"words as mark":  {steps: becomes(head + " [cut the price] " + tail), want: diverged},
		"another ending": {steps: becomes(head + " ... the archive."), want: diverged},
		"spelled out":    {steps: becomes("S...e...t...a...l...l"), want: diverged},
		"all other text": {steps: becomes("Nothing like it was retrieved."), want: diverged, origins: want("external board")},
	}
	for _, mark := range []string{"...", " … ", " [...] ", "(…)", "\n[truncated]\n", " [... 1,200 characters omitted ...] ", "…12 tokens truncated…", "<snip>"} {
		short := withText(post, head+mark+tail)
		scenarios["in a stage "+mark] = scenario{
			steps: steps{retrieve(leave, post), truncate(short), pack(short), chat(short.Text.Raw)}, origins: want("external board"),
		}
		scenarios["in the prompt "+mark] = scenario{steps: steps{retrieve(leave, post, desks), pack(leave, post, desks), chat(join(leave, short, desks))}}
	}
	check(t, scenarios)
}
