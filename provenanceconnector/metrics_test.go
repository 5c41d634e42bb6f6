package provenanceconnector

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/connector"
	"go.opentelemetry.io/collector/connector/connectortest"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/pdata/pmetric"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/step"
	"github.com/otelprovenance/otel-provenance/provenanceconnector/internal/metadata"
)

func startMetrics(t *testing.T, next consumer.Metrics, maxServices, maxTools int) connector.Traces {
	set := connectortest.NewNopSettings(metadata.Type)
	set.Resource.Attributes().PutStr("service.instance.id", "this-collector")
	cfg := &Config{FlushInterval: time.Minute, MaxServices: maxServices, MaxTools: maxTools}
	c, err := NewFactory().CreateTracesToMetrics(t.Context(), set, cfg, next)
	require.NoError(t, err)
	require.NoError(t, c.Start(t.Context(), componenttest.NewNopHost()))
	return c
}

// latest returns the last flush's points as "service metric key=value ...".
func latest(t *testing.T, sink *consumertest.MetricsSink) map[string]int64 {
	all := sink.AllMetrics()
	require.NotEmpty(t, all)
	points := map[string]int64{}
	for _, resource := range all[len(all)-1].ResourceMetrics().All() {
		for _, metric := range resource.ScopeMetrics().At(0).Metrics().All() {
			require.True(t, metric.Sum().IsMonotonic())
			require.Equal(t, pmetric.AggregationTemporalityCumulative, metric.Sum().AggregationTemporality())
			for _, point := range metric.Sum().DataPoints().All() {
				name := attribute(resource.Resource(), serviceKey) + " " + metric.Name()
				for key, value := range point.Attributes().All() {
					name += " " + key + "=" + value.Str()
				}
				require.NotContains(t, points, name)
				points[name] = point.IntValue()
			}
		}
	}
	return points
}

func TestSumsByService(t *testing.T) {
	t.Parallel()
	sink := new(consumertest.MetricsSink)
	c := startMetrics(t, sink, 10, 10)
	unverified := finding.Verdict{Status: finding.Unverified, Reason: step.ContentCut}
	mail := batch("mail", 1, finding.Verdict{}, unverified, flagged("post", ""), repeated(flagged("post")))
	for range 3 { // as when the exporter beside the connector fails twice
		require.NoError(t, c.ConsumeTraces(t.Context(), mail))
	}
	require.NoError(t, c.ConsumeTraces(asTenant(t.Context(), "b"), mail))
	require.NoError(t, c.ConsumeTraces(t.Context(), batch("bank", 2, finding.Verdict{Status: finding.Clean})))
	require.NoError(t, c.Shutdown(t.Context()))
	require.NoError(t, c.Shutdown(t.Context()))

	assert.Len(t, sink.AllMetrics(), 1)
	assert.Equal(t, map[string]int64{
		"mail provenance.spans verdict=unverified reason=content_cut":        2,
		"mail provenance.spans verdict=flagged":                              2,
		"mail provenance.findings rule=tainted_sink severity=high tool=post": 2,
		"mail provenance.findings rule=tainted_sink severity=high":           2,
		"bank provenance.spans verdict=clean":                                1,
	}, latest(t, sink))
}

func TestIdleSumsAreSentAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sink := new(consumertest.MetricsSink)
		c := startMetrics(t, sink, 10, 10)
		time.Sleep(90 * time.Second)
		assert.Empty(t, sink.AllMetrics())

		require.NoError(t, c.ConsumeTraces(t.Context(), batch("mail", 1, flagged("post"))))
		time.Sleep(2 * time.Minute)
		all := sink.AllMetrics()
		require.NoError(t, c.Shutdown(t.Context()))
		require.Len(t, all, 2)

		point := func(m pmetric.Metrics) pmetric.NumberDataPoint {
			return m.ResourceMetrics().At(0).ScopeMetrics().At(0).Metrics().At(1).Sum().DataPoints().At(0)
		}
		first, second := point(all[0]), point(all[1])
		assert.Equal(t, first.IntValue(), second.IntValue())
		assert.Equal(t, first.StartTimestamp(), second.StartTimestamp())
		assert.Equal(t, time.Minute, second.Timestamp().AsTime().Sub(first.Timestamp().AsTime()))
		assert.Equal(t, map[string]any{"service.name": "mail", "service.instance.id": "this-collector"},
			all[0].ResourceMetrics().At(0).Resource().Attributes().AsRaw())
	})
}

func TestFailingMetricsBackendDoesNotFailSpans(t *testing.T) {
	t.Parallel()
	c := startMetrics(t, consumertest.NewErr(assert.AnError), 10, 10)
	assert.NoError(t, c.ConsumeTraces(t.Context(), batch("mail", 1, flagged("post"))))
	assert.NoError(t, c.Shutdown(t.Context()))
}

func TestNamesPastALimitAreOther(t *testing.T) {
	t.Parallel()
	sink := new(consumertest.MetricsSink)
	c := startMetrics(t, sink, 2, 1)
	unknownRule := flagged(strings.Repeat("x", maxNameBytes+1))
	unknownRule.Findings[0].Rule = "made_up"
	require.NoError(t, c.ConsumeTraces(t.Context(), batch("mail", 1, flagged("post", "pay", "post"))))
	require.NoError(t, c.ConsumeTraces(t.Context(), batch("bank", 2, flagged("pay"))))
	require.NoError(t, c.ConsumeTraces(t.Context(), batch("third", 3, unknownRule)))
	require.NoError(t, c.ConsumeTraces(t.Context(), batch("\xff", 4, unknownRule)))
	require.NoError(t, c.Shutdown(t.Context()))

	points := latest(t, sink)
	maps.DeleteFunc(points, func(name string, _ int64) bool { return strings.Contains(name, "provenance.spans") })
	assert.Equal(t, map[string]int64{
		"mail provenance.findings rule=tainted_sink severity=high tool=post":   2,
		"mail provenance.findings rule=tainted_sink severity=high tool=_OTHER": 1,
		"bank provenance.findings rule=tainted_sink severity=high tool=pay":    1,
		"_OTHER provenance.findings rule=_OTHER severity=high tool=_OTHER":     2,
	}, points)
}

func TestAnyNamesGiveBoundedSeriesAndLoseNoCount(t *testing.T) {
	t.Parallel()
	const maxServices, maxTools, spans = 5, 3, 2000
	sink := new(consumertest.MetricsSink)
	c := startMetrics(t, sink, maxServices, maxTools)
	random := rand.New(rand.NewPCG(1, 2))
	for trace := range uint64(spans) {
		service, tool := fmt.Sprint("s", random.IntN(20)), fmt.Sprint("t", random.IntN(500))
		require.NoError(t, c.ConsumeTraces(t.Context(), batch(service, trace, flagged(tool))))
	}
	require.NoError(t, c.Shutdown(t.Context()))

	counts := slices.Collect(maps.Values(latest(t, sink)))
	assert.Len(t, counts, (maxServices+1)*(1+maxTools+1))
	var total int64
	for _, count := range counts {
		total += count
	}
	assert.EqualValues(t, 2*spans, total, "each span once, and its finding once")
}
