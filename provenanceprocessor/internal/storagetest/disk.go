// Package storagetest is a storage extension in memory, which tests can fill up, damage and copy.
package storagetest

import (
	"bytes"
	"context"
	"maps"
	"sync"
	"sync/atomic"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/extension/xextension/storage"
)

// ID is the id under which a Disk, as a host, offers itself.
var ID = component.MustNewID("disk")

// Disk is a storage extension and a host that has it. The zero Disk is empty.
type Disk struct {
	component.StartFunc
	component.ShutdownFunc
	// Full makes every change fail.
	Full atomic.Bool

	mu    sync.Mutex
	files map[string]map[string][]byte
}

// GetExtensions implements component.Host.
func (d *Disk) GetExtensions() map[component.ID]component.Component {
	return map[component.ID]component.Component{ID: d}
}

// GetClient implements storage.Extension.
func (d *Disk) GetClient(_ context.Context, _ component.Kind, _ component.ID, name string) (storage.Client, error) {
	return d.Client(name), nil
}

// Client returns the client of one file.
func (d *Disk) Client(name string) storage.Client { return file{d, name} }

// File returns a copy of a file's records.
func (d *Disk) File(name string) map[string][]byte {
	d.mu.Lock()
	defer d.mu.Unlock()
	return maps.Clone(d.files[name])
}

// Snapshot returns the disk as a crash would leave it now.
func (d *Disk) Snapshot() *Disk {
	d.mu.Lock()
	defer d.mu.Unlock()
	snapshot := &Disk{files: map[string]map[string][]byte{}}
	for name, records := range d.files {
		snapshot.files[name] = maps.Clone(records)
	}
	return snapshot
}

type file struct {
	disk *Disk
	name string
}

func (f file) Get(ctx context.Context, key string) ([]byte, error) {
	op := storage.GetOperation(key)
	err := f.Batch(ctx, op)
	return op.Value, err
}

func (f file) Set(ctx context.Context, key string, value []byte) error {
	return f.Batch(ctx, storage.SetOperation(key, value))
}

func (f file) Delete(ctx context.Context, key string) error {
	return f.Batch(ctx, storage.DeleteOperation(key))
}

func (f file) Batch(_ context.Context, ops ...*storage.Operation) error {
	d := f.disk
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.files == nil {
		d.files = map[string]map[string][]byte{}
	}
	if d.files[f.name] == nil {
		d.files[f.name] = map[string][]byte{}
	}
	for _, op := range ops {
		switch {
		case op.Type == storage.Get:
			op.Value = bytes.Clone(d.files[f.name][op.Key])
		case d.Full.Load():
			return storage.ErrStorageFull
		case op.Type == storage.Set:
			d.files[f.name][op.Key] = bytes.Clone(op.Value)
		default:
			delete(d.files[f.name], op.Key)
		}
	}
	return nil
}

func (f file) Walk(ctx context.Context, visit storage.WalkFunc) error {
	var all []*storage.Operation
	for key, value := range f.disk.File(f.name) {
		ops, err := visit(key, value)
		if err != nil {
			return err
		}
		all = append(all, ops...)
	}
	return f.Batch(ctx, all...)
}

func (file) Close(context.Context) error { return nil }
