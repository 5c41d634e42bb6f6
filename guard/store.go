package guard

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
)

// ErrBrokenSeal is Open's error for data that this key did not seal, or that has changed since.
var ErrBrokenSeal = errors.New("guard: the value's seal is missing or broken")

const (
	storedVersion = 1
	sourceStored  = "stored value"
)

// stored is a Value as JSON.
type stored struct {
	Version int      `json:"version"`
	Text    string   `json:"text"`
	Source  string   `json:"source,omitempty"`
	Origin  Origin   `json:"origin"`
	Sources []string `json:"sources,omitempty"`
}

// sealed holds the JSON of a Value, and the HMAC of exactly those bytes.
type sealed struct {
	Value json.RawMessage `json:"value"`
	Seal  []byte          `json:"seal"`
}

// MarshalJSON writes the text with its source, origin and first external sources.
func (v Value) MarshalJSON() ([]byte, error) {
	return json.Marshal(stored{storedVersion, v.Text(), v.Source(), v.Origin(), v.Sources()})
}

// UnmarshalJSON reads what MarshalJSON wrote. Whoever can write to a store can
// write any label, so the value is external whatever its label says, and
// authorizes nothing. Its Source is "stored value", which also ends the Sources
// that its label gives. [Guard.Seal] keeps a label whole.
func (v *Value) UnmarshalJSON(data []byte) (err error) {
	*v, err = restore(data, false)
	return err
}

func restore(data []byte, believed bool) (Value, error) {
	var s stored
	if err := json.Unmarshal(data, &s); err != nil {
		return Value{}, fmt.Errorf("guard: %w", err)
	}
	switch {
	case string(data) == "null":
		return Value{}, nil
	case s.Version != storedVersion:
		return Value{}, fmt.Errorf("guard: a stored value has version %d, not %d", s.Version, storedVersion)
	case !believed:
		s.Origin, s.Source, s.Sources = External, sourceStored, append(s.Sources, sourceStored)
	}
	n := document(s.Source, s.Origin, s.Text)
	n.entered = s.Sources
	return n.value(), nil
}

// Seal returns v as JSON, with an HMAC-SHA256 under SealKey. That proves who
// labelled the text. It does not hide the text, or stop one sealed value from
// being put in the place of another.
func (g *Guard) Seal(v Value) ([]byte, error) {
	data, err := json.Marshal(v)
	if err != nil {
		return nil, err
	}
	seal, err := g.sealOf(data)
	if err != nil {
		return nil, err
	}
	return json.Marshal(sealed{data, seal})
}

// Open returns the value that Seal was given, with its origin. It needs the very
// bytes that Seal returned. What the value was made from is not kept, so it authorizes nothing.
func (g *Guard) Open(data []byte) (Value, error) {
	var s sealed
	if json.Unmarshal(data, &s) != nil {
		return Value{}, ErrBrokenSeal
	}
	seal, err := g.sealOf(s.Value)
	if err != nil {
		return Value{}, err
	}
	if !hmac.Equal(seal, s.Seal) {
		return Value{}, ErrBrokenSeal
	}
	return restore(s.Value, true)
}

func (g *Guard) sealOf(data []byte) ([]byte, error) {
	if len(g.SealKey) < sha256.Size {
		return nil, fmt.Errorf("guard: SealKey has %d bytes, and needs at least %d", len(g.SealKey), sha256.Size)
	}
	mac := hmac.New(sha256.New, g.SealKey)
	mac.Write(data)
	return mac.Sum(nil), nil
}
