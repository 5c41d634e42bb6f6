package dialect

import (
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

func TestPastALimit(t *testing.T) {
	t.Parallel()
	deep := strings.Repeat("[", 1<<20)
	huge := strings.Repeat("x", maxValueBytes+1)
	encoded := `[{"role":"user","content":"U"}]`
	for range content.MaxEncodings + 1 {
		encoded = strconv.Quote(encoded)
	}
	var nested any = "x"
	for range maxDepth + 1 {
		nested = []any{nested}
	}
	many := "[" + strings.Repeat(`{"role":"user","id":"a"},`, maxItems) + "{}]"
	for name, attributes := range map[string]attrs{
		"deep messages":      {"gen_ai.input.messages": deep},
		"deep output":        {"gen_ai.output.messages": deep},
		"deep arguments":     {"gen_ai.tool.call.arguments": deep},
		"deep structure":     {"gen_ai.tool.call.result": nested},
		"deep claim":         {"provenance.chunks": deep},
		"deep documents":     {"gen_ai.retrieval.documents": deep},
		"huge messages":      {"gen_ai.input.messages": `[{"role":"user","content":"` + huge + `"}]`},
		"huge flat message":  {"llm.input_messages.0.message.content": huge},
		"too many values":    {"gen_ai.tool.call.result": "[" + strings.Repeat("1,", content.MaxTokens)},
		"huge result":        {"gen_ai.tool.call.result": huge},
		"huge payload":       {"provenance.payload": huge},
		"encoded messages":   {"gen_ai.input.messages": encoded},
		"encoded arguments":  {"gen_ai.tool.call.arguments": encoded},
		"wrapped message":    {"gen_ai.input.messages": "[" + strings.Repeat(`{"message":`, 20) + "{}" + strings.Repeat("}", 20) + "]"},
		"too many messages":  {"gen_ai.input.messages": many},
		"too many documents": {"gen_ai.retrieval.documents": many},
		"too many chunks":    {"provenance.chunks": many},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			read := readSpan(newSpan(t, "", attributes))
			assert.Equal(t, step.OverLimit, read.Gap)
			if read.Exchange != nil {
				assert.NotEqual(t, content.Whole, read.Exchange.InputState)
				assert.NotEqual(t, content.Whole, read.Exchange.OutputState)
			}
		})
	}
}

func TestTooManyLinks(t *testing.T) {
	t.Parallel()
	span := chat(t, "[]")
	for range maxLinks + 1 {
		span.Links().AppendEmpty()
	}
	read := readSpan(span)
	assert.Equal(t, step.OverLimit, read.Gap)
	assert.Len(t, read.Links, maxLinks)
}

func TestLongRunsAndBracketsInTextAreWithinTheLimits(t *testing.T) {
	t.Parallel()
	for _, input := range []string{conversation(2000, 100), `[{"role":"user","content":"a\"` + strings.Repeat("[", 5000) + `"}]`} {
		read := readSpan(chat(t, input))
		assert.Equal(t, step.NoGap, read.Gap)
		assert.Equal(t, content.Whole, read.Exchange.InputState)
	}
}

func TestLongNamesStayDistinct(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("é", maxNameBytes)
	assert.NotEqual(t, identifier(long+"a"), identifier(long+"b"))
	assert.LessOrEqual(t, len(identifier(long)), maxNameBytes)
	assert.True(t, utf8.ValidString(identifier(long)))
}

func TestCutParametersDoNotHideAnEarlierResponse(t *testing.T) {
	t.Parallel()
	for parameters, want := range map[string]step.Exchange{
		`{"id":"r2","previous_response_id":"r`:   {InputState: content.Whole, ResponseID: "r2", PreviousResponseID: "r"},
		`{"previous_response_id":null,"id":"r`:   {InputState: content.Whole},
		`{"model":"m","previous_response_id":`:   {InputState: content.Cut},
		`{"model":"m","instructions":"Be brief.`: {InputState: content.Cut},
		`{"model":"m"}`:                          {InputState: content.Whole},
	} {
		got := *readSpan(newSpan(t, "", attrs{"llm.invocation_parameters": parameters, "llm.input_messages.0.message.content": "U"})).Exchange
		got.Input = nil
		assert.Equal(t, want, got, parameters)
	}
}
