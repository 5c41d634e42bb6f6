package content

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// Document is the list or object in a text. It does not exist if there is neither.
type Document struct {
	Value
	Form
}

// Form is how a document was written.
type Form struct {
	Cut       bool // it stops midway
	Verbatim  bool // it is JSON, in no string encoding
	OverLimit bool
}

// Parse reads JSON, cut JSON, glued values and Python reprs, through repeated string encoding.
func Parse(raw string) Document {
	document, loan := Borrow(raw, 0, 0)
	defer loan.End()
	if document.Exists() {
		document.tape = &tape{tokens: slices.Clone(document.tape.tokens), mended: document.tape.mended}
	}
	return document
}

// FormOf is Parse for a caller that does not need the values.
func FormOf(raw string) Form {
	document, loan := Borrow(raw, 0, 0)
	loan.End()
	return document.Form
}

// Loan is the memory of a borrowed Document.
type Loan struct{ parser *parser }

// End ends the life of the document's values. Their texts live on.
func (l Loan) End() {
	if l.parser != nil {
		l.parser.release()
	}
}

// Borrow is Parse without an allocation. It leaves out raw[start:end], which an
// earlier parse of the same raw[:end] has shown to be the first items of a list.
func Borrow(raw string, start, end int) (Document, Loan) {
	if !opensDocument(raw) {
		return Document{}, Loan{}
	}
	p := newParser()
	p.knownStart, p.knownEnd = start, end
	return p.decode(raw), Loan{p}
}

func (p *parser) decode(raw string) Document {
	document := p.parse(raw)
	for encodings := 0; document.kind == stringValue; encodings++ {
		if encodings == MaxEncodings {
			return Document{OverLimit: true}
		}
		cut := document.Cut
		document = p.parse(document.Str())
		document.Cut, document.Verbatim = document.Cut || cut, false
	}
	if document.kind < listValue {
		document.Value = Value{}
	}
	return document
}

// Unquote undoes the encoding of a text as a JSON string. It reports false if there are too many layers.
func Unquote(raw string) (string, bool) {
	for layers := 0; strings.HasPrefix(raw, `"`) && gjson.Valid(raw); layers++ {
		if layers == MaxEncodings {
			return raw, false
		}
		raw = fitted(unescape(raw[1:strings.LastIndexByte(raw, '"')]), len(raw))
	}
	return raw, true
}

// Unclosed reports whether raw opens as JSON or a Python repr and stops midway.
func Unclosed(raw string) bool { return FormOf(raw).Cut }

// JSON returns the list or object in raw as valid JSON, no deeper than MaxDepth.
func JSON(raw string) (string, bool) {
	document := Parse(raw)
	if !document.Exists() || document.OverLimit {
		return "", false
	}
	// The parser does not look inside strings, where JSON allows less than Python.
	document.tape.mended = document.tape.mended || !gjson.Valid(document.Written())
	return document.Text(), true
}

func (v Value) appendJSON(out []byte) []byte {
	switch v.kind {
	case nullValue:
		return append(out, "null"...)
	case literalValue:
		return append(out, v.scalar()...)
	case opaqueValue, stringValue:
		return gjson.AppendJSONString(out, v.Str())
	}
	brackets := "[]"
	if v.IsObject() {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	first := len(out)
	for name, item := range v.All() {
		if len(out) > first {
			out = append(out, ',')
		}
		if v.IsObject() {
			out = append(gjson.AppendJSONString(out, name), ':')
		}
		out = item.appendJSON(out)
	}
	return append(out, brackets[1])
}
