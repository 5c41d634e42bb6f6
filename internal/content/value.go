package content

import (
	"iter"
	"strings"
)

type valueKind uint8

const (
	noValue valueKind = iota
	nullValue
	literalValue // a number or a boolean
	opaqueValue  // the repr of an object that has no named fields
	stringValue
	listValue
	objectValue
)

// token is where a value lies in a document. Those of its items follow it.
type token struct {
	kind       valueKind
	isKey      bool
	start, end int32 // of a string, inside its quotes
	size       int32 // in tokens, with its items
}

// Value is a node of a parsed document. The zero Value does not exist. Escapes
// are undone only when its text is asked for, and again each time.
type Value struct {
	source string
	tokens []token // none for a value made by String
	kind   valueKind
	mended bool // source is not JSON
}

// String returns a value that holds s, which must not be a small part of a large string.
func String(s string) Value { return Value{source: s, kind: stringValue} }

// Exists is true of any value that was found, even null.
func (v Value) Exists() bool { return v.kind != noValue }

// IsGiven reports whether v exists and is not null.
func (v Value) IsGiven() bool { return v.kind > nullValue }

// IsString is also true of the repr of an object that has no named fields.
func (v Value) IsString() bool { return v.kind == stringValue || v.kind == opaqueValue }

// IsList is also true of a tuple.
func (v Value) IsList() bool { return v.kind == listValue }

// IsObject is also true of a call with named arguments, such as Mail(to='x').
func (v Value) IsObject() bool { return v.kind == objectValue }

// IsTrue reports whether v is the boolean true.
func (v Value) IsTrue() bool { return v.kind == literalValue && v.scalar() == "true" }

// IsEmpty reports whether v is missing, null, "", [] or {}.
func (v Value) IsEmpty() bool {
	if v.kind >= listValue {
		return len(v.tokens) == 1
	}
	return !v.IsGiven() || v.source == "" || v.tokens != nil && v.Written() == ""
}

// Bounds returns where v lies in the document that it was parsed from.
func (v Value) Bounds() (start, end int) {
	if v.tokens == nil {
		return 0, 0
	}
	return int(v.tokens[0].start), int(v.tokens[0].end)
}

// Written returns what is within v's bounds.
func (v Value) Written() string {
	start, end := v.Bounds()
	return v.source[start:end]
}

// Str returns a string's text, and nothing for any other value.
func (v Value) Str() string {
	switch {
	case !v.IsString():
		return ""
	case v.tokens == nil:
		return v.source
	case v.kind == opaqueValue:
		return v.Written()
	}
	return unescape(v.Written())
}

// Text returns a string's text, nothing for null, and the JSON of any other value.
func (v Value) Text() string {
	switch {
	case v.IsString(), !v.IsGiven():
		return v.Str()
	case v.mended:
		return string(v.appendJSON(make([]byte, 0, len(v.Written()))))
	}
	return v.Written()
}

// Detached is Text in a string that does not keep the rest of the document alive.
func (v Value) Detached() string { return v.Detach(v.Text()) }

// Detach is Detached for a caller that has v's Text.
func (v Value) Detach(text string) string {
	if text == v.Written() { // any other text is a copy already
		return strings.Clone(text)
	}
	return text
}

// scalar spells a key or a leaf one way, however it was written.
func (v Value) scalar() string {
	if v.kind != literalValue {
		return v.Str()
	}
	word := v.Written()
	if word[0] > '9' {
		return strings.ToLower(word)
	}
	number, _ := plainNumber(word)
	return number
}

// at returns the value whose token is the ith of v's.
func (v Value) at(i int) Value {
	t := &v.tokens[i]
	return Value{source: v.source, tokens: v.tokens[i : i+int(t.size)], kind: t.kind, mended: v.mended}
}

// All yields the items of a list or an object, with the names of those that have one.
func (v Value) All() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		name := ""
		for i := 1; i < len(v.tokens); i += int(v.tokens[i].size) {
			switch t := &v.tokens[i]; {
			case t.isKey && t.kind == stringValue:
				name = unescape(v.source[t.start:t.end])
			case t.isKey:
				name = v.at(i).scalar()
			case !yield(name, v.at(i)):
				return
			default:
				name = ""
			}
		}
	}
}

// Len counts the items of a list or an object.
func (v Value) Len() (n int) {
	for i := 1; i < len(v.tokens); i += int(v.tokens[i].size) {
		if !v.tokens[i].isKey {
			n++
		}
	}
	return n
}

// Index returns a list's nth item.
func (v Value) Index(n int) Value {
	for i := 1; i < len(v.tokens) && v.IsList(); i, n = i+int(v.tokens[i].size), n-1 {
		if n == 0 {
			return v.at(i)
		}
	}
	return Value{}
}

// Get returns an object's first field of that name.
func (v Value) Get(name string) Value {
	if v.IsObject() {
		for key, item := range v.All() {
			if key == name {
				return item
			}
		}
	}
	return Value{}
}
