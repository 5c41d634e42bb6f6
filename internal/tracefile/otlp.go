package tracefile

import (
	"encoding/json/jsontext"
	"errors"
	"slices"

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
		// pdata's message quotes the file, and so perhaps a prompt.
		return Batch{}, errors.New("bad OTLP in the resource that starts on this line: a value is not of its field's type")
	}
	return batch, nil
}
