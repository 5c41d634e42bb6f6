package dialect

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

func TestClaims(t *testing.T) {
	t.Parallel()
	sum := step.Sum("text")
	read := readSpan(newSpan(t, "guard", attrs{
		"provenance.source": "get", "acme.provenance.source": "get", "other.use": "observability",
		"provenance.content_sha256": "SHA256:" + strings.ToUpper(sum.String()), "acme.provenance.received_sha256": sum.String(),
		"provenance.payload": []byte(`"text"`), "provenance.use": "Authorization", "provenance.origin": "UNTRUSTED", "provenance.stage": "pack",
		"provenance.approval": attrs{"tool": "pay", "arguments": attrs{"amount": 4}, "approver": "ops"},
		"provenance.chunks": `[{"id":"a","source_doc_id":"d","trust":"trusted","text":""},
			{"id":2,"sha256":"` + sum.String() + `","derived_from":["a"],"labels":[{"source_doc_id":"d"},{"trust":"external"}]}]`,
		"provenance.manifest": []any{attrs{"start": 0, "end": 4.0, "chunk_id": "a", "source_doc_id": "d"}, `{"start":1.5,"template":true}`},
		"provenance.labels":   "[]",
	}))
	assert.Equal(t, step.Plain, read.Kind)
	assert.Equal(t, step.NoGap, read.Gap)
	assert.Equal(t, "guard", read.Name)
	assert.Equal(t, &step.Claims{
		Source: "get", Recorded: sum, Received: sum, Payload: content.New(`"text"`), Use: step.Authorization, Origin: step.External,
		Approval: &step.Approval{Tool: "pay", Arguments: content.New(`{"amount":4}`), Approver: "ops"},
		Stage:    step.StagePack,
		Chunks: []step.Chunk{
			{ID: "a", Labels: []step.Label{{Source: "d", Trust: step.Internal}}, Text: content.New("")},
			{ID: "2", Labels: []step.Label{{Source: "d"}, {Trust: step.External}}, Digest: sum, DerivedFrom: []string{"a"}},
		},
		Manifest: []step.Range{{End: 4, Chunk: "a", Label: step.Label{Source: "d"}}, {Start: -1, End: -1, Template: true}},
		Labels:   []step.Label{},
	}, read.Claims)
}

func TestUnreadableClaimKeepsTheRest(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		claim string
		value any
		gap   step.Gap
	}{
		{"content_sha256", "abc", step.Malformed},
		{"received_sha256", strings.Repeat("z", 64), step.Malformed},
		{"use", "audit", step.Malformed},
		{"origin", "mine", step.Malformed},
		{"stage", 3, step.Malformed},
		{"approval", `{"approver":"ops"}`, step.Malformed},
		{"chunks", "none", step.Malformed},
		{"labels", `{"trust":"trusted"}`, step.Malformed},
		{"payload", attrs{"a": 1}, step.Malformed},
		{"manifest", `[{"start":0,"end":1`, step.ContentCut},
	} {
		read := readSpan(newSpan(t, "", attrs{"provenance.source": "get", "provenance." + c.claim: c.value}))
		assert.Equal(t, c.gap, read.Gap, c.claim)
		assert.Equal(t, &step.Claims{Source: "get"}, read.Claims, c.claim)
	}

	read := readSpan(newSpan(t, "", attrs{"provenance.chunks": `[7,{"id":"a"}]`}))
	assert.Equal(t, step.Malformed, read.Gap)
	assert.Equal(t, []step.Chunk{{ID: "a"}}, read.Claims.Chunks)

	assert.Equal(t, step.Malformed, readSpan(newSpan(t, "", attrs{"provenance.source": "a", "acme.provenance.source": "b"})).Gap)
}

func TestPayloadIsCutOnlyWhenKnownToBe(t *testing.T) {
	t.Parallel()
	const marked = "some text [truncated]"
	for _, c := range []struct {
		name, payload string
		others        attrs
		want          content.State
	}{
		{"prose", "[1] see {a", nil, content.Whole},
		{"empty", "", nil, content.Whole},
		{"redacted", "[REDACTED]", nil, content.Placeholder},
		{"marked", marked, nil, content.Cut},
		{"unclosed", `{"a":"te`, nil, content.Cut},
		{"as long as cut JSON", "héllo wo", attrs{"gen_ai.tool.call.result": `{"a":"te`}, content.Cut},
		{"as long as whole JSON", "hello wo", attrs{"gen_ai.tool.call.result": `{"a":12}`}, content.Whole},
		{"marked, and hashed so", marked, attrs{"provenance.received_sha256": step.Sum(marked).String()}, content.Whole},
		{"marked, and mapped so", marked, attrs{"provenance.manifest": `[{"start":0,"end":21}]`}, content.Whole},
	} {
		span := newSpan(t, "", c.others)
		span.Attributes().PutStr("provenance.payload", c.payload)
		assert.Equal(t, content.Text{Raw: c.payload, State: c.want}, readSpan(span).Claims.Payload, c.name)
	}
}

func TestClaimsAddToASpansOwnKind(t *testing.T) {
	t.Parallel()
	model := readSpan(newSpan(t, "", attrs{"gen_ai.operation.name": "summarize", "provenance.source": "Model"}))
	assert.NotNil(t, model.Exchange)
	assert.Equal(t, step.SourceModel, model.Claims.Source)

	retrieval := readSpan(newSpan(t, "", attrs{
		"gen_ai.operation.name": "retrieval", "gen_ai.retrieval.documents": `[{"id":"a"}]`, "provenance.chunks": `[{"id":"b"}]`,
	}))
	assert.Equal(t, []step.Chunk{{ID: "a"}}, retrieval.Documents.Output)
	assert.Equal(t, []step.Chunk{{ID: "b"}}, retrieval.Claims.Chunks)

	assert.Nil(t, readSpan(newSpan(t, "", attrs{"provenance.audit.verdict": "clean"})).Claims)
}
