package annotate

import (
	"encoding/json"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// maxManifestBytes bounds provenance.audit.manifest. Backends cut or refuse long attributes.
const maxManifestBytes = 16 << 10

// manifest is the attribute's JSON. Its ranges have the keys of the manifest
// claim, so that the two can be compared.
type manifest struct {
	Size    int               `json:"size"`
	Ranges  []json.RawMessage `json:"ranges"`
	Omitted int               `json:"omitted,omitempty"`
}

type manifestRange struct {
	Start    int         `json:"start"`
	End      int         `json:"end"`
	Chunk    string      `json:"chunk_id,omitempty"`
	Source   string      `json:"source_doc_id,omitempty"`
	Trust    step.Origin `json:"trust,omitempty"`
	Template bool        `json:"template,omitempty"`
}

// encodeManifest keeps the ranges that fit, and counts the others as omitted.
func encodeManifest(m *finding.Manifest) string {
	const envelope = len(`{"size":9223372036854775807,"ranges":[],"omitted":9223372036854775807}`)
	room := maxManifestBytes - envelope
	out := manifest{Size: m.Size, Ranges: []json.RawMessage{}, Omitted: m.Omitted}
	for _, s := range m.Segments {
		// Marshal cannot fail on strings, numbers and its own output.
		entry, _ := json.Marshal(manifestRange{s.Start, s.End, s.Chunk, s.Source, s.Trust, s.Template})
		if size := len(entry) + len(","); size <= room {
			out.Ranges = append(out.Ranges, entry)
			room -= size
		} else {
			out.Omitted++
		}
	}
	encoded, _ := json.Marshal(out)
	return string(encoded)
}

// decodeManifest returns nil for anything that encodeManifest did not write.
func decodeManifest(encoded string) *finding.Manifest {
	if encoded == "" {
		return nil
	}
	var in manifest
	if json.Unmarshal([]byte(encoded), &in) != nil {
		return nil
	}
	m := &finding.Manifest{Size: in.Size, Omitted: in.Omitted}
	for _, entry := range in.Ranges {
		var r manifestRange
		if json.Unmarshal(entry, &r) != nil {
			return nil
		}
		m.Segments = append(m.Segments, finding.Segment{
			Start: r.Start, End: r.End,
			Chunk: r.Chunk, Source: r.Source, Trust: r.Trust, Template: r.Template,
		})
	}
	return m
}
