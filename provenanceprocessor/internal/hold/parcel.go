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
	bytes, count int
	// One for each span, or none if the spans are whole and annotated already.
	entries  []entry
	verdicts []finding.Verdict

	sent   int  // the first so many spans need no further attempt
	stored bool // the journal holds it as it will be delivered
}

// open returns the spans that are still to be sent, annotated, and the most
// that a request of them may take. They are a copy: a consumer owns what it is
// given even if it fails, and may have changed or emptied it.
func (p *parcel) open() (spans ptrace.Traces, limit int) {
	spans, limit = ptrace.NewTraces(), smallRequest
	p.spans.CopyTo(spans)
	if p.entries != nil {
		var packer packer
		for i, span := range Spans(spans) {
			packer.unpack(p.entries[i].attributes, span.Attributes(), annotate.UsualAttributes)
		}
		if p.bytes > smallRequest {
			limit = max(limit, marshaler.TracesSize(spans))
		}
		for i, span := range Spans(spans) {
			annotate.Write(span, p.verdicts[i])
		}
	}
	if p.sent > 0 {
		take(spans, func(i int) bool { return i < p.sent })
	}
	return spans, limit
}

// cut halves spans until each piece is within limit or is a single span.
func cut(spans ptrace.Traces, limit int) []ptrace.Traces {
	half := spans.SpanCount() / 2
	if half == 0 || marshaler.TracesSize(spans) <= limit {
		return []ptrace.Traces{spans}
	}
	first := take(spans, func(i int) bool { return i < half })
	return append(cut(first, limit), cut(spans, limit)...)
}

// journalRecord holds what is left of the parcel, as it will be delivered.
func (p *parcel) journalRecord() (record journal.Record, err error) {
	spans, _ := p.open()
	record = journal.Record{Written: time.Now(), Metadata: p.Metadata, Judged: true}
	record.Payload, err = marshaler.MarshalTraces(spans)
	return record, err
}
