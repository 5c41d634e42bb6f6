package content

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNewReadsMarks(t *testing.T) {
	for raw, want := range map[string]State{
		"":                                       Whole,
		"__REDACTED__":                           Placeholder,
		`"[REDACTED]"`:                           Placeholder,
		"Dear...[TRUNCATED: original length 90]": Cut,
		`["the log was truncated"]`:              Whole,
	} {
		assert.Equal(t, want, New(raw).State, raw)
	}
}

func TestJSON(t *testing.T) {
	for raw, want := range map[string]string{
		`{"a":1}`:                           `{"a":1}`,
		`"\"{\\\"a\\\":1}\""`:               `{"a":1}`,
		`{'a': True, 'b': None, 'c': 2.50}`: `{"a":true,"b":null,"c":2.5}`,
		`[{"a":"one","b":"tw`:               `[{"a":"one","b":"tw"}]`,
		`[{"a":"one\u00e`:                   `[{"a":"one"}]`,
		`[{"a":1,"b`:                        `[{"a":1}]`,
		`{"a":1}{"b":2}`:                    `[{"a":1},{"b":2}]`,
		`[Mail(to='x', at=date(2027, 1))]`:  `[{"to":"x","at":"date(2027, 1)"}]`,
		`to='it\'s' n=2`:                    `{"to":"it's","n":2}`,
		`{'a': '\ud83d\ude00'}`:             `{"a":"😀"}`,
	} {
		got, ok := JSON(raw)
		require.True(t, ok, raw)
		assert.JSONEq(t, want, got, raw)
	}
	for _, raw := range []string{"", "plain", `"quoted"`, "[1] See the notes", "{name} wrote", "[see the notes", strings.Repeat("[", 1<<20)} {
		_, ok := JSON(raw)
		assert.False(t, ok, raw[:min(len(raw), 20)])
	}
}

func TestUnclosed(t *testing.T) {
	assert.True(t, Unclosed(`{"a":"b`))
	assert.True(t, Unclosed(`"{\"a\":1`))
	assert.False(t, Unclosed(`{'a': 'b'}`))
	assert.False(t, Unclosed(`"Well, he said`))
}

func TestFieldsFindLeavesThroughEncodings(t *testing.T) {
	raw := `{"to":["a@x.test"],"n":240.00,"inner":"{\"k\":\"v\"}","gone":null}`
	fields := Fields(raw)
	require.Len(t, fields, 3)
	assert.Equal(t, Field{Path: "to.0", Key: "to", Value: "a@x.test", Start: 8, End: 16}, fields[0])
	assert.Equal(t, Field{Path: "n", Key: "n", Value: "240", Literal: true, Start: 23, End: 29}, fields[1])
	assert.Equal(t, Field{Path: "inner.k", Key: "k", Value: "v", Start: 39, End: 52}, fields[2])
}

func TestWordsAreFolded(t *testing.T) {
	hashes := func(s string) (hashes []uint64) {
		for _, word := range AppendWords(nil, s) {
			hashes = append(hashes, word.Hash)
		}
		return hashes
	}
	want := hashes("renee sent 2")
	require.Len(t, want, 3)
	for _, s := range []string{"RENÉE, sent: 2", "Rene\u0301e se\u200bnt ２", `Ren\u00e9e\nsent 2`} {
		assert.Equal(t, want, hashes(s), s)
	}
	assert.Len(t, hashes("请发送"), 3)
}

func TestSameArguments(t *testing.T) {
	same := func(a, b string) bool { return SameArguments(New(a), New(b)) }
	assert.True(t, same(`{"a":40.0,"b":"x"}`, `{'b': 'x', 'a': 40}`))
	assert.True(t, same(`{"folder":"inbox"}`, `inbox`))
	assert.False(t, same(`{"a":40,"b":"x"}`, `{"b":40,"a":"x"}`))
	assert.False(t, same(`{"a":40}`, `{"a":40,"b":1}`))
	assert.False(t, same(`{"id":9007199254740993}`, `{"id":9007199254740992}`))
	assert.False(t, same(`__REDACTED__`, `__REDACTED__`))
}

func FuzzContent(f *testing.F) {
	for _, seed := range []string{`{"a":[1,"b\u00e9",{"c":null}]}`, `A(b='c', d=<E: 1>)`, `[{"a":"\`, `a=1 b=(2,)`, "- a: b\n  c: <p>d</p>"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		if mended, ok := JSON(raw); ok {
			require.True(t, json.Valid([]byte(mended)), mended)
		}
		for _, field := range Fields(raw) {
			require.True(t, 0 <= field.Start && field.Start <= field.End && field.End <= len(raw))
		}
		for _, word := range AppendWords(nil, raw) {
			require.True(t, word.Start < word.End && int(word.End) <= len(raw))
		}
		Shows(New(raw), New(raw[:len(raw)/2]))
	})
}
