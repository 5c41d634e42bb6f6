package hold

import (
	"time"

	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/annotate"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/provenanceprocessor/internal/journal"
)

// pieceBytes is about the most that one outgoing request takes. No backend refuses
// that, whereas a request that came at a backend's limit would pass it once annotated.
const pieceBytes = 1 << 20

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
	var counts []int // of every piece but the last
	count, bytes := 0, 0
	for i, span := range Spans(spans) {
		e, verdict := &p.entries[p.sent+i], &p.verdicts[p.sent+i]
		packer.unpack(e.attributes, span.Attributes(), annotate.UsualAttributes)
		annotate.Write(span, *verdict)
		size := e.bytes + e.shared
		if verdict.Findings != nil || verdict.Manifest != nil {
			size = marshaler.SpanSize(span)
		}
		if count > 0 && bytes+size > pieceBytes {
			counts, count, bytes = append(counts, count), 0, 0
		}
		count, bytes = count+1, bytes+size
	}
	return cut(spans, counts)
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
