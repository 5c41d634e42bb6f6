package tracefile

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// maxPiece bounds what is decoded at once: a protobuf request, one resource's
// share of a JSON request, or one Jaeger trace.
const maxPiece = 128 << 20

var (
	errNotTelemetry = errors.New("not OTLP traces or logs, nor a Jaeger or Tempo download")
	errTooLarge     = fmt.Errorf("a single request is larger than %d MiB", maxPiece>>20)
	errCutShort     = errors.New("the file ends in the middle of a request")
	errStopped      = errors.New("the reader has stopped")
)

var (
	gzipMagic = []byte{0x1f, 0x8b}
	zstdMagic = []byte{0x28, 0xb5, 0x2f, 0xfd}
)

// decode reads one file, and returns the first error in it.
func decode(file io.Reader, yield func(Batch) bool) error {
	pieces := &pipeline{yield: yield}
	err := split(file, pieces.add)
	return cmp.Or(pieces.finish(), err)
}

// split cuts a file into pieces. Its form is told by its first bytes, not by its name.
func split(file io.Reader, yield func(piece) bool) error {
	plain, err := decompress(bufio.NewReader(file))
	if err != nil {
		return explain(err)
	}
	defer plain.Close()
	r := bufio.NewReaderSize(plain, 64<<10)
	head, err := r.Peek(512)
	if err != nil && !errors.Is(err, io.EOF) {
		return explain(err)
	}
	switch {
	case isFramed(head):
		return splitFrames(r, yield)
	case isProtobuf(head):
		return splitRequest(r, yield)
	}
	return splitJSON(r, yield)
}

func decompress(r *bufio.Reader) (io.ReadCloser, error) {
	head, err := r.Peek(len(zstdMagic))
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case bytes.HasPrefix(head, gzipMagic):
		return gzip.NewReader(r)
	case bytes.HasPrefix(head, zstdMagic):
		stream, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxPiece))
		if err != nil {
			return nil, err
		}
		return stream.IOReadCloser(), nil
	}
	return io.NopCloser(r), nil
}

// readAll reads all of r, up to maxPiece.
func readAll(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxPiece+1))
	if len(data) > maxPiece {
		return nil, errTooLarge
	}
	return data, err
}
