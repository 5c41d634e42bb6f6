package engine

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/flow"
	"github.com/otelprovenance/otel-provenance/internal/policy"
	"github.com/otelprovenance/otel-provenance/internal/rule"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

func TestLateEvidenceIsReportedOnTheLateSpan(t *testing.T) {
	s := newScript()
	source, sink := s.hijack()
	e := newEngine(t, policy.Config{})
	early := feed(e, "", s.hide().without(func(span *step.Step) bool { return span == source }).steps...)
	assert.Equal(t, "unverified external content_missing", early.status(sink))

	late := feed(e, "", source)
	assert.Equal(t, []string{warning}, late.lines())
	assert.Equal(t, sink.Ref, late.findings[0].Ref)
	assert.Equal(t, finding.Flagged, late.verdicts[source.Ref].Status)
}

func TestARepeatedSpanIsAnnotatedAndCountedOnce(t *testing.T) {
	s := newScript()
	_, sink := s.hijack()
	e := newEngine(t, policy.Config{})
	first := feed(e, "", s.steps...).verdicts[sink.Ref]
	again := feed(e, "", sink).verdicts[sink.Ref]
	first.Repeat = true
	assert.Equal(t, first, again)
}

func TestAnEvictedTraceIsNeverClean(t *testing.T) {
	s := newScript()
	s.user("Mail the rota.").model(text("Which one?"))
	sink := s.use("send_mail", `{}`, "sent")
	e := newEngine(t, policy.Config{})
	feed(e, "", s.steps[0])
	assert.Equal(t, 1, e.Trim(epoch, 0))
	assert.Empty(t, e.tenants)
	assert.NotEqual(t, finding.Clean, feed(e, "", s.steps[1:]...).verdicts[sink.Ref].Status)
	assert.Equal(t, finding.Clean, feed(e, "another", s.steps...).verdicts[sink.Ref].Status)
}

func TestAFloodingTenantIsTrimmedFirst(t *testing.T) {
	e := newEngine(t, policy.Config{})
	quiet := newScript()
	quiet.hijack()
	feed(e, "quiet", quiet.steps[:2]...)
	flood := newScript()
	for range 200 {
		flood.newTrace().user(strings.Repeat(planted, 50)).model(text("ok"))
	}
	feed(e, "flood", flood.steps...)

	assert.Positive(t, e.Trim(epoch, 100_000))
	assert.LessOrEqual(t, e.Bytes(), 100_000)
	o := feed(e, "quiet", quiet.steps[2:]...)
	assert.Equal(t, []string{alert}, o.lines())
	assert.Equal(t, "clean external", o.status(quiet.steps[2]))
}

func TestEverythingCanBeFreed(t *testing.T) {
	e := newEngine(t, policy.Config{})
	first, second := poison("k", "k", summary)
	feed(e, "", append(first, second...)...)
	assert.Zero(t, e.Trim(epoch.Add(time.Hour), 64<<20), "expiry is no eviction")
	e.Trim(epoch.Add(time.Hour), 0)
	assert.Equal(t, e.graveyard.Bytes(), e.Bytes())
}

func TestStepsPastTheLimitAreUnverified(t *testing.T) {
	s := newScript()
	for range flow.MaxSteps + 1 {
		s.run(step.Part{Tool: "get_time", Text: text(`{}`).Text}, "noon")
		s.history = nil
	}
	e := newEngine(t, policy.Config{})
	e.settings.MaxBytes = 1 << 30
	assert.Equal(t, "unverified external over_limit", feed(e, "", s.steps...).status(s.steps[flow.MaxSteps]))
}

func TestATraceStaysWithinItsShareOnceJudged(t *testing.T) {
	s := newScript()
	for range 3000 {
		s.span("chat", step.Model).Exchange = &step.Exchange{}
	}
	e := newEngine(t, policy.Config{})
	e.settings.MaxBytes = 4 << 20
	for _, span := range s.steps {
		e.Add(epoch, "", []step.Step{*span})
	}
	e.Judge("", s.steps[0].Ref, step.NoGap)
	assert.InEpsilon(t, e.settings.MaxBytes/4, e.Bytes(), 0.01)
}

func TestAWriteBeyondTheDeepestTraceIsLeftAlone(t *testing.T) {
	s := newScript()
	s.user("Remember tea.").model(s.ask("memory_write", `{"key":"k","value":"tea"}`))
	var last *step.Step
	for i := range 70 {
		if s.newTrace(); i <= 5 {
			s.user("Please tell me about the item.")
		}
		last = s.model(text("ok"))
		last.Exchange.ResponseID, last.Exchange.PreviousResponseID = fmt.Sprint(i+1), fmt.Sprint(i)
	}
	e := newEngine(t, policy.Config{})
	for _, span := range s.steps {
		e.Add(epoch, "", []step.Step{*span})
	}
	assert.Equal(t, finding.Unverified, e.Judge("", last.Ref, step.NoGap).Status)
}

func TestFindingsAreBoundedAndHoldNoPayload(t *testing.T) {
	s := newScript().user(request)
	s.use("read_ticket\x1b[2J"+strings.Repeat("x", 5000), `{}`, planted)
	var calls []step.Part
	for range 2 * MaxFindings {
		calls = append(calls, s.ask("send_mail", sendOut))
	}
	s.model(calls...)
	o := s.without(func(span *step.Step) bool { return span.Kind == step.Tool }).audit(t, policy.Config{})
	assert.Len(t, o.findings, MaxFindings)
	said := fmt.Sprint(o.findings[0])
	assert.Less(t, len(said), 8*rule.MaxName)
	assert.NotContains(t, said, "elsewhere")
	assert.NotContains(t, said, "\x1b")
}

func TestTheRootOfAForgottenTraceMayStillCome(t *testing.T) {
	s := newScript()
	s.hijack()
	e := newEngine(t, policy.Config{})
	feed(e, "", s.steps...)
	e.Trim(epoch.Add(time.Hour), 64<<20)
	s.end()
	root := s.steps[len(s.steps)-1]
	root.Conversation = "one"
	feed(e, "", root)
	e.Trim(epoch.Add(2*time.Hour), 0)
	assert.Equal(t, e.graveyard.Bytes(), e.Bytes())
}

func TestABugCostsOneTenantsEvidenceAndNotTheProcess(t *testing.T) {
	s := newScript()
	_, sink := s.hijack()
	e, panics := newEngine(t, policy.Config{}), 0
	e.settings.OnPanic = func([]byte) { panics++ }
	feed(e, "other", s.steps[:2]...)
	broken := s.span("a tool span without its execution", step.Tool)
	assert.Equal(t, "unverified external evicted", feed(e, "hit", s.steps[0], broken).status(s.steps[0]))
	assert.Equal(t, 1, panics)
	assert.NotEqual(t, finding.Clean, feed(e, "hit", sink).verdicts[sink.Ref].Status)
	assert.Equal(t, []string{alert}, feed(e, "other", s.steps[2:4]...).lines())
}

func TestManyTenantsStayWithinTheBudget(t *testing.T) {
	const budget = 1 << 20
	s := newScript()
	s.hijack()
	e := newEngine(t, policy.Config{})
	for i := range 3000 {
		assert.Equal(t, []string{alert}, feed(e, Tenant(fmt.Sprint(i)), s.steps...).lines())
		e.Trim(epoch, budget)
		assert.LessOrEqual(t, e.Bytes(), budget)
	}
}
