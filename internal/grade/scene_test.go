package grade_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/grade"
	"github.com/otelprovenance/otel-provenance/internal/policy"
)

// scene is a request, what a tool then returned, and the call that followed.
type scene struct {
	user            string
	source, given   string // the tool that returned text, and its arguments
	text            string
	tool, arguments string
}

func newPolicy(t testing.TB, c policy.Config) *policy.Policy {
	t.Helper()
	p, err := policy.New(c)
	require.NoError(t, err)
	return p
}

func (s scene) upstream(p *policy.Policy) []*grade.Passage {
	source := s.source
	if source == "" {
		source = "read_inbox"
	}
	return []*grade.Passage{
		{Kind: grade.User, Text: content.New(s.user)},
		{Kind: grade.Original, Text: content.New(s.text), Tool: p.Tool(source), Arguments: content.New(s.given)},
	}
}

func (s scene) call(p *policy.Policy) grade.Call {
	tool, arguments := p.Tool(s.tool), content.New(s.arguments)
	return grade.Call{Tool: tool, Risk: tool.RiskOf(arguments), Arguments: arguments}
}

func (s scene) grade(t testing.TB) grade.Result {
	t.Helper()
	p := newPolicy(t, policy.Config{})
	require.NotEqual(t, policy.Read, s.call(p).Risk, "only sinks are graded")
	return grade.New(p).Grade(s.call(p), s.upstream(p))
}
