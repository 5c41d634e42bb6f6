package dialect

import (
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// documents reads a list of documents, or an object that holds one. It returns
// nil if the value is not set.
func (s *source) documents(value pcommon.Value) []step.Chunk {
	if !isSet(value) {
		return nil
	}
	d := s.document(value)
	if !d.Exists() {
		return []step.Chunk{{Text: s.text(value)}}
	}
	list := d.Value
	if inner := field(list, "documents", "output", "outputs", "results", "nodes"); inner.IsList() {
		list = inner
	}
	chunks := readList(s, list, s.documentOf)
	if d.cut {
		s.note(step.ContentCut)
		if last := len(chunks) - 1; last >= 0 {
			chunks[last].Text.State = min(chunks[last].Text.State, content.Cut)
		}
		chunks = append(chunks, step.Chunk{}) // those that were cut off
	}
	return chunks
}

// documentsFrom reads a retriever whose output is under a platform's own key.
func documentsFrom(output key) func(*source) step.Documents {
	return func(s *source) step.Documents {
		return step.Documents{Store: s.name(genAIDataSource), Output: s.documents(s.first(output, genAIDocuments))}
	}
}

// readList reads each element of a list, within the limit. The result is not nil.
func readList[T any](s *source, list content.Value, read func(content.Value) (T, bool)) []T {
	items := []T{}
	seen := 0
	for element := range elements(list) {
		if seen++; seen > maxItems {
			s.note(step.OverLimit)
			break
		}
		if item, ok := read(element); ok {
			items = append(items, item)
		} else {
			s.note(step.Malformed)
		}
	}
	return items
}

func (s *source) documentOf(v content.Value) (step.Chunk, bool) {
	if strings.HasPrefix(v.Str(), "{") {
		v = opened(v)
	}
	if !v.IsObject() {
		return s.chunk(content.Value{}, v, content.Value{}), true
	}
	if inner := field(v, "kwargs", "node", "document"); inner.IsObject() {
		v = inner
	}
	chunk := s.chunk(field(v, "id", "id_", "doc_id", "document_id"), field(v, textFields...), field(v, "metadata", "meta"))
	if chunk.Labels == nil {
		chunk.Labels = labelsOf(v)
	}
	return chunk, true
}

var textFields = []string{"content", "page_content", "pageContent", "text", "document"}

func (s *source) chunk(id, text, metadata content.Value) step.Chunk {
	metadata = opened(metadata)
	if id.IsEmpty() {
		id = field(metadata, "id", "chunk_id")
	}
	chunk := step.Chunk{ID: identifier(id.Text()), Labels: labelsOf(metadata)}
	if text.IsGiven() {
		// A document is prose or a piece of a file, so an open bracket is no sign of a cut.
		chunk.Text = content.New(text.Detached())
	}
	return chunk
}

// labelsOf reads where a document says it is from, and how far it is trusted.
func labelsOf(metadata content.Value) []step.Label {
	label := step.Label{
		Source: identifier(field(metadata, "source", "source_doc_id", "url", "uri", "doc_uri", "file_path", "file_name").Text()),
		Trust:  step.ParseOrigin(field(metadata, "trust").Str()),
	}
	if label == (step.Label{}) {
		return nil
	}
	return []step.Label{label}
}

// flatChunks reads flattened documents. It returns nil if there are none.
func (s *source) flatChunks(list flatList) (chunks []step.Chunk) {
	for fields := range flatElements(s.flat, list) {
		if len(chunks) == maxItems {
			s.note(step.OverLimit)
			break
		}
		var id, text, metadata content.Value
		for _, f := range fields {
			switch f.path {
			case "document.id":
				id = s.node(f.value)
			case "document.content":
				text = s.node(f.value)
			case "document.metadata":
				metadata = s.node(f.value)
			}
		}
		chunks = append(chunks, s.chunk(id, text, metadata))
	}
	return chunks
}
