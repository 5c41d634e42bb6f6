package provenanceprocessor

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/client"
	"go.opentelemetry.io/collector/processor/processortest"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/otelprovenance/otel-provenance/provenanceprocessor/internal/metadata"
)

func TestRequestsWithoutATenantAreReportedOnce(t *testing.T) {
	t.Parallel()
	core, logged := observer.New(zap.WarnLevel)
	set := processortest.NewNopSettings(metadata.Type)
	set.Logger = zap.New(core)
	config := createDefaultConfig().(*Config)
	config.MetadataKeys = []string{"x-tenant"}
	a, err := newAuditor(config, set)
	require.NoError(t, err)

	named := a.sender(client.Info{Metadata: client.NewMetadata(map[string][]string{"X-Tenant": {"a"}})})
	assert.Zero(t, logged.Len())
	for range 2 {
		assert.NotEqual(t, named.Tenant, a.sender(client.Info{}).Tenant)
	}
	assert.Equal(t, 1, logged.FilterMessageSnippet("include_metadata").Len())
}
