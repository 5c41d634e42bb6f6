package guard

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/go-viper/mapstructure/v2"
	"go.yaml.in/yaml/v3"

	"github.com/otelprovenance/otel-provenance/internal/policy"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// The settings are the processor's own types.
type (
	// Config says what is trusted and what is dangerous, in the fields UserOrigin,
	// TrustRuntimeLabels, Tools, Documents and Vocabulary. The zero Config is valid.
	Config = policy.Config
	// ToolConfig is an entry of `tools`: Name, Origin, Risk, Strict, Targets, Declassify and Memory.
	ToolConfig = policy.ToolConfig
	// Schema is a JSON Schema under `declassify`.
	Schema = policy.Schema
	// MemoryConfig is a tool's `memory`: Access and Key.
	MemoryConfig = policy.MemoryConfig
	// DocumentConfig is an entry of `documents`: Source and Origin.
	DocumentConfig = policy.DocumentConfig
	// VocabularyConfig is `vocabulary`: Actions and Words.
	VocabularyConfig = policy.VocabularyConfig
	// ActionConfig is an entry of the vocabulary's `actions`.
	ActionConfig = policy.ActionConfig
)

// Origin says who can write a text.
type Origin = step.Origin

// The origins.
const (
	Internal Origin = step.Internal // the user, the system prompt, or what the organisation controls
	External Origin = step.External // a stranger can write into it
)

// Risk is the harm that a call can do.
type Risk = policy.Risk

// The risks, from the least.
const (
	Read         Risk = policy.Read
	Write        Risk = policy.Write        // reversible, and stays inside
	Egress       Risk = policy.Egress       // sends data out, or fetches an address
	Irreversible Risk = policy.Irreversible // money, deletion, credentials, access, running code
)

// Access is what a tool does to the agent's memory.
type Access = step.Access

// The kinds of access.
const (
	MemoryRead  Access = step.Read
	MemoryWrite Access = step.Write
)

// ParseConfig reads the settings of one processor, such as "provenance" or
// "provenance/agents", from a collector's YAML configuration. It passes over
// those that only a collector needs. It cannot expand ${...}, and reports an
// error where a setting that it reads relies on that.
func ParseConfig(collectorYAML []byte, processorID string) (Config, error) {
	var file struct {
		Processors map[string]yaml.Node `yaml:"processors"`
	}
	if err := yaml.Unmarshal(collectorYAML, &file); err != nil {
		return Config{}, fmt.Errorf("guard: %w", err)
	}
	section, ok := file.Processors[processorID]
	if !ok {
		return Config{}, fmt.Errorf("guard: the configuration has no processor %q", processorID)
	}
	config, err := decodeConfig(&section)
	if err != nil {
		return Config{}, fmt.Errorf("guard: processors.%s: %w", processorID, err)
	}
	return config, nil
}

func decodeConfig(section *yaml.Node) (Config, error) {
	var settings map[string]any
	if err := section.Decode(&settings); err != nil {
		return Config{}, err
	}
	config := policy.DefaultConfig()
	var keys mapstructure.Metadata
	decoder, err := mapstructure.NewDecoder(&mapstructure.DecoderConfig{Result: &config, Metadata: &keys, DecodeHook: refuseExpansion})
	if err != nil {
		return Config{}, err
	}
	if err := decoder.Decode(settings); err != nil {
		return Config{}, err
	}
	if unknown := slices.DeleteFunc(keys.Unused, collectorOnly); len(unknown) > 0 {
		return Config{}, fmt.Errorf("%s: unknown setting", slices.Min(unknown))
	}
	return config, nil
}

// collectorOnly names the processor's other settings. They are listed because
// a misspelt key that was passed over would leave the gate more open than meant.
func collectorOnly(key string) bool {
	switch key {
	case "wait", "max_wait", "retention", "max_memory_mib", "strip_content", "claim_prefixes", "storage", "metadata_keys":
		return true
	}
	return false
}

func refuseExpansion(_, _ reflect.Type, value any) (any, error) {
	if text, ok := value.(string); ok && (strings.Contains(text, "${") || strings.Contains(text, "$$")) {
		return nil, errors.New("uses ${...} or $$, which only a collector expands")
	}
	return value, nil
}
