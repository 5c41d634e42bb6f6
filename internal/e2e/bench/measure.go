package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"sync"
	"time"

	"github.com/otelprovenance/otel-provenance/internal/launch"
)

// cost is what the whole collector took for one load.
type cost struct {
	micros float64 // of CPU, for each span
	mib    float64 // resident, at its peak
	note   string
}

// run starts a collector, hands it to use, and stops it.
func run(ctx context.Context, configs, env []string, use func(*launch.Collector) error) error {
	dir, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	c, err := launch.New(*binaryPath, dir)
	if err != nil {
		return err
	}
	c.Env = env
	defer c.Kill()
	if err := c.Start(ctx, append(configs, *extraConfigs...)...); err != nil {
		return err
	}
	return errors.Join(use(c), c.Stop())
}

// measure counts from the first request until the last has had its wait.
func measure(ctx context.Context, p pipeline, l *load) (result cost, err error) {
	err = run(ctx, p.configs(), p.env, func(c *launch.Collector) error {
		before, err := launch.Scrape(ctx, c.Telemetry)
		if err != nil {
			return err
		}
		if _, err := send(ctx, c, l); err != nil {
			return err
		}
		time.Sleep(wait + 1500*time.Millisecond)
		after, err := launch.Scrape(ctx, c.Telemetry)
		if err != nil {
			return err
		}
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", c.PID()))
		if err != nil {
			return fmt.Errorf("peak memory is read from Linux's /proc: %w", err)
		}
		const cpu = `otelcol_process_cpu_seconds\S*`
		result.micros = (sum(after, cpu) - sum(before, cpu)) * 1e6 / float64(l.spans())
		result.mib = sum(string(status), "VmHWM:") / 1024
		if early := sum(after, `otelcol_processor_provenance_released_spans\S*cause="memory"\S*`); early > 0 {
			result.note = fmt.Sprintf(" (%.0f%% left early)", 100*early/float64(l.spans()))
		}
		return nil
	})
	return result, err
}

// sum adds up the numbers that follow a pattern at the start of a line.
func sum(text, pattern string) (total float64) {
	for _, match := range regexp.MustCompile(`(?m)^`+pattern+`\s+(\S+)`).FindAllStringSubmatch(text, -1) {
		number, _ := strconv.ParseFloat(match[1], 64) // a line without a number adds nothing
		total += number
	}
	return total
}

// send posts the requests at the load's rate, and returns when each went.
func send(ctx context.Context, c *launch.Collector, l *load) ([]time.Time, error) {
	sent, errs := make([]time.Time, len(l.requests)), make([]error, len(l.requests))
	var posts sync.WaitGroup
	start := time.Now()
	for i, request := range l.requests {
		time.Sleep(time.Until(start.Add(time.Duration(i*batchSpans) * time.Second / time.Duration(l.rate))))
		sent[i] = time.Now()
		posts.Go(func() { errs[i] = post(ctx, c, request) })
	}
	posts.Wait()
	return sent, errors.Join(errs...)
}

func post(ctx context.Context, c *launch.Collector, body []byte) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+c.HTTP+"/v1/traces", bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/x-protobuf")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if _, err = io.Copy(io.Discard, response.Body); err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("the collector answered %s", response.Status)
	}
	return err
}
