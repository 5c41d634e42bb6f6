package annotate

import (
	"encoding/hex"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// EventName names a finding's span event and its log record.
const EventName = "provenance.finding"

// A finding's attributes are the fields of the command line's JSON, under this prefix.
const field = EventName + "."

// PutFinding writes f as the attributes of a span event or a log record.
func PutFinding(attrs pcommon.Map, f *finding.Finding) {
	const fields = 12
	attrs.EnsureCapacity(attrs.Len() + fields)
	attrs.PutStr(field+"rule", string(f.Rule))
	attrs.PutStr(field+"severity", f.Severity.String())
	putText(attrs, field+"message", f.Message)
	attrs.PutStr(field+"trace_id", f.Trace.String())
	attrs.PutStr(field+"span_id", f.Span.String())
	putText(attrs, field+"span_name", f.SpanName)
	putText(attrs, field+"tool", f.Tool)
	putText(attrs, field+"evidence", string(f.Evidence))
	putText(attrs, field+"argument", f.Argument)
	putHops(attrs, field+"sources", f.Sources)
	putHops(attrs, field+"path", f.Path)
	putRanges(attrs, field+"ranges", f.Ranges)
}

func readFinding(attrs pcommon.Map) (finding.Finding, bool) {
	f := finding.Finding{
		Rule:     finding.Rule(text(attrs, field+"rule")),
		Severity: severity(attrs, field+"severity"),
		Message:  text(attrs, field+"message"),
		Ref:      parseRef(text(attrs, field+"trace_id"), text(attrs, field+"span_id")),
		SpanName: text(attrs, field+"span_name"),
		Tool:     text(attrs, field+"tool"),
		Evidence: finding.Evidence(text(attrs, field+"evidence")),
		Argument: text(attrs, field+"argument"),
		Sources:  readHops(attrs, field+"sources"),
		Path:     readHops(attrs, field+"path"),
		Ranges:   readRanges(attrs, field+"ranges"),
	}
	return f, f.Rule != "" && f.Severity != 0
}

func putHops(attrs pcommon.Map, key string, hops []finding.Hop) {
	if len(hops) == 0 {
		return
	}
	list := attrs.PutEmptySlice(key)
	list.EnsureCapacity(len(hops))
	var trace string
	for i, hop := range hops {
		if i == 0 || hop.Trace != hops[i-1].Trace {
			trace = hop.Trace.String()
		}
		entry := list.AppendEmpty().SetEmptyMap()
		entry.EnsureCapacity(3)
		putText(entry, "name", hop.Name)
		entry.PutStr("trace_id", trace)
		entry.PutStr("span_id", hop.Span.String())
	}
}

func readHops(attrs pcommon.Map, key string) []finding.Hop {
	var hops []finding.Hop
	for value := range elements(attrs, key, pcommon.ValueTypeMap) {
		entry := value.Map()
		ref := parseRef(text(entry, "trace_id"), text(entry, "span_id"))
		hops = append(hops, finding.Hop{Name: text(entry, "name"), Ref: ref})
	}
	return hops
}

func putRanges(attrs pcommon.Map, key string, ranges []finding.Range) {
	if len(ranges) == 0 {
		return
	}
	list := attrs.PutEmptySlice(key)
	for _, r := range ranges {
		entry := list.AppendEmpty().SetEmptyMap()
		entry.PutInt("start", int64(r.Start))
		entry.PutInt("end", int64(r.End))
	}
}

func readRanges(attrs pcommon.Map, key string) []finding.Range {
	var ranges []finding.Range
	for value := range elements(attrs, key, pcommon.ValueTypeMap) {
		start, end := get(value.Map(), "start"), get(value.Map(), "end")
		ranges = append(ranges, finding.Range{Start: int(start.Int()), End: int(end.Int())})
	}
	return ranges
}

// parseRef leaves an id zero unless it is hex of the right length.
func parseRef(traceID, spanID string) step.Ref {
	var ref step.Ref
	parseID(ref.Trace[:], traceID)
	parseID(ref.Span[:], spanID)
	return ref
}

func parseID(id []byte, digits string) {
	if raw, err := hex.DecodeString(digits); err == nil && len(raw) == len(id) {
		copy(id, raw)
	}
}
