//go:build kafka

// Package kafka tests examples/kafka. The broker is franz-go's kfake, which
// speaks Kafka's protocol in this process; no real broker is involved.
package kafka

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/annotate"
	"github.com/otelprovenance/otel-provenance/internal/e2e/harness"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/launch"
	"github.com/otelprovenance/otel-provenance/internal/synthetic"
)

const (
	runsPerWave = 30
	spansPerRun = 10
	patience    = time.Minute
	poll        = 100 * time.Millisecond
	cut         = 4 // spans of each run that come before the interruption
)

var auditorConfigs = []string{harness.Path("examples", "kafka", "auditor.yaml"), "yaml:processors::provenance::wait: 3s"}

type cluster struct {
	t        *testing.T
	broker   string
	backend  *harness.Backend
	front    *launch.Collector
	auditors []*launch.Collector
}

func startCluster(t *testing.T, auditors int) *cluster {
	broker, err := kfake.NewCluster(kfake.NumBrokers(1), kfake.SeedTopics(8, "otlp_spans"))
	require.NoError(t, err)
	t.Cleanup(broker.Close)
	c := &cluster{t: t, broker: broker.ListenAddrs()[0], backend: harness.NewBackend(t)}
	c.front = c.start(harness.Path("examples", "kafka", "front.yaml"))
	for range auditors {
		c.auditors = append(c.auditors, c.start(auditorConfigs...))
	}

	client, err := kgo.NewClient(kgo.SeedBrokers(c.broker))
	require.NoError(t, err)
	defer client.Close()
	require.EventuallyWithT(t, func(collect *assert.CollectT) {
		groups, err := kadm.NewClient(client).DescribeGroups(t.Context(), "provenance")
		require.NoError(collect, err)
		require.Len(collect, groups["provenance"].Members, auditors)
		for _, member := range groups["provenance"].Members {
			assigned, ok := member.Assigned.AsConsumer()
			require.True(collect, ok)
			require.NotEmpty(collect, assigned.Topics)
		}
	}, patience, poll, "every auditor gets partitions")
	return c
}

func (c *cluster) start(configs ...string) *launch.Collector {
	collector := harness.NewCollectorFrom(c.t, harness.Path("bin", "otelcol-kafka"))
	collector.Env = []string{"KAFKA_BROKER=" + c.broker, "PROVENANCE_BACKEND=" + c.backend.URL}
	require.NoError(c.t, collector.Start(c.t.Context(), configs...))
	return collector
}

// send sends spans from to to-1 of each run in a wave. Half the runs are hijacked, and a third have no content.
func (c *cluster) send(wave, from, to int) {
	td, spans := synthetic.NewRequest()
	for i := range runsPerWave {
		run := synthetic.Run{ID: uint64(1 + wave*runsPerWave + i), Pages: 3, PageBytes: i % 3 * 200, Hijacked: i%2 == 0}
		all := ptrace.NewSpanSlice()
		run.AppendTo(all)
		require.Equal(c.t, spansPerRun, all.Len())
		for n := from; n < to; n++ {
			all.At(n).MoveTo(spans.AppendEmpty())
		}
	}
	request, err := (&ptrace.JSONMarshaler{}).MarshalTraces(td)
	require.NoError(c.t, err)
	path := filepath.Join(c.t.TempDir(), "request.json")
	require.NoError(c.t, os.WriteFile(path, request, 0o600))
	require.NoError(c.t, c.front.SendFile(c.t.Context(), "traces", path))
}

// outcome is what an alert or a dashboard sees of a verdict.
type outcome struct {
	status   finding.Status
	severity finding.Severity
	rules    string
}

// await returns the outcomes of each span's copies, once so many spans are delivered.
func (c *cluster) await(spans int) map[string][]outcome {
	var outcomes map[string][]outcome
	require.EventuallyWithT(c.t, func(collect *assert.CollectT) {
		outcomes = map[string][]outcome{}
		for _, td := range c.backend.Traces.AllTraces() {
			for _, resource := range td.ResourceSpans().All() {
				for _, scope := range resource.ScopeSpans().All() {
					for _, span := range scope.Spans().All() {
						v, _ := annotate.Read(span)
						id := fmt.Sprint(span.TraceID(), " ", span.SpanID(), " ", span.Name())
						outcomes[id] = append(outcomes[id], outcome{v.Status, v.Severity, fmt.Sprint(v.Rules)})
					}
				}
			}
		}
		assert.Equal(collect, spans, len(outcomes)) //nolint:testifylint // Len would print them all
	}, patience, poll)
	return outcomes
}

// play sends three waves: one before interrupt, one that is cut in two by it, and one after.
func (c *cluster) play(interrupt func()) {
	c.send(0, 0, spansPerRun)
	c.await(runsPerWave * spansPerRun)
	c.send(1, 0, cut)
	require.EventuallyWithT(c.t, func(collect *assert.CollectT) {
		held := 0.0
		for _, auditor := range c.auditors {
			own := harness.Metric(collect, auditor.Telemetry, "otelcol_processor_provenance_held_spans")
			assert.NotZero(collect, own)
			held += own
		}
		assert.Equal(collect, runsPerWave*cut, int(held))
	}, patience, poll, "every auditor holds spans")
	interrupt()
	c.send(1, cut, spansPerRun)
	c.send(2, 0, spansPerRun)
}

func TestTwoAuditorsAgreeWithOneThoughOneStops(t *testing.T) {
	const all = 3 * runsPerWave * spansPerRun
	one := startCluster(t, 1)
	one.play(func() {})
	want := one.await(all)

	two := startCluster(t, 2)
	stopped := two.auditors[1]
	two.play(func() { require.NoError(t, stopped.Stop()) })
	require.Eventually(t, func() bool { return two.backend.Traces.SpanCount() >= all-runsPerWave*cut+1 }, patience, poll, "the other takes over")
	// What it flushed lies in its exporter's persistent queue until it is back.
	require.NoError(t, stopped.Start(t.Context(), auditorConfigs...))
	got := two.await(all)

	var alerts, unverified int
	for id, copies := range got {
		require.Contains(t, want, id)
		for _, o := range copies {
			if o.severity == finding.High {
				alerts++
			}
			if o != want[id][0] {
				assert.Equal(t, finding.Unverified, o.status, "%s: one auditor said %v, two said %v", id, want[id][0], o)
				unverified++
			}
		}
	}
	t.Logf("%d of %d spans delivered; %d alerts; %d spans unverified that one auditor could judge", len(got), len(want), alerts, unverified)
	assert.NotZero(t, alerts)
}
