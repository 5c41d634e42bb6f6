package hold

import (
	"slices"

	"go.opentelemetry.io/collector/client"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelprovenance/otel-provenance/internal/step"
)

// What the structures take on the heap beyond their text, with the spare
// capacity that decoding leaves. TestAccountedBytesFollowTheHeap checks them.
const (
	laneBytes      = 16 << 10 // mostly its goroutine's stack
	batchBytes     = 1 << 10
	groupBytes     = 160 // a resource or a scope
	spanBytes      = 272
	childBytes     = 96 // an event or a link
	attributeBytes = 48
	valueBytes     = 32
)

func spanSize(span ptrace.Span) int {
	size := spanBytes + len(span.Name()) + len(span.TraceState().AsRaw()) + len(span.Status().Message()) + mapSize(span.Attributes())
	for _, event := range span.Events().All() {
		size += childBytes + len(event.Name()) + mapSize(event.Attributes())
	}
	for _, link := range span.Links().All() {
		size += childBytes + len(link.TraceState().AsRaw()) + mapSize(link.Attributes())
	}
	return size
}

func packedSize(attributes *packed) int {
	size := len(attributes.text)
	for _, text := range attributes.long {
		size += valueBytes + textSize(text)
	}
	return size
}

// sharedSize is the text that a span shares with its step, which the engine counts.
func sharedSize(attributes *packed, s *step.Step) int {
	if s.Execution == nil || !slices.ContainsFunc(attributes.long, s.Execution.Result.Is) {
		return 0
	}
	return len(s.Execution.Result.Raw)
}

// textSize allows for the allocator's rounding up.
func textSize(text string) int { return len(text) + len(text)/16 }

// frameSize is what a batch takes beyond its spans.
func frameSize(info client.Info, td ptrace.Traces) int {
	size := batchBytes
	for key := range info.Metadata.Keys() {
		size += attributeBytes + len(key)
		for _, value := range info.Metadata.Get(key) {
			size += valueBytes + len(value)
		}
	}
	for _, resource := range td.ResourceSpans().All() {
		size += groupBytes + len(resource.SchemaUrl()) + mapSize(resource.Resource().Attributes())
		for _, group := range resource.ScopeSpans().All() {
			scope := group.Scope()
			size += groupBytes + len(group.SchemaUrl()) + len(scope.Name()) + len(scope.Version()) + mapSize(scope.Attributes())
		}
	}
	return size
}

func mapSize(m pcommon.Map) int {
	size := 0
	for key, value := range m.All() {
		size += attributeBytes + len(key) + valueSize(value)
	}
	return size
}

// valueSize goes no deeper than the decoder that built the value did.
func valueSize(value pcommon.Value) int {
	size := valueBytes
	switch value.Type() {
	case pcommon.ValueTypeStr:
		size += textSize(value.Str())
	case pcommon.ValueTypeBytes:
		size += value.Bytes().Len()
	case pcommon.ValueTypeMap:
		size += mapSize(value.Map())
	case pcommon.ValueTypeSlice:
		for _, element := range value.Slice().All() {
			size += valueBytes + valueSize(element)
		}
	}
	return size
}
