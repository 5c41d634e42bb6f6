package tracefile

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"strconv"
	"time"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"
)

// jaegerTrace is an element of "data" in the JSON that Jaeger's UI downloads.
type jaegerTrace struct {
	Spans     []jaegerSpan `json:"spans"`
	Processes map[string]struct {
		ServiceName string `json:"serviceName"`
	} `json:"processes"`
}

type jaegerIDs struct {
	TraceID string `json:"traceID"`
	SpanID  string `json:"spanID"`
}

// jaegerSpan has its times in microseconds.
type jaegerSpan struct {
	jaegerIDs

	OperationName string      `json:"operationName"`
	StartTime     int64       `json:"startTime"`
	Duration      int64       `json:"duration"`
	ProcessID     string      `json:"processID"`
	Tags          []jaegerTag `json:"tags"`
	References    []struct {
		jaegerIDs

		RefType string `json:"refType"`
	} `json:"references"`
	Logs []struct {
		Timestamp int64       `json:"timestamp"`
		Fields    []jaegerTag `json:"fields"`
	} `json:"logs"`
}

type jaegerTag struct {
	Key   string         `json:"key"`
	Type  string         `json:"type"`
	Value jsontext.Value `json:"value"`
}

// jaegerSpans takes one element of data.
func jaegerSpans(element jsontext.Value) piece {
	element = element.Clone()
	return piece{size: len(element), decode: func() (Batch, error) { return decodeJaeger(element) }}
}

// decodeJaeger undoes OpenTelemetry's mapping to Jaeger, as far as the audit reads a span.
func decodeJaeger(element jsontext.Value) (Batch, error) {
	var trace jaegerTrace
	if err := json.Unmarshal(element, &trace, lenient...); err != nil {
		if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
			line := 1 + countLines(element[:wrong.ByteOffset])
			return Batch{}, &lineError{line: line, cause: fmt.Errorf("a Jaeger trace has a wrong value at %q", wrong.JSONPointer)}
		}
		return Batch{}, err
	}
	if trace.Spans == nil {
		return Batch{}, fmt.Errorf("%w: an element of data has no spans", errNotTelemetry)
	}
	traces := ptrace.NewTraces()
	for i := range trace.Spans {
		span := &trace.Spans[i]
		resource := traces.ResourceSpans().AppendEmpty()
		resource.Resource().Attributes().PutStr("service.name", trace.Processes[span.ProcessID].ServiceName)
		if err := span.appendTo(resource.ScopeSpans().AppendEmpty()); err != nil {
			return Batch{}, fmt.Errorf("span %d of the Jaeger trace that starts on this line: %w", i+1, err)
		}
	}
	return ofTraces(traces), nil
}

func (s *jaegerSpan) appendTo(scope ptrace.ScopeSpans) error {
	span := scope.Spans().AppendEmpty()
	if err := s.copyIDs(span); err != nil {
		return err
	}
	span.SetName(s.OperationName)
	span.SetStartTimestamp(microseconds(s.StartTime))
	span.SetEndTimestamp(microseconds(s.StartTime + s.Duration))

	attributes := span.Attributes()
	if err := putTags(attributes, s.Tags); err != nil {
		return err
	}
	scope.Scope().SetName(take(attributes, "otel.scope.name", "otel.library.name"))
	scope.Scope().SetVersion(take(attributes, "otel.scope.version", "otel.library.version"))
	span.SetKind(jaegerKinds[take(attributes, "span.kind")])
	span.Status().SetMessage(take(attributes, "otel.status_description"))
	switch code, failed := take(attributes, "otel.status_code"), take(attributes, "error"); {
	case code == "ERROR", failed == "true":
		span.Status().SetCode(ptrace.StatusCodeError)
	case code == "OK":
		span.Status().SetCode(ptrace.StatusCodeOk)
	}

	for _, log := range s.Logs {
		event := span.Events().AppendEmpty()
		if err := putTags(event.Attributes(), log.Fields); err != nil {
			return err
		}
		event.SetTimestamp(microseconds(log.Timestamp))
		event.SetName(take(event.Attributes(), "event"))
	}
	return nil
}

var jaegerKinds = map[string]ptrace.SpanKind{
	"internal": ptrace.SpanKindInternal,
	"server":   ptrace.SpanKindServer,
	"client":   ptrace.SpanKindClient,
	"producer": ptrace.SpanKindProducer,
	"consumer": ptrace.SpanKindConsumer,
}

// copyIDs takes the first CHILD_OF within the trace as the parent, and other references as links.
func (s *jaegerSpan) copyIDs(span ptrace.Span) error {
	traceID, spanID, err := s.parse()
	if err != nil {
		return err
	}
	span.SetTraceID(traceID)
	span.SetSpanID(spanID)
	for _, reference := range s.References {
		toTrace, toSpan, err := reference.parse()
		if err != nil {
			return err
		}
		if reference.RefType == "CHILD_OF" && toTrace == traceID && span.ParentSpanID().IsEmpty() {
			span.SetParentSpanID(toSpan)
			continue
		}
		link := span.Links().AppendEmpty()
		link.SetTraceID(toTrace)
		link.SetSpanID(toSpan)
	}
	return nil
}

func (ids jaegerIDs) parse() (pcommon.TraceID, pcommon.SpanID, error) {
	trace, traceOK := parseID(ids.TraceID, len(pcommon.TraceID{}))
	span, spanOK := parseID(ids.SpanID, len(pcommon.SpanID{}))
	if !traceOK || !spanOK {
		return pcommon.TraceID{}, pcommon.SpanID{}, errors.New("a traceID or spanID is not an id in hex")
	}
	return pcommon.TraceID(trace), pcommon.SpanID(span), nil
}

// putTags goes through FromRaw because each Put searches the whole map.
func putTags(attributes pcommon.Map, tags []jaegerTag) error {
	raw := make(map[string]any, len(tags))
	for _, tag := range tags {
		text := string(tag.Value)
		if tag.Value.Kind() == '"' {
			// The only error left after parsing is invalid UTF-8, which is replaced.
			unquoted, _ := jsontext.AppendUnquote(nil, tag.Value)
			text = string(unquoted)
		}
		var err error
		switch tag.Type {
		case "bool":
			raw[tag.Key], err = strconv.ParseBool(text)
		case "int64":
			raw[tag.Key], err = strconv.ParseInt(text, 10, 64)
		case "float64":
			raw[tag.Key], err = strconv.ParseFloat(text, 64)
		default:
			raw[tag.Key] = text
		}
		if err != nil {
			return fmt.Errorf("the tag %q is not of its type, %s", tag.Key, tag.Type)
		}
	}
	return attributes.FromRaw(raw)
}

// take removes the first of keys that is present, and returns its value.
func take(attributes pcommon.Map, keys ...string) string {
	for _, key := range keys {
		if value, ok := attributes.Get(key); ok {
			text := value.AsString()
			attributes.Remove(key)
			return text
		}
	}
	return ""
}

func microseconds(n int64) pcommon.Timestamp { return pcommon.NewTimestampFromTime(time.UnixMicro(n)) }
