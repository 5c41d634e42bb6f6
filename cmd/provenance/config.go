package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/collector/confmap/provider/envprovider"
	"go.opentelemetry.io/collector/confmap/provider/fileprovider"
	"go.opentelemetry.io/collector/confmap/provider/yamlprovider"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"
	"go.yaml.in/yaml/v3"

	"github.com/otelprovenance/otel-provenance/provenanceprocessor"
)

func defaultConfig() *provenanceprocessor.Config {
	return provenanceprocessor.NewFactory().CreateDefaultConfig().(*provenanceprocessor.Config)
}

// loadConfig reads one processor's settings from a collector configuration.
// Only they are resolved: the rest may name secrets that are not on this machine.
func loadConfig(ctx context.Context, path, id string, config *provenanceprocessor.Config) error {
	processors, err := readProcessors(ctx, path)
	if err != nil {
		return err
	}
	if id, err = chooseProcessor(processors, id); err != nil {
		return err
	}
	resolved, err := resolve(ctx, id, processors[id])
	if err == nil {
		resolved, err = resolved.Sub(id)
	}
	if err == nil {
		err = resolved.Unmarshal(config)
	}
	if err == nil {
		err = confmap.Validate(config)
	}
	if err != nil {
		return fmt.Errorf("processors::%s: %w", id, err)
	}
	return nil
}

func readProcessors(ctx context.Context, path string) (map[string]any, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, errors.Unwrap(err) // the caller names the file
	}
	var sections map[string]any
	if err := yaml.Unmarshal(text, &sections); err != nil {
		return nil, err
	}
	whole := confmap.NewFromStringMap(sections)
	if reference, ok := whole.Get("processors").(string); ok {
		if whole, err = resolve(ctx, "processors", reference); err != nil {
			return nil, err
		}
	}
	processors, err := whole.Sub("processors")
	if err != nil {
		return nil, err
	}
	return processors.ToStringMap(), nil
}

func chooseProcessor(processors map[string]any, id string) (string, error) {
	kind := provenanceprocessor.NewFactory().Type().String()
	ids := slices.DeleteFunc(slices.Sorted(maps.Keys(processors)), func(id string) bool {
		return id != kind && !strings.HasPrefix(id, kind+"/")
	})
	switch {
	case len(ids) == 0:
		return "", fmt.Errorf("no %s under processors: --config takes a collector configuration", kind)
	case slices.Contains(ids, id):
		return id, nil
	case id == "" && len(ids) == 1:
		return ids[0], nil
	}
	return "", fmt.Errorf("choose with --processor from %s", strings.Join(ids, ", "))
}

// resolve expands ${env:...} and ${file:...} in one key's value as a collector
// does. A collector only warns of an unset variable; an audit would go on under
// other settings than the collector's, so here it is an error.
func resolve(ctx context.Context, key string, value any) (*confmap.Conf, error) {
	text, err := yaml.Marshal(map[string]any{key: value})
	if err != nil {
		return nil, err
	}
	core, warnings := observer.New(zap.WarnLevel)
	resolver, err := confmap.NewResolver(confmap.ResolverSettings{
		URIs:              []string{"yaml:" + string(text)},
		ProviderFactories: []confmap.ProviderFactory{yamlprovider.NewFactory(), envprovider.NewFactory(), fileprovider.NewFactory()},
		DefaultScheme:     "env",
		ProviderSettings:  confmap.ProviderSettings{Logger: zap.New(core)},
	})
	if err != nil {
		return nil, err
	}
	resolved, err := resolver.Resolve(ctx)
	for _, warning := range warnings.All() {
		err = errors.Join(err, fmt.Errorf("%s: %v", warning.Message, warning.ContextMap()["name"]))
	}
	return resolved, errors.Join(err, resolver.Shutdown(ctx))
}
