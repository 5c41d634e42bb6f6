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

// tape is the tokens of one document.
type tape struct {
	tokens []token
	mended bool // it is not JSON
}

// Value is a node of a parsed document. The zero Value does not exist. Escapes
// are undone only when its text is asked for, and again each time.
type Value struct { // small enough to live in registers
	source string
	tape   *tape // nil for a value made by String
	index  int32
	kind   valueKind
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
		return v.tape.tokens[v.index].size == 1
	}
	return !v.IsGiven() || v.source == "" || v.tape != nil && v.Written() == ""
}

// Bounds returns where v lies in the document that it was parsed from.
func (v Value) Bounds() (start, end int) {
	if v.tape == nil {
		return 0, 0
	}
	t := &v.tape.tokens[v.index]
	return int(t.start), int(t.end)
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
	case v.tape == nil:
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
	case v.tape.mended:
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
	return fitted(text, len(v.Written()))
}

// fitted copies a text that fills too little of the memory it lies in, as one that was mostly escapes does.
func fitted(text string, room int) string {
	if len(text)+2 < room-room/8 {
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

func (v Value) at(index int32) Value {
	return Value{source: v.source, tape: v.tape, index: index, kind: v.tape.tokens[index].kind}
}

// All yields the items of a list or an object, with the names of those that have one.
func (v Value) All() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if v.kind < listValue {
			return
		}
		tokens, name := v.tape.tokens, ""
		for i, end := v.index+1, v.index+tokens[v.index].size; i < end; i += tokens[i].size {
			switch t := &tokens[i]; {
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
	for range v.All() {
		n++
	}
	return n
}

// Index returns a list's nth item.
func (v Value) Index(n int) Value {
	if v.IsList() {
		for _, item := range v.All() {
			if n--; n == -1 {
				return item
			}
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
