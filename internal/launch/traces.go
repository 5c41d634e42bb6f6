package launch

import (
	"bytes"
	"fmt"
	"os"

	"go.opentelemetry.io/collector/pdata/ptrace"
)

// ReadTraces joins the requests in a file of OTLP/JSON lines. It leaves out an
// unfinished last line, which a running collector may be writing.
func ReadTraces(path string) (ptrace.Traces, error) {
	all := ptrace.NewTraces()
	requests, err := os.ReadFile(path)
	if err != nil {
		return all, err
	}
	for line := range bytes.Lines(requests[:bytes.LastIndexByte(requests, '\n')+1]) {
		traces, err := (&ptrace.JSONUnmarshaler{}).UnmarshalTraces(line)
		if err != nil {
			return all, fmt.Errorf("read %s: %w", path, err)
		}
		traces.ResourceSpans().MoveAndAppendTo(all.ResourceSpans())
	}
	return all, nil
}
