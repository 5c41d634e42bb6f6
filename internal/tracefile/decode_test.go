package tracefile

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/pmetric"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"golang.org/x/text/encoding/unicode"
)

const (
	tracesJSON = `{"resourceSpans":[{"resource":{},"scopeSpans":[{"scope":{"name":"sdk"},"spans":[{` +
		`"traceId":"000102030405060708090a0b0c0d0e0f","spanId":"0001020304050607","name":"chat é","endTimeUnixNano":"7",` +
		`"attributes":[{"key":"traceId","value":{"stringValue":"{\"spanId\":\"AAECAwQFBgc=\"}"}}],"status":{}}]}]}]}`
	logsJSON = `{"resourceLogs":[{"resource":{},"scopeLogs":[{"scope":{},"logRecords":[{` +
		`"timeUnixNano":"5","body":{"stringValue":"hello"},"spanId":"0001020304050607"}]}]}]}`
	metricsJSON = `{"resourceMetrics":[{"scopeMetrics":[{"metrics":[{"name":"calls","sum":{"dataPoints":[{"asInt":"1"}]}}]}]}]}`
	bothJSON    = tracesJSON + "\n" + logsJSON + "\n"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var (
	tracesProto = string(must((&ptrace.ProtoMarshaler{}).MarshalTraces(
		must((&ptrace.JSONUnmarshaler{}).UnmarshalTraces([]byte(tracesJSON))))))
	logsProto = string(must((&plog.ProtoMarshaler{}).MarshalLogs(
		must((&plog.JSONUnmarshaler{}).UnmarshalLogs([]byte(logsJSON))))))
	metricsProto = string(must((&pmetric.ProtoMarshaler{}).MarshalMetrics(
		must((&pmetric.JSONUnmarshaler{}).UnmarshalMetrics([]byte(metricsJSON))))))
)

func framed(requests ...string) string {
	var out []byte
	for _, request := range requests {
		out = append(binary.BigEndian.AppendUint32(out, uint32(len(request))), request...)
	}
	return string(out)
}

func gzipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	must(io.WriteString(w, text))
	must(0, w.Close())
	return out.String()
}

func zstdOf(text string) string {
	return string(must(zstd.NewWriter(nil)).EncodeAll([]byte(text), nil))
}

func indented(text string) string {
	var out bytes.Buffer
	must(0, json.Indent(&out, []byte(text), "", "  "))
	return out.String()
}

// decodeAll returns each batch that holds something, as OTLP/JSON.
func decodeAll(r io.Reader) (batches []string, err error) {
	err = decode(r, func(b Batch) bool {
		if b.Traces.SpanCount() > 0 {
			batches = append(batches, string(must((&ptrace.JSONMarshaler{}).MarshalTraces(b.Traces))))
		}
		if b.Logs.LogRecordCount() > 0 {
			batches = append(batches, string(must((&plog.JSONMarshaler{}).MarshalLogs(b.Logs))))
		}
		return true
	})
	return batches, err
}

type form struct {
	file string
	want []string
}

func forms() map[string]form {
	traces, both := []string{tracesJSON}, []string{tracesJSON, logsJSON}
	spelled := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(tracesJSON) }
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	return map[string]form{
		"lines":                 {bothJSON, both},
		"blank lines and CRLF":  {"\n" + tracesJSON + "\r\n\r\n" + logsJSON, both},
		"metrics among them":    {metricsJSON + "\n{}\n" + bothJSON, both},
		"indented":              {indented(tracesJSON) + indented(logsJSON), both},
		"array":                 {indented("[" + tracesJSON + "," + logsJSON + "]"), both},
		"byte order mark":       {"\ufeff" + bothJSON, both},
		"UTF-16":                {must(utf16.String(bothJSON)), both},
		"gzip, appended to":     {gzipped(tracesJSON) + gzipped(logsJSON), both},
		"zstd":                  {zstdOf(bothJSON), both},
		"protobuf":              {framed(tracesProto, metricsProto, "", logsProto), both},
		"protobuf in zstd":      {zstdOf(framed(tracesProto, logsProto)), both},
		"zstd frames, protobuf": {framed(zstdOf(tracesProto), zstdOf(logsProto)), both},
		"zstd frames, JSON":     {framed(zstdOf(tracesJSON), zstdOf(logsJSON)), both},
		"one protobuf request":  {tracesProto, traces},
		"base64 ids": {spelled(`"000102030405060708090a0b0c0d0e0f"`, `"AAECAwQFBgcICQoLDA0ODw=="`,
			`"0001020304050607"`, `"AAECAwQFBgc="`), traces},
		"ids without leading zeros": {spelled(`"000102`, `"102`), traces},
		"nulls":                     {spelled(`"status":{}`, `"parentSpanId":null,"kind":null,"status":null`), traces},
		"numbers as floats or text": {spelled(`"7"`, `0.7e1,"kind":"0","flags":0.0`), traces},
		"snake case":                {spelled("resourceSpans", "resource_spans", "scopeSpans", "scope_spans"), traces},
		"Tempo's download": {spelled("resourceSpans", "batches", "scopeSpans", "instrumentationLibrarySpans",
			`"scope"`, `"instrumentationLibrary"`), traces},
		"Tempo's API":  {`{"trace":` + tracesJSON + `,"metrics":{}}`, traces},
		"Jaeger's API": {`{"result":` + tracesJSON + `}`, traces},
		"empty":        {"", nil},
	}
}

func TestEveryFormGivesTheSameData(t *testing.T) {
	t.Parallel()
	for name, form := range forms() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got, err := decodeAll(iotest.HalfReader(strings.NewReader(form.file)))
			require.NoError(t, err)
			require.Len(t, got, len(form.want))
			for i, want := range form.want {
				assert.JSONEq(t, want, got[i])
			}
		})
	}
}

func TestErrorsGiveThePlaceAndTheCause(t *testing.T) {
	t.Parallel()
	badID := strings.Replace(tracesJSON, `"0001020304050607"`, `"span-1"`, 1)
	many := strings.Repeat(bothJSON, 500)
	for name, test := range map[string]struct{ file, want string }{
		"cut at the end":     {bothJSON + tracesJSON[:90], "line 3: the file ends in the middle of a request"},
		"cut in the middle":  {many + tracesJSON[:100] + "\n" + many, "line 1001: bad JSON: invalid character '\\n' in string"},
		"stray text":         {many + "panic: oops\n", "line 1001: bad JSON: invalid character 'p'"},
		"stray object":       {bothJSON + `{"level":"info"}`, "line 3: an object with no resourceSpans"},
		"stray number":       {bothJSON + "7\n", "line 3: expected a JSON object"},
		"no list":            {bothJSON + `{"resourceSpans":{}}`, "line 3: expected a JSON array"},
		"bad id":             {many + badID + "\n" + many, "line 1001: spanId is not 8 bytes in hex or base64"},
		"bad id, indented":   {"\n" + indented(badID), "line 14: spanId is not 8 bytes in hex or base64"},
		"bad time":           {bothJSON + strings.Replace(tracesJSON, `"7"`, `"noon"`, 1), "line 3: endTimeUnixNano is not a whole number"},
		"bad kind":           {indented(strings.Replace(tracesJSON, `"7"`, `7,"kind":"CLIENT"`, 1)), "line 16: kind is neither a number nor a SPAN_KIND_ name"},
		"bad shape":          {bothJSON + strings.Replace(tracesJSON, `"status":{}`, `"status":[]`, 1), "line 3: bad OTLP"},
		"text for a number":  {strings.Replace(tracesJSON, `"status":{}`, `"links":[{"attributes":[{"key":"n","value":{"doubleValue":"chat"}}]}]`, 1), "line 1: bad OTLP"},
		"prose":              {"# Notes\n", "line 1: not OTLP traces or logs"},
		"other JSON":         {`{"name":"app"}`, "line 1: not OTLP traces or logs"},
		"cut gzip":           {gzipped(bothJSON)[:100], "the file ends in the middle of a request"},
		"cut frame":          {framed(tracesProto, tracesProto)[:len(tracesProto)+20], "request 2: the file ends in the middle"},
		"damaged frame":      {framed(tracesProto, "\x0a\x7fbroken"), "request 2: damaged OTLP protobuf"},
		"frame over the cap": {framed(tracesProto) + "\x7f\x00\x00\x00", "request 2: a single request is larger than 128 MiB"},
		"deep nesting":       {bothJSON + strings.Repeat("[", 20000), "line 3: bad JSON: exceeded max depth"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, err := decodeAll(strings.NewReader(test.file))
			require.ErrorContains(t, err, test.want)
			assert.NotContains(t, err.Error(), "chat", "an error must not quote what lies around the fault")
		})
	}
}

func FuzzDecode(f *testing.F) {
	for _, form := range forms() {
		f.Add([]byte(form.file))
	}
	f.Add([]byte(jaegerJSON))
	f.Fuzz(func(t *testing.T, file []byte) {
		batches, err := decodeAll(bytes.NewReader(file))
		if err != nil {
			return
		}
		again, err := decodeAll(iotest.OneByteReader(bytes.NewReader(file)))
		require.NoError(t, err)
		assert.Len(t, again, len(batches))
	})
}
