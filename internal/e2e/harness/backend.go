package harness

import (
	"compress/gzip"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"
)

// Backend is an OTLP/HTTP server that keeps all that it accepts. It expects
// the otlp_http exporter's defaults: protobuf and gzip.
type Backend struct {
	URL    string
	Traces consumertest.TracesSink
	Logs   consumertest.LogsSink
	// Down makes it answer 503.
	Down atomic.Bool
}

// NewBackend starts a backend that stops with the test.
func NewBackend(t testing.TB) *Backend {
	t.Helper()
	b := &Backend{}
	mux := http.NewServeMux()
	mux.Handle("POST /v1/traces", receive(t, b, (&ptrace.ProtoUnmarshaler{}).UnmarshalTraces, b.Traces.ConsumeTraces))
	mux.Handle("POST /v1/logs", receive(t, b, (&plog.ProtoUnmarshaler{}).UnmarshalLogs, b.Logs.ConsumeLogs))
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	b.URL = server.URL
	return b
}

func receive[T any](t assert.TestingT, b *Backend, decode func([]byte) (T, error), keep func(context.Context, T) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := unzip(r.Body) // fails when the collector is killed midway
		if err != nil || b.Down.Load() {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		if data, err := decode(body); assert.NoError(t, err) {
			assert.NoError(t, keep(r.Context(), data))
		}
	}
}

func unzip(body io.Reader) ([]byte, error) {
	reader, err := gzip.NewReader(body)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(reader)
}
