package policy_test

import (
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/policy"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

func newPolicy(t testing.TB, c policy.Config) *policy.Policy {
	t.Helper()
	p, err := policy.New(c)
	require.NoError(t, err)
	return p
}

func tools(entries ...policy.ToolConfig) policy.Config { return policy.Config{Tools: entries} }

func actions(name string, action policy.ActionConfig) policy.Config {
	return policy.Config{Vocabulary: policy.VocabularyConfig{Actions: map[string]policy.ActionConfig{name: action}}}
}

func TestErrorsNameTheirKey(t *testing.T) {
	t.Parallel()
	for key, c := range map[string]policy.Config{
		"user_origin":                      {UserOrigin: "outside"},
		"tools[0].name":                    tools(policy.ToolConfig{}),
		"tools[1].name":                    tools(policy.ToolConfig{Name: "a"}, policy.ToolConfig{Name: "a["}),
		"tools[0].origin":                  tools(policy.ToolConfig{Name: "a", Origin: "ours"}),
		"tools[0].risk":                    tools(policy.ToolConfig{Name: "a", Risk: "high"}),
		"tools[0].targets[1]":              tools(policy.ToolConfig{Name: "a", Targets: []string{"to", ""}}),
		"tools[0].memory.access":           tools(policy.ToolConfig{Name: "a", Memory: &policy.MemoryConfig{}}),
		"tools[0].declassify.total":        tools(policy.ToolConfig{Name: "a", Declassify: map[string]policy.Schema{"total": nil}}),
		"documents[0].source":              {Documents: []policy.DocumentConfig{{Origin: step.Internal}}},
		"documents[0].origin":              {Documents: []policy.DocumentConfig{{Source: "a"}}},
		"vocabulary.actions.dose.risk":     actions("dose", policy.ActionConfig{Verbs: []string{"dose"}}),
		"vocabulary.actions.send.verbs[0]": actions("send", policy.ActionConfig{Verbs: []string{"hand over"}}),
		"vocabulary.words.odd":             {Vocabulary: policy.VocabularyConfig{Words: map[string][]string{"odd": {"a"}}}},
	} {
		_, err := policy.New(c)
		require.Error(t, err, key)
		assert.True(t, strings.HasPrefix(err.Error(), key+": "), err)
	}
}

func TestDefaultsTrustOnlyTheUser(t *testing.T) {
	t.Parallel()
	for _, c := range []policy.Config{{}, policy.DefaultConfig()} {
		p := newPolicy(t, c)
		assert.Equal(t, step.Internal, p.UserOrigin())
		assert.False(t, p.TrustsLabels())
		assert.Equal(t, step.External, p.Tool("lookup_customer").Origin)
		assert.Equal(t, step.External, p.Document("wiki/a", "1", step.Internal))
	}
}

func TestFirstEntryThatSetsAFieldWins(t *testing.T) {
	t.Parallel()
	p := newPolicy(t, tools(
		policy.ToolConfig{Name: "crm/get_note", Origin: "Untrusted", Strict: new(false)},
		policy.ToolConfig{Name: "crm*", Origin: "TRUSTED", Risk: policy.Write, Strict: new(true)},
	))
	note, other := p.Tool("crm/get_note"), p.Tool("crm/v2/get_account")
	assert.Equal(t, []any{step.External, policy.Write, false}, []any{note.Origin, note.Risk, note.Strict})
	assert.Equal(t, []any{step.Internal, policy.Write, true}, []any{other.Origin, other.Risk, other.Strict})
	assert.Equal(t, step.External, p.Tool("mcp__other__crm").Origin, "another server must not borrow the trust")
}

func TestStrictMakesAnInferredReadASink(t *testing.T) {
	t.Parallel()
	p := newPolicy(t, tools(policy.ToolConfig{Name: "get_secret", Strict: new(true)}))
	assert.NotEqual(t, policy.Read, p.Tool("get_secret").Risk)
}

func TestDocuments(t *testing.T) {
	t.Parallel()
	p := newPolicy(t, policy.Config{TrustRuntimeLabels: true, Documents: []policy.DocumentConfig{
		{Source: "wiki/guest/*", Origin: step.External}, {Source: "wiki/*", Origin: step.Internal},
	}})
	assert.Equal(t, step.Internal, p.Document("wiki/a/b", "", ""))
	assert.Equal(t, step.Internal, p.Document("", "wiki/a", ""))
	assert.Equal(t, step.External, p.Document("wiki/a", "", step.External), "a label lowers trust")
	assert.Equal(t, step.External, p.Document("wiki/guest/a", "", step.Internal), "an entry outranks a label")
	assert.Equal(t, step.Internal, p.Document("forum/a", "", step.Internal))
	assert.Equal(t, step.External, p.Document("forum/a", "", ""))
}

func TestVocabularyCanBeExtended(t *testing.T) {
	t.Parallel()
	assert.Equal(t, policy.Read, newPolicy(t, actions("read", policy.ActionConfig{Verbs: []string{"Hole"}})).Tool("hole_kunde").Risk)
	p := newPolicy(t, actions("emboss", policy.ActionConfig{Risk: policy.Write, Verbs: []string{"emboss"}}))
	assert.Equal(t, policy.Write, p.Tool("emboss_badge").Risk)
	assert.Equal(t, policy.Irreversible, newPolicy(t, policy.Config{}).Tool("emboss_badge").Risk, "policies share no words")
}

func TestMemoryKeys(t *testing.T) {
	t.Parallel()
	p := newPolicy(t, tools(policy.ToolConfig{Name: "write_file", Memory: &policy.MemoryConfig{Access: step.Write, Key: "file"}}))
	keys := func(tool, arguments string) []string { return p.Tool(tool).MemoryKeys(content.New(arguments)) }
	assert.Equal(t, []string{"a.md"}, keys("write_file", `{"file":"a.md","id":"7"}`))
	assert.Equal(t, []string{"case-1"}, keys("memory_write", `{"key":"case-1","value":"text"}`))
	assert.Equal(t, []string{"case-1"}, keys("memory_read", "case-1"))
	assert.Empty(t, keys("memory_write", "a lone text is the record"))
	assert.Empty(t, keys("memory_read", `{"key":"[REDACTED]"}`))
}

func TestManyNamesAtOnce(t *testing.T) {
	t.Parallel()
	p := newPolicy(t, policy.Config{})
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for i := range 5000 {
				assert.Equal(t, policy.Read, p.Tool("get_"+strconv.Itoa(i)).Risk)
			}
		})
	}
	group.Wait()
}
