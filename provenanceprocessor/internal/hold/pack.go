package hold

import (
	"encoding/binary"
	"math"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/xpdata"
)

// packed is the attributes of a span that waits. As pdata each is three
// objects, which the garbage collector would visit again and again.
type packed struct {
	text  string   // for each attribute: its form, its key after a byte of length, and its value
	long  []string // not copied, as steps share them
	count int
}

// form is how an attribute's value is packed.
type form byte

const (
	shortText form = iota // after a byte of length
	longText              // the next in long
	integer               // in eight bytes
	double                // likewise
	stays                 // on the span, with its key
)

func formOf(key string, value pcommon.Value) form {
	switch kind := value.Type(); {
	case len(key) > math.MaxUint8:
	case kind == pcommon.ValueTypeStr && len(value.Str()) <= math.MaxUint8:
		return shortText
	case kind == pcommon.ValueTypeStr:
		return longText
	case kind == pcommon.ValueTypeInt:
		return integer
	case kind == pcommon.ValueTypeDouble:
		return double
	}
	return stays
}

// packer holds what one span after another can reuse.
type packer struct {
	text    []byte
	builder xpdata.MapBuilder // unlike Map.Put, it is linear and keeps a repeated key
}

// pack takes what it can out of a map.
func (p *packer) pack(attributes pcommon.Map) packed {
	text, result := p.text[:0], packed{count: attributes.Len()}
	for key, value := range attributes.All() {
		form := formOf(key, value)
		if text = append(text, byte(form)); form != stays {
			text = appendShort(text, key)
		}
		switch form {
		case shortText:
			text = appendShort(text, value.Str())
		case longText:
			result.long = append(result.long, value.Str())
		case integer:
			text = binary.LittleEndian.AppendUint64(text, uint64(value.Int()))
		case double:
			text = binary.LittleEndian.AppendUint64(text, math.Float64bits(value.Double()))
		case stays:
			value.MoveTo(p.builder.AppendEmpty(key))
		}
	}
	p.builder.UnsafeIntoMap(attributes)
	p.text, result.text = text, string(text)
	return result
}

// unpack puts the attributes back in their order among those that stayed, and leaves room for more.
func (p *packer) unpack(from packed, attributes pcommon.Map, room int) {
	p.builder.EnsureCapacity(from.count + room)
	for key, value := range attributes.All() {
		p.unpackRun(&from)
		value.MoveTo(p.builder.AppendEmpty(key))
	}
	p.unpackRun(&from)
	p.builder.UnsafeIntoMap(attributes)
}

// unpackRun uses up the attributes as far as the next that stayed.
func (p *packer) unpackRun(from *packed) {
	for from.text != "" {
		form := form(from.take(1)[0])
		if form == stays {
			return
		}
		switch value := p.builder.AppendEmpty(from.short()); form {
		case shortText:
			value.SetStr(from.short())
		case longText:
			value.SetStr(from.long[0])
			from.long = from.long[1:]
		case integer:
			value.SetInt(int64(from.number()))
		case double:
			value.SetDouble(math.Float64frombits(from.number()))
		}
	}
}

func appendShort(text []byte, short string) []byte {
	return append(append(text, byte(len(short))), short...)
}

func (p *packed) take(length int) (taken string) {
	taken, p.text = p.text[:length], p.text[length:]
	return taken
}

func (p *packed) short() string { return p.take(int(p.take(1)[0])) }

func (p *packed) number() uint64 { return binary.LittleEndian.Uint64([]byte(p.take(8))) }
