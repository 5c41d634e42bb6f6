package annotate

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

func flagged() finding.Verdict {
	source := finding.Hop{Name: "fetch", Trace: step.TraceID{1}, Span: step.SpanID{2}}
	sink := finding.Hop{Name: "post", Trace: step.TraceID{3}, Span: step.SpanID{4}}
	return finding.Verdict{
		Status: finding.Flagged, Origin: step.External, Severity: finding.High,
		Rules: []finding.Rule{finding.TaintedSink},
		Findings: []finding.Finding{{
			Rule: finding.TaintedSink, Severity: finding.High, Message: "why",
			Ref: sink.Ref, SpanName: "execute_tool post", Tool: "post",
			Evidence: finding.ByArgument, Argument: "url",
			Sources: []finding.Hop{source}, Path: []finding.Hop{source, sink},
			Ranges: []finding.Range{{Start: 0, End: 9}},
		}},
	}
}

func TestWriteUsesThePublicNames(t *testing.T) {
	t.Parallel()
	span := ptrace.NewSpan()
	span.SetEndTimestamp(42)
	Write(span, flagged())

	assert.Equal(t, map[string]any{
		"provenance.audit.verdict":  "flagged",
		"provenance.audit.origin":   "external",
		"provenance.audit.severity": "high",
		"provenance.audit.rules":    []any{"tainted_sink"},
	}, span.Attributes().AsRaw())

	require.Equal(t, 1, span.Events().Len())
	event := span.Events().At(0)
	assert.Equal(t, "provenance.finding", event.Name())
	assert.EqualValues(t, 42, event.Timestamp())
	source := map[string]any{"name": "fetch", "trace_id": "01000000000000000000000000000000", "span_id": "0200000000000000"}
	sink := map[string]any{"name": "post", "trace_id": "03000000000000000000000000000000", "span_id": "0400000000000000"}
	assert.Equal(t, map[string]any{
		"provenance.finding.rule":      "tainted_sink",
		"provenance.finding.severity":  "high",
		"provenance.finding.message":   "why",
		"provenance.finding.trace_id":  sink["trace_id"],
		"provenance.finding.span_id":   sink["span_id"],
		"provenance.finding.span_name": "execute_tool post",
		"provenance.finding.tool":      "post",
		"provenance.finding.evidence":  "argument",
		"provenance.finding.argument":  "url",
		"provenance.finding.sources":   []any{source},
		"provenance.finding.path":      []any{source, sink},
		"provenance.finding.ranges":    []any{map[string]any{"start": int64(0), "end": int64(9)}},
	}, event.Attributes().AsRaw())
}

func TestReadUndoesWrite(t *testing.T) {
	t.Parallel()
	repeat := flagged()
	repeat.Repeat = true
	verdicts := []finding.Verdict{
		flagged(),
		repeat,
		{Status: finding.Clean, Origin: step.Internal, Repeat: true},
		{Status: finding.Clean, Origin: step.External, Manifest: &finding.Manifest{Size: 30, Omitted: 2, Segments: []finding.Segment{
			{End: 10, Template: true},
			{Start: 10, End: 30, Chunk: "c1", Source: "wiki/a", Trust: step.External},
		}}},
	}
	for gap := step.NotFollowed; gap <= step.Restarted; gap++ {
		verdicts = append(verdicts, finding.Verdict{Status: finding.Unverified, Origin: step.External, Reason: gap})
	}
	for _, want := range verdicts {
		span := ptrace.NewSpan()
		Write(span, want)
		got, ok := Read(span)
		require.True(t, ok)
		assert.Equal(t, want, got)

		Scrub(span)
		assert.Zero(t, span.Attributes().Len())
		assert.Zero(t, span.Events().Len())
	}
}

func TestZeroVerdictWritesNothing(t *testing.T) {
	t.Parallel()
	span := ptrace.NewSpan()
	Write(span, finding.Verdict{})
	assert.Equal(t, ptrace.NewSpan(), span)
	_, ok := Read(span)
	assert.False(t, ok)
}

func TestScrubKeepsEverythingElse(t *testing.T) {
	t.Parallel()
	span := ptrace.NewSpan()
	for _, key := range []string{"provenance.source", "provenance.audit.anything", "provenance.audit", "provenance.auditor"} {
		span.Attributes().PutStr(key, "x")
	}
	for _, name := range []string{"provenance.finding", "exception", "provenance.finding"} {
		span.Events().AppendEmpty().SetName(name)
	}
	Scrub(span)
	assert.Equal(t, map[string]any{"provenance.source": "x", "provenance.auditor": "x"}, span.Attributes().AsRaw())
	require.Equal(t, 1, span.Events().Len())
	assert.Equal(t, "exception", span.Events().At(0).Name())
}

func TestWriteMendsInvalidUTF8(t *testing.T) {
	t.Parallel()
	v := flagged()
	v.Findings[0].Tool = "po\xffst"
	span := ptrace.NewSpan()
	Write(span, v)
	got, _ := Read(span)
	assert.Equal(t, "po\uFFFDst", got.Findings[0].Tool)
}

func TestManifestIsBoundedAndCountsWhatItOmits(t *testing.T) {
	t.Parallel()
	m := &finding.Manifest{Size: 5000, Omitted: 7, Segments: []finding.Segment{{Source: strings.Repeat("x", maxManifestBytes)}}}
	for i := range 5000 {
		m.Segments = append(m.Segments, finding.Segment{Start: i, End: i + 1, Source: "<doc>"})
	}
	encoded := encodeManifest(m)
	assert.LessOrEqual(t, len(encoded), maxManifestBytes)

	got := decodeManifest(encoded)
	require.NotNil(t, got)
	assert.Equal(t, m.Segments[1:1+len(got.Segments)], got.Segments)
	assert.Greater(t, len(got.Segments), 100)
	assert.Equal(t, len(m.Segments)+7, len(got.Segments)+got.Omitted)
}

// The connector may be wired to spans that no processor has scrubbed.
func FuzzRead(f *testing.F) {
	traces := ptrace.NewTraces()
	span := traces.ResourceSpans().AppendEmpty().ScopeSpans().AppendEmpty().Spans().AppendEmpty()
	seed := func() {
		encoded, err := (&ptrace.ProtoMarshaler{}).MarshalTraces(traces)
		require.NoError(f, err)
		f.Add(encoded)
	}
	Write(span, flagged())
	seed()
	span.Attributes().PutStr(manifestKey, `{"ranges":[1]}`)
	span.Attributes().PutInt(rulesKey, 1)
	event := span.Events().At(0).Attributes()
	event.PutStr(field+"span_id", "0102030405060708090a")
	require.NoError(f, event.PutEmptySlice(field+"path").FromRaw([]any{"x", map[string]any{}}))
	require.NoError(f, event.PutEmptySlice(field+"ranges").FromRaw([]any{map[string]any{"start": "x"}}))
	seed()
	event.PutStr(field+"severity", "dire")
	seed()

	f.Fuzz(func(t *testing.T, encoded []byte) {
		traces, err := (&ptrace.ProtoUnmarshaler{}).UnmarshalTraces(encoded)
		if err != nil {
			return
		}
		for _, v := range Verdicts(traces) {
			for _, f := range v.Findings {
				assert.NotEmpty(t, f.Severity.String())
			}
		}
	})
}

func BenchmarkScrubOrdinarySpan(b *testing.B) {
	span := ptrace.NewSpan()
	for _, key := range []string{"http.request.method", "url.path", "server.address", "http.response.status_code"} {
		span.Attributes().PutStr(key, "x")
	}
	b.ReportAllocs()
	for b.Loop() {
		Scrub(span)
	}
}
