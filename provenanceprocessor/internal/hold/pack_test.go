package hold

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.opentelemetry.io/collector/pdata/xpdata"
)

// randomAttributes has values of every type, texts around the length of a byte, and repeated keys.
func randomAttributes(random *rand.Rand, into pcommon.Map) {
	text := func() string {
		lengths := []int{0, 1, 20, 254, 255, 256, 257, 5000}
		return strings.Repeat(string([]byte{byte(random.IntN(6)), 0xff}), 2500)[:lengths[random.IntN(len(lengths))]]
	}
	var builder xpdata.MapBuilder
	for range random.IntN(12) {
		switch value := builder.AppendEmpty(text()); random.IntN(10) {
		case 0:
		case 1:
			value.SetInt(int64(random.Uint64()))
		case 2:
			value.SetDouble([]float64{math.NaN(), math.Inf(-1), math.Copysign(0, -1), random.NormFloat64()}[random.IntN(4)])
		case 3:
			value.SetBool(random.IntN(2) == 0)
		case 4:
			value.SetEmptyBytes().FromRaw([]byte(text()))
		case 5:
			value.SetEmptySlice().AppendEmpty().SetStr(text())
		case 6:
			value.SetEmptyMap().PutStr(text(), text())
		default:
			value.SetStr(text())
		}
	}
	builder.UnsafeIntoMap(into)
}

func TestPackingChangesNoByte(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	var p packer
	for range 2000 {
		td := ptrace.NewTraces()
		attributes := td.ResourceSpans().AppendEmpty().Resource().Attributes()
		randomAttributes(random, attributes)
		want, err := marshaler.MarshalTraces(td)
		require.NoError(t, err)

		held := p.pack(attributes)
		for range 2 { // a retry unpacks again
			out := ptrace.NewTraces()
			td.CopyTo(out)
			p.unpack(held, out.ResourceSpans().At(0).Resource().Attributes(), 0)
			got, err := marshaler.MarshalTraces(out)
			require.NoError(t, err)
			require.Equal(t, want, got)
		}
	}
}

func TestPackingLeavesOnlyWhatItMust(t *testing.T) {
	t.Parallel()
	attributes := pcommon.NewMap()
	attributes.PutStr("short", "text")
	attributes.PutStr("long", strings.Repeat("x", 300))
	attributes.PutInt("tokens", 7)
	attributes.PutDouble("temperature", 0.5)
	attributes.PutEmptySlice("reasons").AppendEmpty().SetStr("stop")
	held := new(packer).pack(attributes)
	assert.Equal(t, map[string]any{"reasons": []any{"stop"}}, attributes.AsRaw())
	assert.Less(t, len(held.text), 100)
}
