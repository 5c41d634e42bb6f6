package tracefile

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
)

// renamed holds the names from before OTLP 0.15, which Tempo's downloads keep.
var renamed = map[string]string{
	"instrumentationLibrarySpans": "scopeSpans",
	"instrumentationLibraryLogs":  "scopeLogs",
	"instrumentationLibrary":      "scope",
}

// spellings mend the values that pdata is strict about, by their names in
// lower case and without underscores.
var spellings = map[string]func(jsontext.Token) (jsontext.Token, error){
	"traceid": hexID(16), "spanid": hexID(8), "parentspanid": hexID(8),

	"starttimeunixnano": wholeNumber, "endtimeunixnano": wholeNumber,
	"timeunixnano": wholeNumber, "observedtimeunixnano": wholeNumber,
	"droppedattributescount": wholeNumber, "droppedeventscount": wholeNumber, "droppedlinkscount": wholeNumber,
	"intvalue": wholeNumber, "flags": wholeNumber,

	"kind": enum("SPAN_KIND_"), "code": enum("STATUS_CODE_"), "severitynumber": enum("SEVERITY_NUMBER_"),
}

// respell rewrites general protobuf JSON as OTLP/JSON: ids in hex, plain
// integers, today's names and no null. OTLP holds users' keys as values, so
// every name is its own.
func respell(request []byte) ([]byte, error) {
	var out bytes.Buffer
	decoder := jsontext.NewDecoder(bytes.NewBuffer(request), lenient...)
	encoder := jsontext.NewEncoder(&out, lenient...)
	for {
		container, items := decoder.StackIndex(decoder.StackDepth())
		token, err := decoder.ReadToken()
		switch {
		case errors.Is(err, io.EOF):
			return out.Bytes(), nil
		case err != nil:
		case container == '{' && items%2 == 0 && token.Kind() == '"':
			err = respellMember(token.String(), decoder, encoder)
		default:
			err = encoder.WriteToken(token)
		}
		if err != nil {
			return nil, &lineError{line: 1 + countLines(request[:decoder.InputOffset()]), cause: err}
		}
	}
}

func respellMember(name string, decoder *jsontext.Decoder, encoder *jsontext.Encoder) error {
	if decoder.PeekKind() == 'n' {
		return decoder.SkipValue()
	}
	if current, ok := renamed[name]; ok {
		name = current
	}
	if err := encoder.WriteToken(jsontext.String(name)); err != nil {
		return err
	}
	spell := spellings[strings.ToLower(strings.ReplaceAll(name, "_", ""))]
	if spell == nil {
		return nil
	}
	token, err := decoder.ReadToken()
	if err != nil {
		return err
	}
	if token, err = spell(token); err != nil {
		return fmt.Errorf("%s is %w", name, err)
	}
	return encoder.WriteToken(token)
}

func hexID(size int) func(jsontext.Token) (jsontext.Token, error) {
	return func(token jsontext.Token) (jsontext.Token, error) {
		id, ok := parseID(token.String(), size)
		if !ok || token.Kind() != '"' {
			return token, fmt.Errorf("not %d bytes in hex or base64", size)
		}
		return jsontext.String(hex.EncodeToString(id)), nil
	}
}

// wholeNumber also takes 1.0 and 1e9, as tools leave them that hold every number as a float.
func wholeNumber(token jsontext.Token) (jsontext.Token, error) {
	if n, err := strconv.ParseInt(token.String(), 10, 64); err == nil {
		return jsontext.Int(n), nil
	}
	n, err := strconv.ParseFloat(token.String(), 64)
	if err != nil || n != math.Trunc(n) || math.Abs(n) >= math.MaxInt64 {
		return token, errors.New("not a whole number of 64 bits")
	}
	return jsontext.Int(int64(n)), nil
}

func enum(prefix string) func(jsontext.Token) (jsontext.Token, error) {
	return func(token jsontext.Token) (jsontext.Token, error) {
		if strings.HasPrefix(token.String(), prefix) {
			return token, nil
		}
		number, err := wholeNumber(token)
		if err != nil {
			return token, fmt.Errorf("neither a number nor a %s name", prefix)
		}
		return number, nil
	}
}

// parseID reads an id of size bytes, or none. Backends drop leading zeros from
// hex; base64 of either size ends in "=", which hex never does.
func parseID(text string, size int) ([]byte, bool) {
	if strings.HasSuffix(text, "=") {
		id, err := base64.StdEncoding.DecodeString(text)
		return id, err == nil && len(id) == size
	}
	id, err := hex.DecodeString(strings.Repeat("0", max(2*size-len(text), 0)) + text)
	return id, err == nil && len(id) == size
}
