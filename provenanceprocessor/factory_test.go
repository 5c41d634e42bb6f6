package provenanceprocessor

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/processor/processortest"

	"github.com/otelprovenance/otel-provenance/internal/rule"
	"github.com/otelprovenance/otel-provenance/internal/synthetic"
	"github.com/otelprovenance/otel-provenance/provenanceprocessor/internal/metadata"
)

func parse(t *testing.T, text string) (*Config, error) {
	retrieved, err := confmap.NewRetrievedFromYAML([]byte(text))
	require.NoError(t, err)
	conf, err := retrieved.AsConf()
	require.NoError(t, err)
	config := defaults()
	if err := conf.Unmarshal(config); err != nil {
		return nil, err
	}
	return config, confmap.Validate(config)
}

func TestSettingsAreRead(t *testing.T) {
	t.Parallel()
	config, err := parse(t, `{wait: 1s, claim_prefixes: [acme.], storage: file_storage/a, tools: [{name: lookup_*, origin: internal}]}`)
	require.NoError(t, err)
	assert.Equal(t, time.Second, config.Wait)
	assert.Equal(t, 2*time.Minute, config.MaxWait)
	assert.Equal(t, []string{"acme."}, config.ClaimPrefixes)
	assert.Equal(t, "file_storage/a", config.Storage.String())
	assert.Equal(t, "lookup_*", config.Tools[0].Name)
}

func TestBadSettingsAreNamed(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		`wait: -1s`:                       "wait: must not be negative",
		`wait: 10`:                        "wait: 10ns is under a millisecond",
		`max_wait: -1s`:                   "max_wait: must not be negative",
		`retention: 0s`:                   "retention: must be positive",
		`retention: 30`:                   "retention: 30ns is under a millisecond",
		`max_memory_mib: 0`:               "max_memory_mib: must be from 1",
		`claim_prefixes: [a., ""]`:        "claim_prefixes[1]: must not be empty",
		`metadata_keys: [""]`:             "metadata_keys[0]: must not be empty",
		`metadata_keys: [tenant, Tenant]`: "metadata_keys[1]",
		`tools: [{name: a, risk: grave}]`: "tools[0].risk",
		`user_origin: nobody`:             "user_origin",
		`strip_contents: true`:            "strip_contents",
	} {
		_, err := parse(t, text)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestMissingStorageStopsStartUp(t *testing.T) {
	t.Parallel()
	p, err := NewFactory().CreateTraces(t.Context(), processortest.NewNopSettings(metadata.Type), defaults(withStorage), consumertest.NewNop())
	require.NoError(t, err)
	require.ErrorContains(t, p.Start(t.Context(), componenttest.NewNopHost()), `storage: "disk" is not a storage extension`)
	assert.NoError(t, p.Shutdown(t.Context()))
}

func TestAlertSeriesStartAtZero(t *testing.T) {
	bubble(t, func(t *testing.T) {
		r := start(t, defaults())
		for _, rule := range rule.All() {
			assert.Zero(t, r.metric("findings", "rule", string(rule.Name), "severity", "high"))
		}
		for _, name := range []string{"spans", "dropped_spans", "refused_spans", "released_spans", "evictions", "storage_faults"} {
			assert.Zero(t, r.metric(name))
		}
	})
}

func TestOneIDInTwoPipelines(t *testing.T) {
	bubble(t, func(t *testing.T) {
		r := start(t, defaults())
		var other backend
		second, err := r.factory.CreateTraces(t.Context(), r.settings, r.config, &other)
		require.NoError(t, err)
		r.run(second)

		r.send(synthetic.Traces(honest, hijacked))
		require.NoError(t, second.ConsumeTraces(t.Context(), synthetic.Traces(hijacked)))
		require.NoError(t, second.ConsumeTraces(t.Context(), synthetic.Traces(hijacked)))
		r.settle()
		assert.Equal(t, ids(synthetic.Traces(honest, hijacked)), ids(r.AllTraces()...))
		assert.Equal(t, ids(synthetic.Traces(hijacked, hijacked)), ids(other.AllTraces()...))
		assert.Len(t, r.alerts(), 1, "each pipeline reports the finding once")
		assert.Len(t, other.alerts(), 1, "each pipeline reports the finding once")
		assert.Equal(t, 1, r.metric("findings", "severity", "high"))

		require.NoError(t, second.Shutdown(t.Context()))
		r.send(synthetic.Traces(synthetic.Run{ID: 3, Pages: 1, PageBytes: 100, Hijacked: true}))
		r.settle()
		assert.Len(t, r.alerts(), 2, "one pipeline outlives the other")
	})
}

func TestTwoIDsShareNothing(t *testing.T) {
	bubble(t, func(t *testing.T) {
		r := start(t, defaults())
		settings := r.settings
		settings.ID = component.NewIDWithName(metadata.Type, "other")
		second, err := r.factory.CreateTraces(t.Context(), settings, r.config, &r.backend)
		require.NoError(t, err)
		r.run(second)

		r.send(synthetic.Traces(hijacked))
		require.NoError(t, second.ConsumeTraces(t.Context(), synthetic.Traces(hijacked)))
		r.settle()
		assert.Len(t, r.alerts(), 2)
	})
}

func TestAJournalServesOnePipeline(t *testing.T) {
	bubble(t, func(t *testing.T) {
		r := start(t, defaults(withStorage))
		_, err := r.factory.CreateTraces(t.Context(), r.settings, r.config, consumertest.NewNop())
		assert.ErrorContains(t, err, "more than one traces pipeline")
	})
}
