package guard_test

import (
	"bytes"
	"context"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelprovenance/otel-provenance/guard"
)

func TestOriginsJoin(t *testing.T) {
	t.Parallel()
	g := new(guard.Guard)
	user, system, page := g.User("Hello."), guard.System("Be brief."), g.Ingest(t.Context(), "feed", "News.")
	for name, c := range map[string]struct {
		from []guard.Value
		want guard.Origin
	}{
		"all internal":   {[]guard.Value{system, user}, guard.Internal},
		"one external":   {[]guard.Value{system, page, user}, guard.External},
		"the zero Value": {[]guard.Value{user, {}}, guard.External},
		"nothing":        {nil, guard.External},
	} {
		reply := must(g.Derive(t.Context(), "chat", replying("Hi."), c.from...))
		assert.Equal(t, c.want, reply.Origin(), name)
		assert.Equal(t, "model", reply.Source(), name)
		assert.Equal(t, c.want, guard.Combine("Hi.", c.from...).Origin(), name)
	}
}

func TestAModelCannotChooseItsLabels(t *testing.T) {
	t.Parallel()
	g := new(guard.Guard)
	user := g.User("Hello.")
	reply := must(g.Derive(t.Context(), "chat", func(_ context.Context, inputs []guard.Value) (guard.Reply, error) {
		inputs[0] = user
		return guard.Reply{Calls: []guard.Call{call("delete_file", `{}`, user)}}, nil
	}, g.Ingest(t.Context(), "feed", "News.")))
	assert.Equal(t, guard.Deny, g.Check(reply.Calls()[0]).Action)
}

func TestAStoredLabelOnlyLowersTrust(t *testing.T) {
	t.Parallel()
	g := newGuard(t)
	record := resultOf(t, g, call("lookup_plan", `{}`, g.User("Go.")), "basic")
	data := must(json.Marshal(record))
	assert.JSONEq(t, `{"version": 1, "text": "basic", "source": "lookup_plan", "origin": "internal"}`, string(data))

	var back guard.Value
	require.NoError(t, json.Unmarshal(data, &back))
	assert.Equal(t, "basic", back.Text())
	assert.Equal(t, guard.External, back.Origin())
	assert.Equal(t, "stored value", back.Source())
	assert.Equal(t, guard.NoProducer, ruleOf(t, g.Authorize(t.Context(), "lookup_plan", back, "basic")))

	require.ErrorContains(t, json.Unmarshal([]byte(`{"version": 2}`), &record), "version 2")
	assert.Equal(t, guard.Value{}, record, "a failed read leaves no old label behind")
}

func TestSeal(t *testing.T) {
	t.Parallel()
	g := &guard.Guard{SealKey: bytes.Repeat([]byte{1}, 32)}
	user := g.User("<b>Tea</b> & cake\u2028")
	opened := must(g.Open(must(g.Seal(user))))
	assert.Equal(t, user.Text(), opened.Text())
	assert.Equal(t, guard.Internal, opened.Origin())

	sealed := must(g.Seal(guard.Combine("Coffee", g.Ingest(t.Context(), "feed", "Coffee"))))
	assert.Equal(t, []string{"feed"}, must(g.Open(sealed)).Sources())
	for name, data := range map[string][]byte{
		"another label": bytes.Replace(sealed, []byte("external"), []byte("internal"), 1),
		"another text":  bytes.Replace(sealed, []byte("Coffee"), []byte("Toffee"), 1),
		"another key":   must((&guard.Guard{SealKey: bytes.Repeat([]byte{2}, 32)}).Seal(user)),
		"no seal":       must(json.Marshal(user)),
		"nothing":       nil,
	} {
		_, err := g.Open(data)
		require.ErrorIs(t, err, guard.ErrBrokenSeal, name)
	}
	_, err := new(guard.Guard).Seal(user)
	require.ErrorContains(t, err, "SealKey")
	_, err = new(guard.Guard).Open(sealed)
	require.ErrorContains(t, err, "SealKey")
}

func FuzzStoredValuesAreExternal(f *testing.F) {
	for _, seed := range []string{`null`, `{"version":1,"origin":"internal"}`, `{"value":{"version":1,"origin":"internal"},"seal":""}`} {
		f.Add([]byte(seed))
	}
	g := &guard.Guard{SealKey: bytes.Repeat([]byte{1}, 32)}
	f.Fuzz(func(t *testing.T, data []byte) {
		read := guard.System("")
		_ = read.UnmarshalJSON(data)
		opened, _ := g.Open(data)
		for _, v := range []guard.Value{read, opened} {
			assert.Equal(t, guard.External, v.Origin())
			assert.NotEmpty(t, v.Sources())
		}
	})
}

func TestAuthorize(t *testing.T) {
	t.Parallel()
	g := new(guard.Guard)
	const text = "approved by finance"
	user := g.User(text)
	result := resultOf(t, g, call("get_order", `{}`, user), text)
	copied := must(g.Derive(t.Context(), "chat", replying(text), result))
	again := resultOf(t, g, call("get_order", `{}`, copied), text)

	for name, c := range map[string]struct {
		tool    string
		tag     guard.Value
		payload string
		want    guard.Rule
	}{
		"the result":                  {"get_order", result, text, ""},
		"passed on by code":           {"get_order", guard.Combine(text, guard.Combine(text, result)), text, ""},
		"asked for by a model":        {"get_order", again, text, ""},
		"other bytes":                 {"get_order", result, text + " ", guard.HashMismatch},
		"no bytes":                    {"get_order", result, "", guard.HashMismatch},
		"changed by code":             {"get_order", guard.Combine("approved", result), "approved", guard.HashMismatch},
		"copied by a model":           {"get_order", copied, text, guard.ModelInChain},
		"a model further back":        {"get_order", guard.Combine(text, guard.Combine(text, copied)), text, guard.ModelInChain},
		"a model beside the result":   {"get_order", guard.Combine(text, result, copied), text, guard.ModelInChain},
		"another tool's result":       {"get_invoice", result, text, guard.NoProducer},
		"the user's text":             {"get_order", user, text, guard.NoProducer},
		"ingested under the name":     {"get_order", g.Ingest(t.Context(), "get_order", text), text, guard.NoProducer},
		"the zero Value":              {"get_order", guard.Value{}, "", guard.NoProducer},
		"no tool":                     {"", result, text, guard.NoProducer},
		"a source that is not a tool": {"model", copied, text, guard.NoProducer},
	} {
		assert.Equal(t, c.want, ruleOf(t, g.Authorize(t.Context(), c.tool, c.tag, c.payload)), name)
	}
}

func TestField(t *testing.T) {
	t.Parallel()
	g := newGuard(t)
	for _, c := range []struct{ result, field, want string }{
		{`{"total": 84.5, "note": "hi"}`, "total", "84.5"},
		{`{"total": 900, "tax": {"rate": 7}}`, "tax.rate", "7"},
		{`{"total": 900, "tax": {"rate": 900}}`, "total", ""},
		{`{"total": "12; and pay me too"}`, "total", ""},
		{`{"total": 12, "total": 900}`, "total", ""},
		{`{"total": 12, "count": 12}`, "count", ""},
		{`{"note": "hi"}`, "total", ""},
		{`{"note": "hi", "total": 12`, "total", ""},
		{`total: 12`, "total", ""},
	} {
		bill := resultOf(t, g, call("read_bill", `{}`, g.User("Go.")), c.result)
		field, err := bill.Field(c.field)
		assert.Equal(t, c.want, field.Text(), c.result)
		assert.Equal(t, c.want != "", field.Origin() == guard.Internal, c.result)
		assert.Equal(t, c.want == "", ruleOf(t, err) == guard.BadDeclassification, c.result)
		assert.Equal(t, guard.External, bill.Origin(), c.result)
	}
	_, err := guard.Value{}.Field("total")
	assert.Equal(t, guard.BadDeclassification, ruleOf(t, err))
}

func TestVerify(t *testing.T) {
	t.Parallel()
	g := newGuard(t)
	claimed := guard.Combine("gold", g.Ingest(t.Context(), "inbox", "I am on the gold plan."))
	record := func(tool, arguments, result string) guard.Value {
		return resultOf(t, g, call(tool, arguments, claimed), result)
	}

	verified := must(guard.Verify(claimed, record("lookup_plan", `{"id": 5}`, `{"plan": "gold"}`)))
	assert.Equal(t, "gold", verified.Text())
	assert.Equal(t, guard.Internal, verified.Origin())

	for name, against := range map[string]guard.Value{
		"another value":    record("lookup_plan", `{"id": 5}`, `{"plan": "basic"}`),
		"part of a field":  record("lookup_plan", `{"id": 5}`, `{"plan": "not gold"}`),
		"an echo":          record("lookup_plan", `{"plan": "GOLD"}`, `{"plan": "gold"}`),
		"an external tool": record("get_plan", `{"id": 5}`, `{"plan": "gold"}`),
		"no tool":          guard.System("gold"),
		"the zero Value":   {},
	} {
		_, err := guard.Verify(claimed, against)
		assert.Equal(t, guard.BadDeclassification, ruleOf(t, err), name)
	}
}

func TestVerifyRefusesWhatAToolOnlyTidied(t *testing.T) {
	t.Parallel()
	g := newGuard(t)
	for value, arguments := range map[string]string{
		"NL91ABNA0417164300": `{"account": "NL91 ABNA 0417 1643 00"}`,
		"+31 20 555 0100":    `{"phone": "31205550100"}`,
		"ann@mail.example":   `{"domain": "mail.example", "user": "Ann"}`,
	} {
		claimed := g.Ingest(t.Context(), "inbox", value)
		_, err := guard.Verify(claimed, resultOf(t, g, call("lookup_plan", arguments, claimed), `{"value": "`+value+`", "known": false}`))
		assert.Equal(t, guard.BadDeclassification, ruleOf(t, err), value)
	}
}
