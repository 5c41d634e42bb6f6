package provenanceconnector

import (
	"context"
	"hash/maphash"
	"strings"
	"sync"

	"go.opentelemetry.io/collector/client"
	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelprovenance/otel-provenance/internal/annotate"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/recent"
)

// seenGeneration is the least number of spans remembered; twice as many is the most.
const seenGeneration = 1 << 16

var seed = maphash.MakeSeed()

// seen remembers the latest spans. When any exporter beside the connector fails,
// the whole batch is offered again, and its findings must not count again.
type seen struct {
	mu   sync.Mutex
	keys recent.Map[spanKey, struct{}]
}

func newSeen() *seen { return &seen{keys: recent.New[spanKey, struct{}](seenGeneration)} }

type spanKey uint64

// sender stands for a request's client metadata, since tenants may use the same ids.
type sender uint64

func senderOf(ctx context.Context) sender {
	var sum uint64 // the keys come in no fixed order
	metadata := client.FromContext(ctx).Metadata
	for key := range metadata.Keys() {
		sum += maphash.Comparable(seed, [2]string{key, strings.Join(metadata.Get(key), "\n")})
	}
	return sender(sum)
}

func (s sender) key(span annotate.Located, v *finding.Verdict) spanKey {
	return spanKey(maphash.Comparable(seed, struct {
		sender   sender
		trace    pcommon.TraceID
		span     pcommon.SpanID
		end      pcommon.Timestamp
		status   finding.Status
		findings int
	}{s, span.TraceID(), span.SpanID(), span.EndTimestamp(), v.Status, len(v.Findings)}))
}

// add reports whether key is new.
func (s *seen) add(key spanKey) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	known := s.keys.Has(key)
	s.keys.Put(key, struct{}{})
	return !known
}

// forget lets keys count as new again.
func (s *seen) forget(keys []spanKey) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, key := range keys {
		s.keys.Delete(key)
	}
}
