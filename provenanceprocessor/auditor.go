package provenanceprocessor

import (
	"context"
	"sync"
	"time"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/processor"
	"go.uber.org/zap"

	"github.com/otelprovenance/otel-provenance/internal/dialect"
	"github.com/otelprovenance/otel-provenance/internal/engine"
	"github.com/otelprovenance/otel-provenance/internal/policy"
	"github.com/otelprovenance/otel-provenance/provenanceprocessor/internal/hold"
	"github.com/otelprovenance/otel-provenance/provenanceprocessor/internal/meter"
)

const tidyInterval = time.Second

// auditor is what the pipelines of one component id share.
type auditor struct {
	id     component.ID
	config *Config
	reader *dialect.Reader
	meter  *meter.Meter
	buffer *hold.Buffer

	warnNoTenant func()

	// Changed under the factory's lock.
	members   int
	hasTraces bool

	starting, stopping sync.Once
	startErr           error
	stores             *stores // nil without storage
	stopTidying        context.CancelFunc
	tidying            sync.WaitGroup
}

func newAuditor(config *Config, set processor.Settings) (*auditor, error) {
	rules, err := policy.New(config.Config)
	if err != nil {
		return nil, err
	}
	m, err := meter.New(set.TelemetrySettings)
	if err != nil {
		return nil, err
	}
	maxBytes := config.MaxMemoryMiB * mebibyte
	buffer := hold.New(hold.Settings{
		Wait:     config.Wait,
		MaxWait:  config.MaxWait,
		MaxBytes: maxBytes,
		Engine: engine.New(engine.Settings{
			Policy: rules, Retention: config.Retention, MaxBytes: maxBytes, Persist: config.Storage != nil,
			OnPanic: func(stack []byte) {
				set.Logger.Error("The audit failed; the tenant's open traces are unverified. Please report this", zap.ByteString("stack", stack))
			},
		}),
		Meter:  m,
		Logger: set.Logger,
	})
	return &auditor{
		id: set.ID, config: config, reader: dialect.NewReader(config.ClaimPrefixes), meter: m, buffer: buffer,
		warnNoTenant: sync.OnceFunc(func() {
			set.Logger.Warn("A request has none of the metadata_keys, and all such requests are one tenant. " +
				"The receiver needs include_metadata: true, and a batch processor before this one needs the same metadata_keys")
		}),
	}, nil
}

func (a *auditor) start(ctx context.Context, host component.Host) error {
	a.starting.Do(func() {
		if a.startErr = a.meter.Start(a.buffer.Usage); a.startErr == nil && a.config.Storage != nil {
			a.startErr = a.openStores(ctx, host)
		}
		if a.startErr == nil {
			ctx, a.stopTidying = context.WithCancel(context.Background())
			a.tidying.Go(func() { a.tidy(ctx) })
		}
	})
	return a.startErr
}

// tidy lets state expire when no traffic comes.
func (a *auditor) tidy(ctx context.Context) {
	ticker := time.NewTicker(tidyInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case now := <-ticker.C:
			a.buffer.Tidy()
			if a.stores != nil {
				a.stores.tidy(ctx, now)
			}
		}
	}
}

func (a *auditor) stop(ctx context.Context) (err error) {
	a.stopping.Do(func() {
		if a.stopTidying != nil {
			a.stopTidying()
			a.tidying.Wait()
		}
		a.meter.Shutdown()
		if a.stores != nil {
			err = a.stores.close(ctx)
		}
	})
	return err
}
