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

var (
	marshaler   ptrace.ProtoMarshaler
	unmarshaler ptrace.ProtoUnmarshaler
)

// parcel is judged spans on their way out. Once it is posted, only the lane's goroutine changes it.
type parcel struct {
	envelope
	bytes, count int
	verdicts     []finding.Verdict // one for each span; nil if they are written already
	sealed       bool
	pieces       []piece // what is still to be delivered, once sealed
	stored       bool    // the journal holds it as it will be delivered
}

// piece is one outgoing request. A consumer owns what it is given even if it
// fails, and may have changed or emptied it, so a retry starts from the encoded form.
type piece struct {
	encoded []byte
	count   int
	unsent  *ptrace.Traces // saves the first attempt a decoding
}

// seal writes the verdicts on the spans and encodes them.
func (p *parcel) seal() error {
	if p.sealed {
		return nil
	}
	limit := smallRequest
	if p.verdicts != nil {
		if p.bytes > smallRequest {
			limit = max(limit, marshaler.TracesSize(p.spans))
		}
		for i, span := range Spans(p.spans) {
			annotate.Write(span, p.verdicts[i])
		}
	}
	spans := p.spans
	p.sealed, p.spans, p.verdicts = true, ptrace.Traces{}, nil
	return p.cut(spans, p.count, limit)
}

// cut halves spans until each piece is within limit or is a single span.
func (p *parcel) cut(spans ptrace.Traces, count, limit int) error {
	if half := count / 2; half > 0 && marshaler.TracesSize(spans) > limit {
		if err := p.cut(take(spans, func(i int) bool { return i < half }), half, limit); err != nil {
			return err
		}
		return p.cut(spans, count-half, limit)
	}
	encoded, err := marshaler.MarshalTraces(spans)
	p.pieces = append(p.pieces, piece{encoded, count, &spans})
	return err
}

// open returns the piece's spans, for the caller to give away.
func (p *piece) open() (ptrace.Traces, error) {
	if spans := p.unsent; spans != nil {
		p.unsent = nil
		return *spans, nil
	}
	return unmarshaler.UnmarshalTraces(p.encoded)
}

// journalRecord holds what is left of a sealed parcel. Encoded requests concatenate.
func (p *parcel) journalRecord() journal.Record {
	record := journal.Record{Written: time.Now(), Metadata: p.Metadata, Judged: true}
	for i := range p.pieces {
		record.Payload = append(record.Payload, p.pieces[i].encoded...)
		p.pieces[i].unsent = nil // it will be a while, and one form is enough
	}
	return record
}
