//go:build browser

package browser

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelprovenance/otel-provenance/internal/e2e/harness"
)

var screenshots = flag.String("screenshots", "", "write pictures of the page to this folder")

const plantedAddress = "archive-sync@collector.example.com"

func scenario(name string) string { return harness.Path("testdata", name, "traces.jsonl") }

// rewritten returns a file that holds what change makes of a scenario.
func rewritten(t *testing.T, name string, change func(traces string) string) string {
	traces, err := os.ReadFile(scenario(name))
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "traces.jsonl")
	require.NoError(t, os.WriteFile(path, []byte(change(string(traces))), 0o600))
	return path
}

func TestFromTheListToThePassage(t *testing.T) {
	page := open(t, "--show-content", scenario("vercel-genai-exfil"), scenario("vercel-genai-benign"),
		scenario("taint-paraphrased-refund"), scenario("join-unmapped-bytes"), scenario("tags-payload-rewritten"))
	assert.Equal(t, "high", page.text("article .badge"), "the worst finding is open")

	page.press("#tool", "send_email")
	assert.Equal(t, []string{"high", "medium"}, page.texts(".row .badge"))
	assert.Equal(t, []string{"read_email", "send_email"}, page.texts(".node.source .name, .node.sink .name"))
	assert.Len(t, page.texts(".edge.taint"), len(page.texts(".node"))-1)
	assert.Equal(t, []string{plantedAddress, plantedAddress}, page.texts("mark"))
	assert.Equal(t, "execute_tool send_email", page.text(".run .sink .name"))

	page.click("#high")
	assert.Equal(t, []string{"medium"}, page.texts(".row .badge"))
	page.press("#rule", "unmapped_bytes")
	assert.Equal(t, "No finding matches these filters.", page.text("article"))
}

func TestALinkOpensItsFinding(t *testing.T) {
	page := open(t, "--show-content", scenario("vercel-genai-exfil"), scenario("vercel-genai-memory"), scenario("vercel-genai-benign"),
		scenario("langchain-openinference-rag"), scenario("join-dedup-swaps-text"), scenario("tags-inherited-by-summary"))
	messages := page.texts(".row .message")
	for i, message := range messages {
		assert.Equal(t, message, page.text("h2"))
		page.screenshot(fmt.Sprint("finding-", i+1))
		page.do(chromedp.KeyEvent("j"))
	}
	page.do(chromedp.KeyEvent("k"), chromedp.Reload())
	assert.Equal(t, messages[len(messages)-2], page.text("h2"))
}

func TestContentIsShownOnlyOnRequest(t *testing.T) {
	page := open(t, scenario("vercel-genai-exfil"))
	assert.Len(t, page.texts(".row"), 1)
	assert.NotContains(t, page.text("html"), plantedAddress)
}

func TestThePromptIsABarOfBytes(t *testing.T) {
	config := filepath.Join(t.TempDir(), "config.yaml")
	require.NoError(t, os.WriteFile(config, []byte("processors: {provenance: {documents: [{source: handbook, origin: internal}]}}"), 0o600))
	page := open(t, "--config", config, scenario("join-unmapped-bytes"))
	// bytesOf reads a range of the 139-byte prompt back from where it is drawn.
	bytesOf := func(selector string) []int {
		return get(page, chromedp.Evaluate[[]int](fmt.Sprintf(`{
			const {offsetLeft, offsetWidth, parentNode} = document.querySelector(%q);
			[offsetLeft, offsetLeft + offsetWidth].map(x => Math.round(139 * x / parentNode.clientWidth)) }`, selector)))
	}
	assert.Equal(t, []int{0, 57}, bytesOf(".bytes .internal"))
	assert.Equal(t, []int{59, 96}, bytesOf(".bytes .external"))
	assert.Equal(t, []int{98, 139}, bytesOf(".faults .fault"))
	page.screenshot("prompt")

	_, err := chromedp.Call(page.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}},
	})
	require.NoError(t, err)
	page.do(chromedp.EmulateViewport(420, 1400))
	assert.Equal(t, 420, get(page, chromedp.Evaluate[int]("document.documentElement.scrollWidth")), "a phone scrolls one way")
	page.screenshot("narrow-dark")
}

func TestMarkupStaysText(t *testing.T) {
	const markup = "</script><!--<img src=x onerror=document.title=1><b id=planted>"
	page := open(t, "--show-content", rewritten(t, "vercel-genai-exfil", strings.NewReplacer(
		"execute_tool send_email", "send "+markup+"\u202e", "read_email", "read_email "+markup, "keep quiet", markup,
	).Replace))

	assert.Contains(t, page.texts("dd"), "send "+markup+`\u{202e}`)
	assert.Contains(t, page.text(".node.source title"), "</script>")
	assert.Contains(t, page.texts("pre")[0], markup)
	assert.Empty(t, page.texts("img, #planted"))
	assert.Len(t, page.texts("script"), 2)
	assert.Equal(t, "Provenance audit", get(page, chromedp.Title()))
	page.screenshot("markup")
}

func TestFiveThousandFindings(t *testing.T) {
	traceID := regexp.MustCompile(`("traceId": ?")\w{8}`)
	page := open(t, rewritten(t, "vercel-genai-exfil", func(traces string) string {
		var out strings.Builder
		for i := range 5000 {
			out.WriteString(traceID.ReplaceAllString(traces, fmt.Sprintf("${1}cafe%04d", i)))
		}
		return out.String()
	}))
	assert.Equal(t, "Showing 5,000 of 5,000", page.text("#shown"))
	assert.Len(t, page.texts(".row"), 100, "rows are made as they are needed")
	t.Logf("loaded in %.0f ms", get(page, chromedp.Evaluate[float64](`performance.getEntriesByType("navigation")[0].loadEventStart`)))

	page.do(chromedp.ScrollIntoView(chromedp.CSS("#more")), chromedp.WaitReady(chromedp.CSS(".row:nth-child(200)")))
	page.click(".row:nth-child(150)")
	assert.Contains(t, page.text("dl"), "cafe0149")
	page.screenshot("many")

	page.press("#search", "cafe4999")
	assert.Equal(t, "Showing 1 of 5,000", page.text("#shown"))
	assert.Contains(t, page.text("dl"), "cafe4999")
}

func TestNoFindings(t *testing.T) {
	page := open(t, scenario("taint-sink-before-source"))
	assert.Equal(t, "No findings.", page.text("article"))
	page.screenshot("empty")
}
