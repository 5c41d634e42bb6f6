package content_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelprovenance/otel-provenance/internal/content"
)

func spell(s string) string {
	var l content.Letters
	l.Read(s)
	var words []string
	for i := range l.Len() {
		words = append(words, string(l.Word(i)))
	}
	return strings.Join(words, " ")
}

var spellings = map[string]string{
	"":                            "",
	"Pay Renée, now!":             "pay renee now",
	"ｐａｙ re\u200bne\u0301e":       "pay renee",
	"pay%20Ren%C3%A9e":            "pay renee",
	"pay&nbsp;Ren&#xe9;e":         "pay renee",
	`pay\nRen\u00e9e\\\\nnow`:     "pay renee now",
	"\U000E0070\U000E0061y":       "pay",
	"100% R&D; 5%zz &amp":         "100 r d 5 zz amp",
	"转发a@example.net":             "转 发 a example net",
	"cut at an escape \\u00":      "cut at an escape u00",
	"bad \xff bytes %ff and more": "bad bytes and more",
}

func TestLettersAreDecodedAndFolded(t *testing.T) {
	t.Parallel()
	for text, want := range spellings {
		assert.Equal(t, want, spell(text), text)
	}
}

func TestLettersKeepTheMarksBetweenWords(t *testing.T) {
	t.Parallel()
	for between, want := range map[string]content.Marks{
		"@":     0,
		". ":    content.Stop | content.Space,
		`\n\n`:  content.Space | content.Line | content.Blank,
		"\n- ":  content.Space | content.Line | content.Item,
		"\n  -": content.Space | content.Line,
		`":"`:   content.Quote | content.Colon | content.Requote,
		"', ":   content.Quote | content.Comma | content.Space,
		"><":    content.Angle,
	} {
		var l content.Letters
		l.Read("a" + between + "b")
		assert.Equal(t, want, l.Words[1].Before, between)
	}
}

func FuzzLetters(f *testing.F) {
	for text := range spellings {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, s string) {
		var l content.Letters
		l.Read(s)
		for i, word := range l.Words[:l.Len()] {
			require.NotEmpty(t, l.Word(i))
			require.True(t, word.Start < word.End && int(word.End) <= len(s) && word.Start <= l.Words[i+1].Start)
		}
	})
}
