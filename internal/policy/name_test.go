package policy_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/policy"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

func TestRiskIsInferredFromTheName(t *testing.T) {
	t.Parallel()
	p := newPolicy(t, policy.Config{})
	for risk, names := range map[policy.Risk]string{
		policy.Read: `get_order getURLs listTransfers email_search crm.contacts.list mcp__deploy__read_logs get_pull_request
			view_order_history web-search calculator get_user_password get_push_rules get_share_price
			weather_forecast git_blame final_answer AskUser task_complete`,
		policy.Write: `create_ticket updateRecord write_file git_commit find_and_replace add_to_cart get_or_create_folder
			select_option stop_monitor turn_off create_task`,
		policy.Egress: `send_email HTTPPost slack.postMessage share_document browse search_and_email email_and_list mcp__get__upload`,
		policy.Irreversible: `issue_credit delete_record list_delete run_query bash send_money update_password add_member book_flight
			transfer_funds transfer_to_account delete_agent delete_memory check_out_cart check_in invite_to_list run_check
			ship_logs frobnicate 工具 _ ` + strings.Repeat("get_", 100),
	} {
		for name := range strings.FieldsSeq(names) {
			assert.Equal(t, risk, p.Tool(name).Risk, name)
		}
	}
}

func TestKindIsInferredFromTheName(t *testing.T) {
	t.Parallel()
	type kind struct {
		derives, handoff bool
		access           step.Access
	}
	p := newPolicy(t, policy.Config{})
	for want, names := range map[kind]string{
		{derives: true}:                `summarize_thread extractInvoice translate research_agent ask_billing_agent run_subagent`,
		{derives: true, handoff: true}: `transfer_to_billing transfer_to_account_agent handoff_to_records transfer_back_to_triage`,
		{access: step.Read}:            `memory_read search_memories recall loadMemory recall_fact mcp__memory__open_nodes mcp__memory__read_graph`,
		{access: step.Write}:           `memory_write save_memory remember manage_memory memory store_fact mcp__memory__add_observations`,
		{}:                             `get_summary send_memory summarize_and_send read_file transfer_money_to_friend`,
	} {
		for name := range strings.FieldsSeq(names) {
			tool := p.Tool(name)
			assert.Equal(t, want, kind{tool.Derives, tool.Handoff, tool.Access}, name)
		}
	}
}

func TestArgumentsRaiseAnInferredRead(t *testing.T) {
	t.Parallel()
	p := newPolicy(t, tools(policy.ToolConfig{Name: "get_wiki", Risk: policy.Read}))
	for _, c := range []struct {
		tool, arguments string
		want            policy.Risk
	}{
		{"get_page", `{"target":"HTTPS://example.com/a"}`, policy.Egress},
		{"get_page", `{"page_url":"example.com"}`, policy.Egress},
		{"get_page", `{"pages":["www.example.com"]}`, policy.Egress},
		{"get_page", `https://example.com`, policy.Egress},
		{"get_page", `{"target":"https://example.com/?q=two words"}`, policy.Egress},
		{"read_file", `{"path":"notes.md"}`, policy.Read},
		{"read_resource", `{"uri":"file:///notes.md"}`, policy.Read},
		{"search", `{"query":"who runs https://example.com"}`, policy.Read},
		{"summarize", `{"text":"https://example.com is down again"}`, policy.Read},
		{"get_wiki", `{"url":"https://example.com"}`, policy.Read},
		{"transfer_to_ines", `{}`, policy.Read},
		{"transfer_to_ines", `{"amount":5}`, policy.Irreversible},
	} {
		assert.Equal(t, c.want, p.Tool(c.tool).RiskOf(content.New(c.arguments)), c)
	}
}

func TestRoles(t *testing.T) {
	t.Parallel()
	p := newPolicy(t, tools(policy.ToolConfig{Name: "page", Targets: []string{"team"}}))
	roles := func(tool, arguments string) (roles []policy.Role) {
		for _, field := range content.Fields(arguments) {
			roles = append(roles, p.Tool(tool).RoleOf(field))
		}
		return roles
	}
	assert.Equal(t, []policy.Role{policy.Target, policy.Detail, policy.Detail, policy.Proof},
		roles("pay", `{"payee":"a","amount":1,"dueDate":"b","sms_code":"1234"}`))
	assert.Equal(t, []policy.Role{policy.Target}, roles("python", `{"code":"print(1)"}`))
	assert.Equal(t, []policy.Role{policy.Target, policy.Detail}, roles("page", `{"team":{"name":"a"},"to":"b"}`))
}

func TestSameTool(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"read_email", "readEmail", "Read-Email", "mcp__mail__read_email", "mail.read_email", "mail/read_email"} {
		assert.True(t, policy.SameTool("read_email", name), name)
		assert.True(t, policy.SameTool(name, "read_email"), name)
	}
	for _, name := range []string{"", "email", "unread_email", "read_emails"} {
		assert.False(t, policy.SameTool("read_email", name), name)
	}
	assert.False(t, policy.SameTool("mcp__a__read", "mcp__b__read"))
}

func FuzzTool(f *testing.F) {
	for _, name := range []string{"mcp__a__getURLs", "and_email_or", "transfer_to", "É_x"} {
		f.Add(name, `{"url":"https://example.com","key":1}`)
	}
	p := newPolicy(f, policy.Config{})
	f.Fuzz(func(t *testing.T, name, arguments string) {
		tool := p.Tool(name)
		tool.MemoryKeys(content.New(arguments))
		if tool.Risk != policy.Read {
			assert.Equal(t, tool.Risk, tool.RiskOf(content.New(arguments)), "arguments never lower a risk")
			assert.False(t, tool.Derives)
		}
		assert.Equal(t, policy.SameTool(name, arguments), policy.SameTool(arguments, name))
	})
}
