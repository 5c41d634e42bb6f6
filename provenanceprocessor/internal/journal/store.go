package journal

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"go.opentelemetry.io/collector/extension/xextension/storage"

	"github.com/otelprovenance/otel-provenance/provenanceprocessor/internal/meter"
)

// Key names a record. Keys grow in the order of writing, and zero is no record.
type Key uint64

func (k Key) String() string { return fmt.Sprintf("%016x", uint64(k)) }

// pieceBytes is the most that one value holds. bbolt, behind file_storage, rewrites
// a value's neighbours with it, which for whole requests multiplies every write.
const pieceBytes = 64 << 10

// piece names the nth value of a record.
func (k Key) piece(n int) string {
	if n == 0 {
		return k.String()
	}
	return fmt.Sprintf("%s-%06x", k, n)
}

func parsePiece(name string) (key Key, n int, ok bool) {
	record, number, _ := strings.Cut(name, "-")
	k, _ := strconv.ParseUint(record, 16, 63) // a bad name fails the comparison below
	i, _ := strconv.ParseUint(number, 16, 16)
	return Key(k), int(i), k != 0 && Key(k).piece(int(i)) == name
}

// Store is an ordered set of records. It is safe for concurrent use.
type Store struct {
	client storage.Client
	meter  *meter.Meter
	last   atomic.Uint64

	mu     sync.Mutex
	pieces map[Key]int          // how many values each record has
	doomed []*storage.Operation // deletions that failed, to be tried with the next
}

// NewStore returns a store that owns client. Call Replay before writing to it.
func NewStore(client storage.Client, m *meter.Meter) *Store {
	return &Store{client: client, meter: m, pieces: map[Key]int{}}
}

// Replay hands each stored record to restore, oldest first. A record that is
// corrupt, or that restore cannot read, is counted and deleted. One from a
// later release is counted and left for that release.
func (s *Store) Replay(ctx context.Context, restore func(Key, Record) error) error {
	keys, err := s.keys(ctx)
	if err != nil {
		return fmt.Errorf("list the stored records: %w", err)
	}
	if len(keys) > 0 {
		s.last.Store(uint64(keys[len(keys)-1]))
	}
	for _, key := range keys {
		stored, err := s.read(ctx, key)
		if err != nil {
			return fmt.Errorf("read record %s: %w", key, err)
		}
		record, err := decode(stored)
		switch {
		case errors.Is(err, errVersion):
			s.meter.StorageFault(meter.FaultVersion)
		case err != nil || restore(key, record) != nil:
			s.meter.StorageFault(meter.FaultCorrupt)
			s.Delete(ctx, key)
		}
	}
	return nil
}

func (s *Store) read(ctx context.Context, key Key) (stored []byte, err error) {
	s.mu.Lock()
	gets := make([]*storage.Operation, s.pieces[key])
	s.mu.Unlock()
	for n := range gets {
		gets[n] = storage.GetOperation(key.piece(n))
	}
	err = s.client.Batch(ctx, gets...)
	for _, get := range gets {
		stored = append(stored, get.Value...)
	}
	return stored, err
}

func (s *Store) keys(ctx context.Context) ([]Key, error) {
	walker, ok := s.client.(storage.Walker)
	if !ok {
		return nil, errors.New("the extension cannot list its keys; file_storage can")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	err := walker.Walk(ctx, func(name string, _ []byte) ([]*storage.Operation, error) {
		if key, n, ok := parsePiece(name); ok {
			s.pieces[key] = max(s.pieces[key], n+1)
			return nil, nil
		}
		s.meter.StorageFault(meter.FaultCorrupt)
		return []*storage.Operation{storage.DeleteOperation(name)}, nil
	})
	return slices.Sorted(maps.Keys(s.pieces)), err
}

// Put writes a record over the one at key, or under a new key if key is zero.
func (s *Store) Put(ctx context.Context, key Key, r Record) (Key, error) {
	if key == 0 {
		key = Key(s.last.Add(1))
	}
	pieces, err := r.encode()
	if err == nil {
		err = s.write(ctx, key, pieces)
	}
	if err != nil {
		s.meter.StorageFault(meter.FaultWrite)
		return 0, err
	}
	return key, nil
}

// write replaces a record's values in one batch, which file_storage makes one transaction.
func (s *Store) write(ctx context.Context, key Key, pieces [][]byte) error {
	var operations []*storage.Operation
	for _, piece := range pieces {
		operations = append(operations, storage.SetOperation(key.piece(len(operations)), piece))
	}
	count := len(operations)
	s.mu.Lock()
	defer s.mu.Unlock()
	err := s.client.Batch(ctx, append(operations, s.deletions(key, count)...)...)
	if err == nil {
		s.pieces[key] = count
	}
	return err
}

// deletions removes a record's values from the nth on. It needs the lock.
func (s *Store) deletions(key Key, from int) (operations []*storage.Operation) {
	for n := from; n < s.pieces[key]; n++ {
		operations = append(operations, storage.DeleteOperation(key.piece(n)))
	}
	return operations
}

// Delete removes records, and any that an earlier call could not: on a full
// disk even a deletion can fail. Zero keys are ignored.
func (s *Store) Delete(ctx context.Context, keys ...Key) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, key := range keys {
		s.doomed = append(s.doomed, s.deletions(key, 0)...)
		delete(s.pieces, key)
	}
	if len(s.doomed) == 0 {
		return
	}
	if err := s.client.Batch(ctx, s.doomed...); err != nil {
		s.meter.StorageFault(meter.FaultDelete)
		return
	}
	s.doomed = nil
}

// Close releases the storage client.
func (s *Store) Close(ctx context.Context) error {
	s.Delete(ctx)
	return s.client.Close(ctx)
}
