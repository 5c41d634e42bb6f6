package provenanceprocessor

import (
	"flag"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/open-telemetry/opentelemetry-collector-contrib/pkg/golden"
	"github.com/open-telemetry/opentelemetry-collector-contrib/pkg/pdatatest/ptracetest"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/annotate"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func TestScenarioGolden(t *testing.T) {
	eachScenario(t, func(t *testing.T, s *scenario) {
		got, path := annotations(s.run(t).AllTraces()), filepath.Join(s.dir, "annotations.yaml")
		if *update {
			require.NoError(t, golden.WriteTracesToFile(path, got))
		}
		want, err := golden.ReadTraces(path)
		require.NoError(t, err)
		assert.NoError(t, ptracetest.CompareTraces(want, got), "if the change is meant, run the test with -update")
	})
}

// annotations folds each annotated span into a form that a reviewer can read:
// its verdict goes into its name, and each finding into an event's name.
func annotations(requests []ptrace.Traces) ptrace.Traces {
	folded := ptrace.NewTraces()
	spans := folded.ResourceSpans().AppendEmpty().ScopeSpans().AppendEmpty().Spans()
	for _, td := range inOrder(requests) {
		span := first(td)
		var verdict []string
		for key, value := range span.Attributes().All() {
			if name, ok := strings.CutPrefix(key, auditPrefix); ok {
				verdict = append(verdict, name+"="+value.AsString())
			}
		}
		events := ptrace.NewSpanEventSlice()
		v, _ := annotate.Read(span)
		for _, f := range v.Findings {
			events.AppendEmpty().SetName(describe(f))
		}
		if len(verdict) > 0 {
			kept := spans.AppendEmpty()
			kept.SetName(hop(span.Name(), refOf(span)) + " " + strings.Join(verdict, " "))
			events.MoveAndAppendTo(kept.Events())
		}
	}
	return folded
}

func describe(f finding.Finding) string {
	lines := []string{fmt.Sprintf("%s %s on %s", f.Severity, f.Rule, hop(f.SpanName, f.Ref)), f.Message}
	hops := func(hops []finding.Hop, separator string) string {
		var names []string
		for _, h := range hops {
			names = append(names, hop(h.Name, h.Ref))
		}
		return strings.Join(names, separator)
	}
	for _, field := range [][2]string{
		{"tool", f.Tool},
		{"evidence", strings.TrimSpace(string(f.Evidence) + " " + f.Argument)},
		{"sources", hops(f.Sources, ", ")},
		{"path", hops(f.Path, " > ")},
		{"ranges", strings.Trim(fmt.Sprint(f.Ranges), "[]")},
	} {
		if field[1] != "" {
			lines = append(lines, field[0]+": "+field[1])
		}
	}
	return strings.Join(lines, "\n")
}

// hop names a span by the end of its id.
func hop(name string, ref step.Ref) string { return name + "#" + ref.Span.String()[12:] }
