package dialect

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/step"
)

// StripSpan removes prompts, arguments, results, documents and error text from
// a span. Within a dialect's namespaces it keeps only what is known to be
// harmless, so a key that a later release adds does not leak.
//
// An ordinary span keeps its attributes but not its error text: a tool's
// exception rises through the application's own spans, which look like any other.
func (r *Reader) StripSpan(span ptrace.Span) {
	s := r.openSpan(span)
	_, kind := detect(s)
	isGenAI := kind != step.Plain || s.claims != [claimCount]pcommon.Value{}
	s.close()

	span.Status().SetMessage("")
	r.stripAttributes(span.Attributes(), isGenAI)
	for _, link := range span.Links().All() {
		r.stripAttributes(link.Attributes(), isGenAI)
	}
	for _, event := range span.Events().All() {
		switch {
		case event.Name() == findingEvent:
		case isGenAI, isGenAIEvent(event.Name()):
			event.Attributes().RemoveIf(isContent)
		default:
			r.stripAttributes(event.Attributes(), false)
		}
	}
}

// StripLog removes the body and the content attributes of a GenAI log record.
// Any other record loses only the error text that it ties to a span.
func (r *Reader) StripLog(record plog.LogRecord) {
	s := r.open(record.TraceID(), record.Attributes())
	isGenAI := isGenAIEvent(cmp.Or(record.EventName(), s.word(eventName))) || isGenAIEvent(record.Body().Str()) ||
		s.has(genAIInput, genAIOutput, genAISystem, genAIProvider, genAIOperation, eventContent)
	s.close()

	switch {
	case isGenAI:
		record.Attributes().RemoveIf(isContent)
		pcommon.NewValueEmpty().MoveTo(record.Body())
	case !record.SpanID().IsEmpty():
		r.stripAttributes(record.Attributes(), false)
	default:
		record.Attributes().RemoveIf(func(name string, value pcommon.Value) bool {
			return !isErrorText(name) && r.strips(name, value, false)
		})
	}
}

// findingEvent is the audit's own event, which holds no content.
const findingEvent = "provenance.finding"

var isGenAIEvent = newPrefixes("gen_ai.", "claude_code.", "codex.", "gemini_cli.", "strands.").begin

func (r *Reader) stripAttributes(attributes pcommon.Map, isGenAI bool) {
	attributes.RemoveIf(func(name string, value pcommon.Value) bool { return r.strips(name, value, isGenAI) })
}

func (r *Reader) strips(name string, value pcommon.Value, isGenAI bool) bool {
	if c, ok := r.claimNamed(name); ok {
		return c == payloadClaim || c == chunksClaim || c == approvalClaim
	}
	if !isGenAI {
		return isErrorText(name) || ownNamespaces.begin(name) && isContent(name, value)
	}
	k, declared := keyNamed(name)
	isSuspect := declared && keyIsContent[k] || namespaces.begin(name) || contentWords[lastWord(name)]
	return isErrorText(name) || isSuspect && isContent(name, value)
}

// contentWords end the keys under which applications and other frameworks put content on a GenAI span.
var contentWords = wordSet(`prompt prompts completion input inputs output outputs message messages content text query question
	answer response result results arguments args instructions description task tasks agents goal backstory documents body payload error`)

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// namespaces are stripped on a GenAI span. Some, such as "ai.", also have other users.
var namespaces = func() *prefixes {
	var all []string
	for _, d := range dialects {
		all = append(all, d.namespaces...)
	}
	return newPrefixes(all...)
}()

// ownNamespaces have no other users, so they are stripped on any span.
var ownNamespaces = newPrefixes(
	"gen_ai.", "llm.", "traceloop.", "langfuse.", "langsmith.", "mlflow.", "mastra.", "gcp.vertex.agent.", "pydantic_ai.",
	"input.value", "output.value", "ai.prompt", "ai.response.", "ai.toolCall.", "crewai.", "db.chroma.", "db.query.embeddings.",
)

// prefixes are kept by their first byte, as every key of every span is tried.
type prefixes [256][]string

func newPrefixes(all ...string) *prefixes {
	var p prefixes
	for _, prefix := range all {
		p[prefix[0]] = append(p[prefix[0]], prefix)
	}
	return &p
}

func (p *prefixes) begin(name string) bool {
	return name != "" && slices.ContainsFunc(p[name[0]], func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

func isErrorText(name string) bool {
	switch name {
	case "exception.message", "exception.stacktrace", "error.message", "error.stack", "error.details", "otel.status_description":
		return true
	}
	return false
}

// isContent takes every text for content unless its key says that it describes the span.
func isContent(name string, value pcommon.Value) bool {
	if k, declared := keyNamed(name); declared {
		return keyIsContent[k]
	}
	var last string
	var isFreeForm bool
	for segment := range strings.SplitSeq(name, ".") {
		switch last {
		case "arguments", "argument", "args", "variables", "inputs", "outputs":
			return true // a value of the application's, flattened under its own name
		case "metadata", "properties", "context", "headers", "parameters", "result":
			isFreeForm = true
		}
		last = segment
	}
	word := lastWord(last)
	switch kind := value.Type(); {
	case kind == pcommon.ValueTypeInt, kind == pcommon.ValueTypeDouble, kind == pcommon.ValueTypeBool:
		return name == "content" || name == "message" // an event that carries a bare number
	case isFreeForm:
		return word != "id" && !strings.HasSuffix(last, "model_name")
	case strings.Contains(name, ".usage"), word == "usage", strings.HasPrefix(last, "finish"), last == "cost_details":
		return false
	}
	return !descriptors[word] || value.Type() == pcommon.ValueTypeMap
}

// descriptors end the keys whose text describes a span and is not content.
var descriptors = wordSet(`id name model provider type kind role version status level time timestamp tier fingerprint
	environment release tags formats decision success tokens ms`)

// lastWord returns the last word of a key in dotted, snake or camel case.
func lastWord(name string) string {
	start, isLower := len(name), true
	for ; start > 0 && name[start-1] != '.' && name[start-1] != '_'; start-- {
		isLower = isLower && 'a' <= name[start-1] && name[start-1] <= 'z'
	}
	if name = name[start:]; isLower {
		return name
	}
	if upper := strings.LastIndexFunc(name, unicode.IsUpper); upper > 0 && name != strings.ToUpper(name) {
		name = name[upper:]
	}
	return strings.ToLower(name)
}
