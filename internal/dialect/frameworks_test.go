package dialect

import "testing"

func TestOpenInference(t *testing.T) {
	t.Parallel()
	const in, out = "llm.input_messages.", "llm.output_messages."
	runCases(t, []spanCase{
		{name: "indexes from 1, in any order", attrs: attrs{
			"openinference.span.kind": "LLM",
			in + "1.message.role":     "user", in + "1.message.contents.0.message_content.type": "text", in + "1.message.contents.0.message_content.text": "U",
			in + "1.message.contents.1.message_content.type": "image", in + "1.message.contents.1.message_content.image.image.url": "data:",
			in + "2.message.role": "tool", in + "2.message.tool_call_id": "c", in + "2.message.contents.0.message_content.text": "R",
			out + "0.message.role": "assistant", out + "0.message.contents.0.message_content.type": "tool_use",
			out + "0.message.contents.0.tool_call.id": "d", out + "0.message.contents.0.tool_call.function.name": "put",
			out + "0.message.tool_calls.0.tool_call.id": "d", out + "0.message.tool_calls.0.tool_call.function.name": "put",
			out + "0.message.contents.0.tool_call.function.arguments": "{}", out + "0.message.tool_calls.0.tool_call.function.arguments": "{}",
			"llm.invocation_parameters": `{"id":"r2","previous_response_id":"r1"}`,
		}, want: "model\nin whole previous=r1\nuser: U | media\ntool: result #c R\nout whole id=r2 call put#d {}"},
		{
			name: "the earliest messages and the kind are lost", attrs: attrs{in + "10.message.content": "B", in + "9.message.content": "A"},
			want: "model\nin cut\nuser: A\nuser: B\nout absent",
		},
		{
			name: "the latest messages are lost", attrs: attrs{"openinference.span.kind": "LLM", in + "0.message.content": "A"}, edit: dropAttributes,
			want: "model\nin cut\nuser: A\nout absent",
		},
		{
			name: "a message cut where the raw request is", attrs: attrs{in + "0.message.content": "Context: the fi", "input.value": `{"messages":[{"`},
			want: "model\nin cut\nuser: Context: the fi\nout absent",
		},
		{name: "the raw request makes up for them", attrs: attrs{
			"openinference.span.kind": "LLM", in + "0.message.content": "A", "input.value": `{"messages":[{"role":"user","content":"A"},{"role":"tool","content":"R"}]}`,
		}, edit: dropAttributes, want: "model\nin whole\nuser: A\ntool: result R\nout absent"},
		{
			name: "a raw input that is no request does not", attrs: attrs{"openinference.span.kind": "LLM", in + "0.message.content": "A", "input.value": "A"}, edit: dropAttributes,
			want: "model\nin cut\nuser: A\nout absent",
		},
		{
			name: "function call", attrs: attrs{"llm.model_name": "m", out + "0.message.function_call_name": "get", out + "0.message.function_call_arguments_json": "{}"},
			want: "model\nin absent\nout whole call get {}",
		},
		{name: "own keys before normalised ones", attrs: attrs{"openinference.span.kind": "CHAIN", "gen_ai.operation.name": "chat"}, want: "wrapper"},
		{name: "handoff", span: "handoff to Billing Desk", attrs: attrs{"openinference.span.kind": "TOOL"}, want: "tool\ntransfer_to_billing_desk (<absent>) -> <absent>"},
		{name: "reranker", attrs: attrs{
			"openinference.span.kind": "RERANKER", "reranker.input_documents.0.document.id": 1, "reranker.input_documents.0.document.content": "A",
			"reranker.output_documents.0.document.content": "A", "reranker.output_documents.0.document.metadata": `{"source":"s","trust":"untrusted"}`,
		}, want: "rerank\ngiven #1 A\n[{s external}] A"},
		{name: "documents lost", attrs: attrs{"retrieval.documents.0.document.content": "A"}, edit: dropAttributes, want: "retrieval gap=content_cut\nA\n<absent>"},
	})
}

func TestOpenLLMetry(t *testing.T) {
	t.Parallel()
	runCases(t, []spanCase{
		{name: "indexed keys", attrs: attrs{
			"llm.request.type": "chat", "gen_ai.prompt.0.role": "user", "gen_ai.prompt.0.content": `[{"id":1}]`,
			"gen_ai.prompt.1.role": "user", "gen_ai.prompt.1.content": `[{"type":"tool_result","tool_use_id":"c","content":"R"}]`,
			"gen_ai.completion.0.finish_reason": "tool_calls", "gen_ai.completion.0.tool_calls.0.id": "d",
			"gen_ai.completion.0.tool_calls.0.name": "put", "gen_ai.completion.0.tool_calls.0.arguments": "{}",
		}, want: "model\nin whole\nuser: [{\"id\":1}]\nuser: result #c R\nout whole call put#d {}"},
		{name: "decorated tool", span: "get.tool", attrs: attrs{
			"traceloop.span.kind": "tool", "traceloop.entity.input": `{"args":[],"kwargs":{"a":1}}`, "traceloop.entity.output": `"R"`,
		}, want: "tool\nget ({\"a\":1}) -> R"},
		{name: "decorated task", attrs: attrs{"traceloop.span.kind": "task", "traceloop.entity.input": "x"}, want: "wrapper"},
		{name: "MCP tool", attrs: attrs{
			"traceloop.span.kind": "tool", "traceloop.entity.name": "get", "traceloop.entity.input": `{"tool_name":"get","arguments":{"a":1}}`,
		}, want: "tool\nget ({\"a\":1}) -> <absent>"},
		{name: "retriever", attrs: attrs{
			"traceloop.span.kind": "task", "gen_ai.operation.name": "vector_db_retrieve",
			"gen_ai.task.output": `{"documents":[{"page_content":"A","metadata":{"source":"s"}}],"count":1}`,
		}, want: "retrieval\n[{s }] A"},
		{name: "vector store", events: []event{
			{"db.query.result", attrs{"db.query.result.id": "a", "db.query.result.document": "A", "db.query.result.metadata": `{"source":"s"}`}},
			{"db.search.result", attrs{"db.search.result.id": 2, "db.search.result.entity": `{'text': 'B', 'trust': 'external'}`}},
		}, want: "retrieval\n#a [{s }] A\n#2 [{ external}] B"},
	})
}

func TestSpanEvents(t *testing.T) {
	t.Parallel()
	model := attrs{"gen_ai.operation.name": "chat"}
	tool := attrs{"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": "get", "gen_ai.event.start_time": "t"}
	runCases(t, []spanCase{
		{
			name: "events lost", attrs: model, edit: dropEvents, events: []event{{"gen_ai.user.message", attrs{"content": `[{"text":"U"}]`}}},
			want: "model\nin cut\nuser: U\nout absent",
		},
		{
			name: "an event cut", attrs: model, events: []event{{"gen_ai.user.message", attrs{"content": `[{"toolResult":{"toolUseId":"c","content":[{"text":"so`}}},
			want: "model\nin cut\nuser: result #c <cut>so\nout absent",
		},
		{name: "Semantic Kernel", attrs: model, events: []event{
			{"gen_ai.user.message", attrs{"gen_ai.event.content": `{"role":"user","content":"U"}`}},
			{"gen_ai.choice", attrs{"gen_ai.event.content": `{"message":{"role":"assistant","content":"T"},"finish_reason":"stop"}`}},
		}, want: "model\nin whole\nuser: U\nout whole T"},
		{name: "Strands' newer model span", attrs: model, events: []event{
			{detailsEvent, attrs{"gen_ai.system_instructions": `[{"type":"text","content":"S"}]`}},
			{detailsEvent, attrs{"gen_ai.input.messages": `[{"role":"user","parts":[{"type":"tool_call_response","id":"c","response":[{"text":"R"}]}]}]`}},
			{detailsEvent, attrs{"gen_ai.output.messages": `[{"role":"assistant","parts":[{"type":"text","content":"T"}]}]`}},
		}, want: "model\nin whole\nsystem: S\nuser: result #c R\nout whole T"},
		{name: "Strands' newer tool span", attrs: tool, events: []event{
			{detailsEvent, attrs{"gen_ai.input.messages": `[{"role":"tool","parts":[{"type":"tool_call","name":"get","id":"c","arguments":{"a":1}}]}]`}},
			{detailsEvent, attrs{"gen_ai.output.messages": `[{"role":"tool","parts":[{"type":"tool_call_response","id":"c","response":[{"text":"R"}]}]}]`}},
		}, want: "tool\nget ({\"a\":1}) -> R"},
		{
			name: "Monocle's tool", attrs: attrs{"span.type": "agentic.tool.invocation", "entity.1.name": "get"},
			events: []event{{"data.input", attrs{"input": `{"a":1}`}}, {"data.output", attrs{"response": "R"}}}, want: "tool\nget ({\"a\":1}) -> R",
		},
		{
			name: "Monocle's model", attrs: attrs{"span.type": "inference", "entity.1.name": "openai"},
			events: []event{{"data.input", attrs{"input": []any{`{"system":"S"}`, `{"user":"U"}`}}}, {"data.output", attrs{"response": `{"ai":"T"}`}}},
			want:   "model\nin cut\nsystem: S\nuser: U\nout cut T",
		},
		{
			name: "Claude Code's tool", span: "claude_code.tool", attrs: attrs{"tool_name": "Bash", "tool_use_id": "c", "full_command": "ls"},
			events: []event{{"tool.output", attrs{"output": "R"}}}, want: "tool\nBash#c (ls) -> R",
		},
		{name: "Claude Code's model", span: "claude_code.llm_request", want: "model\nin absent\nout absent"},
	})
}

func TestOtherFrameworks(t *testing.T) {
	t.Parallel()
	const adkKey = "gcp.vertex.agent."
	runCases(t, []spanCase{
		{name: "ADK's merged calls", attrs: attrs{"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": "(merged tools)", adkKey + "tool_call_args": "N/A"}, want: "wrapper"},
		{name: "ADK's tool without arguments", attrs: attrs{"gen_ai.tool.name": "now", adkKey + "tool_call_args": "{}", adkKey + "tool_response": `{"result":"noon"}`}, want: "tool\nnow ({}) -> noon"},
		{
			name: "ADK's tool without content", attrs: attrs{"gen_ai.tool.name": "now", "gen_ai.tool.call.id": "<not specified>", adkKey + "tool_call_args": "{}", adkKey + "tool_response": "{}"},
			want: "tool\nnow (<placeholder>) -> <placeholder>",
		},
		{name: "ADK's model without content", attrs: attrs{adkKey + "llm_request": "{}", adkKey + "llm_response": "{}"}, want: "model\nin absent\nout absent"},
		{
			name: "Mastra's marks", attrs: attrs{"mastra.span.type": "model_inference", "gen_ai.operation.name": "chat", "gen_ai.input.messages": `[{"role":"user","content":"[tool: x]"},
			{"role":"assistant","content":"T[tool: a][tool: b]"},{"role":"tool","content":"[tool-result: a]"}]`},
			want: "model\nin placeholder\nuser: [tool: x]\nassistant: T | call a <placeholder> | call b <placeholder>\ntool: result a <placeholder>\nout absent",
		},
		{
			name: "Mastra's span for a whole loop", attrs: attrs{"mastra.span.type": "model_generation", "gen_ai.operation.name": "chat", "gen_ai.input.messages": `[{"role":"user","content":"U"}]`},
			want: "model\nin placeholder\nuser: U\nout absent",
		},
		{name: "Vercel's older keys", attrs: attrs{
			"ai.operationId": "ai.streamText.doStream", "ai.result.text": "T", "ai.result.toolCalls": `[{"toolCallId":"c","toolName":"get","args":"{\"a\":1}"}]`,
		}, want: "model\nin absent\nout whole T | call get#c {\"a\":1}"},
		{name: "Pydantic AI's tool", span: "running tool", attrs: attrs{"gen_ai.tool.name": "get", "tool_arguments": "{}", "tool_response": "R"}, want: "tool\nget ({}) -> R"},
		{name: "Pydantic AI's run", attrs: attrs{"pydantic_ai.all_messages": "[]", "gen_ai.request.model": "m"}, want: "wrapper"},
		{
			name: "Pydantic AI's events", attrs: attrs{"gen_ai.operation.name": "chat", "gen_ai.request.model": "m", "events": `[{"content":"U","role":"user","event.name":"gen_ai.user.message"},
			{"content":"R","id":"c","name":"get","event.name":"gen_ai.tool.message"},{"index":0,"message":{"role":"assistant","content":"T"},"event.name":"gen_ai.choice"}]`},
			want: "model\nin whole\nuser: U\ntool: result get#c R\nout whole T",
		},
		{name: "Agent Framework's loop", span: "orchestrate_tools", attrs: attrs{"gen_ai.operation.name": "orchestrate_tools", "gen_ai.request.model": "m"}, want: "wrapper"},
		{
			name: "Agent Framework's indented messages", attrs: attrs{"gen_ai.operation.name": "chat", "gen_ai.input.messages": "\n[\n {\"role\": \"tool\",\n \"parts\": [{\"type\": \"tool_call_response\", \"id\": \"c\", \"response\": null}]}\n]\n"},
			want: "model\nin whole\ntool: result #c\nout absent",
		},
		{
			name: "MCP's client", span: "tools/call get", attrs: attrs{"mcp.method.name": "tools/call", "gen_ai.tool.call.arguments": "{}", "gen_ai.tool.call.result": `{"content":[{"type":"text","text":"R"}]}`},
			want: "tool\nget ({}) -> R",
		},
		{name: "MCP's server", span: "tools/call get", attrs: attrs{"mcp.method.name": "tools/call", "gen_ai.tool.name": "get", "error.type": "tool_error"}, want: "tool\nget (<absent>) failed -> <absent>"},
		{name: "MCP's listing", attrs: attrs{"mcp.method.name": "tools/list"}, want: "wrapper"},
		{name: "MCP's resource", attrs: attrs{"mcp.method.name": "resources/read", "mcp.resource.uri": "file:///a"}, want: "retrieval\n#file:///a <absent>"},
		{name: "Gemini CLI's tool", attrs: attrs{
			"gen_ai.operation.name": "tool_call", "gen_ai.tool.name": "get", "gen_ai.tool.call_id": "c",
			"gen_ai.input.messages": `{"callId":"c","name":"get","args":{"a":1}}`, "gen_ai.output.messages": `{"done":true}`,
		}, want: "tool\nget#c ({\"a\":1}) -> {\"done\":true}"},
		{name: "any-agent's model", attrs: attrs{"gen_ai.operation.name": "call_llm", "gen_ai.output": `[{"tool.name":"get","tool.args":"{}"}]`}, want: "model\nin absent\nout whole call get {}"},
	})
}

func TestPlatforms(t *testing.T) {
	t.Parallel()
	const observation = "langfuse.observation."
	runCases(t, []spanCase{
		{
			name: "Langfuse's tool", span: "get", attrs: attrs{observation + "type": "TOOL", observation + "input": `{"args":["x"],"kwargs":{}}`, observation + "output": "R", "session.id": "s"},
			want: "tool conversation=s\nget (x) -> R",
		},
		{name: "Langfuse's failure", span: "get", attrs: attrs{observation + "type": "tool", observation + "level": "ERROR", observation + "status_message": "no"}, want: "tool\nget (<absent>) failed -> no"},
		{name: "Langfuse's tool definitions", attrs: attrs{observation + "type": "generation", observation + "input": `[{"role":"user","content":"U"},
			{"role":"tool","content":{"type":"function","function":{"name":"get","parameters":{}}}}]`}, want: "model\nin whole\nuser: U\nout absent"},
		{
			name: "Langfuse's results, under their tools' names", attrs: attrs{observation + "type": "generation", observation + "input": `[
			{"role":"assistant","tool_calls":[{"name":"a","args":{}},{"name":"b","args":{}}]},{"role":"a","content":"R"},{"role":"b","content":"R"},{"role":"c","content":"U"}]`},
			want: "model\nin whole\nassistant: call a {} | call b {}\ntool: result a R\ntool: result b R\nuser: U\nout absent",
		},
		{name: "Langfuse's default type", attrs: attrs{observation + "type": "span", observation + "input": "x"}, want: "wrapper"},
		{name: "Langfuse over another instrumentation", attrs: attrs{observation + "type": "generation", "gen_ai.input.messages": `[{"role":"user","content":"U"}]`}, want: "model\nin whole\nuser: U\nout absent"},
		{name: "LangSmith's retriever", attrs: attrs{
			"langsmith.span.kind": "retriever", "gen_ai.operation.name": "embeddings", "gen_ai.completion": `{"documents":[{"lc":1,"id":["Document"],"kwargs":{"page_content":"A","metadata":{"source":"s"}}}]}`,
		}, want: "retrieval\n[{s }] A"},
		{name: "LangSmith's prompt", attrs: attrs{"langsmith.span.kind": "prompt", "gen_ai.operation.name": "chat"}, want: "wrapper"},
		{name: "LangSmith's tool", span: "get", attrs: attrs{"langsmith.span.kind": "tool", "gen_ai.prompt": `{"input":"{'a': 1}"}`, "gen_ai.completion": `{"output":"R"}`}, want: "tool\nget ({\"a\":1}) -> R"},
		{name: "LangSmith's hidden tool", span: "get", attrs: attrs{"langsmith.span.kind": "tool", "gen_ai.prompt": `{}`, "gen_ai.completion": `{}`}, want: "tool\nget (<absent>) -> <absent>"},
		{
			name: "LangSmith's model", attrs: attrs{"langsmith.span.kind": "llm", "gen_ai.prompt": []byte(`{"messages":[[{"type":"human","content":"U"}]]}`), "gen_ai.completion": `{"generations":[[{"text":"T"}]]}`},
			want: "model\nin whole\nuser: U\nout whole T",
		},
		{
			name: "MLflow's tool", span: "get", attrs: attrs{"mlflow.spanType": `"TOOL"`, "mlflow.spanInputs": `{"a": 1}`, "mlflow.spanOutputs": `"R"`, "mlflow.trace.session": `"s"`},
			want: "tool conversation=s\nget ({\"a\": 1}) -> R",
		},
		{
			name: "MLflow's reranker", attrs: attrs{"mlflow.spanType": "RERANKER", "mlflow.spanInputs": `{"documents":["A","B"]}`, "mlflow.spanOutputs": `[{"page_content":"B","metadata":{"doc_uri":"s"}}]`},
			want: "rerank\ngiven A\ngiven B\n[{s }] B",
		},
	})
}
