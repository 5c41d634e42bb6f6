package provenanceprocessor

import (
	"context"
	"fmt"
	"sync"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/processor"

	"github.com/otelprovenance/otel-provenance/provenanceprocessor/internal/metadata"
)

// NewFactory returns the factory of the provenance processor. The processors
// that it creates for one component id share their state, so that log records
// can supply the content of spans.
func NewFactory() processor.Factory {
	f := &factory{auditors: map[auditorKey]*auditor{}}
	return processor.NewFactory(metadata.Type, createDefaultConfig,
		processor.WithTraces(f.createTraces, metadata.TracesStability),
		processor.WithLogs(f.createLogs, metadata.LogsStability),
	)
}

type factory struct {
	mu       sync.Mutex
	auditors map[auditorKey]*auditor
}

// auditorKey includes the configuration, so that a reload starts afresh.
type auditorKey struct {
	id     component.ID
	config *Config
}

func (f *factory) createTraces(_ context.Context, set processor.Settings, config component.Config, next consumer.Traces) (processor.Traces, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	key := auditorKey{set.ID, config.(*Config)}
	// A processor is not told its pipeline, so a restart could not return spans to the right one.
	if a := f.auditors[key]; a != nil && a.hasTraces && a.config.Storage != nil {
		return nil, fmt.Errorf("storage: %q is in more than one traces pipeline, and a journal serves one; "+
			"give each pipeline a processor of its own, such as %s/a and %[2]s/b", set.ID, metadata.Type)
	}
	m, err := f.join(key, set)
	if err != nil {
		return nil, err
	}
	m.auditor.hasTraces = true
	return &tracesProcessor{member: m, outlet: m.auditor.buffer.NewOutlet(next)}, nil
}

func (f *factory) createLogs(_ context.Context, set processor.Settings, config component.Config, next consumer.Logs) (processor.Logs, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	m, err := f.join(auditorKey{set.ID, config.(*Config)}, set)
	if err != nil {
		return nil, err
	}
	return &logsProcessor{member: m, next: next}, nil
}

// join needs the lock.
func (f *factory) join(key auditorKey, set processor.Settings) (*member, error) {
	a := f.auditors[key]
	if a == nil {
		var err error
		if a, err = newAuditor(key.config, set); err != nil {
			return nil, err
		}
		f.auditors[key] = a
	}
	a.members++
	leave := sync.OnceValue(func() bool {
		f.mu.Lock()
		defer f.mu.Unlock()
		if a.members--; a.members == 0 {
			delete(f.auditors, key)
		}
		return a.members == 0
	})
	return &member{auditor: a, leave: leave}, nil
}

// member is one pipeline's share in an auditor. The first to start starts it,
// and the last to leave stops it.
type member struct {
	auditor *auditor
	leave   func() (last bool)
}

func (m *member) Start(ctx context.Context, host component.Host) error {
	return m.auditor.start(ctx, host)
}

func (m *member) Shutdown(ctx context.Context) error {
	if m.leave() {
		return m.auditor.stop(ctx)
	}
	return nil
}

func (*member) Capabilities() consumer.Capabilities {
	return consumer.Capabilities{MutatesData: true}
}
