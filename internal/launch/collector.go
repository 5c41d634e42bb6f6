// Package launch runs a built collector as a child process on free loopback
// ports, for the demo and the end-to-end tests.
package launch

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

const (
	readyLine = "Everything is ready."
	// patience bounds start-up and shutdown on a busy machine.
	patience = time.Minute
	// ownTelemetry moves the collector's own metrics off their default port, which may be taken.
	ownTelemetry = `yaml:service::telemetry::metrics::readers: [{pull: {exporter: {prometheus: {
  host: 127.0.0.1, port: %s, without_scope_info: true, without_type_suffix: true, without_units: true}}}}]`
)

// Collector is one collector, which may be started again after it has ended.
// Its configuration learns each address from the environment variable beside it.
type Collector struct {
	Binary string // an absolute path
	Dir    string // its working directory, which holds its log
	Env    []string

	GRPC      string // PROVENANCE_OTLP_GRPC
	HTTP      string // PROVENANCE_OTLP_HTTP
	Metrics   string // PROVENANCE_METRICS, for a prometheus exporter
	Health    string // PROVENANCE_HEALTH
	Telemetry string // the collector's own metrics; the port is PROVENANCE_TELEMETRY_PORT

	cmd    *exec.Cmd
	exited chan struct{}
	err    error // how the process ended, once exited is closed
}

// New picks free addresses for a collector that works in dir.
func New(binary, dir string) (*Collector, error) {
	binary, err := filepath.Abs(binary)
	if err != nil {
		return nil, err
	}
	c := &Collector{Binary: binary, Dir: dir}
	for _, address := range []*string{&c.GRPC, &c.HTTP, &c.Metrics, &c.Health, &c.Telemetry} {
		if *address, err = FreeAddress(); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// Command returns the binary with args, in the collector's directory and environment.
func (c *Collector) Command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, c.Binary, args...) //nolint:gosec // running the caller's binary is the purpose
	cmd.Dir = c.Dir
	cmd.Env = append(os.Environ(),
		"PROVENANCE_OTLP_GRPC="+c.GRPC, "PROVENANCE_OTLP_HTTP="+c.HTTP, "PROVENANCE_METRICS="+c.Metrics,
		"PROVENANCE_HEALTH="+c.Health, "PROVENANCE_TELEMETRY_PORT="+c.telemetryPort())
	cmd.Env = append(cmd.Env, c.Env...)
	return cmd
}

// Start runs the collector until Stop, Kill or the end of ctx, and returns once it
// logs that it is ready. Each config is a --config value, such as an absolute path
// or "yaml:" and a document; later ones are merged over earlier ones.
func (c *Collector) Start(ctx context.Context, configs ...string) error {
	log, err := os.Create(c.logPath())
	if err != nil {
		return err
	}
	defer log.Close()

	cmd := c.Command(ctx, "--config="+fmt.Sprintf(ownTelemetry, c.telemetryPort()))
	for _, config := range configs {
		cmd.Args = append(cmd.Args, "--config="+config)
	}
	cmd.Stdout, cmd.Stderr = log, log
	if err := cmd.Start(); err != nil {
		return err
	}
	c.cmd, c.exited = cmd, make(chan struct{})
	go func() {
		c.err = cmd.Wait()
		close(c.exited)
	}()
	return c.awaitReady()
}

func (c *Collector) awaitReady() error {
	deadline := time.After(patience)
	for !strings.Contains(c.Log(), readyLine) {
		select {
		case <-c.exited:
			return fmt.Errorf("the collector ended before it was ready (%w):\n%s", c.err, c.Log())
		case <-deadline:
			c.Kill()
			return fmt.Errorf("the collector was not ready after %s:\n%s", patience, c.Log())
		case <-time.After(20 * time.Millisecond):
		}
	}
	return nil
}

// Stop sends SIGTERM and waits. It fails unless the collector ends in time and with success.
func (c *Collector) Stop() error {
	if err := c.cmd.Process.Signal(syscall.SIGTERM); err != nil && !errors.Is(err, os.ErrProcessDone) {
		return err
	}
	select {
	case <-c.exited:
	case <-time.After(patience):
		c.Kill()
	}
	if c.err != nil {
		return fmt.Errorf("the collector did not shut down cleanly (%w):\n%s", c.err, c.Log())
	}
	return nil
}

// Kill ends the collector at once, if it runs, and waits.
func (c *Collector) Kill() {
	if c.cmd != nil {
		_ = c.cmd.Process.Kill() // it may have ended already
		<-c.exited
	}
}

// PID returns the process id of the latest start.
func (c *Collector) PID() int { return c.cmd.Process.Pid }

// Log returns what the collector has printed since its latest start.
func (c *Collector) Log() string {
	log, _ := os.ReadFile(c.logPath()) // no file, no log
	return string(log)
}

func (c *Collector) logPath() string { return filepath.Join(c.Dir, "collector.log") }

func (c *Collector) telemetryPort() string {
	_, port, _ := net.SplitHostPort(c.Telemetry) // FreeAddress made it
	return port
}
