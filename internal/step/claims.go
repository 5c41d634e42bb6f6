package step

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/content"
)

// Claims is what a runtime says about a span. A claim is checked, never believed.
type Claims struct {
	Source   string // a tool's name, SourceModel or SourceUser
	Recorded Digest // content_sha256
	Received Digest // received_sha256
	Payload  content.Text
	Use      Use
	Origin   Origin
	Approval *Approval

	// A list that is claimed but empty is not nil.
	Stage    Stage
	Chunks   []Chunk
	Manifest []Range
	Labels   []Label
}

// The sources that are not tools.
const (
	SourceModel = "model"
	SourceUser  = "user"
)

// Use is what a consumer does with tagged content. It is empty when unsaid.
type Use string

// The uses.
const (
	Authorization Use = "authorization"
	Observability Use = "observability"
)

// Origin says who can write a text. It is empty when unsaid.
type Origin string

// The origins.
const (
	Internal Origin = "internal"
	External Origin = "external"
)

// ParseOrigin reads an origin or a trust label in any letter case. It returns
// the empty Origin for any other word.
func ParseOrigin(label string) Origin {
	switch strings.ToLower(strings.TrimSpace(label)) {
	case "internal", "trusted":
		return Internal
	case "external", "untrusted":
		return External
	}
	return ""
}

// Digest is a SHA-256 sum. The zero Digest is none.
type Digest [sha256.Size]byte

// Sum returns the digest of text.
func Sum(text string) Digest { return sha256.Sum256([]byte(text)) }

// IsZero reports whether no digest was given.
func (d Digest) IsZero() bool { return d == Digest{} }

func (d Digest) String() string { return hex.EncodeToString(d[:]) }

// Approval is a person's decision about one call.
type Approval struct {
	Tool      string
	Arguments content.Text
	Approver  string
}

// Stage is a step of a retrieval pipeline. It is empty when unsaid.
type Stage string

// The stages.
const (
	StageRetrieve  Stage = "retrieve"
	StageRerank    Stage = "rerank"
	StageDedup     Stage = "dedup"
	StageMerge     Stage = "merge"
	StageSummarize Stage = "summarize"
	StageTruncate  Stage = "truncate"
	StagePack      Stage = "pack"
)

// Label ties text to a document and to the trust placed in it. Either may be empty.
type Label struct {
	Source string
	Trust  Origin
}

// Chunk is a retrieved document, or a piece or a rewrite of some.
type Chunk struct {
	ID          string
	Labels      []Label
	Text        content.Text
	Digest      Digest // as claimed
	DerivedFrom []string
}

// Range is a manifest's entry: the half-open byte range of a payload that a
// chunk or the template fills. A bound that is not a whole number is -1.
type Range struct {
	Start, End int64
	Chunk      string
	Label      Label
	Template   bool
}
