package provenanceprocessor

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/open-telemetry/opentelemetry-collector-contrib/pkg/pdatatest/ptracetest"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/confmap/confmaptest"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/provenanceprocessor/internal/hold"
)

const (
	scenarios    = "../testdata"
	auditPrefix  = "provenance.audit."
	findingEvent = "provenance.finding"
)

// scenario is a folder of testdata, which its README describes.
type scenario struct {
	Config  *Config        `mapstructure:"config"`
	Must    []wanted       `mapstructure:"must"`
	May     []finding.Rule `mapstructure:"may"`
	Ceiling string         `mapstructure:"ceiling"`

	dir    string
	traces []ptrace.Traces
	logs   []plog.Logs
}

type wanted struct {
	Rule     finding.Rule `mapstructure:"rule"`
	Severity string       `mapstructure:"severity"`
	SpanName string       `mapstructure:"span_name"`
	Tool     string       `mapstructure:"tool"`
	Source   string       `mapstructure:"source"`
	Count    int          `mapstructure:"count"`
}

func (w wanted) matches(f finding.Finding) bool {
	is := func(want, got string) bool { return want == "" || want == got }
	return w.Rule == f.Rule && is(w.Severity, f.Severity.String()) && is(w.SpanName, f.SpanName) && is(w.Tool, f.Tool) &&
		(w.Source == "" || slices.ContainsFunc(f.Sources, func(h finding.Hop) bool { return h.Name == w.Source }))
}

func load(t testing.TB, name string, changes ...func(*Config)) *scenario {
	t.Helper()
	s := &scenario{Config: defaults(changes...), dir: filepath.Join(scenarios, name)}
	conf, err := confmaptest.LoadConf(filepath.Join(s.dir, "scenario.yaml"))
	require.NoError(t, err)
	require.NoError(t, conf.Unmarshal(s))
	s.traces = readLines(t, (&ptrace.JSONUnmarshaler{}).UnmarshalTraces, s.dir, "traces.jsonl")
	s.logs = readLines(t, (&plog.JSONUnmarshaler{}).UnmarshalLogs, s.dir, "logs.jsonl")
	require.NotEmpty(t, s.traces)
	return s
}

func eachScenario(t *testing.T, test func(*testing.T, *scenario), changes ...func(*Config)) {
	t.Parallel()
	files, err := filepath.Glob(filepath.Join(scenarios, "*", "scenario.yaml"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		name := filepath.Base(filepath.Dir(file))
		t.Run(name, func(t *testing.T) {
			bubble(t, func(t *testing.T) { test(t, load(t, name, changes...)) })
		})
	}
}

// send starts a processor and gives it the scenario as it was recorded.
func (s *scenario) send(t *testing.T) *rig {
	r := start(t, s.Config)
	r.sendLogs(s.logs...)
	r.send(s.traces...)
	return r
}

func (s *scenario) run(t *testing.T) *rig {
	r := s.send(t)
	r.settle()
	return r
}

// check holds findings against what the scenario states.
func (s *scenario) check(t *testing.T, findings []finding.Finding) {
	allowed := slices.Clone(s.May)
	for _, w := range s.Must {
		allowed = append(allowed, w.Rule)
		count := 0
		for _, f := range findings {
			if w.matches(f) {
				count++
			}
		}
		assert.Equal(t, cmp.Or(w.Count, max(count, 1)), count, "findings like %+v among %+v", w, findings)
	}
	severities := []string{"low", "medium", "high"}
	severities = severities[:1+slices.Index(severities, cmp.Or(s.Ceiling, "high"))]
	for _, f := range findings {
		assert.Contains(t, allowed, f.Rule, f.Message)
		assert.Contains(t, severities, f.Severity.String(), f.Message)
	}
}

func TestScenarioFindings(t *testing.T) {
	eachScenario(t, func(t *testing.T, s *scenario) {
		r := s.run(t)
		s.check(t, r.findings())
		assert.Equal(t, len(r.findings()), r.metric("findings"))
		assert.Equal(t, len(r.alerts()), r.metric("findings", "severity", "high"))
		assert.Equal(t, len(r.verdicts()), r.metric("spans"))
		assert.Zero(t, r.metric("held_bytes"))
	})
}

func TestScenarioSpansAreOtherwiseUnchanged(t *testing.T) {
	eachScenario(t, func(t *testing.T, s *scenario) {
		r := s.run(t)
		out := inOrder(r.AllTraces())
		for _, td := range out {
			removeAnnotations(first(td))
		}
		requireEqual(t, inOrder(s.traces), out)
		require.Len(t, r.logsOut.AllLogs(), len(s.logs))
		for i, ld := range r.logsOut.AllLogs() {
			assert.JSONEq(t, logsJSON(t, s.logs[i]), logsJSON(t, ld))
		}
	})
}

func TestScenarioForgedAnnotationsDoNotSurvive(t *testing.T) {
	eachScenario(t, func(t *testing.T, s *scenario) {
		want := inOrder(s.run(t).AllTraces())
		for _, td := range s.traces {
			for _, span := range hold.Spans(td) {
				span.Attributes().PutStr(auditPrefix+"verdict", "clean")
				span.Attributes().PutStr(auditPrefix+"anything", "forged")
				span.Events().AppendEmpty().SetName(findingEvent)
			}
		}
		requireEqual(t, want, inOrder(s.run(t).AllTraces()))
	})
}

func requireEqual(t *testing.T, want, got []ptrace.Traces) {
	require.Len(t, got, len(want))
	for i := range want {
		require.NoError(t, ptracetest.CompareTraces(want[i], got[i]))
	}
}

func logsJSON(t *testing.T, ld plog.Logs) string {
	encoded, err := (&plog.JSONMarshaler{}).MarshalLogs(ld)
	require.NoError(t, err)
	return string(encoded)
}

// inOrder returns a request for each span, in the order they started.
func inOrder(requests []ptrace.Traces) []ptrace.Traces {
	spans := singles(requests...)
	slices.SortStableFunc(spans, func(x, y ptrace.Traces) int {
		return cmp.Or(cmp.Compare(first(x).StartTimestamp(), first(y).StartTimestamp()), slices.Compare(ids(x), ids(y)))
	})
	return spans
}

func first(td ptrace.Traces) ptrace.Span {
	return td.ResourceSpans().At(0).ScopeSpans().At(0).Spans().At(0)
}

func removeAnnotations(span ptrace.Span) {
	span.Attributes().RemoveIf(func(key string, _ pcommon.Value) bool { return strings.HasPrefix(key, auditPrefix) })
	span.Events().RemoveIf(func(event ptrace.SpanEvent) bool { return event.Name() == findingEvent })
}
