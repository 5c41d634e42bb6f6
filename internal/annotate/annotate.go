// Package annotate is the audit's form on a span: it writes a verdict as
// attributes and events, and reads it back. docs/output.md lists the names.
package annotate

import (
	"iter"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

const (
	namespace = "provenance.audit"

	verdictKey  = namespace + ".verdict"
	originKey   = namespace + ".origin"
	severityKey = namespace + ".severity"
	rulesKey    = namespace + ".rules"
	reasonKey   = namespace + ".reason"
	manifestKey = namespace + ".manifest"
	repeatKey   = namespace + ".repeat" // on the span and on each of its finding events
)

// UsualAttributes is how many a verdict mostly takes: itself, the origin and a reason.
const UsualAttributes = 3

// Scrub removes whatever a sender put under the audit's names, so that a span
// cannot vouch for itself or raise an alert.
func Scrub(span ptrace.Span) {
	span.Attributes().RemoveIf(func(key string, _ pcommon.Value) bool {
		// The bare namespace goes too: backends flatten a map under it into the same names.
		rest, ok := strings.CutPrefix(key, namespace)
		return ok && (rest == "" || rest[0] == '.')
	})
	span.Events().RemoveIf(func(event ptrace.SpanEvent) bool { return event.Name() == EventName })
}

// Write puts v on a span that has been scrubbed. The zero Verdict writes nothing.
func Write(span ptrace.Span, v finding.Verdict) {
	if v.Status == "" {
		return
	}
	attrs := span.Attributes()
	attrs.EnsureCapacity(attrs.Len() + UsualAttributes) // or it doubles
	attrs.PutStr(verdictKey, string(v.Status))
	putText(attrs, originKey, string(v.Origin))
	putText(attrs, reasonKey, v.Reason.String())
	putText(attrs, severityKey, v.Severity.String())
	if len(v.Rules) > 0 {
		rules := attrs.PutEmptySlice(rulesKey)
		for _, rule := range v.Rules {
			rules.AppendEmpty().SetStr(string(rule))
		}
	}
	if v.Manifest != nil {
		attrs.PutStr(manifestKey, encodeManifest(v.Manifest))
	}
	for i := range v.Findings {
		event := span.Events().AppendEmpty()
		event.SetName(EventName)
		event.SetTimestamp(span.EndTimestamp())
		PutFinding(event.Attributes(), &v.Findings[i])
		if v.Repeat {
			event.Attributes().PutBool(repeatKey, true)
		}
	}
	if v.Repeat {
		attrs.PutBool(repeatKey, true)
	}
}

// Read returns the verdict that Write put on span, and false if there is none.
// A status, reason or severity outside its fixed set reads as absent.
func Read(span ptrace.Span) (finding.Verdict, bool) {
	attrs := span.Attributes()
	status := finding.Status(text(attrs, verdictKey))
	if status != finding.Clean && status != finding.Unverified && status != finding.Flagged {
		return finding.Verdict{}, false
	}
	v := finding.Verdict{
		Status:   status,
		Origin:   step.ParseOrigin(text(attrs, originKey)),
		Reason:   step.ParseGap(text(attrs, reasonKey)),
		Severity: severity(attrs, severityKey),
		Repeat:   get(attrs, repeatKey).Bool(),
		Manifest: decodeManifest(text(attrs, manifestKey)),
	}
	for rule := range elements(attrs, rulesKey, pcommon.ValueTypeStr) {
		v.Rules = append(v.Rules, finding.Rule(rule.Str()))
	}
	for _, event := range span.Events().All() {
		if event.Name() != EventName {
			continue
		}
		if f, ok := readFinding(event.Attributes()); ok {
			v.Findings = append(v.Findings, f)
		}
	}
	return v, true
}

// Located is a span with the resource that sent it.
type Located struct {
	ptrace.Span
	Resource pcommon.Resource
}

// Verdicts yields each annotated span of traces with its verdict.
func Verdicts(traces ptrace.Traces) iter.Seq2[Located, finding.Verdict] {
	return func(yield func(Located, finding.Verdict) bool) {
		for _, resource := range traces.ResourceSpans().All() {
			for _, scope := range resource.ScopeSpans().All() {
				for _, span := range scope.Spans().All() {
					if v, ok := Read(span); ok && !yield(Located{span, resource.Resource()}, v) {
						return
					}
				}
			}
		}
	}
}
