package guard_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelprovenance/otel-provenance/guard"
	"github.com/otelprovenance/otel-provenance/internal/finding"
)

// useEverything passes text through every method that writes a span, and returns the refusals.
func useEverything(ctx context.Context, t *testing.T, g *guard.Guard, text string) error {
	g.Approver = func(_ context.Context, c guard.Call, _ guard.Decision) (string, error) {
		return map[string]string{"send_email": "on-call"}[c.Tool], nil
	}
	user, event := g.User(text), g.Ingest(ctx, "feed", text)
	chunks := must(g.Retrieve(ctx, guard.Document{ID: "a", Source: "s", Origin: guard.External, Text: text}))
	packed := must(chunks.Dedup(ctx).Assemble(ctx, 100, ""))
	plan := must(g.Derive(ctx, "chat", replying(text, call("send_email", text)), guard.System(text), user, event, packed.Value))
	sent := must(g.Run(ctx, plan.Calls()[0], returning(text)))
	require.NoError(t, g.Authorize(ctx, "send_email", sent, text))

	failure := errors.New(text)
	_, err := g.Run(ctx, call("get_page", text, user), func(context.Context, string) (string, error) { return "", failure })
	require.ErrorIs(t, err, failure)
	_, err = g.Derive(ctx, "chat", func(context.Context, []guard.Value) (guard.Reply, error) { return guard.Reply{}, failure }, user)
	require.ErrorIs(t, err, failure)

	_, denied := g.Run(ctx, call("delete_file", text, plan), returning(""))
	_, diverged := chunks.Adopt(ctx, []guard.Chunk{{ID: "a", Text: text + text}})
	refusals := []error{denied, diverged, g.Authorize(ctx, "send_email", sent, text+text)}
	assert.NotContains(t, refusals, nil)
	return errors.Join(refusals...)
}

func TestSpansHoldTextOnlyOnRequest(t *testing.T) {
	t.Parallel()
	for _, recordContent := range []bool{false, true} {
		g := &guard.Guard{RecordContent: recordContent}
		ctx, recorder := traced(t, g)
		refusals := useEverything(ctx, t, g, "hush \xff hush")
		assert.NotContains(t, refusals.Error(), "hush")

		var written strings.Builder
		for _, span := range recorder.Ended() {
			fmt.Fprintln(&written, span.Name(), span.Status().Description, span.Events())
			for _, a := range span.Attributes() {
				fmt.Fprintln(&written, a.Value.AsString())
			}
		}
		assert.Equal(t, recordContent, strings.Contains(written.String(), "hush"))
		assert.True(t, utf8.ValidString(written.String()), "an exporter would drop the batch")
	}
}

func TestTheCollectorFindsNoFaultInTheGuardsClaims(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"a few plain words", "not \xff UTF-8", `{"cut": [1, `} {
		for _, recordContent := range []bool{false, true} {
			g := &guard.Guard{RecordContent: recordContent}
			ctx, recorder := traced(t, g)
			require.Error(t, useEverything(ctx, t, g, text))
			for _, f := range findingsOf(audit(t, recorder)) {
				// It cannot tie an approval to arguments that it does not see whole.
				assert.Equal(t, finding.TaintedSink, f.Rule, "%q: %s", text, f.Message)
			}
		}
	}
}
