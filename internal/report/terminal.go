package report

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/otelprovenance/otel-provenance/internal/finding"
)

// width is where prose is wrapped.
const width = 100

// Escape spells out what a terminal would obey or hide: control characters,
// direction marks and bytes that are not UTF-8.
func Escape(text string) string {
	return escapeWith(text, func(character string) string { return strings.Trim(strconv.QuoteToASCII(character), `"`) })
}

func escapeWith(text string, spell func(character string) string) string {
	var out strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if strconv.IsGraphic(r) && r != utf8.RuneError {
			out.WriteRune(r)
		} else {
			out.WriteString(spell(text[:size]))
		}
		text = text[size:]
	}
	return out.String()
}

// style is the parameter of an ANSI escape sequence.
type style string

const (
	bold  style = "1"
	faint style = "2"
)

var severityStyles = map[finding.Severity]style{finding.High: "1;31", finding.Medium: "1;33", finding.Low: "1;36"}

// Color says whether text may carry a terminal's colours.
type Color bool

func (c Color) paint(s style, text string) string {
	if !c {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// wrap breaks prose into lines that follow indent columns of other text.
func wrap(prose string, indent int) string {
	var out strings.Builder
	column := indent
	for word := range strings.FieldsSeq(prose) {
		length := utf8.RuneCountInString(word)
		switch {
		case column == indent:
		case column+1+length > width:
			out.WriteString("\n" + strings.Repeat(" ", indent))
			column = indent
		default:
			out.WriteByte(' ')
			column++
		}
		out.WriteString(word)
		column += length
	}
	return out.String()
}

// count returns "1 span" or "2 spans".
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
