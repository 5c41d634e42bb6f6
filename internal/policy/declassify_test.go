package policy_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/policy"
)

func declassifying(t *testing.T, fields string) policy.Config {
	t.Helper()
	entry := policy.ToolConfig{Name: "extract"}
	require.NoError(t, json.Unmarshal([]byte(fields), &entry.Declassify))
	return tools(entry)
}

func TestSchemasThatAdmitFreeTextAreRefused(t *testing.T) {
	t.Parallel()
	for schema, closed := range map[string]bool{
		`{"type":"number","maximum":10}`:                          true,
		`{"type":["boolean","null"]}`:                             true,
		`{"enum":["paid","past due"]}`:                            true,
		`{"anyOf":[{"type":"integer"},{"const":"none"}]}`:         true,
		`{"type":"string","pattern":"^[A-Z]{3}-\\d{1,8}$"}`:       true,
		`{"type":"string","pattern":"^\\d{4} \\d{4}$|^none$"}`:    true,
		`{"type":"string","pattern":"^INV-\\d+$","maxLength":12}`: true,

		`{}`:                                    false,
		`{"maximum":10}`:                        false,
		`{"pattern":"^\\d{4}$"}`:                false,
		`{"type":"string"}`:                     false,
		`{"type":"object"}`:                     false,
		`{"type":["number","string"]}`:          false,
		`{"type":"number","maximun":10}`:        false,
		`{"type":"string","maxLength":20}`:      false,
		`{"type":"string","format":"email"}`:    false,
		`{"anyOf":[{"type":"integer"},true]}`:   false,
		`{"$ref":"#","type":"number"}`:          false,
		`{"type":"string","pattern":"("}`:       false,
		`{"type":"string","pattern":"\\d{4}"}`:  false,
		`{"type":"string","pattern":"^a|b$"}`:   false,
		`{"type":"string","pattern":"(?m)^a$"}`: false,
		`{"type":"string","pattern":"^\\w+$"}`:  false,

		`{"type":"array","items":{"enum":["a"]}}`:            false,
		`{"type":"string","pattern":"^.{1,40}$"}`:            false,
		`{"type":"string","pattern":"^\\S{1,40}$"}`:          false,
		`{"type":"string","pattern":"^([a-z]{1,5} ){9}$"}`:   false,
		`{"type":"string","pattern":"^.*$","maxLength":100}`: false,
	} {
		_, err := policy.New(declassifying(t, `{"field":`+schema+`}`))
		assert.Equal(t, closed, err == nil, "%s: %v", schema, err)
	}
}

func TestDeclassify(t *testing.T) {
	t.Parallel()
	p := newPolicy(t, declassifying(t, `{"total":{"type":"number","maximum":100},"tax.paid":{"type":"boolean"}}`))
	for result, want := range map[string]policy.Declassified{
		`{"total":87.25,"tax":{"paid":true}}`: {Values: []string{"87.25", "true"}, Complete: true},
		`{'total': 5}`:                        {Values: []string{"5"}, Complete: true},
		`"{\"total\":5}"`:                     {Values: []string{"5"}, Complete: true},
		`{"total":5,"note":"free text"}`:      {Values: []string{"5"}},
		`{"total":5,"tax":{"free text":{}}}`:  {Values: []string{"5"}},
		`{"total":5,"total":"free text"}`:     {Values: []string{"5"}, Failed: []string{"total"}},
		`{"total":101}`:                       {Failed: []string{"total"}},
		`{"total":"5"}`:                       {Failed: []string{"total"}},
		`{"total":[5]}`:                       {Failed: []string{"total"}},
		`{"total":5} and free text`:           {Failed: []string{"tax.paid", "total"}},
		`The total is 5.`:                     {Failed: []string{"tax.paid", "total"}},
		`{"total":5`:                          {},
		`{}`:                                  {},
	} {
		assert.Equal(t, want, p.Tool("extract").Declassify(content.New(result)), result)
	}
	assert.Zero(t, p.Tool("other").Declassify(content.New(`{"total":5}`)))
}
