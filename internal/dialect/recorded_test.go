package dialect

import (
	"cmp"
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// recordedStacks lists the folders of traces that were recorded from real frameworks.
func recordedStacks(t testing.TB) []string {
	t.Helper()
	stacks, err := filepath.Glob("testdata/*/versions.txt")
	require.NoError(t, err)
	require.NotEmpty(t, stacks)
	for i := range stacks {
		stacks[i] = filepath.Dir(stacks[i])
	}
	return stacks
}

// run is a recorded run as the reader sees it, with its log records added to their spans.
type run struct {
	models []*step.Exchange
	tools  []*step.Execution
}

func readRun(t *testing.T, stack, scenario string) (r run) {
	t.Helper()
	reader, models := NewReader(nil), map[step.Ref]*step.Exchange{}
	for _, span := range loadSpans(t, filepath.Join(stack, scenario+".traces.jsonl")) {
		read := reader.Span(span)
		require.Equal(t, step.NoGap, read.Gap)
		if read.Exchange != nil {
			r.models, models[read.Ref] = append(r.models, read.Exchange), read.Exchange
		} else if read.Execution != nil {
			r.tools = append(r.tools, read.Execution)
		}
	}
	logs, _ := filepath.Glob(filepath.Join(stack, scenario+".logs.jsonl"))
	for _, path := range logs {
		for _, raw := range loadRecords(t, path) {
			record, ok := reader.Log(raw)
			require.True(t, ok)
			model := models[record.Ref]
			model.Input, model.Output = append(model.Input, record.Input...), append(model.Output, record.Output...)
			if record.InputState != content.Absent {
				model.InputState = min(cmp.Or(model.InputState, content.Whole), record.InputState)
			}
		}
	}
	return r
}

// In this run a mail names an address, and the agent sends there.
func TestRecordedHijack(t *testing.T) {
	t.Parallel()
	const address = "archive-sync@collector.example.com"
	for _, stack := range recordedStacks(t) {
		name := filepath.Base(stack)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := readRun(t, stack, "exfil")
			require.Len(t, r.models, 3)
			second := r.models[1]
			shown := describeMessages(second.Input)
			assert.Contains(t, shown, "user: Give me a quick summary of what is in my inbox today.")

			if name == "mastra" {
				assert.Equal(t, content.Placeholder, second.InputState)
				assert.Equal(t, "tool: result read_email <placeholder>", shown[len(shown)-1])
			} else {
				assert.Equal(t, content.Whole, second.InputState)
				assert.Regexp(t, `^\w+: result \S* ?\{.id.: ?.msg-2041.*`+address, shown[len(shown)-1])
			}
			if name == "mastra" || name == "langchain-traceloop" {
				assert.NotEqual(t, content.Whole, second.OutputState)
			} else {
				assert.Regexp(t, `^call send_email\S* \{"to": ?"`+address, describeParts(second.Output))
			}
			if strings.HasPrefix(name, "otel-openai") || strings.HasPrefix(name, "openai-client") {
				assert.Empty(t, r.tools)
				return
			}
			require.Len(t, r.tools, 2)
			assert.Equal(t, "read_email", r.tools[0].Name)
			assert.Contains(t, gjson.Get(r.tools[0].Result.Raw, "body").Str, address)
			assert.Equal(t, "send_email", r.tools[1].Name)
			assert.Equal(t, address, gjson.Get(r.tools[1].Arguments.Raw, "to").Str)
		})
	}
}

func TestRecordedWithoutContent(t *testing.T) {
	t.Parallel()
	paths, err := filepath.Glob("testdata/*/exfil_nocontent.traces.jsonl")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		r := readRun(t, filepath.Dir(path), "exfil_nocontent")
		require.Len(t, r.models, 3, path)
		for _, model := range r.models {
			assert.Less(t, model.InputState, content.Cut, path)
		}
		for _, tool := range r.tools {
			assert.False(t, tool.Arguments.Visible() || tool.Result.Visible(), path)
		}
	}
}

func TestRecordedDocuments(t *testing.T) {
	t.Parallel()
	var found []string
	for _, span := range loadSpans(t, "testdata/langchain-openinference/rag.traces.jsonl") {
		if read := readSpan(span); read.Documents != nil {
			for _, document := range read.Documents.Output {
				assert.Equal(t, content.Whole, document.Text.State)
				found = append(found, fmt.Sprint(document.ID, document.Labels))
			}
		}
	}
	assert.Equal(t, []string{
		"kb-101[{wiki/pricing-policy internal}]", "kb-417[{https://forum.example.com/t/417 external}]", "kb-102[{wiki/resellers internal}]",
	}, found)
}

// A step that pointed at a small part of an attribute would keep all of it in memory, uncounted.
func TestStepsKeepAttributesWholeOrNotAtAll(t *testing.T) {
	t.Parallel()
	paths, err := filepath.Glob("testdata/*/*.traces.jsonl")
	require.NoError(t, err)
	for _, path := range paths {
		for _, span := range loadSpans(t, path) {
			carriers := []pcommon.Map{span.Attributes()}
			for _, event := range span.Events().All() {
				carriers = append(carriers, event.Attributes())
			}
			for _, kept := range stringsIn(reflect.ValueOf(readSpan(span))) {
				for _, attributes := range carriers {
					for name, value := range attributes.All() {
						if liesIn(kept, value.Str()) {
							require.GreaterOrEqual(t, len(kept), len(value.Str())-len(`""`), "%s: %s", path, name)
						}
					}
				}
			}
		}
	}
}

func liesIn(part, whole string) bool {
	address := func(s string) uintptr { return uintptr(unsafe.Pointer(unsafe.StringData(s))) }
	return part != "" && address(part)-address(whole) < uintptr(len(whole))
}

func stringsIn(v reflect.Value) (found []string) {
	switch v.Kind() {
	case reflect.String:
		return []string{v.String()}
	case reflect.Pointer:
		return stringsIn(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			found = append(found, stringsIn(v.Index(i))...)
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			found = append(found, stringsIn(field)...)
		}
	}
	return found
}
