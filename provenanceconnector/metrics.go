package provenanceconnector

import (
	"context"
	"sync"
	"time"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/connector"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.uber.org/zap"

	"github.com/otelprovenance/otel-provenance/internal/annotate"
)

// metricsConnector counts spans as they come and sends the sums on a timer.
// Sending them all, changed or not, keeps a rare finding's series from expiring
// downstream, and keeps a failing metrics backend from holding up spans.
type metricsConnector struct {
	next     consumer.Metrics
	logger   *zap.Logger
	interval time.Duration
	seen     *seen
	sums     *sums

	stop    context.CancelFunc // nil unless running
	ticking sync.WaitGroup
}

func newMetricsConnector(set connector.Settings, cfg *Config, next consumer.Metrics) *metricsConnector {
	return &metricsConnector{
		next:     next,
		seen:     newSeen(),
		logger:   set.Logger,
		interval: cfg.FlushInterval,
		sums:     newSums(cfg, attribute(set.Resource, instanceKey)),
	}
}

func (*metricsConnector) Capabilities() consumer.Capabilities { return consumer.Capabilities{} }

func (c *metricsConnector) ConsumeTraces(ctx context.Context, traces ptrace.Traces) error {
	from := senderOf(ctx)
	for span, v := range annotate.Verdicts(traces) {
		if !v.Repeat && c.seen.add(from.key(span, &v)) {
			c.sums.add(span.Resource, &v)
		}
	}
	return nil
}

func (c *metricsConnector) Start(context.Context, component.Host) error {
	ctx, cancel := context.WithCancel(context.Background())
	c.stop = cancel
	c.ticking.Go(func() {
		for ticks := time.Tick(c.interval); ; {
			select {
			case <-ctx.Done():
				return
			case <-ticks:
				c.flush(ctx)
			}
		}
	})
	return nil
}

func (c *metricsConnector) Shutdown(ctx context.Context) error {
	if c.stop == nil {
		return nil
	}
	c.stop()
	c.stop = nil
	c.ticking.Wait()
	c.flush(ctx)
	return nil
}

// flush does not retry: the next one carries the same sums.
func (c *metricsConnector) flush(ctx context.Context) {
	metrics := c.sums.metrics()
	if metrics.ResourceMetrics().Len() == 0 {
		return
	}
	if err := c.next.ConsumeMetrics(ctx, metrics); err != nil {
		c.logger.Warn("Failed to send metrics", zap.Error(err))
	}
}
