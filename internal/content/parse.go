package content

import (
	"slices"
	"strings"
	"sync"
)

// Limits on hostile input.
const (
	MaxDepth     = 128       // nested lists and objects
	MaxEncodings = 4         // documents encoded as a string inside one another
	MaxTokens    = 2_000_000 // keys and values of one document
)

// parser reads JSON and Python reprs, and keeps what it has when they are cut.
// No JSON library does either. It makes one pass, and jumps over strings.
type parser struct {
	raw string
	at  int
	tape

	knownStart, knownEnd int // items to leave out

	cut, failed, overLimit bool
}

var parsers = sync.Pool{New: func() any { return new(parser) }}

func newParser() *parser { return parsers.Get().(*parser) }

// release ends the life of the values that p has parsed.
func (p *parser) release() {
	const mostKept = 1 << 16
	if cap(p.tokens) <= mostKept {
		*p = parser{tokens: p.tokens}
		parsers.Put(p)
	}
}

// parse reads raw as one document. Several glued together become a list.
func (p *parser) parse(raw string) Document {
	if !opensDocument(raw) {
		return Document{}
	}
	*p = parser{raw: raw, tokens: p.tokens[:0], knownStart: p.knownStart, knownEnd: p.knownEnd}
	if p.more(); p.keyword() != "" {
		p.items(p.at, 0, 0)
	} else if p.value(0); p.more() && p.tokens[0].kind >= listValue {
		for p.more() && opensContainer(p.raw[p.at:]) && p.admit() {
			p.value(0)
		}
		p.tokens = slices.Insert(p.tokens, 0, token{kind: listValue, end: int32(len(raw)), size: int32(len(p.tokens) + 1)})
		p.mended = true
	}
	if p.failed || p.more() {
		return Document{OverLimit: p.overLimit && opensContainer(raw)}
	}
	p.mended = p.mended || p.cut
	root := Value{source: raw, tape: &p.tape, kind: p.tokens[0].kind}
	if p.cut && root.kind == stringValue && !opensContainer(root.Written()) {
		return Document{} // prose with an unclosed quote
	}
	return Document{root, Form{Cut: p.cut, Verbatim: !p.mended, OverLimit: p.overLimit}}
}

func opensContainer(s string) bool { return s != "" && (s[0] == '{' || s[0] == '[') }

func opensDocument(raw string) bool {
	p := parser{raw: raw}
	if !p.more() {
		return false
	}
	next := p.at + len(p.word())
	if next == p.at {
		return strings.IndexByte(`{[("`, raw[next]) >= 0
	}
	return next < len(raw) && (raw[next] == '(' || raw[next] == '=')
}

// more skips white space and reports whether there is anything left to read.
func (p *parser) more() bool {
	for p.at < len(p.raw) && p.raw[p.at] <= ' ' {
		p.at++
	}
	return p.at < len(p.raw) && !p.failed
}

// take moves past c, if it comes next.
func (p *parser) take(c byte) bool {
	if p.more() && p.raw[p.at] == c {
		p.at++
		return true
	}
	return false
}

// admit reports whether there is room for another item, and cuts the text if not.
func (p *parser) admit() bool {
	if len(p.tokens) >= MaxTokens {
		p.at, p.cut, p.overLimit = len(p.raw), true, true
	}
	return !p.overLimit
}

// word returns the name or number at the cursor, without moving.
func (p *parser) word() string {
	end := p.at
	for end < len(p.raw) && classes[p.raw[end]] != 0 {
		end++
	}
	return p.raw[p.at:end]
}

// keyword returns the name in "name=", without moving.
func (p *parser) keyword() string {
	if name := p.word(); name != "" && strings.HasPrefix(p.raw[p.at+len(name):], "=") {
		return name
	}
	return ""
}

func (p *parser) add(kind valueKind, start, end int) {
	p.tokens = append(p.tokens, token{kind: kind, start: int32(start), end: int32(end), size: 1})
}

// value adds the tokens of one value: at least one.
func (p *parser) value(depth int) {
	if !p.more() {
		p.cut = true
		p.add(nullValue, p.at, p.at)
		return
	}
	switch start := p.at; p.raw[start] {
	case '"', '\'':
		p.quoted()
	case '{':
		p.container('}', depth)
	case '[':
		p.container(']', depth)
	case '(':
		p.container(')', depth)
	case '<':
		length := strings.IndexByte(p.raw[start:], '>') + 1
		p.at, p.failed, p.mended = start+length, length == 0, true
		p.add(opaqueValue, start, p.at)
	default:
		p.bare(depth)
	}
}

// bare reads a literal, or a constructor call such as Mail(to='x').
func (p *parser) bare(depth int) {
	start, word := p.at, p.word()
	p.at += len(word)
	if word != "" && strings.HasPrefix(p.raw[p.at:], "(") {
		first := len(p.tokens)
		p.container(')', depth)
		if call := p.tokens[first:]; call[0].kind == listValue && len(call) > 1 && call[1].kind == literalValue {
			p.tokens = p.tokens[:first]
			p.add(opaqueValue, start, p.at)
		}
		return
	}
	kind := literalValue
	switch word {
	case "true", "false":
	case "True", "False":
		p.mended = true
	case "null":
		kind = nullValue
	case "None", "nan", "NaN":
		kind, p.mended = nullValue, true
	default:
		if !isNumber(word) {
			kind, p.failed = nullValue, p.at < len(p.raw)
		}
	}
	p.add(kind, start, p.at)
}

func (p *parser) container(closer byte, depth int) {
	if depth >= MaxDepth {
		p.failed, p.overLimit = true, true
	}
	p.at++
	p.items(p.at-1, closer, depth+1)
}

// items reads up to closer, or to the end for the bare "a=1 b=2" form.
func (p *parser) items(start int, closer byte, depth int) {
	self, kind := len(p.tokens), listValue
	if closer == '}' {
		kind = objectValue
	}
	p.mended = p.mended || closer == ')'
	p.add(kind, start, start)
	if p.at == p.knownStart && closer == ']' {
		p.at = p.knownEnd
		p.separator(closer)
	}
	for p.more() && p.raw[p.at] != closer && p.admit() {
		first := len(p.tokens)
		if name := p.keyword(); name != "" {
			p.add(stringValue, p.at, p.at+len(name))
			p.at += len(name) + 1
			p.tokens[first].isKey, p.mended, kind = true, true, objectValue
		}
		key := len(p.tokens)
		p.value(depth)
		switch {
		case closer != '}':
		case p.take(':'):
			p.tokens[key].isKey, p.mended = true, p.mended || p.tokens[key].kind != stringValue
			p.value(depth)
		case p.at == len(p.raw):
			p.tokens = p.tokens[:first] // a key whose value was cut off
		default:
			p.mended = true // a set
		}
		p.separator(closer)
	}
	if !p.take(closer) && closer != 0 {
		p.cut = true
	}
	p.tokens[self] = token{kind: kind, start: int32(start), end: int32(p.at), size: int32(len(p.tokens) - self)}
}

// separator reads what must follow an item: a comma, the closer or a keyword.
func (p *parser) separator(closer byte) {
	if p.take(',') {
		p.mended = p.more() && p.raw[p.at] == closer || p.mended
	} else if p.more() && p.raw[p.at] != closer && p.keyword() == "" {
		p.failed = true
	}
}

func (p *parser) quoted() {
	raw, quote, start := p.raw, p.raw[p.at], p.at+1
	p.mended = p.mended || quote != '"'
	for end := start; ; end++ {
		length := strings.IndexByte(raw[end:], quote)
		if length < 0 {
			p.at, p.cut = len(raw), true
			p.add(stringValue, start, len(raw))
			return
		}
		end += length
		backslashes := 0
		for raw[end-1-backslashes] == '\\' {
			backslashes++
		}
		if backslashes%2 == 0 {
			p.at = end + 1
			p.add(stringValue, start, end)
			return
		}
	}
}
