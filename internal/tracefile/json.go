package tracefile

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const readSize = 32 << 10

// lenient accepts what pdata accepts.
var lenient = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

// jsonStream walks a file of JSON requests, however they are laid out, and
// holds one resource or one Jaeger trace at a time.
type jsonStream struct {
	text    io.Reader
	decoder *jsontext.Decoder
	yield   func(piece) bool

	read      int64 // bytes handed to the decoder
	lineFeeds int   // among them
	known     int   // lists of a known form met so far
}

func splitJSON(r io.Reader, yield func(piece) bool) error {
	s := &jsonStream{text: transform.NewReader(r, unicode.BOMOverride(transform.Nop)), yield: yield}
	s.decoder = jsontext.NewDecoder(s, lenient...)
	for {
		err := s.request()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return s.locate(err)
		}
	}
}

// Read feeds the decoder, and keeps its buffer within the limit. Short reads
// keep the unread part short, in which line has to count.
func (s *jsonStream) Read(p []byte) (int, error) {
	if s.read-s.decoder.InputOffset() > maxPiece {
		return 0, errTooLarge
	}
	n, err := s.text.Read(p[:min(len(p), readSize)])
	s.read += int64(n)
	s.lineFeeds += countLines(p[:n])
	return n, err
}

// request reads an object that holds telemetry, or an array of them.
func (s *jsonStream) request() error {
	token, err := s.decoder.ReadToken()
	if err != nil {
		return err
	}
	switch token.Kind() {
	case '[':
		return s.until(']', s.request)
	case '{':
		known, start := s.known, s.line(0)
		empty := s.decoder.PeekKind() == '}'
		if err := s.until('}', s.member); err != nil {
			return err
		}
		if !empty && s.known == known {
			return &lineError{line: start, cause: errors.New("an object with no resourceSpans, resourceLogs, batches or data")}
		}
		return nil
	}
	return errors.New("expected a JSON object")
}

func (s *jsonStream) member() error {
	name, err := s.decoder.ReadToken()
	if err != nil {
		return err
	}
	switch name.String() {
	case "resourceSpans", "resource_spans", "batches":
		return s.list(otlpSpans)
	case "resourceLogs", "resource_logs":
		return s.list(otlpLogs)
	case "resourceMetrics", "resource_metrics":
		s.known++
	case "data":
		return s.list(jaegerSpans)
	case "trace", "result": // the envelopes of Tempo's API v2 and Jaeger's API v3
		if s.decoder.PeekKind() == '{' {
			return s.request()
		}
	}
	return s.decoder.SkipValue()
}

// list yields each element of an array as a piece. cut must copy what it keeps.
func (s *jsonStream) list(cut func(jsontext.Value) piece) error {
	token, err := s.decoder.ReadToken()
	switch {
	case err != nil:
		return err
	case token.Kind() == 'n':
		s.known++
		return nil
	case token.Kind() != '[':
		return errors.New("expected a JSON array")
	}
	s.known++
	return s.until(']', func() error {
		element, err := s.decoder.ReadValue()
		if err != nil {
			return err
		}
		first := s.line(0) - countLines(element)
		if !s.yield(cut(element).at(func(err error) error { return fromLine(first, err) })) {
			return errStopped
		}
		return nil
	})
}

// until calls each up to the closing bracket, which it consumes.
func (s *jsonStream) until(closing jsontext.Kind, each func() error) error {
	for s.decoder.PeekKind() != closing {
		if err := each(); err != nil {
			return err
		}
	}
	_, err := s.decoder.ReadToken()
	return err
}

// line returns the number of the line that lies ahead bytes past the decoder's position.
func (s *jsonStream) line(ahead int64) int {
	unread := s.decoder.UnreadBuffer()
	return 1 + s.lineFeeds - countLines(unread[min(max(ahead, 0), int64(len(unread))):])
}

func (s *jsonStream) locate(err error) error {
	located, ok := errors.AsType[*lineError](err)
	if !ok {
		located = &lineError{line: s.line(0), cause: explain(err)}
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		located.line = s.line(syntax.ByteOffset - s.decoder.InputOffset())
	}
	if s.known == 0 {
		located.cause = fmt.Errorf("%w: %w", errNotTelemetry, located.cause)
	}
	return located
}

func countLines(text []byte) int { return bytes.Count(text, []byte{'\n'}) }
