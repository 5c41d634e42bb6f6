package dialect

import (
	"cmp"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// attributeEvents carry the same keys as a span's attributes, and are read as if they were.
var attributeEvents = []string{detailsEvent, "gen_ai.content.prompt", "gen_ai.content.completion"}

const (
	detailsEvent = "gen_ai.client.inference.operation.details"
	choiceEvent  = "gen_ai.choice"
	toolEvent    = "gen_ai.tool.message"
)

// eventRoles lists the events that carry one message each.
var eventRoles = map[string]string{
	"gen_ai.system.message":    "system",
	"gen_ai.developer.message": "system",
	"gen_ai.user.message":      "user",
	"gen_ai.assistant.message": "assistant",
	toolEvent:                  "tool",
	choiceEvent:                "assistant",
}

var (
	eventName    = infoKey("event.name")
	eventContent = contentKey("gen_ai.event.content")
)

// Log reads the messages in a log record. It reports false for a record that
// has none, or that belongs to no span. The side of the exchange that a record
// does not speak of is Absent; one whose content is off is Placeholder.
func (r *Reader) Log(record plog.LogRecord) (step.Record, bool) {
	if record.TraceID().IsEmpty() || record.SpanID().IsEmpty() {
		return step.Record{}, false
	}
	s := r.open(record.TraceID(), record.Attributes())
	defer s.close()

	name := cmp.Or(record.EventName(), s.word(eventName))
	input, output := transcript{}, newOutput()
	switch {
	case name == choiceEvent:
		s.addEventBody(&output, name, cmp.Or(s.first(eventContent), record.Body()))
	case eventRoles[name] != "":
		s.addEventBody(&input, name, cmp.Or(s.first(eventContent), record.Body()))
	default:
		if name == detailsEvent && record.Body().Type() == pcommon.ValueTypeMap {
			s.index(record.Body().Map())
		}
		if !s.has(genAIInput, genAIOutput, genAISystem, genAIInputRef, genAIOutputRef) {
			return step.Record{}, false
		}
		input, output = s.declaredInput(), s.declaredOutput()
	}
	exchange := s.exchange(&input, &output)
	return step.Record{Trace: s.trace, Span: step.SpanID(record.SpanID()), Exchange: exchange, Gap: s.gap}, true
}

// addEventBody reads an event whose message is one value.
func (s *source) addEventBody(t *transcript, event string, body pcommon.Value) {
	var o object
	raw, whole := s.limited(body)
	t.cut = t.cut || !whole
	d := t.decode(raw)
	if d.IsObject() {
		o = readObject(d.Value)
	} else if raw != "" {
		o.body = content.String(raw)
	}
	// Gemini's instrumentation nests a whole message under "content".
	if parts := field(o.body, "parts"); parts.Exists() {
		o.body = parts
	}
	o.role = cmp.Or(o.role, eventRoles[event])
	t.addObject(&o, t.speaker(), 0)
	t.cutShortIf(d.cut)
}

// eventMessages reads one side of a model call from span events.
func (s *source) eventMessages(isOutput bool) transcript {
	t := transcript{source: s, isOutput: isOutput, cut: s.span.DroppedEventsCount() > 0}
	for _, event := range s.span.Events().All() {
		name := event.Name()
		if eventRoles[name] == "" || (name == choiceEvent) != isOutput {
			continue
		}
		if !t.admit(0) {
			break
		}
		t.cut = t.cut || event.DroppedAttributesCount() > 0
		if body := lookup(event.Attributes(), "gen_ai.event.content"); isSet(body) {
			s.addEventBody(&t, name, body)
			continue
		}
		o := object{role: eventRoles[name]}
		for attribute, value := range event.Attributes().All() {
			if attribute == "message" {
				attribute = "content"
			}
			o.set(attribute, s.node(value))
		}
		var cut bool
		o.body, cut = openParts(o.body)
		t.addMessage(&o, o.roleOr(t.speaker()), 0)
		t.cutShortIf(cut)
	}
	t.cut = t.cut || s.gap == step.OverLimit
	return t
}
