package replay

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/policy"
	"github.com/otelprovenance/otel-provenance/internal/step"
	"github.com/otelprovenance/otel-provenance/internal/synthetic"
	"github.com/otelprovenance/otel-provenance/internal/tracefile"
)

const (
	roomy = 256 << 20
	tight = 1 << 20
)

func settings(t testing.TB, maxBytes int) Settings {
	t.Helper()
	rules, err := policy.New(policy.DefaultConfig())
	require.NoError(t, err)
	return Settings{Policy: rules, ClaimPrefixes: []string{"provenance.", "corpusfetch.provenance."}, MaxBytes: maxBytes, Wait: time.Minute, Runs: true}
}

func auditOf(t *testing.T, batches []tracefile.Batch, maxBytes int) *Result {
	result, err := Audit(func(yield func(tracefile.Batch, error) bool) {
		for _, batch := range batches {
			if !yield(batch, nil) {
				return
			}
		}
	}, settings(t, maxBytes))
	require.NoError(t, err)
	return result
}

// scenario returns a folder's spans, each in a batch of its own, and its logs.
func scenario(t *testing.T, folder string) (spans, logs []tracefile.Batch) {
	paths, err := filepath.Glob(filepath.Join(folder, "*.jsonl"))
	require.NoError(t, err)
	files, err := tracefile.Find(paths, nil)
	require.NoError(t, err)
	for batch, err := range files.Batches() {
		require.NoError(t, err)
		if batch.Logs.LogRecordCount() > 0 {
			logs = append(logs, batch)
		}
		for keep := range batch.Traces.SpanCount() {
			one, position := ptrace.NewTraces(), -1
			batch.Traces.CopyTo(one)
			for _, scope := range one.ResourceSpans().At(0).ScopeSpans().All() {
				scope.Spans().RemoveIf(func(ptrace.Span) bool { position++; return position != keep })
			}
			spans = append(spans, tracefile.Batch{Traces: one, Logs: plog.NewLogs()})
		}
	}
	return spans, logs
}

func TestOrderAndRepeatsChangeNothing(t *testing.T) {
	t.Parallel()
	traces, err := filepath.Glob("../../testdata/*/traces.jsonl")
	require.NoError(t, err)
	require.NotEmpty(t, traces)
	for _, path := range traces {
		t.Run(filepath.Base(filepath.Dir(path)), func(t *testing.T) {
			t.Parallel()
			spans, logs := scenario(t, filepath.Dir(path))
			want := auditOf(t, slices.Concat(logs, spans), roomy)
			require.Positive(t, want.Audited())

			random := rand.New(rand.NewPCG(1, 2))
			for range 5 {
				mixed := slices.Concat(spans, spans[random.IntN(len(spans)):])
				random.Shuffle(len(mixed), func(i, j int) { mixed[i], mixed[j] = mixed[j], mixed[i] })
				got := auditOf(t, slices.Insert(mixed, random.IntN(len(mixed)+1), logs...), roomy)
				got.Spans = want.Spans
				require.Equal(t, want, got)
			}
		})
	}
}

// manyRuns returns a batch for each run of seven spans. Every third run is hijacked.
func manyRuns(count int, apart time.Duration, rooted bool) (batches []tracefile.Batch) {
	for n := range count {
		traces, spans := synthetic.NewRequest()
		synthetic.Run{ID: uint64(n + 1), Pages: 2, PageBytes: 1000, Hijacked: n%3 == 0}.AppendTo(spans)
		spans.RemoveIf(func(span ptrace.Span) bool {
			later := pcommon.Timestamp(time.Duration(n) * apart)
			span.SetStartTimestamp(span.StartTimestamp() + later)
			span.SetEndTimestamp(span.EndTimestamp() + later)
			return !rooted && span.ParentSpanID().IsEmpty()
		})
		batches = append(batches, tracefile.Batch{Traces: traces, Logs: plog.NewLogs()})
	}
	return batches
}

func TestALargeInputIsJudgedLikeASmallOne(t *testing.T) {
	t.Parallel()
	for name, batches := range map[string][]tracefile.Batch{
		"with roots":                   manyRuns(900, 0, true),
		"without roots, as time moves": manyRuns(900, 20*time.Second, false),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			want, got := auditOf(t, batches, roomy), auditOf(t, batches, tight)
			assert.False(t, want.Squeezed)
			assert.True(t, got.Squeezed)
			assert.Empty(t, got.Reasons)
			assert.Equal(t, want.Verdicts, got.Verdicts)
			assert.Equal(t, 900, got.Tools["send_email"])
			assert.Equal(t, 300, slices.IndexFunc(got.Findings, func(f Finding) bool { return f.Severity != finding.High }))
			assert.True(t, assert.ObjectsAreEqual(want.Findings, got.Findings), "the findings differ")
		})
	}
}

func TestAnUnfinishedTraceIsNotCleanWhenJudgedEarly(t *testing.T) {
	t.Parallel()
	batches := manyRuns(900, 0, false)
	result := auditOf(t, batches, tight)
	assert.Equal(t, auditOf(t, batches, roomy).Audited(), result.Audited())
	assert.Greater(t, result.Reasons[step.ReleasedEarly], result.Verdicts[finding.Clean])
}

func TestOrdinarySpansDoNotPushOutAChain(t *testing.T) {
	t.Parallel()
	spans, _ := scenario(t, "../../testdata/tags-sound")
	traces, ordinary := synthetic.NewRequest()
	for id := range uint64(10_000) {
		synthetic.AppendSpan(ordinary, 1, id+1, "GET /")
	}
	result := auditOf(t, append(spans, tracefile.Batch{Traces: traces, Logs: plog.NewLogs()}), tight)
	assert.False(t, result.Squeezed)
	assert.Equal(t, auditOf(t, spans, tight).Verdicts, result.Verdicts)
}

func TestMissingContentIsCountedUnlessLogsHoldIt(t *testing.T) {
	t.Parallel()
	spans, logs := scenario(t, "../../testdata/otel-openai-exfil")
	assert.NotEmpty(t, auditOf(t, spans, roomy).Hidden)

	result := auditOf(t, slices.Concat(spans, logs), roomy)
	assert.Empty(t, result.Hidden)
	assert.Equal(t, map[string]int{"read_email": 1, "send_email": 1}, result.Tools)
}

func TestAnErrorEndsTheAudit(t *testing.T) {
	t.Parallel()
	_, err := Audit(func(yield func(tracefile.Batch, error) bool) {
		_ = yield(tracefile.Batch{}, assert.AnError) && yield(tracefile.Batch{}, nil)
	}, settings(t, roomy))
	require.ErrorIs(t, err, assert.AnError)
}
