package tracefile

import (
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
)

// lineError is a fault at a line, counted from 1.
type lineError struct {
	line  int
	cause error
}

func (e *lineError) Error() string { return fmt.Sprintf("line %d: %v", e.line, e.cause) }

func (e *lineError) Unwrap() error { return e.cause }

// explain puts a decoder's error in a user's terms.
func explain(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errCutShort
	}
	if errors.Is(err, errTooLarge) {
		return errTooLarge
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Errorf("bad JSON: %w", syntax.Err)
	}
	return err
}

// fromLine places the error of a piece that starts on the line first.
func fromLine(first int, err error) error {
	if inner, ok := errors.AsType[*lineError](err); ok {
		return &lineError{line: first + inner.line - 1, cause: inner.cause}
	}
	return &lineError{line: first, cause: err}
}
