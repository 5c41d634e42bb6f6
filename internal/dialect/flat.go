package dialect

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// flatList is a list that is flattened into keys such as prefix.3.role.
type flatList uint8

const (
	flatInput flatList = iota
	flatOutput
	flatDocuments
	flatRerankInput
	flatRerankOutput
)

var flatPrefixes = [...]struct {
	prefix string
	list   flatList
}{
	{"llm.input_messages.", flatInput},
	{"llm.output_messages.", flatOutput},
	{"gen_ai.prompt.", flatInput},
	{"gen_ai.completion.", flatOutput},
	{"llm.prompts.", flatInput},
	{"llm.completions.", flatOutput},
	{"retrieval.documents.", flatDocuments},
	{"reranker.input_documents.", flatRerankInput},
	{"reranker.output_documents.", flatRerankOutput},
}

var flatInitials = func() (initials [256]bool) {
	for _, p := range flatPrefixes {
		initials[p.prefix[0]] = true
	}
	return initials
}()

// flatAttribute is one field of an element of a flattened list.
type flatAttribute struct {
	list  flatList
	index int
	path  string // what follows the index
	value pcommon.Value
}

func parseFlat(name string, value pcommon.Value) (flatAttribute, bool) {
	// Every attribute of every span comes here, and its first byte rules out most.
	if name == "" || !flatInitials[name[0]] {
		return flatAttribute{}, false
	}
	for _, p := range &flatPrefixes {
		if len(name) > len(p.prefix) && name[len(p.prefix)-1] == '.' && strings.HasPrefix(name, p.prefix) {
			index, path, ok := cutIndex(name[len(p.prefix):])
			return flatAttribute{list: p.list, index: index, path: path, value: value}, ok
		}
	}
	return flatAttribute{}, false
}

func cutIndex(path string) (index int, rest string, ok bool) {
	digits, rest, _ := strings.Cut(path, ".")
	if digits == "" || digits[0] > '9' {
		return 0, rest, false // Atoi would allocate an error
	}
	index, err := strconv.Atoi(digits)
	return index, rest, err == nil && index >= 0
}

func (s *source) hasFlat(list flatList) bool {
	return slices.ContainsFunc(s.flat, func(a flatAttribute) bool { return a.list == list })
}

// flatElements yields the fields of each element of a list, in order of index.
// It reorders attributes.
func flatElements(attributes []flatAttribute, list flatList) iter.Seq[[]flatAttribute] {
	return func(yield func([]flatAttribute) bool) {
		byPlace := func(a, b flatAttribute) int {
			return cmp.Or(cmp.Compare(a.list, b.list), cmp.Compare(a.index, b.index))
		}
		if !slices.IsSortedFunc(attributes, byPlace) {
			slices.SortStableFunc(attributes, byPlace)
		}
		for start, end := 0, 0; start < len(attributes); start = end {
			for end < len(attributes) && byPlace(attributes[start], attributes[end]) == 0 {
				end++
			}
			if attributes[start].list == list && !yield(attributes[start:end]) {
				return
			}
		}
	}
}

// flatMessages reads the messages of OpenInference and of OpenLLMetry's indexed keys.
func (s *source) flatMessages(list flatList) transcript {
	t := transcript{source: s, isOutput: list == flatOutput}
	next, longest := 0, ""
	for fields := range flatElements(s.flat, list) {
		if !t.admit(0) {
			break
		}
		// Some instrumentations keep index 0 for instructions that may not be given.
		index := fields[0].index
		t.cut = t.cut || index != next && (index != 1 || next != 0) && !t.isOutput
		next = index + 1
		s.addFlatMessage(&t, fields)
		for _, f := range fields {
			if text := f.value.Str(); len(text) > len(longest) {
				longest = text
			}
		}
	}
	// An SDK at its attribute limit loses the earliest or the latest, and says only how many.
	t.cut = t.cut || s.span.DroppedAttributesCount() > 0 || s.gap == step.OverLimit || s.isAtLengthLimit(longest)
	return t
}

// The lists within a flattened message.
const (
	flatContents flatList = iota
	flatCalls
)

func (s *source) addFlatMessage(t *transcript, fields []flatAttribute) {
	var message, call object
	inner := s.inner[:0]
	for _, f := range fields {
		path := strings.TrimPrefix(f.path, "message.")
		head, rest, _ := strings.Cut(path, ".")
		if index, rest, ok := cutIndex(rest); ok && head == "contents" {
			inner = append(inner, flatAttribute{flatContents, index, rest, f.value})
		} else if ok && head == "tool_calls" {
			inner = append(inner, flatAttribute{flatCalls, index, rest, f.value})
		} else if name, ok := strings.CutPrefix(path, "function_call"); ok {
			call.set(strings.TrimSuffix(strings.TrimLeft(name, "._"), "_json"), s.node(f.value))
		} else {
			message.set(cmp.Or(strings.TrimPrefix(path, "prompt."), "content"), s.node(f.value))
		}
	}
	s.inner = inner
	defer clear(inner)
	role := message.roleOr(t.speaker())
	body, cut := openParts(message.body)
	message.body = body
	if len(inner) > 0 || call.name != "" {
		message.body = s.addFlatParts(t, inner, body, role)
	}
	if call.name != "" {
		t.addCall(&call, false)
	}
	t.addMessage(&message, role, 0)
	t.cutShortIf(cut)
}

// addFlatParts reads a message's flattened parts and calls, and returns the content that is left to read.
func (s *source) addFlatParts(t *transcript, inner []flatAttribute, body content.Value, role step.Role) content.Value {
	var result []string
	for fields := range flatElements(inner, flatContents) {
		if o := s.flatObject(fields); role == step.RoleTool {
			result = append(result, o.text.Detached())
		} else if t.admit(0) {
			t.addPart(&o, 1)
		}
	}
	if role == step.RoleTool {
		return content.String(cmp.Or(body.Detached(), strings.Join(result, "\n")))
	}
	t.addParts(body, 1)
	listed := len(t.parts)
	for fields := range flatElements(inner, flatCalls) {
		if o := s.flatObject(fields); t.admit(0) {
			t.addCall(&o, false)
		}
	}
	t.dropRepeatedCalls(listed)
	return content.String("")
}

// flatObject reads a part or a call. The last word of each path names the field.
func (s *source) flatObject(fields []flatAttribute) (o object) {
	for _, f := range fields {
		name := f.path[strings.LastIndexByte(f.path, '.')+1:]
		o.set(name, s.node(f.value))
		o.media = o.media || name == "url"
	}
	return o
}
