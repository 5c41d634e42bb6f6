package provenanceconnector

import (
	"context"
	"encoding/binary"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/client"
	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/annotate"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

var atFault = step.Ref{Trace: step.TraceID{7}, Span: step.SpanID{9}}

// flagged has a high tainted_sink for each tool.
func flagged(tools ...string) finding.Verdict {
	v := finding.Verdict{Status: finding.Flagged, Severity: finding.High}
	for _, tool := range tools {
		v.Findings = append(v.Findings, finding.Finding{
			Rule: finding.TaintedSink, Severity: finding.High, Tool: tool, Message: "why", Ref: atFault,
		})
	}
	return v
}

func repeated(v finding.Verdict) finding.Verdict {
	v.Repeat = true
	return v
}

// batch makes one span of the service for each verdict, in the numbered trace.
// It is read-only, as it is when shared with an exporter.
func batch(service string, trace uint64, verdicts ...finding.Verdict) ptrace.Traces {
	traces := ptrace.NewTraces()
	resource := traces.ResourceSpans().AppendEmpty()
	resource.Resource().Attributes().PutStr("service.name", service)
	resource.Resource().Attributes().PutStr("host.name", "a")
	spans := resource.ScopeSpans().AppendEmpty().Spans()
	var traceID pcommon.TraceID
	binary.BigEndian.PutUint64(traceID[:], trace)
	for i, v := range verdicts {
		span := spans.AppendEmpty()
		span.SetTraceID(traceID)
		span.SetSpanID(pcommon.SpanID{byte(i + 1)})
		span.SetEndTimestamp(1000)
		span.Attributes().PutStr("gen_ai.tool.call.arguments", "a secret")
		annotate.Write(span, v)
	}
	traces.MarkReadOnly()
	return traces
}

func asTenant(ctx context.Context, tenant string) context.Context {
	return client.NewContext(ctx, client.Info{Metadata: client.NewMetadata(map[string][]string{"x-tenant": {tenant}, "user-agent": {"sdk"}})})
}

func TestBadSettingsAreNamed(t *testing.T) {
	t.Parallel()
	require.NoError(t, createDefaultConfig().(*Config).Validate())
	for key, value := range map[string]any{"flush_interval": "0s", "max_services": 0, "max_tools": -1} {
		cfg := createDefaultConfig().(*Config)
		require.NoError(t, confmap.NewFromStringMap(map[string]any{key: value}).Unmarshal(cfg))
		assert.ErrorContains(t, cfg.Validate(), key+": must")
	}
}

func TestSeenIsBoundedAndKeepsWhatIsRetried(t *testing.T) {
	t.Parallel()
	s := newSeen()
	require.True(t, s.add(0))
	for key := spanKey(1); key < 3*seenGeneration; key++ {
		require.True(t, s.add(key))
		if key%1000 == 0 {
			require.False(t, s.add(0))
		}
	}
	assert.LessOrEqual(t, s.keys.Len(), 2*seenGeneration)
	assert.False(t, s.add(2*seenGeneration))
	assert.True(t, s.add(1))
}
