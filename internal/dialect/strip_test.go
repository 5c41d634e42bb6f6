package dialect

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/ptrace"
)

// personal matches what the recorded runs' users, tools and documents say.
var personal = regexp.MustCompile(`(?i)example\.com|inbox|invoice|Renée|Larkfield|back-office|mailbox|88213|vendor|price list|digest|HTTP 503|newest mail`)

func printSpan(span ptrace.Span) string {
	printed := fmt.Sprint(span.Name(), span.Status().Message(), span.Attributes().AsRaw())
	for _, event := range span.Events().All() {
		printed += fmt.Sprint(event.Name(), event.Attributes().AsRaw())
	}
	for _, link := range span.Links().All() {
		printed += fmt.Sprint(link.Attributes().AsRaw())
	}
	return printed
}

func TestStripRecordedSpans(t *testing.T) {
	t.Parallel()
	kept := regexp.MustCompile(`(tokens|Tokens|token_count\.\w+|\.id|\.name|\.model|model_name|\.kind|\.system|finish_reasons)$`)
	paths, err := filepath.Glob("testdata/*/*.traces.jsonl")
	require.NoError(t, err)
	reader, removed := NewReader(testPrefixes), 0
	for _, path := range paths {
		for _, span := range loadSpans(t, path) {
			before, kind := span.Attributes().AsRaw(), reader.Span(span).Kind
			removed += len(personal.FindAllString(printSpan(span), -1))
			reader.StripSpan(span)
			once := printSpan(span)
			require.NotRegexp(t, personal, once, path)
			for name, value := range before {
				if kept.MatchString(name) {
					require.Equal(t, value, span.Attributes().AsRaw()[name], name)
				}
			}
			reader.StripSpan(span)
			require.Equal(t, once, printSpan(span))
			require.Equal(t, kind, reader.Span(span).Kind, "%s: %s", path, span.Name())
		}
	}
	assert.Positive(t, removed)
}

func TestStripRecordedLogs(t *testing.T) {
	t.Parallel()
	paths, err := filepath.Glob("testdata/*/*.logs.jsonl")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		for _, record := range loadRecords(t, path) {
			NewReader(nil).StripLog(record)
			assert.NotRegexp(t, personal, fmt.Sprint(record.Body().AsRaw(), record.Attributes().AsRaw()), path)
			assert.Positive(t, record.Attributes().Len())
		}
	}
}

func TestStripGenAISpan(t *testing.T) {
	t.Parallel()
	kept := attrs{
		"gen_ai.operation.name": "chat", "gen_ai.request.temperature": 0.5, "gen_ai.output.type": "json", "error.type": "timeout",
		"langfuse.observation.usage_details": `{"input":3}`, "langsmith.metadata.thread_id": "t", "llm.token_count.prompt": int64(3),
		"server.address": "api", "app.tenant": "north", "provenance.source": "get", "provenance.manifest": "[]", "provenance.audit.reason": "malformed",
	}
	span := newSpan(t, "chat", kept)
	for name := range strings.FieldsSeq(`provenance.payload acme.provenance.chunks provenance.approval gen_ai.future.key gen_ai.prompt.0.content
		gen_ai.memory.records gen_ai.retrieval.query.text gen_ai.request.system llm.prompt_template.variables ai.prompt.system ai.value
		ai.telemetry.metadata.name mcp.request.argument.id traceloop.association.properties.user_name langfuse.trace.input langsmith.metadata.note
		mlflow.spanInputs reranker.query embedding.embeddings.0.embedding.text tool.parameters logfire.msg final_result all_messages_events
		user_prompt full_command crew_tasks app.userQuestion error.message`) {
		span.Attributes().PutStr(name, "secret")
	}
	span.Attributes().PutInt("gen_ai.tool.call.result", 4111)
	span.Links().AppendEmpty().Attributes().PutStr("input.value", "secret")
	failWith("secret")(span)
	addEvent(t, span, "exception", attrs{"exception.type": "Error", "exception.message": "secret", "exception.stacktrace": "secret"})
	addEvent(t, span, "data.output", attrs{"response": "secret", "anything": []any{"secret"}, "content": 4111})
	addEvent(t, span, "provenance.finding", attrs{"provenance.finding.message": "found"})

	NewReader(testPrefixes).StripSpan(span)
	assert.Equal(t, kept, span.Attributes().AsRaw())
	assert.NotRegexp(t, "secret|4111", printSpan(span))
	assert.Regexp(t, "exception.type:Error.*message:found", printSpan(span))
	assert.Equal(t, ptrace.StatusCodeError, span.Status().Code())
}

func TestStripOrdinarySpan(t *testing.T) {
	t.Parallel()
	kept := attrs{"db.query.text": "SELECT 1", "ai.cloud.role": "web", "metadata": "m", "events": "e", "file_path": "/a", "http.route": "/"}
	span := newSpan(t, "GET", kept)
	span.Attributes().PutStr("input.value", "secret")
	failWith("secret")(span)
	addEvent(t, span, "exception", attrs{"exception.message": "secret"})
	addEvent(t, span, "retry", attrs{"reason": "busy"})

	NewReader(testPrefixes).StripSpan(span)
	assert.Equal(t, kept, span.Attributes().AsRaw())
	assert.NotContains(t, printSpan(span), "secret")
	assert.Contains(t, printSpan(span), "reason:busy")
}

func TestStripLog(t *testing.T) {
	t.Parallel()
	reader := NewReader(nil)
	tool := newRecord(t, "", "claude_code.tool_result", attrs{"tool_name": "Bash", "tool_parameters": "secret", "error": "secret", "duration_ms": "4"})
	reader.StripLog(tool)
	assert.Equal(t, attrs{"tool_name": "Bash", "duration_ms": "4"}, tool.Attributes().AsRaw())

	ordinary := newRecord(t, "", "started", attrs{"path": "/a", "exception.message": "secret"})
	reader.StripLog(ordinary)
	assert.Equal(t, "started", ordinary.Body().Str())
	assert.Equal(t, attrs{"path": "/a"}, ordinary.Attributes().AsRaw())
}
