package policy

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/otelprovenance/otel-provenance/internal/step"
)

// Config says what is trusted and what is dangerous. The zero Config is valid.
type Config struct {
	// UserOrigin is external where strangers type the prompts. Empty means internal.
	UserOrigin step.Origin `mapstructure:"user_origin"`
	// TrustRuntimeLabels lets an origin claim or a document's own label make something internal.
	TrustRuntimeLabels bool `mapstructure:"trust_runtime_labels"`
	// Tools overrides what is inferred from a tool's name. For each field, the first entry that sets it wins.
	Tools []ToolConfig `mapstructure:"tools"`
	// Documents gives retrieved documents an origin. The first entry that matches wins.
	Documents []DocumentConfig `mapstructure:"documents"`
	// Vocabulary adds words to the built-in vocabulary.
	Vocabulary VocabularyConfig `mapstructure:"vocabulary"`
}

// ToolConfig describes the tools whose name matches a glob. An empty field is unset.
type ToolConfig struct {
	Name string `mapstructure:"name"`
	// Origin is the origin of the tool's results and errors.
	Origin step.Origin `mapstructure:"origin"`
	Risk   Risk        `mapstructure:"risk"`
	// Strict makes any taint that reaches the tool an alert.
	Strict *bool `mapstructure:"strict"`
	// Targets names the arguments that say what a call is aimed at.
	Targets []string `mapstructure:"targets"`
	// Declassify holds a JSON Schema for each field of the result that is internal once it passes.
	Declassify map[string]Schema `mapstructure:"declassify"`
	Memory     *MemoryConfig     `mapstructure:"memory"`
}

// Schema is a JSON Schema as it is written in the settings.
type Schema = map[string]any

// MemoryConfig marks a tool as reading or writing the agent's memory.
type MemoryConfig struct {
	Access step.Access `mapstructure:"access"`
	// Key names the argument that identifies the record. Empty means inferred.
	Key string `mapstructure:"key"`
}

// DocumentConfig gives an origin to the documents whose source or id matches a glob.
type DocumentConfig struct {
	Source string      `mapstructure:"source"`
	Origin step.Origin `mapstructure:"origin"`
}

// DefaultConfig returns the settings that apply when none are given.
func DefaultConfig() Config { return Config{UserOrigin: step.Internal} }

// toolEntry is a checked ToolConfig.
type toolEntry struct {
	ToolConfig
	glob   glob
	fields []field
}

func newToolEntry(key string, c ToolConfig) (toolEntry, error) {
	pattern, err := newGlob(key+".name", c.Name)
	errs := []error{err, checkOrigin(key+".origin", c.Origin)}
	if c.Risk != "" {
		errs = append(errs, checkRisk(key+".risk", c.Risk))
	}
	if c.Memory != nil && c.Memory.Access != step.Read && c.Memory.Access != step.Write {
		errs = append(errs, fmt.Errorf("%s.memory.access: must be read or write, not %q", key, c.Memory.Access))
	}
	if i := slices.Index(c.Targets, ""); i >= 0 {
		errs = append(errs, fmt.Errorf("%s.targets[%d]: must name an argument", key, i))
	}
	entry := toolEntry{ToolConfig: c, glob: pattern}
	for _, name := range slices.Sorted(maps.Keys(c.Declassify)) {
		schema, err := closedSchema(c.Declassify[name])
		if err != nil {
			errs = append(errs, fmt.Errorf("%s.declassify.%s: %w", key, name, err))
		}
		entry.fields = append(entry.fields, field{name, schema})
	}
	return entry, errors.Join(errs...)
}

// documentEntry is a checked DocumentConfig.
type documentEntry struct {
	glob   glob
	origin step.Origin
}

func newDocumentEntry(key string, c DocumentConfig) (documentEntry, error) {
	pattern, err := newGlob(key+".source", c.Source)
	if c.Origin == "" {
		err = errors.Join(err, fmt.Errorf("%s.origin: must be set", key))
	}
	return documentEntry{pattern, step.ParseOrigin(string(c.Origin))}, errors.Join(err, checkOrigin(key+".origin", c.Origin))
}

func checkOrigin(key string, origin step.Origin) error {
	if origin != "" && step.ParseOrigin(string(origin)) == "" {
		return fmt.Errorf("%s: must be internal or external, not %q", key, origin)
	}
	return nil
}

func checkRisk(key string, risk Risk) error {
	if risk.rank() < 0 {
		return fmt.Errorf("%s: must be read, write, egress or irreversible, not %q", key, risk)
	}
	return nil
}
