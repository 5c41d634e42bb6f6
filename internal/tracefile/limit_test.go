// The race detector checks the decoder's whole buffer at every read, which takes minutes at this size.
//go:build !race

package tracefile

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// endless repeats one byte.
type endless byte

func (e endless) Read(p []byte) (int, error) {
	return copy(p, bytes.Repeat([]byte{byte(e)}, len(p))), nil
}

func TestAnEndlessValueStopsAtTheLimit(t *testing.T) {
	t.Parallel()
	_, err := decodeAll(io.MultiReader(strings.NewReader(`{"resourceSpans":[{"x":"`), endless('a')))
	require.ErrorIs(t, err, errTooLarge)
}
