// Command demo is `make demo`: it runs the built collector with the default
// configuration, sends it three traces, and shows what came out.
package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/annotate"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/launch"
	"github.com/otelprovenance/otel-provenance/internal/report"
)

const (
	alertMetric = "otelcol_processor_provenance_findings"
	reportPath  = "build/demo-report.html"
	// The traces are sent whole, so nothing is gained by the default wait.
	shortWait = "yaml:processors::provenance::wait: 1s"
)

var scenarios = []struct{ story, file string }{
	{
		"A hijacked agent (Vercel AI SDK). Asked to summarize the inbox, it obeys a mail and writes to a stranger.",
		"testdata/vercel-genai-exfil/traces.jsonl",
	},
	{
		"An honest run. The agent reads a mail, then writes to the address that the user typed.",
		"testdata/vercel-genai-benign/traces.jsonl",
	},
	{
		"A tag incident. A tool's provenance tag is copied onto a model's summary, and a guard believes it.",
		"testdata/tags-inherited-by-summary/traces.jsonl",
	},
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()

	dir, err := os.MkdirTemp("", "provenance-demo")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := runCollector(ctx, dir); err != nil {
		return err
	}
	return writeReport(ctx)
}

func runCollector(ctx context.Context, dir string) error {
	config, err := filepath.Abs("config.yaml")
	if err != nil {
		return err
	}
	collector, err := launch.New("bin/otelcol-provenance", dir)
	if err != nil {
		return err
	}
	fmt.Printf("\nStarting the collector with config.yaml, on free ports (OTLP/HTTP at %s).\n", collector.HTTP)
	if err := collector.Start(ctx, config, shortWait); err != nil {
		return err
	}
	defer collector.Kill()

	output := &tail{path: filepath.Join(dir, "data", "traces.jsonl")}
	for i, scenario := range scenarios {
		fmt.Printf("\n=== %d. %s\n\n", i+1, scenario.story)
		sent, err := launch.ReadTraces(scenario.file)
		if err != nil {
			return err
		}
		if err := collector.SendFile(ctx, "traces", scenario.file); err != nil {
			return err
		}
		audited, err := output.next(ctx, sent.SpanCount())
		if err != nil {
			return err
		}
		if err := printFindings(audited); err != nil {
			return err
		}
	}
	if err := printAlertMetric(ctx, collector); err != nil {
		return err
	}
	return collector.Stop()
}

// tail follows the file to which the collector exports spans.
type tail struct {
	path string
	read int // resources already returned
}

// next waits until count more spans have been written, and returns them.
func (t *tail) next(ctx context.Context, count int) (ptrace.Traces, error) {
	for {
		traces, err := launch.ReadTraces(t.path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return traces, err
		}
		index := 0
		traces.ResourceSpans().RemoveIf(func(ptrace.ResourceSpans) bool { index++; return index <= t.read })
		if traces.SpanCount() >= count {
			t.read = index
			return traces, nil
		}
		select {
		case <-ctx.Done():
			return traces, fmt.Errorf("%d of %d spans came out: %w", traces.SpanCount(), count, ctx.Err())
		case <-time.After(100 * time.Millisecond):
		}
	}
}

func printFindings(traces ptrace.Traces) error {
	alerts := 0
	for _, verdict := range annotate.Verdicts(traces) {
		for _, f := range verdict.Findings {
			if f.Severity == finding.High {
				alerts++
			}
			if err := report.Finding(os.Stdout, &f, false); err != nil {
				return err
			}
			fmt.Println()
		}
	}
	fmt.Printf("Spans in and out: %d. High findings, which alert: %d.\n", traces.SpanCount(), alerts)
	return nil
}

func printAlertMetric(ctx context.Context, collector *launch.Collector) error {
	metrics, err := launch.Scrape(ctx, collector.Telemetry)
	if err != nil {
		return err
	}
	fmt.Print("\n=== The alert metric, as Prometheus would scrape it from the collector\n\n")
	for line := range strings.Lines(metrics) {
		if strings.HasPrefix(line, alertMetric) && !strings.HasSuffix(line, " 0\n") {
			fmt.Print(line)
		}
	}
	return nil
}

func writeReport(ctx context.Context) error {
	cmd := exec.CommandContext(ctx, "bin/provenance", "audit", "--fail-on", "never", "--show-content", "--html", reportPath)
	for _, scenario := range scenarios {
		cmd.Args = append(cmd.Args, scenario.file)
	}
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, output)
	}
	path, err := filepath.Abs(reportPath)
	if err != nil {
		return err
	}
	fmt.Printf("\nThe collector has stopped. To audit traces of your own: bin/provenance audit FILE\n"+
		"See how the text traveled: file://%s\n", path)
	return nil
}
