package content

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParseTellsTheForm(t *testing.T) {
	for raw, want := range map[string]Form{
		`{"a": [1.5, null, "\\"]}`:      {Verbatim: true},
		`"[1]"`:                         {},
		`{'a': 1}`:                      {},
		`[1,]`:                          {},
		`[1][2]`:                        {},
		`["a\"]`:                        {Cut: true},
		`"[1"`:                          {Cut: true},
		strings.Repeat("[", MaxDepth+1): {OverLimit: true},
	} {
		assert.Equal(t, want, Parse(raw).Form, raw)
		assert.Equal(t, want, FormOf(raw), raw)
	}
}

func TestValuesReadAlikeInJSONAndPython(t *testing.T) {
	for _, raw := range []string{`{"a":[true,"x\ny",{"b":null}],"c":""}`, `A(a=(True, 'x\ny', {'b': None}), c='')`} {
		document := Parse(raw)
		list := document.Get("a")
		assert.Equal(t, 3, list.Len(), raw)
		assert.True(t, list.Index(0).IsTrue(), raw)
		assert.Equal(t, "x\ny", list.Index(1).Detached(), raw)
		assert.JSONEq(t, `{"b":null}`, list.Index(2).Text(), raw)
		assert.False(t, list.Index(3).Exists(), raw)
		assert.True(t, document.Get("c").IsEmpty(), raw)
	}
}

func TestBorrowLeavesOutKnownItems(t *testing.T) {
	document, loan := Borrow(`{"a":[1, 2, 3]}`, len(`{"a":[`), len(`{"a":[1, 2`))
	defer loan.End()
	list := document.Get("a")
	require.Equal(t, 1, list.Len())
	assert.Equal(t, "3", list.Index(0).Text())
}

func TestTooManyValuesHideNothing(t *testing.T) {
	raw := "[" + strings.Repeat("1,", MaxTokens) + `"last"]`
	assert.Equal(t, Form{Cut: true, OverLimit: true}, FormOf(raw))
	assert.Equal(t, len(raw), Fields(raw)[0].End, "it is read as plain text")
}

// FuzzParse holds the parser to encoding/json on every list and object that both take.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{`{"a\\":[-1.5e3,"b\"\u00e9\ud83d",{"":null}], "c": false}`, ` [[], {}, 0, 1e999] `} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		document := Parse(raw)
		if !json.Valid([]byte(raw)) || !opensContainer(strings.TrimSpace(raw)) || !utf8.ValidString(raw) || document.OverLimit {
			return
		}
		require.Equal(t, Form{Verbatim: true}, document.Form)
		var want any
		if json.Unmarshal([]byte(raw), &want) == nil {
			require.Equal(t, want, native(document.Value))
		}
	})
}

// native builds what encoding/json would.
func native(v Value) any {
	list, object := []any{}, map[string]any{}
	for name, item := range v.All() {
		object[name] = native(item)
		list = append(list, object[name])
	}
	switch {
	case v.IsList():
		return list
	case v.IsObject():
		return object
	case v.IsString():
		return v.Str()
	case !v.IsGiven():
		return nil
	}
	if number, err := strconv.ParseFloat(v.Text(), 64); err == nil {
		return number
	}
	return v.IsTrue()
}
