package dialect

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

var testPrefixes = []string{"provenance.", "acme.provenance."}

// attrs are attributes in the form that pcommon.Map.FromRaw takes.
type attrs = map[string]any

func newSpan(t testing.TB, name string, attributes attrs) ptrace.Span {
	t.Helper()
	span := ptrace.NewSpan()
	span.SetName(name)
	span.SetTraceID(pcommon.TraceID{1})
	span.SetSpanID(pcommon.SpanID{2})
	require.NoError(t, span.Attributes().FromRaw(attributes))
	return span
}

func addEvent(t testing.TB, span ptrace.Span, name string, attributes attrs) {
	t.Helper()
	event := span.Events().AppendEmpty()
	event.SetName(name)
	require.NoError(t, event.Attributes().FromRaw(attributes))
}

func readSpan(span ptrace.Span) step.Step { return NewReader(testPrefixes).Span(span) }

func chat(t testing.TB, input string) ptrace.Span {
	t.Helper()
	return newSpan(t, "chat", attrs{"gen_ai.operation.name": "chat", "gen_ai.input.messages": input})
}

var stateNames = [...]string{"absent", "placeholder", "cut", "whole"}

// describe prints a step as a line for its kind and one for each thing it holds.
func describe(s step.Step) string {
	kind := [...]string{"plain", "wrapper", "model", "tool", "retrieval", "rerank"}[s.Kind]
	lines := []string{words(kind, labelled("gap", s.Gap.String()), labelled("conversation", s.Conversation))}
	if s.Exchange != nil {
		lines = append(lines, describeExchange(s.Exchange))
	}
	if e := s.Execution; e != nil {
		lines = append(lines, words(e.Name+hash(e.CallID), "("+describeText(e.Arguments)+")", flag(e.Failed, "failed"), "->", describeText(e.Result)))
		if e.Memory != nil {
			lines = append(lines, fmt.Sprint(*e.Memory))
		}
	}
	if d := s.Documents; d != nil {
		lines[0] = words(lines[0], labelled("store", d.Store))
		for i, chunk := range slices.Concat(d.Input, d.Output) {
			lines = append(lines, words(flag(i < len(d.Input), "given"), hash(chunk.ID), flag(chunk.Labels != nil, fmt.Sprint(chunk.Labels)), describeText(chunk.Text)))
		}
	}
	return strings.Join(lines, "\n")
}

func describeExchange(e *step.Exchange) string {
	lines := []string{words("in", stateNames[e.InputState], labelled("previous", e.PreviousResponseID))}
	lines = append(lines, describeMessages(e.Input)...)
	lines = append(lines, words("out", stateNames[e.OutputState], labelled("id", e.ResponseID), describeParts(e.Output)))
	return strings.Join(lines, "\n")
}

func describeMessages(messages []*step.Message) (lines []string) {
	for _, m := range messages {
		lines = append(lines, words([...]string{"user:", "system:", "assistant:", "tool:"}[m.Role], describeParts(m.Parts)))
	}
	return lines
}

func describeParts(parts []step.Part) string {
	var described []string
	for _, p := range parts {
		text := describeText(p.Text)
		switch p.Kind {
		case step.CallPart:
			text = words("call", p.Tool+hash(p.CallID), text)
		case step.ResultPart:
			text = words("result", p.Tool+hash(p.CallID), text)
		case step.MediaPart:
			text = "media"
		}
		described = append(described, words(flag(p.Provider, "provider"), flag(p.Failed, "failed"), text))
	}
	return strings.Join(described, " | ")
}

func describeText(text content.Text) string {
	return flag(text.State != content.Whole, "<"+stateNames[text.State]+">") + strings.ReplaceAll(text.Raw, "\n", `\n`)
}

func words(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(word string) bool { return word == "" }), " ")
}

func flag(set bool, word string) string {
	if set {
		return word
	}
	return ""
}

func labelled(label, value string) string { return flag(value != "", label+"="+value) }

func hash(id string) string { return flag(id != "", "#"+id) }

// spanCase is a span and the description that its step must have.
type spanCase struct {
	name   string
	span   string // its name
	attrs  attrs
	events []event
	edit   func(ptrace.Span)
	want   string
}

type event struct {
	name  string
	attrs attrs
}

func (c spanCase) build(t testing.TB) ptrace.Span {
	t.Helper()
	span := newSpan(t, c.span, c.attrs)
	for _, e := range c.events {
		addEvent(t, span, e.name, e.attrs)
	}
	if c.edit != nil {
		c.edit(span)
	}
	return span
}

func runCases(t *testing.T, cases []spanCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			assert.Equal(t, dedent(c.want), describe(readSpan(c.build(t))))
		})
	}
}

func dedent(text string) string { return strings.ReplaceAll(strings.TrimSpace(text), "\t", "") }

func dropAttributes(span ptrace.Span) { span.SetDroppedAttributesCount(3) }

func dropEvents(span ptrace.Span) { span.SetDroppedEventsCount(3) }

func failWith(message string) func(ptrace.Span) {
	return func(span ptrace.Span) {
		span.Status().SetCode(ptrace.StatusCodeError)
		span.Status().SetMessage(message)
	}
}

// loadSpans reads a file of OTLP/JSON requests, one a line.
func loadSpans(t testing.TB, path string) (spans []ptrace.Span) {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	for line := range bytes.Lines(data) {
		traces, err := new(ptrace.JSONUnmarshaler).UnmarshalTraces(line)
		require.NoError(t, err)
		for _, resource := range traces.ResourceSpans().All() {
			for _, scope := range resource.ScopeSpans().All() {
				for _, span := range scope.Spans().All() {
					spans = append(spans, span)
				}
			}
		}
	}
	return spans
}

func loadRecords(t testing.TB, path string) (records []plog.LogRecord) {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	for line := range bytes.Lines(data) {
		logs, err := new(plog.JSONUnmarshaler).UnmarshalLogs(line)
		require.NoError(t, err)
		for _, resource := range logs.ResourceLogs().All() {
			for _, scope := range resource.ScopeLogs().All() {
				for _, record := range scope.LogRecords().All() {
					records = append(records, record)
				}
			}
		}
	}
	return records
}
