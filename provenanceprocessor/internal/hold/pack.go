package hold

import (
	"encoding/binary"
	"math"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/xpdata"
)

// packed is the short attributes of a span that waits. As pdata each is three
// objects, which the garbage collector would visit again and again.
//
// An attribute is its type, its key and its value. A text follows a byte of
// length. An attribute that stays on the span is only marked, which keeps the order.
type packed struct {
	text  string
	count int // with those that stay
}

const (
	longestShort = math.MaxUint8
	stays        = math.MaxUint8 // in place of a type
)

// packer holds what one span after another can reuse.
type packer struct {
	text    []byte
	builder xpdata.MapBuilder // unlike Map.Put, it is linear and keeps a repeated key
}

// pack takes the short attributes out of a map. Long texts stay, as steps share them.
func (p *packer) pack(attributes pcommon.Map) packed {
	text, count := p.text[:0], attributes.Len()
	for key, value := range attributes.All() {
		start, kind := len(text), value.Type()
		isShort := len(key) <= longestShort && len(value.Str()) <= longestShort
		if isShort {
			text = appendShort(append(text, byte(kind)), key)
		}
		switch {
		case isShort && kind == pcommon.ValueTypeStr:
			text = appendShort(text, value.Str())
		case isShort && kind == pcommon.ValueTypeInt:
			text = binary.LittleEndian.AppendUint64(text, uint64(value.Int()))
		case isShort && kind == pcommon.ValueTypeDouble:
			text = binary.LittleEndian.AppendUint64(text, math.Float64bits(value.Double()))
		default:
			text = append(text[:start], stays)
			value.MoveTo(p.builder.AppendEmpty(key))
		}
	}
	p.builder.UnsafeIntoMap(attributes)
	p.text = text
	return packed{string(text), count}
}

// unpack puts the attributes back among those that stayed, and leaves room for more.
func (p *packer) unpack(from packed, attributes pcommon.Map, room int) {
	p.builder.EnsureCapacity(from.count + room)
	text := from.text
	for key, value := range attributes.All() {
		text = p.unpackRun(text)[1:]
		value.MoveTo(p.builder.AppendEmpty(key))
	}
	p.unpackRun(text)
	p.builder.UnsafeIntoMap(attributes)
}

// unpackRun reads up to the next attribute that stayed, and returns the rest.
func (p *packer) unpackRun(text string) string {
	for text != "" && text[0] != stays {
		kind := pcommon.ValueType(text[0])
		var key, short string
		key, text = cutShort(text[1:])
		value := p.builder.AppendEmpty(key)
		if kind == pcommon.ValueTypeStr {
			short, text = cutShort(text)
			value.SetStr(short)
			continue
		}
		number := binary.LittleEndian.Uint64([]byte(text[:8]))
		if text = text[8:]; kind == pcommon.ValueTypeInt {
			value.SetInt(int64(number))
		} else {
			value.SetDouble(math.Float64frombits(number))
		}
	}
	return text
}

func appendShort(text []byte, short string) []byte {
	return append(append(text, byte(len(short))), short...)
}

func cutShort(text string) (short, rest string) {
	end := 1 + int(text[0])
	return text[1:end], text[end:]
}
