// Package journal keeps held spans, content log records and the memory ledger
// in a storage extension, so that they outlive a crash.
package journal

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/crc32"
	"slices"
	"time"
)

// A stored record is laid out as
//
//	checksum (4) | version (1) | header length (4) | header (JSON) | payload
//
// and split over values of at most pieceBytes. Integers are big-endian. The checksum is the CRC-32C of all that follows it.
// Every later version must keep the first five bytes, and open testdata/v1.
const (
	version = 1

	versionAt = 4
	lengthAt  = 5
	headerAt  = 9
)

var (
	castagnoli = crc32.MakeTable(crc32.Castagnoli)

	errCorrupt = errors.New("the record is torn or corrupt")
	errVersion = errors.New("the record was written by a later release")
)

// Record is one write to storage.
type Record struct {
	Written time.Time `json:"written"`
	// Metadata is the client metadata that names the tenant.
	Metadata map[string][]string `json:"metadata,omitempty"`
	// Judged marks spans that already bear their verdicts.
	Judged bool `json:"judged,omitempty"`
	// Parents holds the parent links of the request's other spans, from AppendParent.
	Parents []byte `json:"parents,omitempty"`
	// Payload is OTLP protobuf, or for the ledger the output of EncodeMemories.
	Payload []byte `json:"-"`
}

// encode returns the record's values. Most are parts of Payload, which may be megabytes.
func (r *Record) encode() ([][]byte, error) {
	header, err := json.Marshal(r)
	if err != nil {
		return nil, err
	}
	rest := r.Payload[len(r.Payload)%pieceBytes:]
	first := slices.Concat(make([]byte, headerAt), header, r.Payload[:len(r.Payload)-len(rest)])
	first[versionAt] = version
	binary.BigEndian.PutUint32(first[lengthAt:], uint32(len(header)))
	binary.BigEndian.PutUint32(first, crc32.Update(crc32.Checksum(first[versionAt:], castagnoli), castagnoli, rest))
	return slices.AppendSeq(slices.Collect(slices.Chunk(first, pieceBytes)), slices.Chunk(rest, pieceBytes)), nil
}

// decode returns a record whose Payload is part of stored.
func decode(stored []byte) (Record, error) {
	if len(stored) < lengthAt || binary.BigEndian.Uint32(stored) != crc32.Checksum(stored[versionAt:], castagnoli) {
		return Record{}, errCorrupt
	}
	if stored[versionAt] != version {
		return Record{}, errVersion
	}
	if len(stored) < headerAt {
		return Record{}, errCorrupt
	}
	length, body := binary.BigEndian.Uint32(stored[lengthAt:]), stored[headerAt:]
	var r Record
	if uint64(length) > uint64(len(body)) || json.Unmarshal(body[:length], &r) != nil {
		return Record{}, errCorrupt
	}
	r.Payload = body[length:]
	return r, nil
}
