package provenanceprocessor

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"go.opentelemetry.io/collector/component"

	"github.com/otelprovenance/otel-provenance/internal/policy"
)

const mebibyte = 1 << 20

// Config holds the processor's settings. All are optional.
type Config struct {
	// Config says what is trusted and what is dangerous.
	policy.Config `mapstructure:",squash"`

	// Wait is how long a GenAI span waits for its neighbors. With zero, a span
	// is judged on its own request and on those before it.
	Wait time.Duration `mapstructure:"wait"`
	// MaxWait is how long a span with a claim waits for its parents. A value
	// below Wait adds no time.
	MaxWait time.Duration `mapstructure:"max_wait"`
	// Retention is how long an idle trace, or what a later trace may need of it, is remembered.
	Retention time.Duration `mapstructure:"retention"`
	// MaxMemoryMiB bounds everything that is held and remembered.
	MaxMemoryMiB int `mapstructure:"max_memory_mib"`
	// StripContent removes prompts, arguments, results and documents once they are read.
	StripContent bool `mapstructure:"strip_content"`
	// ClaimPrefixes are the attribute prefixes under which a runtime makes claims.
	ClaimPrefixes []string `mapstructure:"claim_prefixes"`
	// Storage names the extension that keeps the journal and the memory ledger.
	// Unset, nothing survives a crash.
	Storage *component.ID `mapstructure:"storage"`
	// MetadataKeys names the client metadata that separates tenants. Unset, there is one tenant.
	MetadataKeys []string `mapstructure:"metadata_keys"`

	_ struct{} // prevents unkeyed literals
}

func createDefaultConfig() component.Config {
	return &Config{
		Config:        policy.DefaultConfig(),
		Wait:          10 * time.Second,
		MaxWait:       2 * time.Minute,
		Retention:     30 * time.Minute,
		MaxMemoryMiB:  256,
		ClaimPrefixes: []string{"provenance.", "corpusfetch.provenance."},
	}
}

// Validate reports every bad setting by its key.
func (c *Config) Validate() error {
	_, err := policy.New(c.Config)
	errs := []error{err, checkDuration("wait", c.Wait), checkDuration("max_wait", c.MaxWait), checkDuration("retention", c.Retention)}
	if c.Retention == 0 {
		errs = append(errs, errors.New("retention: must be positive"))
	}
	if limit := math.MaxInt / mebibyte; c.MaxMemoryMiB < 1 || c.MaxMemoryMiB > limit {
		errs = append(errs, fmt.Errorf("max_memory_mib: must be from 1 to %d, but is %d", limit, c.MaxMemoryMiB))
	}
	if i := slices.Index(c.ClaimPrefixes, ""); i >= 0 {
		errs = append(errs, fmt.Errorf("claim_prefixes[%d]: must not be empty", i))
	}
	for i, key := range c.MetadataKeys {
		if key == "" {
			errs = append(errs, fmt.Errorf("metadata_keys[%d]: must not be empty", i))
		} else if slices.ContainsFunc(c.MetadataKeys[:i], func(other string) bool { return strings.EqualFold(key, other) }) {
			errs = append(errs, fmt.Errorf("metadata_keys[%d]: %q is listed twice; letter case does not count", i, key))
		}
	}
	return errors.Join(errs...)
}

func checkDuration(key string, d time.Duration) error {
	switch {
	case d < 0:
		return fmt.Errorf("%s: must not be negative, but is %s", key, d)
	case 0 < d && d < time.Millisecond: // a bare number is read as nanoseconds
		return fmt.Errorf("%s: %s is under a millisecond; give a unit, as in 10s", key, d)
	}
	return nil
}
