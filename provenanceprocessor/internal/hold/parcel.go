package hold

import (
	"time"

	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/annotate"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/provenanceprocessor/internal/journal"
)

// smallRequest is a size that no backend refuses. Above it, annotations must
// not make a request larger than it came, as it may have come at the limit.
const smallRequest = 1 << 20

var marshaler ptrace.ProtoMarshaler

// parcel is judged spans on their way out. Once it is posted, only the lane's goroutine changes it.
type parcel struct {
	envelope
	bytes    int
	entries  []entry           // one for each span
	verdicts []finding.Verdict // likewise; zero for a span that is annotated already

	sent   int  // the first so many spans need no further attempt
	stored bool // the journal holds it as it will be delivered
}

// open returns the spans that are still to be sent, annotated, in pieces. They are a copy:
// a consumer owns what it is given even if it fails, and may have changed or emptied it.
func (p *parcel) open() []ptrace.Traces {
	spans := ptrace.NewTraces()
	p.spans.CopyTo(spans)
	if p.sent > 0 {
		take(spans, func(i int) bool { return i < p.sent })
	}
	var packer packer
	for i, span := range Spans(spans) {
		packer.unpack(p.entries[p.sent+i].attributes, span.Attributes(), annotate.UsualAttributes)
	}
	came := 0
	if p.bytes > smallRequest {
		came = marshaler.TracesSize(spans)
	}
	for i, span := range Spans(spans) {
		annotate.Write(span, p.verdicts[p.sent+i])
	}
	if came > smallRequest {
		return halve(spans, came)
	}
	return cut(spans, smallRequest)
}

// cut returns spans in pieces that are within limit or are a single span.
func cut(spans ptrace.Traces, limit int) []ptrace.Traces {
	if marshaler.TracesSize(spans) <= limit {
		return []ptrace.Traces{spans}
	}
	return halve(spans, limit)
}

// halve is cut for spans that are known to be over the limit.
func halve(spans ptrace.Traces, limit int) []ptrace.Traces {
	half := spans.SpanCount() / 2
	if half == 0 {
		return []ptrace.Traces{spans}
	}
	first := take(spans, func(i int) bool { return i < half })
	return append(cut(first, limit), cut(spans, limit)...)
}

// journalRecord holds what is left of the parcel, as it will be delivered. Encoded requests concatenate.
func (p *parcel) journalRecord() (journal.Record, error) {
	record := journal.Record{Written: time.Now(), Metadata: p.Metadata, Judged: true}
	for _, piece := range p.open() {
		encoded, err := marshaler.MarshalTraces(piece)
		if err != nil {
			return record, err
		}
		record.Payload = append(record.Payload, encoded...)
	}
	return record, nil
}
