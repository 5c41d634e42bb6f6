package dialect

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelprovenance/otel-provenance/internal/content"
)

// The formats of providers and frameworks, as they turn up in an attribute of their own or of a platform's.
func TestInputFormats(t *testing.T) {
	t.Parallel()
	const turn = "in whole\nsystem: S\nuser: U\nassistant: call get#c {\"a\":1}\n"
	for _, c := range []struct{ name, input, want string }{
		{"OpenAI chat", `{"model":"m","messages":[{"role":"developer","content":"S"},{"role":"user","content":[{"type":"text","text":"U"}]},
			{"role":"assistant","content":null,"function_call":null,"tool_calls":[{"id":"c","type":"function","function":{"name":"get","arguments":"{\"a\":1}"}}]},
			{"role":"tool","tool_call_id":"c","content":"R"}]}`, turn + "tool: result #c R"},
		{"OpenAI Responses", `{"instructions":"S","input":[{"role":"user","content":[{"type":"input_text","text":"U"}]},
			{"type":"function_call","id":"fc","call_id":"c","name":"get","arguments":"{\"a\":1}"},{"type":"function_call_output","call_id":"c","output":"R"}]}`, turn + "tool: result #c R"},
		{"Anthropic", `{"system":[{"type":"text","text":"S"}],"messages":[{"role":"user","content":"U"},
			{"role":"assistant","content":[{"type":"redacted_thinking","data":"x"},{"type":"tool_use","id":"c","name":"get","input":{"a":1}}]},
			{"role":"user","content":[{"type":"tool_result","tool_use_id":"c","is_error":true,"content":[{"type":"text","text":"R"}]}]}]}`, turn + "user: failed result #c R"},
		{"Gemini", `{"config":{"system_instruction":{"parts":[{"text":"S"}]}},"contents":[{"role":"user","parts":[{"text":"U","function_call":null,"inline_data":null}]},
			{"role":"model","parts":[{"text":null,"thought_signature":"x","function_call":{"id":"c","name":"get","args":{"a":1}}}]},
			{"role":"user","parts":[{"function_response":{"id":"c","name":"get","response":{"result":"R"}}}]}]}`, turn + "user: result get#c R"},
		{"Bedrock", `{"system":[{"text":"S"},{"cachePoint":{"type":"default"}}],"messages":[{"role":"user","content":[{"text":"U"}]},
			{"role":"assistant","content":[{"toolUse":{"toolUseId":"c","name":"get","input":{"a":1}}}]},
			{"role":"user","content":[{"toolResult":{"toolUseId":"c","content":[{"json":{"b":2}}]}}]}]}`, turn + `user: result #c {"b":2}`},
		{"LangChain dumps", `[[{"type":"system","content":"S"},{"type":"human","data":{"content":"U"}},
			{"type":"ai","content":[{"type":"tool_use","id":"c","name":"get","input":{}}],"tool_calls":[{"name":"get","args":{"a":1},"id":"c","type":"tool_call"}]},
			{"lc":1,"type":"constructor","id":["langchain","schema","messages","ToolMessage"],"kwargs":{"content":"R","name":"get","tool_call_id":"c"}}]]`, turn + "tool: result get#c R"},
		{"Vercel", `[{"role":"system","content":"S"},{"role":"user","content":"U"},{"role":"assistant","content":[{"type":"tool-call","toolCallId":"c","toolName":"get","input":{"a":1}}]},
			{"role":"tool","content":[{"type":"tool-result","toolCallId":"c","toolName":"get","output":{"type":"execution-denied","reason":"R"}}]}]`, turn + "tool: failed result get#c R"},
		{"a function's arguments", `{"args":[],"kwargs":{"system":"S","messages":[["human","U"]]}}`, "in whole\nsystem: S\nuser: U"},
		{"a prompt", `Say hi`, "in whole\nuser: Say hi"},
		{"a request with a prompt", `{"model":"m","input":"U","previous_response_id":"r1"}`, "in whole previous=r1\nuser: U"},
		{"history at the provider", `{"conversation":"conv_1","input":[{"role":"user","content":"U"}]}`, "in placeholder\nuser: U"},
		{"an item at the provider", `[{"type":"item_reference","id":"m1"}]`, "in placeholder\nuser: <absent>"},
		{"an application's object", `{"question":"U"}`, "in placeholder\nuser: {\"question\":\"U\"}"},
		{"an application's prompt", `{"prompt":"U","notes":"N"}`, "in placeholder\nuser: U"},
		{"hidden", `{}`, "in placeholder\nuser:"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			span := newSpan(t, "", attrs{"langfuse.observation.type": "generation", "langfuse.observation.input": c.input})
			assert.Equal(t, "model\n"+c.want+"\nout absent", describe(readSpan(span)))
		})
	}
}

func TestOutputFormats(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, output, want string }{
		{"OpenAI chat", `{"id":"r","choices":[{"finish_reason":"tool_calls","message":{"role":"assistant","content":"T","refusal":null,"annotations":[],
			"tool_calls":[{"id":"c","function":{"name":"get","arguments":"{}"}}]}}]}`, "whole id=r T | call get#c {}"},
		{
			"OpenAI chat with search", `{"choices":[{"message":{"role":"assistant","content":"T","annotations":[{"url":"https://a"}]}}]}`,
			`whole provider result web_search [{"url":"https://a"}] | T`,
		},
		{
			"OpenAI Responses with search", `{"id":"r","error":null,"output":[{"type":"reasoning","summary":[]},{"type":"web_search_call","id":"w","action":{"query":"q"}},
			{"type":"message","role":"assistant","content":[{"type":"output_text","text":"T"}]}]}`,
			`whole id=r provider call web_search#w {"query":"q"} | provider result web_search#w <absent> | T`,
		},
		{
			"OpenAI Responses with hosted MCP", `{"output":[{"type":"mcp_call","id":"m","name":"get","arguments":"{}","output":"R","error":null}]}`,
			`whole provider call get#m {} | provider result get#m R`,
		},
		{"OpenAI Responses with a shell", `{"output":[{"type":"local_shell_call","call_id":"c","action":{"command":["ls"]}}]}`, `whole call local_shell#c {"command":["ls"]}`},
		{
			"Anthropic with search", `{"id":"r","type":"message","role":"assistant","content":[{"type":"server_tool_use","id":"s","name":"web_search","input":{}},
			{"type":"web_search_tool_result","tool_use_id":"s","content":[{"title":"R"}]},{"type":"text","text":"T"}]}`,
			`whole id=r provider call web_search#s {} | provider result #s [{"title":"R"}] | T`,
		},
		{
			"Gemini with code and grounding", `{"candidates":[{"content":{"role":"model","parts":[{"executableCode":{"code":"1"}},{"codeExecutionResult":{"output":"1"}}]},"groundingMetadata":{"uri":"https://a"}}]}`,
			`whole provider result web_search {"uri":"https://a"} | provider call code_execution {"code":"1"} | provider result {"output":"1"}`,
		},
		{"Bedrock", `{"output":{"message":{"role":"assistant","content":[{"text":"T"}]}},"stopReason":"end_turn"}`, "whole T"},
		{"LangChain", `{"generations":[[{"text":"T","type":"ChatGeneration","message":{"type":"ai","content":"T","additional_kwargs":{"function_call":{"name":"get","arguments":"{}"}}}}]]}`, "whole T | call get {}"},
		{"a completion", `{"choices":[{"text":"T","finish_reason":"stop"}]}`, "whole T"},
		{"text", `"T"`, "whole T"},
		{"structured output", `{"total":3}`, `whole {"total":3}`},
		{"the conventions' provider tool", `[{"role":"assistant","parts":[{"type":"server_tool_call","id":"s","name":"search","server_tool_call":{"q":1}},
			{"type":"server_tool_call_response","id":"s","server_tool_call_response":{"r":2}}]}]`, `whole provider call search#s {"q":1} | provider result #s {"r":2}`},
		{"Pydantic AI's provider tool", `[{"role":"assistant","parts":[{"type":"tool_call_response","id":"s","name":"search","builtin":true,"result":"R"}]}]`, `whole provider result search#s R`},
		{"a result that the model wrote", `[{"role":"assistant","parts":[{"type":"tool_call_response","id":"c","response":"R"}]}]`, `whole result #c R`},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			span := newSpan(t, "", attrs{"mlflow.spanType": `"CHAT_MODEL"`, "mlflow.spanOutputs": c.output})
			assert.Equal(t, "model\nin absent\nout "+c.want, describe(readSpan(span)))
		})
	}
}

func TestDamagedMessages(t *testing.T) {
	t.Parallel()
	call := func(fields string) string { return `[{"role":"assistant","parts":[` + fields + `]}]` }
	for _, c := range []struct{ name, input, want string }{
		{"array of JSON strings", `["{\"role\":\"user\",\"content\":\"U\"}"]`, "model\nin whole\nuser: U"},
		{"encoded twice", `"[{\"role\":\"user\",\"content\":\"U\"}]"`, "model\nin whole\nuser: U"},
		{"repr", `[{'role': 'user', 'content': "it's", 'name': None}]`, "model\nin whole\nuser: it's"},
		{"glued", `[{"role":"user","content":"A"}][{"role":"user","content":"B"}]`, "model\nin whole\nuser: A\nuser: B"},
		{"cut in a string", `[{"role":"user","content":"A"},{"role":"tool","content":"some te`, "model\nin cut\nuser: A\ntool: result <cut>some te"},
		{"cut between messages", `[{"role":"user","content":"A"},{"ro`, "model\nin cut\nuser: A\nuser:"},
		{"cut with a mark", `[{"role":"user","content":"A...[TRUNCATED: original length 9]`, "model\nin cut\nuser: <cut>A...[TRUNCATED: original length 9]"},
		{"not JSON", `[{"role" "user"}]`, "model gap=malformed\nin cut\nuser: [{\"role\" \"user\"}]"},
		{"not messages", `[1]`, "model gap=malformed\nin placeholder\nuser: 1"},
		{"redacted", `[REDACTED]`, "model\nin placeholder\nuser: <placeholder>[REDACTED]"},
		{"text left out", `[{"role":"user","parts":[{"type":"text"}]}]`, "model\nin placeholder\nuser: <absent>"},
		{"parts left out", `[{"role":"user","parts":[]}]`, "model\nin placeholder\nuser: <absent>"},
		{"result left out", `[{"role":"tool","parts":[{"type":"tool_call_response","id":"c"}]}]`, "model\nin placeholder\ntool: result #c <absent>"},
		{"encrypted compaction", `[{"role":"user","parts":[{"type":"compaction","id":"x"}]}]`, "model\nin placeholder\nuser: <absent>"},
		{"media and unknown parts", `[{"role":"critic","parts":[{"type":"blob","content":"AAAA"},{"type":"note","x":"y"}]}]`, "model\nin whole\nuser: media | {\"type\":\"note\",\"x\":\"y\"}"},
		{"text beside a result", `[{"role":"tool","parts":[{"type":"tool_call_response","response":"R"},{"type":"text","content":"T"}]}]`, "model\nin whole\ntool: result R | result T"},
		{"arguments encoded twice", call(`{"type":"tool_call","name":"get","arguments":"\"{\\\"a\\\":1}\""}`), "model\nin whole\nassistant: call get {\"a\":1}"},
		{
			"ids empty, repeated or equal to the name",
			call(`{"type":"tool_call","id":"","name":"a","arguments":1},{"type":"tool_call","id":"a","name":"a","arguments":2},{"type":"tool_call","id":"a","name":"a","arguments":2}`),
			"model\nin whole\nassistant: call a 1 | call a#a 2 | call a#a 2",
		},
		{"id on one side only", `[{"role":"assistant","tool_calls":[{"id":"c","name":"a","args":{}}]},{"role":"tool","content":"R"}]`, "model\nin whole\nassistant: call a#c {}\ntool: result R"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			assert.Equal(t, c.want+"\nout absent", describe(readSpan(chat(t, c.input))))
		})
	}
}

// Wherever an SDK cuts the messages, what is left is never taken for all of them.
func TestCutInputIsNeverWhole(t *testing.T) {
	t.Parallel()
	input := conversation(2, 40)
	for length := range len(input) {
		read := readSpan(chat(t, input[:length]))
		require.NotEqual(t, content.Whole, read.Exchange.InputState, input[:length])
	}
}
