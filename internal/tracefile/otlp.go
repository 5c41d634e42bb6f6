package tracefile

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"
)

// otlpSpans takes one element of resourceSpans.
func otlpSpans(resource jsontext.Value) piece {
	return otlpPiece("resourceSpans", resource, func(request []byte) (Batch, error) {
		traces, err := (&ptrace.JSONUnmarshaler{}).UnmarshalTraces(request)
		return ofTraces(traces), err
	})
}

// otlpLogs takes one element of resourceLogs.
func otlpLogs(resource jsontext.Value) piece {
	return otlpPiece("resourceLogs", resource, func(request []byte) (Batch, error) {
		logs, err := (&plog.JSONUnmarshaler{}).UnmarshalLogs(request)
		return ofLogs(logs), err
	})
}

func otlpPiece(list string, resource jsontext.Value, unmarshal func([]byte) (Batch, error)) piece {
	request := slices.Concat([]byte(`{"`+list+`":[`), resource, []byte("]}"))
	return piece{size: len(request), decode: func() (Batch, error) { return decodeOTLP(request, unmarshal) }}
}

// decodeOTLP takes a request as it is if pdata reads it, and else as backends
// spell it. Old names are no error to pdata, which skips them.
func decodeOTLP(request []byte, unmarshal func([]byte) (Batch, error)) (Batch, error) {
	batch, err := unmarshal(request)
	if err == nil && !batch.empty() {
		return batch, nil
	}
	if request, err = respell(request); err != nil {
		return Batch{}, err
	}
	if batch, err = unmarshal(request); err != nil {
		// The rest of pdata's message quotes the file, and so perhaps a prompt.
		cause, _, _ := strings.Cut(err.Error(), ", error found in")
		return Batch{}, fmt.Errorf("bad OTLP in the resource that starts on this line: %s", cause)
	}
	return batch, nil
}

// renamed holds the names from before OTLP 0.15, which Tempo's downloads keep.
var renamed = map[string]string{
	"instrumentationLibrarySpans": "scopeSpans",
	"instrumentationLibraryLogs":  "scopeLogs",
	"instrumentationLibrary":      "scope",
}

var idSizes = map[string]int{
	"traceId": 16, "spanId": 8, "parentSpanId": 8,
	"trace_id": 16, "span_id": 8, "parent_span_id": 8,
}

// respell rewrites general protobuf JSON as OTLP/JSON: ids in hex, today's
// names and no null. OTLP holds users' keys as values, so every name is its own.
func respell(request []byte) ([]byte, error) {
	var out bytes.Buffer
	decoder := jsontext.NewDecoder(bytes.NewBuffer(request), lenient...)
	encoder := jsontext.NewEncoder(&out, lenient...)
	for {
		container, items := decoder.StackIndex(decoder.StackDepth())
		token, err := decoder.ReadToken()
		switch {
		case errors.Is(err, io.EOF):
			return out.Bytes(), nil
		case err != nil:
		case container == '{' && items%2 == 0 && token.Kind() == '"':
			err = respellMember(token.String(), decoder, encoder)
		default:
			err = encoder.WriteToken(token)
		}
		if err != nil {
			return nil, &lineError{line: 1 + countLines(request[:decoder.InputOffset()]), cause: err}
		}
	}
}

func respellMember(name string, decoder *jsontext.Decoder, encoder *jsontext.Encoder) error {
	if decoder.PeekKind() == 'n' {
		return decoder.SkipValue()
	}
	if current, ok := renamed[name]; ok {
		name = current
	}
	if err := encoder.WriteToken(jsontext.String(name)); err != nil {
		return err
	}
	size, isID := idSizes[name]
	if !isID {
		return nil
	}
	token, err := decoder.ReadToken()
	if err != nil {
		return err
	}
	id, ok := parseID(token.String(), size)
	if !ok || token.Kind() != '"' {
		return fmt.Errorf("%s is not %d bytes in hex or base64", name, size)
	}
	return encoder.WriteToken(jsontext.String(hex.EncodeToString(id)))
}

// parseID reads an id of size bytes, or none. Backends drop leading zeros from
// hex; base64 of either size ends in "=", which hex never does.
func parseID(text string, size int) ([]byte, bool) {
	if strings.HasSuffix(text, "=") {
		id, err := base64.StdEncoding.DecodeString(text)
		return id, err == nil && len(id) == size
	}
	id, err := hex.DecodeString(strings.Repeat("0", max(2*size-len(text), 0)) + text)
	return id, err == nil && len(id) == size
}
