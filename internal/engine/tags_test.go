package engine

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/policy"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

func (s *script) produce(result string) *step.Step {
	producer := s.run(s.ask("read_ticket", `{}`), result)
	producer.Claims = &step.Claims{Source: "read_ticket", Recorded: step.Sum(result)}
	return producer
}

func (s *script) consume(payload string) *step.Step {
	consumer := s.span("check", step.Plain)
	consumer.Claims = &step.Claims{Source: "read_ticket", Use: step.Authorization, Payload: content.New(payload), Received: step.Sum(payload)}
	return consumer
}

func TestATagIsFollowedThroughAnyNumberOfWrappers(t *testing.T) {
	s := newScript()
	s.parent = s.produce(planted).Span
	s.parent = s.prompt(planted).model(text(planted)).Span
	for range 5000 {
		s.parent = s.span("wrapper", step.Plain).Span
	}
	s.consume(planted)
	assert.Equal(t, []string{"high model_in_chain: read_ticket > chat > check"}, s.audit(t, policy.Config{}).lines())
}

func TestASiblingModelIsInTheChainOnlyIfItCarriedTheText(t *testing.T) {
	for reply, want := range map[string][]string{planted: {"high model_in_chain: read_ticket > chat > check"}, summary: nil} {
		s := newScript()
		s.produce(planted)
		s.prompt(planted).model(text(reply))
		s.consume(planted)
		assert.Equal(t, want, s.audit(t, policy.Config{}).lines())
	}
}

func TestALinkToTheProducerShowsWhereTheBytesCameFrom(t *testing.T) {
	s := newScript()
	producer := s.produce(planted)
	model := s.prompt(planted).model(text(planted))
	consumer := s.consume(planted)
	consumer.Links = []step.Ref{producer.Ref}
	assert.Empty(t, s.audit(t, policy.Config{}).lines())
	consumer.Links = []step.Ref{producer.Ref, model.Ref}
	assert.Equal(t, []string{"high model_in_chain: read_ticket > chat > check"}, s.audit(t, policy.Config{}).lines())
}

func TestTheProducerIsTheRunWhoseDigestMatches(t *testing.T) {
	s := newScript()
	s.produce(planted)
	s.produce(summary)
	consumer := s.consume(planted)
	assert.Equal(t, "clean external", s.audit(t, policy.Config{}).status(consumer))
}

func TestALinkLeadsToAProducerInAnotherTrace(t *testing.T) {
	s := newScript()
	producer := s.produce(planted)
	s.newTrace().consume(summary).Links = []step.Ref{producer.Ref}
	assert.Equal(t, []string{"high hash_mismatch: read_ticket > check"}, s.audit(t, policy.Config{}).lines())
}

func TestAConsumingToolIsNotItsOwnProducer(t *testing.T) {
	s := newScript()
	s.run(s.ask("delete_record", `{}`), "ok").Claims = &step.Claims{Source: "read_ticket", Received: step.Sum(planted)}
	s.end()
	assert.Contains(t, s.audit(t, policy.Config{}).lines(), "high no_producer: delete_record")
}

func TestMissingParentsAreWaitedForAndThenUnverified(t *testing.T) {
	s := newScript()
	var consumer *step.Step
	producer := s.produce(planted)
	s.within(producer, func() { consumer = s.consume(summary) })

	e := newEngine(t, policy.Config{})
	e.Add(epoch, "", []step.Step{*consumer})
	assert.False(t, e.Ready("", consumer.Ref))
	assert.Equal(t, step.ParentMissing, e.Judge("", consumer.Ref, step.NoGap).Reason)

	late := feed(e, "", producer)
	assert.Equal(t, []string{"high hash_mismatch: read_ticket > check"}, late.lines())
	assert.Equal(t, consumer.Ref, late.findings[0].Ref)
	assert.True(t, e.Ready("", consumer.Ref), "the root is not waited for")
}

func TestACutPayloadIsUnverified(t *testing.T) {
	s := newScript()
	s.produce(planted)
	consumer := s.consume(planted)
	consumer.Claims.Payload = content.New(planted[:20])
	assert.Equal(t, "unverified external content_cut", s.audit(t, policy.Config{}).status(consumer))
}

func TestAProducerIsCheckedAgainstItsOwnPayloadOnce(t *testing.T) {
	s := newScript()
	s.produce(planted).Claims.Payload = content.New(summary)
	assert.Equal(t, []string{"medium hash_mismatch: read_ticket"}, s.audit(t, policy.Config{}).lines())
	s.consume(planted)
	assert.Equal(t, []string{"high hash_mismatch: read_ticket > check"}, s.audit(t, policy.Config{}).lines())
}

func TestARewrittenResultIsReportedOnceAndIsExternal(t *testing.T) {
	s := newScript().user(request)
	s.use("read_ticket", `{}`, planted).Execution.Result = content.New("The pump is leaking again.")
	s.use("send_mail", sendOut, "sent")
	s.model(text("Done."))
	assert.Equal(t, []string{alert, "medium result_rewritten: read_ticket > chat"}, s.audit(t, internalTools("read_ticket")).lines())
}

func TestAResultInAModelsOutputNeedsAProducer(t *testing.T) {
	for result, forged := range map[string]int{planted: 0, summary: 1} {
		s := newScript().user(request)
		id := s.use("read_ticket", `{}`, planted).Execution.CallID
		s.model(step.Part{Kind: step.ResultPart, CallID: id, Text: content.New(result)})
		assert.Len(t, s.audit(t, policy.Config{}).findings, forged)
	}
}

func TestAnyNestedSpanOfTheProducerMayRecordTheDigest(t *testing.T) {
	s := newScript()
	outer := s.produce(planted)
	s.within(outer, func() { s.parent = s.run(step.Part{Tool: "read_ticket"}, planted).Span; s.consume(planted) })
	assert.Empty(t, s.audit(t, policy.Config{}).lines())
}

func TestASpansLesserCopyOfAResultIsNoRewrite(t *testing.T) {
	for _, recorded := range []string{planted[:30], "N/A"} {
		s := newScript()
		source, _ := s.hijack()
		source.Execution.Result = content.New(recorded)
		assert.Equal(t, []string{alert}, s.audit(t, policy.Config{}).lines(), recorded)
	}
}
