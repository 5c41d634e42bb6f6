// Package tracefile reads the files that collectors and tracing backends
// write, as a stream of pdata.
package tracefile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// maxOpen is how many files are read side by side.
const maxOpen = 64

// Files is a set of inputs that are read as one stream.
type Files struct {
	inputs  []input
	stdin   io.Reader
	size    int64
	read    atomic.Int64
	skipped []string
}

type input struct {
	path  string
	named bool // by the user, as against found in a folder
}

// Find lists the given files, and the files below the given folders except
// hidden ones. A file that is reached twice is read once.
func Find(paths []string, stdin io.Reader) (*Files, error) {
	files := &Files{stdin: stdin}
	named := map[string]bool{}
	for _, path := range paths {
		if err := find(filepath.Clean(path), named); err != nil {
			return nil, err
		}
	}
	for path, byName := range named {
		files.inputs = append(files.inputs, input{path: path, named: byName})
		if info, err := os.Stat(path); err == nil {
			files.size += info.Size()
		}
	}
	slices.SortFunc(files.inputs, func(a, b input) int { return cmp.Compare(a.path, b.path) })
	return files, nil
}

func find(root string, named map[string]bool) error {
	if root == Stdin {
		named[root] = true
		return nil
	}
	info, err := os.Stat(root)
	if err != nil {
		return inFile(root, err)
	}
	if !info.IsDir() {
		named[root] = true
		return nil
	}
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if strings.HasPrefix(entry.Name(), ".") {
			if entry.IsDir() {
				return fs.SkipDir
			}
			return nil
		}
		path := filepath.Join(root, name)
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && !named[path] {
			named[path] = false
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("%s: %w", root, err)
	}
	return nil
}

// Progress returns the bytes read so far and the size of all files, to which
// a pipe adds nothing. It may be called while Batches runs.
func (f *Files) Progress() (read, size int64) { return f.read.Load(), f.size }

// Skipped returns the files that were found in a folder and are not telemetry.
// It is complete once Batches has ended.
func (f *Files) Skipped() []string { return f.skipped }

// Batches yields the files' content, and ends after the first error. Each file
// keeps its order, and files are merged by time, so that the logs in one file
// stay near their spans in another.
func (f *Files) Batches() iter.Seq2[Batch, error] {
	return func(yield func(Batch, error) bool) {
		if err := f.merge(func(b Batch) bool { return yield(b, nil) }); err != nil {
			yield(Batch{}, err)
		}
	}
}

// cursor is an open file and its next batch.
type cursor struct {
	next  func() (Batch, bool)
	stop  func()
	batch Batch
	err   error // why next ended
}

func (f *Files) merge(yield func(Batch) bool) error {
	var open []*cursor
	defer func() {
		for _, c := range open {
			c.stop()
		}
	}()
	for waiting := f.inputs; len(waiting)+len(open) > 0; {
		var c *cursor
		if len(waiting) > 0 && len(open) < maxOpen {
			c = f.open(waiting[0])
			waiting, open = waiting[1:], append(open, c)
		} else {
			c = slices.MinFunc(open, func(a, b *cursor) int { return cmp.Compare(a.batch.time(), b.batch.time()) })
			if !yield(c.batch) {
				return nil
			}
		}
		var more bool
		if c.batch, more = c.next(); !more {
			if c.err != nil {
				return c.err
			}
			open = slices.DeleteFunc(open, func(other *cursor) bool { return other == c })
		}
	}
	return nil
}

func (f *Files) open(in input) *cursor {
	c := &cursor{}
	c.next, c.stop = iter.Pull(func(yield func(Batch) bool) {
		switch err := f.decode(in.path, yield); {
		case errors.Is(err, errNotTelemetry) && !in.named:
			f.skipped = append(f.skipped, in.path)
		case err != nil:
			c.err = inFile(in.path, err)
		}
	})
	return c
}

func (f *Files) decode(path string, yield func(Batch) bool) error {
	if path == Stdin {
		return decode(meter{f.stdin, &f.read}, yield)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return decode(meter{file, &f.read}, yield)
}

// inFile puts the file's name before err, once.
func inFile(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if path == Stdin {
		path = "standard input"
	}
	return fmt.Errorf("%s: %w", path, err)
}

// meter counts the bytes that pass through it.
type meter struct {
	io.Reader
	count *atomic.Int64
}

func (m meter) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p)
	m.count.Add(int64(n))
	return n, err
}
