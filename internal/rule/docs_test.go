package rule

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "rewrite docs/rules.md")

const pageHead = `<!-- Generated from internal/rule by "make generate". -->
# Rules

A finding is ` + "`high`" + ` (an alert: wake someone), ` + "`medium` or `low`" + `. It sits on the span at fault: the model span, the
consumer, the stage that first shows the fault, or the call's tool span. In a trace that has shown no tool spans, it
sits on the model span that asked for the call. ` + "`provenance rules NAME`" + ` prints the same text.

The [tag](claims.md#tags) and [retrieval](retrieval.md) rules mostly check what a runtime claims. The
[taint](taint.md) rules, ` + "`result_rewritten` and `forged_result`" + ` need no change to the agent.

`

func TestThePageOfRulesIsCurrent(t *testing.T) {
	const path = "../../docs/rules.md"
	var page strings.Builder
	page.WriteString(pageHead + "| Rule | Raised when |\n|---|---|\n")
	for _, r := range All() {
		fmt.Fprintf(&page, "| [`%s`](#%[1]s) | %s |\n", r.Name, r.Summary)
	}
	for _, r := range All() {
		fmt.Fprintf(&page, "\n## %s\n\n%s\n\n- **Severity:** %s.\n- **What to do:** %s\n", r.Name, r.Doc, r.Severity, r.Advice)
	}
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(page.String()), 0o600))
	}
	written, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, page.String(), string(written), "run make generate")
}

func TestEveryRuleIsDocumentedAndChecksSomething(t *testing.T) {
	for _, r := range All() {
		assert.NotContains(t, []string{r.Summary, r.Severity, r.Doc, r.Advice}, "", r.Name)
		assert.True(t, r.checkSpan != nil || r.checkCall != nil, r.Name)
		named, ok := Named(r.Name)
		assert.True(t, ok)
		assert.Equal(t, r.Summary, named.Summary, "names are unique")
	}
}
