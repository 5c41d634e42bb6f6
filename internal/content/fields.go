package content

import (
	"slices"
	"strconv"
)

// Field is a leaf of a structured text, or the whole of a plain one.
type Field struct {
	Path       string // keys and list indexes, joined by dots
	Key        string // the nearest key above it
	Value      string
	Literal    bool // a number, a boolean or the repr of an object
	Start, End int  // where it lies in the text
}

// Fields returns the leaves of raw, through nested encodings. Nulls are left out.
func Fields(raw string) []Field {
	return appendLeaves(nil, Field{Value: raw, End: len(raw)}, 0)
}

// appendLeaves appends the leaves of the document that text holds, or else text itself.
func appendLeaves(fields []Field, text Field, encodings int) []Field {
	if encodings > MaxEncodings || !opensDocument(text.Value) {
		return append(fields, text)
	}
	p := newParser()
	defer p.release()
	document := p.parse(text.Value)
	if !document.Exists() || document.OverLimit {
		return append(fields, text)
	}
	return document.appendLeaves(slices.Grow(fields, len(p.tokens)/2), &text, text, encodings)
}

func (v Value) appendLeaves(fields []Field, document *Field, at Field, encodings int) []Field {
	// Offsets hold only as long as no escape has been undone.
	if start, end := v.Bounds(); len(document.Value) == document.End-document.Start {
		at.Start, at.End = document.Start+start, document.Start+end
	}
	switch at.Value = v.scalar(); v.kind {
	case literalValue, opaqueValue:
		at.Literal = true
		return append(fields, at)
	case stringValue:
		return appendLeaves(fields, at, encodings+1)
	}
	i := 0
	for name, value := range v.All() {
		item := at
		if name != "" {
			item.Key = name
		} else {
			name = strconv.Itoa(i)
		}
		item.Path = joinPath(at.Path, name)
		fields = value.appendLeaves(fields, document, item, encodings)
		i++
	}
	return fields
}

// joinPath stops growing a long path, which every leaf under it would copy.
func joinPath(path, name string) string {
	const longest = 256
	switch {
	case path == "":
		return name
	case len(path) > longest:
		return path
	}
	return path + "." + name
}
