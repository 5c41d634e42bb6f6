package tracefile

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/pmetric"
	"go.opentelemetry.io/collector/pdata/ptrace"
)

const (
	// The file exporter puts a big-endian length before each request that is
	// protobuf or is compressed on its own.
	lengthSize = 4
	// An OTLP request opens with field 1, its resources, whose tag is also a line feed.
	resourcesTag = 0x0a
)

func isFramed(head []byte) bool {
	if len(head) <= lengthSize || binary.BigEndian.Uint32(head) > maxPiece {
		return false
	}
	return head[lengthSize] == resourcesTag || bytes.HasPrefix(head[lengthSize:], zstdMagic)
}

// isProtobuf tells a bare request from JSON that opens with an empty line, by
// the control bytes that JSON cannot hold.
func isProtobuf(head []byte) bool {
	return len(head) > 0 && head[0] == resourcesTag &&
		bytes.ContainsFunc(head, func(r rune) bool { return r < ' ' && r != '\t' && r != '\n' && r != '\r' })
}

func splitFrames(r *bufio.Reader, yield func(piece) bool) error {
	for number := 1; ; number++ {
		if _, err := r.Peek(1); errors.Is(err, io.EOF) {
			return nil
		}
		place := func(err error) error { return fmt.Errorf("request %d: %w", number, err) }
		if err := splitFrame(r, func(p piece) bool { return yield(p.at(place)) }); err != nil {
			return place(err)
		}
	}
}

func splitFrame(r io.Reader, yield func(piece) bool) error {
	var length uint32
	if err := binary.Read(r, binary.BigEndian, &length); err != nil {
		return explain(err)
	}
	if length > maxPiece {
		return errTooLarge
	}
	frame, err := readAll(io.LimitReader(r, int64(length)))
	if err != nil {
		return explain(err)
	}
	if len(frame) < int(length) {
		return errCutShort
	}
	plain, err := decompress(bufio.NewReader(bytes.NewReader(frame)))
	if err != nil {
		return err
	}
	defer plain.Close()
	return splitRequest(plain, yield)
}

// splitRequest reads one whole request: protobuf, or JSON from a compressed frame.
func splitRequest(r io.Reader, yield func(piece) bool) error {
	request, err := readAll(r)
	if err != nil {
		return explain(err)
	}
	if bytes.HasPrefix(request, []byte("{")) {
		return splitJSON(bytes.NewReader(request), yield)
	}
	if !yield(piece{size: len(request), decode: func() (Batch, error) { return unmarshalProto(request) }}) {
		return errStopped
	}
	return nil
}

// unmarshalProto tries each signal, because a request does not name its own.
// A span, a log record and a metric differ in their fields' wire types.
func unmarshalProto(request []byte) (Batch, error) {
	traces, err := (&ptrace.ProtoUnmarshaler{}).UnmarshalTraces(request)
	if err == nil {
		return ofTraces(traces), nil
	}
	if logs, err := (&plog.ProtoUnmarshaler{}).UnmarshalLogs(request); err == nil {
		return ofLogs(logs), nil
	}
	if _, err := (&pmetric.ProtoUnmarshaler{}).UnmarshalMetrics(request); err == nil {
		return ofTraces(ptrace.NewTraces()), nil
	}
	return Batch{}, fmt.Errorf("damaged OTLP protobuf: %w", err)
}
