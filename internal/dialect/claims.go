package dialect

import (
	"encoding/hex"
	"math"
	"strconv"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelprovenance/otel-provenance/internal/claim"
	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// claimKey is a key that a runtime may add under any of the claim prefixes.
type claimKey uint8

const (
	sourceClaim claimKey = iota
	recordedClaim
	receivedClaim
	payloadClaim
	useClaim
	originClaim
	stageClaim
	chunksClaim
	manifestClaim
	labelsClaim
	approvalClaim
	claimCount
)

var claimNames = map[string]claimKey{
	claim.Source: sourceClaim, claim.Recorded: recordedClaim, claim.Received: receivedClaim,
	claim.Payload: payloadClaim, claim.Use: useClaim, claim.Origin: originClaim, claim.Stage: stageClaim,
	claim.Chunks: chunksClaim, claim.Manifest: manifestClaim, claim.Labels: labelsClaim, claim.Approval: approvalClaim,
}

func (r *Reader) claimNamed(attribute string) (claimKey, bool) {
	for _, prefix := range r.claimPrefixes {
		if name, ok := strings.CutPrefix(attribute, prefix); ok {
			if c, ok := claimNames[name]; ok {
				return c, true
			}
		}
	}
	return 0, false
}

func (s *source) addClaim(c claimKey, value pcommon.Value) {
	switch {
	case !isSet(s.claims[c]):
		s.claims[c] = value
	case s.gap < step.Malformed && s.raw(s.claims[c]) != s.raw(value):
		s.note(step.Malformed) // two prefixes disagree
	}
}

// readClaims returns nil if the span makes none. A claim that cannot be read is
// left out and makes the step Malformed.
func (s *source) readClaims() *step.Claims {
	if s.claims == [claimCount]pcommon.Value{} {
		return nil
	}
	if s.span.DroppedAttributesCount() > 0 {
		s.note(step.ContentCut)
	}
	claims := &step.Claims{
		Source:   identifier(s.raw(s.claims[sourceClaim])),
		Recorded: s.digest(s.raw(s.claims[recordedClaim])),
		Received: s.digest(s.raw(s.claims[receivedClaim])),
		Use:      oneOf(s, useClaim, step.Authorization, step.Observability),
		Origin:   s.origin(s.raw(s.claims[originClaim])),
		Approval: s.approval(),
		Stage: oneOf(s, stageClaim, step.StageRetrieve, step.StageRerank, step.StageDedup, step.StageMerge,
			step.StageSummarize, step.StageTruncate, step.StagePack),
		Chunks:   claimedList(s, chunksClaim, s.claimedChunk),
		Manifest: claimedList(s, manifestClaim, s.claimedRange),
		Labels:   claimedList(s, labelsClaim, s.claimedLabel),
	}
	if lower := strings.ToLower(claims.Source); lower == step.SourceModel || lower == step.SourceUser {
		claims.Source = lower
	}
	claims.Payload = s.payload(claims)
	return claims
}

func oneOf[T ~string](s *source, c claimKey, allowed ...T) T {
	word := strings.TrimSpace(s.raw(s.claims[c]))
	for _, candidate := range allowed {
		if strings.EqualFold(word, string(candidate)) {
			return candidate
		}
	}
	if word != "" {
		s.note(step.Malformed)
	}
	return ""
}

func (s *source) origin(word string) step.Origin {
	origin := step.ParseOrigin(word)
	if origin == "" && word != "" {
		s.note(step.Malformed)
	}
	return origin
}

func (s *source) digest(raw string) (digest step.Digest) {
	if raw = strings.TrimSpace(raw); raw == "" {
		return digest
	}
	sum, err := hex.DecodeString(strings.TrimPrefix(strings.ToLower(raw), "sha256:"))
	if err != nil || len(sum) != len(digest) {
		s.note(step.Malformed)
		return digest
	}
	return step.Digest(sum)
}

// payload reads exact bytes: nothing is unwrapped, and they are Whole unless
// known not to be.
func (s *source) payload(claims *step.Claims) content.Text {
	value := s.claims[payloadClaim]
	if !isSet(value) {
		return content.Text{}
	}
	if value.Type() == pcommon.ValueTypeMap || value.Type() == pcommon.ValueTypeSlice {
		s.note(step.Malformed) // a structured value has no bytes of its own to hash
		return content.Text{}
	}
	text := s.text(value)
	raw := text.Raw
	if text.State == content.Whole && s.isAtLengthLimit(raw) {
		text.State = content.Cut
	}
	if text.State != content.Whole {
		sum := step.Sum(raw)
		var end int64
		for _, r := range claims.Manifest {
			end = max(end, r.End)
		}
		if sum == claims.Recorded || sum == claims.Received || end == int64(len(raw)) {
			text.State = content.Whole // the claims account for it as it is
		}
	}
	return text
}

// claimed returns the list or object of a claim. A cut one is not returned:
// checking a part of it against the whole would find faults that are not there.
func (s *source) claimed(c claimKey) content.Value {
	if !isSet(s.claims[c]) {
		return content.Value{}
	}
	switch d := s.document(s.claims[c]); {
	case !d.Exists():
		s.note(step.Malformed)
	case d.cut:
		s.note(step.ContentCut)
	default:
		return d.Value
	}
	return content.Value{}
}

func (s *source) approval() *step.Approval {
	v := s.claimed(approvalClaim)
	if !v.Exists() {
		return nil
	}
	approval := step.Approval{Tool: identifier(field(v, claim.ApprovalTool).Str()), Approver: identifier(field(v, claim.ApprovalApprover).Text())}
	if approval.Tool == "" {
		s.note(step.Malformed)
		return nil
	}
	var gap step.Gap
	approval.Arguments, gap = textOf(v.Get(claim.ApprovalArguments), nil)
	s.note(gap)
	return &approval
}

// claimedList returns nil for a list that is not claimed or cannot be read at all.
func claimedList[T any](s *source, c claimKey, read func(content.Value) (T, bool)) []T {
	list := s.claimed(c)
	if !list.IsList() {
		if list.Exists() {
			s.note(step.Malformed)
		}
		return nil
	}
	return readList(s, list, func(v content.Value) (item T, ok bool) {
		// An SDK without structured attributes can still hold a list of JSON strings.
		if v = opened(v); v.IsObject() {
			return read(v)
		}
		return item, false
	})
}

func (s *source) claimedLabel(v content.Value) (step.Label, bool) {
	return step.Label{Source: identifier(field(v, claim.LabelSource).Text()), Trust: s.origin(field(v, claim.LabelTrust).Text())}, v.IsObject()
}

func (s *source) claimedChunk(v content.Value) (step.Chunk, bool) {
	chunk := s.chunk(v.Get(claim.ChunkID), v.Get(claim.ChunkText), content.Value{})
	chunk.Digest = s.digest(v.Get(claim.ChunkDigest).Text())
	if label, _ := s.claimedLabel(v); label != (step.Label{}) {
		chunk.Labels = append(chunk.Labels, label)
	}
	for _, label := range readList(s, v.Get(claim.ChunkLabels), s.claimedLabel) {
		if label != (step.Label{}) && (len(chunk.Labels) == 0 || label != chunk.Labels[0]) {
			chunk.Labels = append(chunk.Labels, label)
		}
	}
	chunk.DerivedFrom = append(chunk.DerivedFrom, readList(s, v.Get(claim.ChunkDerivedFrom), func(id content.Value) (string, bool) {
		return identifier(id.Text()), !id.IsList() && !id.IsObject()
	})...)
	return chunk, true
}

func (s *source) claimedRange(v content.Value) (step.Range, bool) {
	label, _ := s.claimedLabel(v)
	return step.Range{
		Start: offset(v.Get(claim.RangeStart)), End: offset(v.Get(claim.RangeEnd)),
		Chunk: identifier(v.Get(claim.RangeChunk).Text()), Label: label, Template: v.Get(claim.RangeTemplate).IsTrue(),
	}, true
}

// offset returns -1 for anything but a whole number that a float holds exactly.
func offset(v content.Value) int64 {
	number, err := strconv.ParseFloat(v.Text(), 64)
	if err != nil || v.IsString() || number != math.Trunc(number) || math.Abs(number) > 1<<53 {
		return -1
	}
	return int64(number)
}
