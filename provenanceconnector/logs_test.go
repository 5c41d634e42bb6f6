package provenanceconnector

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/client"
	"go.opentelemetry.io/collector/connector"
	"go.opentelemetry.io/collector/connector/connectortest"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/provenanceconnector/internal/metadata"
)

func newLogs(t *testing.T, next consumer.Logs) connector.Traces {
	c, err := NewFactory().CreateTracesToLogs(t.Context(), connectortest.NewNopSettings(metadata.Type), createDefaultConfig(), next)
	require.NoError(t, err)
	return c
}

func TestOneRecordPerFinding(t *testing.T) {
	t.Parallel()
	two := flagged("post", "pay")
	two.Findings[1].Severity = finding.Medium
	traces := ptrace.NewTraces()
	for i, from := range []ptrace.Traces{
		batch("mail", 1, finding.Verdict{}, finding.Verdict{Status: finding.Clean}, two, repeated(two), flagged("post")),
		batch("quiet", 2, finding.Verdict{Status: finding.Clean}),
		batch("bank", 3, flagged("pay")),
	} {
		traces.ResourceSpans().AppendEmpty()
		from.ResourceSpans().At(0).CopyTo(traces.ResourceSpans().At(i))
	}
	sink := new(consumertest.LogsSink)
	require.NoError(t, newLogs(t, sink).ConsumeTraces(t.Context(), traces))

	require.Equal(t, 4, sink.LogRecordCount())
	resources := sink.AllLogs()[0].ResourceLogs()
	require.Equal(t, 2, resources.Len())
	assert.Equal(t, map[string]any{"service.name": "mail", "host.name": "a"}, resources.At(0).Resource().Attributes().AsRaw())
	assert.Equal(t, "bank", attribute(resources.At(1).Resource(), serviceKey))

	records := resources.At(0).ScopeLogs().At(0).LogRecords()
	first := records.At(0)
	assert.Equal(t, "provenance.finding", first.EventName())
	assert.Equal(t, "why", first.Body().Str())
	assert.EqualValues(t, 1000, first.Timestamp())
	assert.EqualValues(t, atFault.Trace, first.TraceID(), "the span at fault, not the one that reports it")
	assert.EqualValues(t, atFault.Span, first.SpanID())
	assert.Equal(t, "post", first.Attributes().AsRaw()["provenance.finding.tool"])
	assert.Equal(t, plog.SeverityNumberError, first.SeverityNumber())
	assert.Equal(t, plog.SeverityNumberWarn, records.At(1).SeverityNumber())

	encoded, err := (&plog.JSONMarshaler{}).MarshalLogs(sink.AllLogs()[0])
	require.NoError(t, err)
	assert.NotContains(t, string(encoded), "a secret")
}

func TestNoFindingSendsNoLogs(t *testing.T) {
	t.Parallel()
	c := newLogs(t, consumertest.NewErr(assert.AnError))
	assert.NoError(t, c.ConsumeTraces(t.Context(), batch("mail", 1, finding.Verdict{Status: finding.Clean})))
}

func TestRetriedBatchIsLoggedOncePerTenant(t *testing.T) {
	t.Parallel()
	var tenants []string
	failure := assert.AnError
	next, err := consumer.NewLogs(func(ctx context.Context, _ plog.Logs) error {
		if failure == nil {
			tenants = append(tenants, client.FromContext(ctx).Metadata.Get("x-tenant")...)
		}
		return failure
	})
	require.NoError(t, err)
	c, traces := newLogs(t, next), batch("mail", 1, flagged("post"))

	require.ErrorIs(t, c.ConsumeTraces(asTenant(t.Context(), "a"), traces), assert.AnError)
	failure = nil
	for _, tenant := range []string{"a", "a", "b", "a", "b"} {
		require.NoError(t, c.ConsumeTraces(asTenant(t.Context(), tenant), traces))
	}
	assert.Equal(t, []string{"a", "b"}, tenants)
}
