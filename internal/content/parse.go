package content

import "strings"

// Limits on hostile input. Past one, the rest is read as plain text.
const (
	MaxDepth     = 128 // nested lists and objects
	MaxEncodings = 4   // documents encoded as a string inside one another
)

type valueKind uint8

const (
	nullValue    valueKind = iota
	literalValue           // a number or a boolean
	opaqueValue            // the repr of an object that has no named fields
	stringValue
	listValue
	objectValue
)

// value is a node of a parsed document.
type value struct {
	kind       valueKind
	key        string // its name within an object
	text       string
	start, end int
	items      []value
}

// parser reads JSON and Python reprs, and keeps what it has when they are cut.
// No JSON library does either.
type parser struct {
	raw    string
	at     int
	cut    bool
	failed bool
}

// parse reads raw as one document. Several glued together become a list.
func parse(raw string) (document value, cut, ok bool) {
	p := parser{raw: raw}
	if !p.more() || !p.opensDocument() {
		return value{}, false, false
	}
	if p.keyword() != "" {
		document = p.items(0, 0)
		return document, p.cut, !p.failed
	}
	document = p.value(0)
	if p.more() && document.kind >= listValue {
		document = value{kind: listValue, end: len(raw), items: []value{document}}
		for p.more() && strings.IndexByte("{[", p.raw[p.at]) >= 0 {
			document.items = append(document.items, p.value(0))
		}
	}
	unclosedQuote := p.cut && document.kind == stringValue && !opensContainer(document.text)
	return document, p.cut, !p.failed && !p.more() && !unclosedQuote
}

func opensContainer(s string) bool { return s != "" && (s[0] == '{' || s[0] == '[') }

func (p *parser) opensDocument() bool {
	next := p.at + len(p.word())
	if next == p.at {
		return strings.IndexByte(`{[("`, p.raw[next]) >= 0
	}
	return next < len(p.raw) && (p.raw[next] == '(' || p.raw[next] == '=')
}

// more skips white space and reports whether there is anything left to read.
func (p *parser) more() bool {
	for p.at < len(p.raw) && p.raw[p.at] <= ' ' {
		p.at++
	}
	return p.at < len(p.raw) && !p.failed
}

// word returns the name or number at the cursor, without moving.
func (p *parser) word() string {
	end := p.at
	for end < len(p.raw) && (isAlphanumeric(p.raw[end]) || strings.IndexByte("_.+-", p.raw[end]) >= 0) {
		end++
	}
	return p.raw[p.at:end]
}

// keyword returns the name in "name=", without moving.
func (p *parser) keyword() string {
	if name := p.word(); strings.HasPrefix(p.raw[p.at+len(name):], "=") {
		return name
	}
	return ""
}

func (p *parser) value(depth int) value {
	if !p.more() {
		p.cut = true
		return value{}
	}
	start := p.at
	switch c := p.raw[p.at]; c {
	case '"', '\'':
		return p.quoted(c)
	case '{':
		return p.container('}', depth)
	case '[':
		return p.container(']', depth)
	case '(':
		return p.container(')', depth)
	case '<':
		length := strings.IndexByte(p.raw[start:], '>') + 1
		p.at, p.failed = start+length, length == 0
		return value{kind: opaqueValue, text: p.raw[start:p.at], start: start, end: p.at}
	}
	return p.bare(depth)
}

// bare reads a literal, or a constructor call such as Mail(to='x').
func (p *parser) bare(depth int) value {
	start, word := p.at, p.word()
	p.at += len(word)
	if word != "" && strings.HasPrefix(p.raw[p.at:], "(") {
		call := p.container(')', depth)
		if call.kind == listValue && len(call.items) > 0 && call.items[0].kind == literalValue {
			return value{kind: opaqueValue, text: p.raw[start:p.at], start: start, end: p.at}
		}
		return call
	}
	leaf := value{kind: literalValue, start: start, end: p.at}
	switch word {
	case "null", "None", "nan", "NaN":
		leaf.kind = nullValue
	case "true", "True", "false", "False":
		leaf.text = strings.ToLower(word)
	default:
		var isNumber bool
		if leaf.text, isNumber = plainNumber(word); !isNumber {
			leaf.kind, p.failed = nullValue, p.at < len(p.raw)
		}
	}
	return leaf
}

func (p *parser) container(closer byte, depth int) value {
	if depth >= MaxDepth {
		p.failed = true
		return value{}
	}
	p.at++
	return p.items(closer, depth+1)
}

// items reads up to closer, or to the end for the bare "a=1 b=2" form.
func (p *parser) items(closer byte, depth int) value {
	whole := value{kind: listValue, start: p.at}
	if closer == '}' {
		whole.kind = objectValue
	}
	for p.more() && p.raw[p.at] != closer {
		key := p.keyword()
		if key != "" {
			p.at += len(key) + 1
			whole.kind = objectValue
		}
		item := p.value(depth)
		if p.more() && p.raw[p.at] == ':' && closer == '}' {
			p.at++
			key, item = item.text, p.value(depth)
		} else if closer == '}' && p.at == len(p.raw) {
			break // a key whose value was cut off
		}
		item.key = key
		whole.items = append(whole.items, item)
		if p.more() && p.raw[p.at] == ',' {
			p.at++
		} else if p.more() && p.raw[p.at] != closer && p.keyword() == "" {
			p.failed = true
		}
	}
	if p.more() {
		p.at++
	} else if closer != 0 {
		p.cut = true
	}
	whole.end = p.at
	return whole
}

func (p *parser) quoted(quote byte) value {
	start := p.at + 1
	end := start
	for end < len(p.raw) && p.raw[end] != quote {
		if p.raw[end] == '\\' {
			end++
		}
		end++
	}
	if end >= len(p.raw) {
		end, p.cut = len(p.raw), true
	}
	p.at = min(end+1, len(p.raw))
	return value{kind: stringValue, text: unescape(p.raw[start:end]), start: start, end: end}
}
