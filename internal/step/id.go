package step

import "encoding/hex"

// TraceID identifies a trace.
type TraceID [16]byte

// SpanID identifies a span within its trace. The zero value is no span.
type SpanID [8]byte

// Ref names one span.
type Ref struct {
	Trace TraceID
	Span  SpanID
}

func (id TraceID) String() string { return hex.EncodeToString(id[:]) }

func (id SpanID) String() string { return hex.EncodeToString(id[:]) }
