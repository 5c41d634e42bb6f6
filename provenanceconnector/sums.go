package provenanceconnector

import (
	"sync"
	"time"
	"unicode/utf8"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/pmetric"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/rule"
	"github.com/otelprovenance/otel-provenance/internal/step"
	"github.com/otelprovenance/otel-provenance/provenanceconnector/internal/metadata"
)

const (
	serviceKey   = "service.name"
	namespaceKey = "service.namespace"
	instanceKey  = "service.instance.id"

	// other stands for a name past a limit, as in the semantic conventions.
	other        = "_OTHER"
	maxNameBytes = 128
)

// sums holds the cumulative counts. Senders choose service and tool names, so
// both are capped; every other attribute comes from a fixed set.
type sums struct {
	maxServices, maxTools int
	instance              string // this collector's, so that replicas and restarts write separate series

	mu       sync.Mutex
	start    pcommon.Timestamp
	services map[service]*counts
}

type service struct{ namespace, name string }

type counts struct {
	tools    map[string]bool
	spans    map[spanSeries]int64
	findings map[findingSeries]int64
}

type spanSeries struct {
	verdict finding.Status
	reason  step.Gap
}

type findingSeries struct {
	rule     finding.Rule
	severity finding.Severity
	tool     string
}

func newSums(cfg *Config, instance string) *sums {
	return &sums{
		maxServices: cfg.MaxServices, maxTools: cfg.MaxTools, instance: instance,
		start: pcommon.NewTimestampFromTime(time.Now()), services: map[service]*counts{},
	}
}

func (s *sums) add(resource pcommon.Resource, v *finding.Verdict) {
	id := service{bounded(attribute(resource, namespaceKey)), bounded(attribute(resource, serviceKey))}
	s.mu.Lock()
	defer s.mu.Unlock()
	c := s.countsOf(id)
	c.spans[spanSeries{v.Status, v.Reason}]++
	for i := range v.Findings {
		f := &v.Findings[i]
		series := findingSeries{other, f.Severity, c.toolName(f.Tool, s.maxTools)}
		if _, known := rule.Named(f.Rule); known {
			series.rule = f.Rule
		}
		c.findings[series]++
	}
}

func (s *sums) countsOf(id service) *counts {
	if s.services[id] == nil && len(s.services) >= s.maxServices {
		id = service{name: other}
	}
	if s.services[id] == nil {
		s.services[id] = &counts{map[string]bool{}, map[spanSeries]int64{}, map[findingSeries]int64{}}
	}
	return s.services[id]
}

func (c *counts) toolName(tool string, limit int) string {
	tool = bounded(tool)
	if tool == "" || c.tools[tool] {
		return tool
	}
	if len(c.tools) >= limit {
		return other
	}
	c.tools[tool] = true
	return tool
}

// bounded replaces a name that could make a metrics backend refuse the whole scrape or request.
func bounded(name string) string {
	if len(name) > maxNameBytes || !utf8.ValidString(name) {
		return other
	}
	return name
}

func (s *sums) metrics() pmetric.Metrics {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := pcommon.NewTimestampFromTime(time.Now())
	point := func(points pmetric.NumberDataPointSlice, count int64) pcommon.Map {
		p := points.AppendEmpty()
		p.SetStartTimestamp(s.start)
		p.SetTimestamp(now)
		p.SetIntValue(count)
		return p.Attributes()
	}

	metrics := pmetric.NewMetrics()
	for id, c := range s.services {
		out := metrics.ResourceMetrics().AppendEmpty()
		putIfSet(out.Resource().Attributes(), serviceKey, id.name)
		putIfSet(out.Resource().Attributes(), namespaceKey, id.namespace)
		putIfSet(out.Resource().Attributes(), instanceKey, s.instance)
		scope := out.ScopeMetrics().AppendEmpty()
		scope.Scope().SetName(metadata.ScopeName)

		spans := appendSum(scope, "provenance.spans", "{span}", "Audited spans, by verdict.")
		for series, count := range c.spans {
			attrs := point(spans, count)
			attrs.PutStr("verdict", string(series.verdict))
			putIfSet(attrs, "reason", series.reason.String())
		}
		if len(c.findings) == 0 {
			continue
		}
		findings := appendSum(scope, "provenance.findings", "{finding}", "Findings, by rule, severity and tool.")
		for series, count := range c.findings {
			attrs := point(findings, count)
			attrs.PutStr("rule", string(series.rule))
			attrs.PutStr("severity", series.severity.String())
			putIfSet(attrs, "tool", series.tool)
		}
	}
	return metrics
}

func appendSum(scope pmetric.ScopeMetrics, name, unit, description string) pmetric.NumberDataPointSlice {
	metric := scope.Metrics().AppendEmpty()
	metric.SetName(name)
	metric.SetUnit(unit)
	metric.SetDescription(description)
	sum := metric.SetEmptySum()
	sum.SetIsMonotonic(true)
	sum.SetAggregationTemporality(pmetric.AggregationTemporalityCumulative)
	return sum.DataPoints()
}

func attribute(resource pcommon.Resource, key string) string {
	if value, ok := resource.Attributes().Get(key); ok {
		return value.Str()
	}
	return ""
}

func putIfSet(attrs pcommon.Map, key, value string) {
	if value != "" {
		attrs.PutStr(key, value)
	}
}
