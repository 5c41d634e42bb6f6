package dialect

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"
)

// conversation returns the messages of a run after some turns, each with a result of about size bytes.
func conversation(turns, size int) string {
	var b strings.Builder
	fmt.Fprintf(&b, `[{"role":"user","parts":[{"type":"text","content":%q}]}`, strings.Repeat("Check the open orders. ", 8))
	for i := range turns {
		fmt.Fprintf(&b, `,{"role":"assistant","parts":[{"type":"tool_call","id":"c%d","name":"get_order","arguments":{"id":%d}}]}`, i, i)
		fmt.Fprintf(&b, `,{"role":"tool","parts":[{"type":"tool_call_response","id":"c%d","response":{"id":%d,"note":%q}}]}`, i, i, prose(size))
	}
	return b.String() + "]"
}

func prose(size int) string {
	const line = "The parcel left the \"north\" depot on time and was signed for.\n"
	return strings.Repeat(line, size/len(line)+1)[:size]
}

func request(t testing.TB, input string) ptrace.Span {
	t.Helper()
	return newSpan(t, "", attrs{"langfuse.observation.type": "generation", "langfuse.observation.input": input})
}

var requestForms = []string{`%s`, ` {"messages": [%s]}`, `{"model":"m","contents":%s,"config":{"systemInstruction":"S"}}`}

func TestRepeatedHistoryIsShared(t *testing.T) {
	t.Parallel()
	for _, form := range requestForms {
		reader := NewReader(nil)
		first := reader.Span(request(t, fmt.Sprintf(form, conversation(1, 50)))).Exchange.Input
		second := reader.Span(request(t, fmt.Sprintf(form, conversation(2, 50)))).Exchange.Input
		third := reader.Span(request(t, fmt.Sprintf(form, conversation(3, 50)))).Exchange.Input
		require.Len(t, third, len(first)+4)
		assert.Same(t, first[len(first)-1], third[len(first)-1], form)
		assert.Same(t, second[len(second)-1], third[len(second)-1], form)
	}
}

func TestAResultIsKeptOnce(t *testing.T) {
	t.Parallel()
	result := prose(500)
	for shown, isShared := range map[string]bool{result: true, "X" + result[1:]: false} {
		for _, input := range []attrs{
			{"gen_ai.input.messages": fmt.Sprintf(`[{"role":"tool","content":%q}]`, shown)},
			{"llm.input_messages.0.message.role": "tool", "llm.input_messages.0.message.content": strings.Clone(shown)},
		} {
			reader := NewReader(nil)
			returned := reader.Span(newSpan(t, "", attrs{"gen_ai.tool.call.result": result})).Execution.Result.Raw
			read := reader.Span(newSpan(t, "", input)).Exchange.Input[0].Parts[0].Text.Raw
			assert.Equal(t, shown, read)
			assert.Equal(t, isShared, liesIn(read, returned))
		}
	}
}

// Two tenants may use one trace id, and a framework may rewrite its history:
// what was read before never changes what is read now.
func TestHistoryNeverChangesAResult(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	reader := NewReader(nil)
	for i := range 3000 {
		input := fmt.Sprintf(requestForms[i/1000], conversation(random.IntN(4), 30))
		switch at := len(input) - 1 - random.IntN(len(input))/(1+random.IntN(30)); random.IntN(4) {
		case 0:
			input = input[:at]
		case 1:
			input = input[:at] + string(`x,]["} `[random.IntN(7)]) + input[at+random.IntN(2):]
		}
		require.Equal(t, readSpan(request(t, input)), reader.Span(request(t, input)), input)
	}
}

func TestHistoryIsBounded(t *testing.T) {
	t.Parallel()
	reader := NewReader(nil)
	span := chat(t, conversation(1, 1<<20))
	for i := range 40 {
		span.SetTraceID(pcommon.TraceID{byte(i)})
		reader.Span(span)
	}
	held := 0
	for _, generation := range []map[historyKey]*history{reader.histories.recent, reader.histories.older} {
		for _, entry := range generation {
			held += entry.bytes()
		}
	}
	assert.Positive(t, held)
	assert.LessOrEqual(t, held, maxHistoryBytes)
}

func TestConcurrentReaders(t *testing.T) {
	t.Parallel()
	reader := NewReader(nil)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for turns := range 30 {
				assert.Len(t, reader.Span(chat(t, conversation(turns, 20))).Exchange.Input, 1+2*turns)
			}
		})
	}
	group.Wait()
}
