package guard_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/confmap"
	"go.yaml.in/yaml/v3"

	"github.com/otelprovenance/otel-provenance/guard"
	"github.com/otelprovenance/otel-provenance/provenanceprocessor"
)

func TestParseConfigAgreesWithTheProcessor(t *testing.T) {
	t.Parallel()
	data := []byte(`
processors:
  batch: {timeout: "${env:TIMEOUT}"}
  provenance/agents:
    wait: 5s
    user_origin: external
    trust_runtime_labels: true
    tools:
      - {name: lookup_*, origin: internal}
      - {name: pay, risk: irreversible, strict: true, targets: [payee]}
      - {name: read_bill, declassify: {total: {type: number, maximum: 500}, tax.rate: {enum: [7, 19]}}}
      - {name: write_file, memory: {access: write, key: path}}
    documents:
      - {source: wiki/*, origin: internal}
    vocabulary:
      actions: {ship: {risk: irreversible, verbs: [dispatch]}}
`)
	var file map[string]any
	require.NoError(t, yaml.Unmarshal(data, &file))
	processor := provenanceprocessor.NewFactory().CreateDefaultConfig().(*provenanceprocessor.Config)
	require.NoError(t, must(confmap.NewFromStringMap(file).Sub("processors::provenance/agents")).Unmarshal(processor))

	config, err := guard.ParseConfig(data, "provenance/agents")
	require.NoError(t, err)
	assert.Len(t, config.Tools, 4)
	assert.Equal(t, processor.Config, config)
}

func TestParseConfigReadsTheShippedConfiguration(t *testing.T) {
	t.Parallel()
	config, err := guard.ParseConfig(must(os.ReadFile("../config.yaml")), "provenance")
	require.NoError(t, err)
	assert.Equal(t, guard.Internal, config.UserOrigin)
}

func TestParseConfigKnowsEverySettingOfTheProcessor(t *testing.T) {
	t.Parallel()
	defaults := confmap.New()
	require.NoError(t, defaults.Marshal(provenanceprocessor.NewFactory().CreateDefaultConfig()))
	require.True(t, defaults.IsSet("metadata_keys"))
	file := map[string]any{"processors": map[string]any{"provenance": defaults.ToStringMap()}}
	_, err := guard.ParseConfig(must(yaml.Marshal(file)), "provenance")
	require.NoError(t, err)
}

func TestBadSettingsAreRefused(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		`[`:                       "yaml",
		`processors: {other: {}}`: `no processor "provenance"`,
		`processors: {provenance: {tools: [{name: a, strikt: true}]}}`: "tools[0].strikt",
		`processors: {provenance: {tools: [{name: "${env:TOOL}"}]}}`:   "tools[0].name",
		`processors: {provenance: {users_origin: external}}`:           "users_origin: unknown setting",
		`processors: {provenance: {tools: 3}}`:                         "tools",
		`processors: {provenance: {tools: [{name: a, risk: some}]}}`:   "tools[0].risk",
	} {
		config, err := guard.ParseConfig([]byte(text), "provenance")
		if err == nil {
			_, err = guard.New(config)
		}
		require.ErrorContains(t, err, want, text)
	}
	_, err := guard.ParseConfig([]byte("processors:\n  provenance:\n"), "provenance")
	require.NoError(t, err)
}

func TestImportsNothingOfTheCollectorOrTheSDK(t *testing.T) {
	t.Parallel()
	listed, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	require.NoError(t, err)
	packages := strings.Fields(string(listed))
	require.Contains(t, packages, "go.opentelemetry.io/otel/trace")
	for _, path := range packages {
		assert.NotRegexp(t, `^go\.opentelemetry\.io/(collector|otel/sdk)|opentelemetry-collector`, path)
	}
}
