package engine

import (
	"fmt"
	"testing"

	"github.com/otelprovenance/otel-provenance/internal/policy"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// Each benchmark here runs at two sizes, ten times apart. Compare their ns/span.

func page(n int) string {
	return fmt.Sprintf("Order %d left depot %d on time, and carrier %d expects to hand it over within the week.", n, n*7, n*13)
}

// runs returns the steps of short traces, dealt out so that inFlight are open at once.
func runs(first, count, inFlight int) (steps []step.Step) {
	s := newScript()
	s.now += int64(first) * 16 * tick
	for id := first; id < first+count; {
		var group [][]*step.Step
		for ; len(group) < inFlight; id++ {
			s.steps = nil
			s.newTrace()
			copy(s.trace[8:], fmt.Sprintf("%08d", id))
			s.user(request).use("read_ticket", `{}`, page(id))
			s.use("memory_read", `{"key":"today"}`, page(-id))
			s.use("send_mail", sendOut, "sent")
			s.end()
			group = append(group, s.steps)
		}
		for i := range group[0] {
			for _, trace := range group {
				steps = append(steps, *trace[i])
			}
		}
	}
	return steps
}

// measure judges each batch once held more spans have come.
func measure(b *testing.B, config policy.Config, known, steps []step.Step, held int) {
	const batch = 500
	stream := func(e *Engine, steps []step.Step) {
		judged := 0
		for added := 0; judged < len(steps); added += batch {
			e.Add(epoch, "", steps[min(added, len(steps)):min(added+batch, len(steps))])
			for ; judged < min(added+batch-held, len(steps)); judged++ {
				if steps[judged].Audited() {
					e.Judge("", steps[judged].Ref, step.NoGap)
				}
			}
			e.Trim(epoch, e.settings.MaxBytes)
		}
	}
	for b.Loop() {
		b.StopTimer()
		e := newEngine(b, config)
		e.settings.MaxBytes = 256 << 20
		stream(e, known)
		b.StartTimer()
		stream(e, steps)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(steps)), "ns/span")
}

func BenchmarkTracesInFlight(b *testing.B) {
	for _, traces := range []int{500, 5000} {
		b.Run(fmt.Sprint(traces), func(b *testing.B) { measure(b, policy.Config{}, nil, runs(0, 20_000, traces), 7*traces) })
	}
}

func BenchmarkToolsConfigured(b *testing.B) {
	for _, tools := range []int{100, 1000} {
		var config policy.Config
		for i := range tools {
			config.Tools = append(config.Tools, policy.ToolConfig{Name: fmt.Sprintf("service%d_*", i), Origin: step.Internal})
		}
		b.Run(fmt.Sprint(tools), func(b *testing.B) { measure(b, config, nil, runs(0, 10_000, 100), 0) })
	}
}

func BenchmarkLedgerEntries(b *testing.B) {
	for _, entries := range []int{1000, 10_000} {
		s := newScript()
		for i := range entries {
			s.newTrace()
			copy(s.trace[8:], fmt.Sprintf("m%07d", i))
			s.user(request).use("read_ticket", `{}`, planted)
			s.use("memory_write", fmt.Sprintf(`{"key":"%d","value":"Customer %[1]d wants parcel %[1]d rerouted to locker %[1]d."}`, i), "ok")
		}
		var known []step.Step
		for _, span := range s.steps {
			known = append(known, *span)
		}
		b.Run(fmt.Sprint(entries), func(b *testing.B) { measure(b, policy.Config{}, known, runs(entries, 10_000, 100), 0) })
	}
}
