// Command bench measures the processor beside the stock buffers, as whole-process
// CPU for each span and peak memory. All traffic stays on loopback.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"runtime/debug"
	"time"
)

var (
	binaryPath   = flag.String("collector", "bin/otelcol-bench", "the collector built from this folder's manifest")
	seconds      = flag.Int("seconds", 12, "how long each load lasts")
	recordedPath = flag.String("recorded", "", "a further workload: a file with one OTLP/JSON trace a line")
	only         = flag.String("only", "", "measure only where `regexp` matches \"workload: pipeline\"")
	extraConfigs = new([]string)
)

func main() {
	flag.Func("config", "a further --config for the collector, to add the pprof extension for one", func(config string) error {
		*extraConfigs = append(*extraConfigs, config)
		return nil
	})
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := bench(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func bench(ctx context.Context) error {
	wanted, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	if *recordedPath != "" {
		w, err := recorded(*recordedPath)
		if err != nil {
			return err
		}
		workloads = append(workloads, w)
	}
	for _, w := range workloads {
		if err := benchWorkload(ctx, w, func(row string) bool { return wanted.MatchString(w.name + ": " + row) }); err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
	}
	return nil
}

const delayRow = "delay"

func benchWorkload(ctx context.Context, w workload, wanted func(row string) bool) error {
	var rows []pipeline
	for _, p := range pipelines {
		if wanted(p.name) {
			rows = append(rows, p)
		}
	}
	if len(rows) == 0 && !wanted(delayRow) {
		return nil
	}
	l, err := w.prepare(*seconds)
	if err != nil {
		return err
	}
	debug.FreeOSMemory()
	fmt.Printf("\n%s: %d B a span, %d spans a second for %d s\n", w.name, l.bytes/l.spans(), w.rate, *seconds)
	fmt.Printf("%-28s %8s %6s %15s %15s %15s\n", "", "µs/span", "MiB", "CPU/assembled", "CPU/sampling", "MiB/sampling")
	costs := map[string]cost{}
	for _, p := range rows {
		c, err := measure(ctx, p, l)
		if err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
		costs[p.name] = c
		fmt.Printf("%-28s %8.1f %6.0f %15s %15s %15s%s\n", p.name, c.micros, c.mib,
			ratio(c.micros, costs[assembled.name].micros), ratio(c.micros, costs[sampling.name].micros), ratio(c.mib, costs[sampling.name].mib), c.note)
	}
	if with, ok := costs[journal.name]; ok {
		fmt.Printf("the journal multiplies CPU by %s\n", ratio(with.micros, costs[audit.name].micros))
	}
	if wanted(delayRow) {
		d, err := measureDelays(ctx, l)
		if err != nil {
			return err
		}
		fmt.Printf("99%% of %d findings (%d high) reach a backend within wait + %s\n", d.all, d.alert, (d.p99 - wait).Round(time.Millisecond))
	}
	return nil
}

func ratio(a, b float64) string {
	if b == 0 {
		return ""
	}
	return fmt.Sprintf("%.2f", a/b)
}
