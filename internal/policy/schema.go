package policy

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp/syntax"
	"slices"
	"unicode"

	"github.com/google/jsonschema-go/jsonschema"
)

// A pattern is bounded if it admits an identifier or a date, but not a sentence.
const (
	maxPatternLength = 64
	maxPatternGaps   = 4 // characters that may be white space, or a letter of a script that needs none
)

// closedSchema compiles a schema, unless it admits free text.
func closedSchema(written Schema) (*jsonschema.Resolved, error) {
	encoded, err := json.Marshal(written)
	if err != nil {
		return nil, err
	}
	var schema jsonschema.Schema
	if err = json.Unmarshal(encoded, &schema); err != nil {
		return nil, err
	}
	if len(schema.Extra) > 0 { // a misspelt bound would be ignored
		return nil, fmt.Errorf("unknown keyword %q", slices.Min(slices.Collect(maps.Keys(schema.Extra))))
	}
	if err = checkClosed(&schema); err != nil {
		return nil, err
	}
	return schema.Resolve(nil)
}

func checkClosed(s *jsonschema.Schema) error {
	if s == nil || s.Ref != "" { // older drafts ignore every keyword beside a $ref
		return errors.New("admits free text: write the schema out, without $ref or null")
	}
	if s.Enum != nil || s.Const != nil {
		return nil
	}
	types := s.Types
	if s.Type != "" {
		types = []string{s.Type}
	}
	if len(types) == 0 {
		var errs []error
		for _, choice := range slices.Concat(s.AnyOf, s.OneOf) {
			errs = append(errs, checkClosed(choice))
		}
		if len(errs) == 0 {
			return errors.New("admits free text: give it a type or an enum")
		}
		return errors.Join(errs...)
	}
	for _, name := range types {
		switch name {
		case "number", "integer", "boolean", "null":
		case "string":
			if err := checkPattern(s); err != nil {
				return fmt.Errorf("admits free text: %w", err)
			}
		default:
			return fmt.Errorf("type must be number, integer, boolean, null or string, not %q, which can hold free text", name)
		}
	}
	return nil
}

func checkPattern(s *jsonschema.Schema) error {
	if s.Pattern == "" {
		return errors.New("a string needs an enum or a pattern")
	}
	re, err := syntax.Parse(s.Pattern, syntax.Perl)
	if err != nil {
		return fmt.Errorf("pattern: %w", err)
	}
	if !anchored(re, syntax.OpBeginText) || !anchored(re, syntax.OpEndText) {
		return errors.New("the pattern must begin with ^ and end with $")
	}
	length := most(re, func(_, _ rune) bool { return true })
	if s.MaxLength != nil {
		length = min(length, *s.MaxLength)
	}
	if length > maxPatternLength {
		return fmt.Errorf("the pattern or maxLength must allow at most %d characters", maxPatternLength)
	}
	if min(length, most(re, func(lo, hi rune) bool { return lo <= ' ' || hi > unicode.MaxASCII })) > maxPatternGaps {
		return fmt.Errorf("the pattern must allow at most %d spaces or non-ASCII characters", maxPatternGaps)
	}
	return nil
}

// anchored reports whether every match of re is tied to that end of the text.
func anchored(re *syntax.Regexp, end syntax.Op) bool {
	switch {
	case re.Op == syntax.OpAlternate || re.Op == syntax.OpCapture:
		return !slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return !anchored(sub, end) })
	case re.Op == syntax.OpConcat && end == syntax.OpBeginText:
		return anchored(re.Sub[0], end)
	case re.Op == syntax.OpConcat:
		return anchored(re.Sub[len(re.Sub)-1], end)
	}
	return re.Op == end
}

// most returns how many characters of a match can come from a range that counts,
// or more than maxPatternLength if there is no bound.
func most(re *syntax.Regexp, counts func(lo, hi rune) bool) int {
	const unbounded = maxPatternLength + 1
	n := 0
	switch re.Op {
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		n = 1
	case syntax.OpLiteral:
		for _, r := range re.Rune {
			if counts(r, r) {
				n++
			}
		}
	case syntax.OpCharClass:
		for bounds := range slices.Chunk(re.Rune, 2) {
			if counts(bounds[0], bounds[1]) {
				n = 1
			}
		}
	case syntax.OpAlternate:
		for _, sub := range re.Sub {
			n = max(n, most(sub, counts))
		}
	default:
		for _, sub := range re.Sub {
			n += most(sub, counts)
		}
	}
	if re.Op == syntax.OpStar || re.Op == syntax.OpPlus || re.Op == syntax.OpRepeat && re.Max < 0 {
		n *= unbounded
	} else if re.Op == syntax.OpRepeat {
		n *= re.Max
	}
	return min(n, unbounded)
}
