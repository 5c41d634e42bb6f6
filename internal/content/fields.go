package content

import "strconv"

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
	if encodings > MaxEncodings {
		return append(fields, text)
	}
	document, _, ok := parse(text.Value)
	if !ok {
		return append(fields, text)
	}
	return document.appendLeaves(fields, &text, text, encodings)
}

func (v *value) appendLeaves(fields []Field, document *Field, at Field, encodings int) []Field {
	// Offsets hold only as long as no escape has been undone.
	if len(document.Value) == document.End-document.Start {
		at.Start, at.End = document.Start+v.start, document.Start+v.end
	}
	at.Value = v.text
	switch v.kind {
	case nullValue:
		return fields
	case literalValue, opaqueValue:
		at.Literal = true
		return append(fields, at)
	case stringValue:
		return appendLeaves(fields, at, encodings+1)
	}
	for i := range v.items {
		item, name := at, v.items[i].key
		if name != "" {
			item.Key = name
		} else {
			name = strconv.Itoa(i)
		}
		item.Path = joinPath(at.Path, name)
		fields = v.items[i].appendLeaves(fields, document, item, encodings)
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
