package guard

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"github.com/otelprovenance/otel-provenance/internal/content"
)

// Field returns one field of a tool's result as an internal value, if it passes
// the schema that the settings give it under `declassify`. The name is as it
// stands there. The rest of the result stays as it was.
//
// A field that has no schema, is absent or fails is an [*Error] that names [BadDeclassification].
func (v Value) Field(name string) (Value, error) {
	n := v.node()
	if n.author != byTool || n.failed {
		return Value{}, refusal(BadDeclassification, "only the result of a tool that succeeded has fields to declassify")
	}
	tool := n.passage.Tool
	encoded, _ := content.JSON(v.Text())
	field := gjson.Get(encoded, name)
	// The schemas see the whole result, which may be cut or repeat a key, and then this field alone.
	all := tool.Declassify(n.passage.Text)
	alone := tool.Declassify(whole(toJSON(object{name: field.Value()})))
	if !slices.Contains(all.Values, field.String()) || slices.Contains(all.Failed, name) || !alone.Complete {
		return Value{}, refusal(BadDeclassification, "the result of %.64q has no field %q that passes a schema", n.source, name)
	}
	return document(n.source, Internal, field.String()).value(), nil
}

// Verify returns a claimed value as an internal one, if it fills a whole field of
// record. The record must be the internal result of a tool that was not given the value.
//
// Otherwise the error is an [*Error] that names [BadDeclassification].
func Verify(claimed, record Value) (Value, error) {
	n, text := record.node(), claimed.Text()
	if n.author != byTool || !n.internal || n.failed {
		return Value{}, refusal(BadDeclassification, "only the internal result of a tool that succeeded can verify a value")
	}
	if given(text, n.passage.Arguments) {
		return Value{}, refusal(BadDeclassification, "%.64q was given the value that it should verify", n.source)
	}
	if !slices.ContainsFunc(content.Fields(record.Text()), func(f content.Field) bool { return f.Value == text }) {
		return Value{}, refusal(BadDeclassification, "%.64q did not return the value", n.source)
	}
	return derived(n.source, text, []*node{n}).value(), nil
}

// given reports whether arguments hold a value, however it is spaced or
// punctuated, or hold all of its words: a tool may tidy or join what it is given.
func given(value string, arguments content.Text) bool {
	var all strings.Builder
	for _, f := range content.Fields(arguments.Raw) {
		all.WriteString(f.Value + " ")
	}
	have, want := wordsOf(all.String()), wordsOf(value)
	return strings.Contains(strings.Join(have, ""), strings.Join(want, "")) ||
		!slices.ContainsFunc(want, func(word string) bool { return !slices.Contains(have, word) })
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
