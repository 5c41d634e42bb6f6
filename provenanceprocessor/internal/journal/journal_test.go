package journal

import (
	"encoding/binary"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/extension/xextension/storage"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/engine"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/step"
	"github.com/otelprovenance/otel-provenance/provenanceprocessor/internal/meter"
	"github.com/otelprovenance/otel-provenance/provenanceprocessor/internal/storagetest"
)

// What testdata/v1 holds. Those files are never rewritten: a new format gets a new folder.
var (
	written  = time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)
	tenant   = map[string][]string{"x-tenant": {"acme"}}
	ref      = step.Ref{Trace: step.TraceID{15: 1}, Span: step.SpanID{7: 2}}
	parents  = []step.Step{{Ref: ref, Parent: step.SpanID{7: 3}}}
	memories = []engine.Memory{{
		Tenant: "0f", Written: written.UnixNano(), Digests: []uint64{1, 1<<64 - 1},
		Path: []finding.Hop{{Name: "read_page", Ref: ref}},
	}}
)

func sample(t testing.TB, name string) []byte {
	t.Helper()
	stored, err := os.ReadFile(filepath.Join("testdata", "v1", name))
	require.NoError(t, err)
	return stored
}

func open(t *testing.T, client storage.Client) *Store {
	m, err := meter.New(componenttest.NewNopTelemetrySettings())
	require.NoError(t, err)
	return NewStore(client, m)
}

func replay(t *testing.T, s *Store) (payloads []string) {
	require.NoError(t, s.Replay(t.Context(), func(_ Key, r Record) error {
		payloads = append(payloads, string(r.Payload))
		return nil
	}))
	return payloads
}

func TestVersion1Opens(t *testing.T) {
	t.Parallel()
	read := func(name string) Record {
		r, err := decode(sample(t, name))
		require.NoError(t, err)
		assert.Equal(t, written, r.Written)
		return r
	}
	for name, judged := range map[string]bool{"waiting": false, "judged": true} {
		r := read(name)
		assert.Equal(t, tenant, r.Metadata)
		assert.Equal(t, judged, r.Judged)
		td, err := (&ptrace.ProtoUnmarshaler{}).UnmarshalTraces(r.Payload)
		require.NoError(t, err)
		assert.Equal(t, "chat", td.ResourceSpans().At(0).ScopeSpans().At(0).Spans().At(0).Name())
	}
	steps, err := DecodeParents(read("waiting").Parents)
	require.NoError(t, err)
	assert.Equal(t, parents, steps)

	ld, err := (&plog.ProtoUnmarshaler{}).UnmarshalLogs(read("logs").Payload)
	require.NoError(t, err)
	assert.Equal(t, 1, ld.LogRecordCount())

	restored, err := DecodeMemories(read("ledger").Payload)
	require.NoError(t, err)
	assert.Equal(t, memories, restored)
}

func TestAnyDamageIsDetected(t *testing.T) {
	t.Parallel()
	stored := sample(t, "waiting")
	for i := range stored {
		_, err := decode(stored[:i])
		require.ErrorIs(t, err, errCorrupt, "torn at %d", i)
		flipped := slices.Clone(stored)
		flipped[i] ^= 0x10
		_, err = decode(flipped)
		require.ErrorIs(t, err, errCorrupt, "flipped at %d", i)
	}
}

func withChecksum(body []byte) []byte {
	return append(binary.BigEndian.AppendUint32(nil, crc32.Checksum(body, castagnoli)), body...)
}

func TestReplayIsInOrderAndLeavesALaterVersionAlone(t *testing.T) {
	t.Parallel()
	var disk storagetest.Disk
	client := disk.Client("journal")
	later := withChecksum([]byte{version + 1, 'x'})
	require.NoError(t, client.Set(t.Context(), Key(9).String(), later))
	require.NoError(t, client.Set(t.Context(), "not a key", nil))

	var want []string
	for _, payload := range []string{"a", "b", "c", "d", "e", "f", "g", "h"} {
		s := open(t, client)
		require.Equal(t, want, replay(t, s))
		_, err := s.Put(t.Context(), 0, Record{Payload: []byte(payload)})
		require.NoError(t, err)
		want = append(want, payload)
	}
	assert.Equal(t, later, disk.File("journal")[Key(9).String()])
	assert.Len(t, disk.File("journal"), len(want)+1)
}

func TestAClientThatCannotListIsRefused(t *testing.T) {
	t.Parallel()
	plain := struct{ storage.Client }{storage.NewNopClient()}
	assert.ErrorContains(t, open(t, plain).Replay(t.Context(), nil), "cannot list its keys")
}

func TestAShelfDropsTheOldAndTheExcess(t *testing.T) {
	t.Parallel()
	client := new(storagetest.Disk).Client("ledger")
	shelf := NewShelf(open(t, client), time.Hour, 2*(recordOverhead+1))
	for i, payload := range []string{"a", "b", "c"} {
		shelf.Add(t.Context(), Record{Written: written.Add(time.Duration(i) * time.Minute), Payload: []byte(payload)})
	}
	shelf.Expire(t.Context(), written)
	assert.Equal(t, []string{"b", "c"}, replay(t, open(t, client)))
	shelf.Expire(t.Context(), written.Add(time.Hour+time.Minute))
	assert.Equal(t, []string{"c"}, replay(t, open(t, client)))
}

// The checksum is added here, as no mutation would get past it.
func FuzzRecord(f *testing.F) {
	for _, name := range []string{"waiting", "judged", "logs", "ledger"} {
		f.Add(sample(f, name)[versionAt:])
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		r, err := decode(withChecksum(body))
		if err != nil {
			return
		}
		if steps, err := DecodeParents(r.Parents); err == nil {
			var encoded []byte
			for i := range steps {
				encoded = AppendParent(encoded, &steps[i])
			}
			assert.Equal(t, string(r.Parents), string(encoded))
		}
		if decoded, err := DecodeMemories(r.Payload); err == nil {
			encoded, err := EncodeMemories(decoded)
			require.NoError(t, err)
			again, err := DecodeMemories(encoded)
			require.NoError(t, err)
			assert.Equal(t, decoded, again)
		}
	})
}

func TestALargeRecordIsStoredInPiecesAndLeavesNoneBehind(t *testing.T) {
	t.Parallel()
	var disk storagetest.Disk
	client, large := disk.Client("journal"), strings.Repeat("abc", pieceBytes)
	key, err := open(t, client).Put(t.Context(), 0, Record{Payload: []byte(large)})
	require.NoError(t, err)
	assert.Len(t, disk.File("journal"), 4)

	s := open(t, client)
	assert.Equal(t, []string{large}, replay(t, s))
	_, err = s.Put(t.Context(), key, Record{Payload: []byte(large[:pieceBytes])})
	require.NoError(t, err)
	assert.Len(t, disk.File("journal"), 2)

	require.NoError(t, client.Delete(t.Context(), key.piece(0)))
	assert.Empty(t, replay(t, open(t, client)), "a record without one of its pieces is torn")
	assert.Empty(t, disk.File("journal"))
}
