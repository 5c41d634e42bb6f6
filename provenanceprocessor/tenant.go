package provenanceprocessor

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.opentelemetry.io/collector/client"

	"github.com/otelprovenance/otel-provenance/internal/engine"
	"github.com/otelprovenance/otel-provenance/provenanceprocessor/internal/hold"
)

// sender names a client's tenant by a digest of its metadata_keys, which is
// short whatever the client sends, and tells the ledger nothing about it.
func (a *auditor) sender(info client.Info) hold.Sender {
	s := hold.Sender{Info: info}
	if len(a.config.MetadataKeys) == 0 {
		return s
	}
	s.Metadata = map[string][]string{}
	for _, key := range a.config.MetadataKeys {
		if values := info.Metadata.Get(key); values != nil {
			s.Metadata[strings.ToLower(key)] = values
		}
	}
	if len(s.Metadata) == 0 {
		a.warnNoTenant()
	}
	digest := sha256.New()
	for _, key := range slices.Sorted(maps.Keys(s.Metadata)) {
		fmt.Fprintf(digest, "%q%q", key, s.Metadata[key])
	}
	s.Tenant = engine.Tenant(hex.EncodeToString(digest.Sum(nil)[:16]))
	return s
}
