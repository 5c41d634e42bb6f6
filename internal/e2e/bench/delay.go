package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"time"

	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/annotate"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/launch"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// delays is how long findings took from the sender to a backend.
type delays struct {
	p99        time.Duration
	all, alert int
}

type arrival struct {
	at   time.Time
	body []byte
}

// measureDelays sends a load through the processor to a backend on loopback.
func measureDelays(ctx context.Context, l *load) (d delays, err error) {
	var mu sync.Mutex
	var arrivals []arrival
	backend := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // a short body fails to decode below
		mu.Lock()
		defer mu.Unlock()
		arrivals = append(arrivals, arrival{time.Now(), body})
	}))
	defer backend.Close()
	export := fmt.Sprintf("yaml:{exporters::otlp_http: {endpoint: %q, compression: none}, service::pipelines::traces::exporters: [otlp_http]}", backend.URL)

	var sent []time.Time
	err = run(ctx, append(audit.configs(), export), nil, func(c *launch.Collector) (err error) {
		sent, err = send(ctx, c, l)
		time.Sleep(wait + 2*time.Second)
		return err
	})
	if err != nil {
		return d, err
	}

	left := map[step.Ref]time.Time{}
	for i, request := range l.requests {
		td, err := (&ptrace.ProtoUnmarshaler{}).UnmarshalTraces(request)
		if err != nil {
			return d, err
		}
		for _, span := range spansOf(td).All() {
			left[step.Ref{Trace: step.TraceID(span.TraceID()), Span: step.SpanID(span.SpanID())}] = sent[i]
		}
	}
	var took []time.Duration
	for _, a := range arrivals {
		td, err := (&ptrace.ProtoUnmarshaler{}).UnmarshalTraces(a.body)
		if err != nil {
			return d, err
		}
		for _, verdict := range annotate.Verdicts(td) {
			for _, f := range verdict.Findings {
				if took = append(took, a.at.Sub(left[f.Ref])); f.Severity == finding.High {
					d.alert++
				}
			}
		}
	}
	if len(took) == 0 {
		return d, errors.New("no finding reached the backend")
	}
	slices.Sort(took)
	d.p99, d.all = took[len(took)*99/100], len(took)
	return d, nil
}
