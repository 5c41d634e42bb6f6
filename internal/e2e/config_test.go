package e2e

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelprovenance/otel-provenance/internal/e2e/harness"
)

func TestBadSettingStopsStartUpWithItsKey(t *testing.T) {
	t.Parallel()
	for setting, want := range map[string]string{
		"processors::provenance::wait: -1s":                                  "wait: must not be negative",
		"processors::provenance::wiat: 1s":                                   "wiat",
		"processors::provenance::user_origin: friendly":                      "user_origin",
		"processors::provenance::tools: [{name: a}, {name: b, risk: scary}]": "tools[1].risk",
		"processors::provenance::storage: file_storage/absent":               "file_storage/absent",
		"connectors::provenance/findings::max_services: 0":                   "max_services: must be positive",
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			err := harness.NewCollector(t).Start(t.Context(), harness.Path("config.yaml"), "yaml:"+setting)
			require.ErrorContains(t, err, "exit status 1")
			assert.ErrorContains(t, err, want)
		})
	}
}

func TestEveryConfigurationIsValid(t *testing.T) {
	t.Parallel()
	examples, err := filepath.Glob(harness.Path("examples", "*.yaml"))
	require.NoError(t, err)
	require.NotEmpty(t, examples)
	for _, config := range append(examples, harness.Path("config.yaml")) {
		output, err := harness.NewCollector(t).Command(t.Context(), "validate", "--config", config).CombinedOutput()
		assert.NoError(t, err, "%s: %s", config, output)
	}
}
