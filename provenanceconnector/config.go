package provenanceconnector

import (
	"errors"
	"time"
)

// Config holds the connector's settings. They all concern metrics.
type Config struct {
	// FlushInterval is how often every sum is sent, changed or not.
	FlushInterval time.Duration `mapstructure:"flush_interval"`
	// MaxServices is how many services are counted by name. Later ones share the name _OTHER.
	MaxServices int `mapstructure:"max_services"`
	// MaxTools is how many tools of each service are counted by name. Zero names none.
	MaxTools int `mapstructure:"max_tools"`

	_ struct{} // prevents unkeyed literals
}

// Validate names the key of each setting that is out of range.
func (c *Config) Validate() error {
	var errs []error
	if c.FlushInterval <= 0 {
		errs = append(errs, errors.New("flush_interval: must be positive"))
	}
	if c.MaxServices <= 0 {
		errs = append(errs, errors.New("max_services: must be positive"))
	}
	if c.MaxTools < 0 {
		errs = append(errs, errors.New("max_tools: must not be negative"))
	}
	return errors.Join(errs...)
}
