package journal

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"go.opentelemetry.io/collector/extension/xextension/storage"

	"github.com/otelprovenance/otel-provenance/provenanceprocessor/internal/meter"
)

// Key names a record. Keys grow in the order of writing, and zero is no record.
type Key uint64

func (k Key) String() string { return fmt.Sprintf("%016x", uint64(k)) }

// Store is an ordered set of records. It is safe for concurrent use.
type Store struct {
	client storage.Client
	meter  *meter.Meter
	last   atomic.Uint64

	mu     sync.Mutex
	doomed []*storage.Operation // deletions that failed, to be tried with the next
}

// NewStore returns a store that owns client. Call Replay before writing to it.
func NewStore(client storage.Client, m *meter.Meter) *Store {
	return &Store{client: client, meter: m}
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
		stored, err := s.client.Get(ctx, key.String())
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

func (s *Store) keys(ctx context.Context) ([]Key, error) {
	walker, ok := s.client.(storage.Walker)
	if !ok {
		return nil, errors.New("the extension cannot list its keys; file_storage can")
	}
	var keys []Key
	err := walker.Walk(ctx, func(name string, _ []byte) ([]*storage.Operation, error) {
		if key, err := strconv.ParseUint(name, 16, 63); err == nil && key != 0 && Key(key).String() == name {
			keys = append(keys, Key(key))
			return nil, nil
		}
		s.meter.StorageFault(meter.FaultCorrupt)
		return []*storage.Operation{storage.DeleteOperation(name)}, nil
	})
	slices.Sort(keys)
	return keys, err
}

// Put writes a record over the one at key, or under a new key if key is zero.
func (s *Store) Put(ctx context.Context, key Key, r Record) (Key, error) {
	if key == 0 {
		key = Key(s.last.Add(1))
	}
	stored, err := r.encode()
	if err == nil {
		err = s.client.Set(ctx, key.String(), stored)
	}
	if err != nil {
		s.meter.StorageFault(meter.FaultWrite)
		return 0, err
	}
	return key, nil
}

// Delete removes records, and any that an earlier call could not: on a full
// disk even a deletion can fail. Zero keys are ignored.
func (s *Store) Delete(ctx context.Context, keys ...Key) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, key := range keys {
		if key != 0 {
			s.doomed = append(s.doomed, storage.DeleteOperation(key.String()))
		}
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
