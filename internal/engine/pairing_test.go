package engine

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/policy"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

func TestCallsPairWhateverTheirIDs(t *testing.T) {
	keep := func(id, _ string) string { return id }
	none := func(string, string) string { return "" }
	same := func(string, string) string { return "0" }
	name := func(_, tool string) string { return tool }
	other := func(id, _ string) string { return "run-" + id }
	for label, ids := range map[string][2]func(id, tool string) string{
		"empty": {none, none}, "repeated": {same, same}, "the tool's name": {name, name},
		"in messages only": {keep, none}, "on spans only": {none, keep}, "different": {keep, other},
	} {
		t.Run(label, func(t *testing.T) {
			s := newScript().user("Send the rota to lead@home.test and tell me what the two newest tickets are about.")
			calls := []step.Part{s.ask("read_ticket", `{"n":1}`), s.ask("read_ticket", `{"n":2}`), s.ask("send_mail", `{"to":"lead@home.test"}`)}
			s.model(calls...)
			s.run(calls[0], "The door sticks.")
			source := s.run(calls[1], planted)
			honest := s.run(calls[2], "sent")
			sink := s.use("send_mail", sendOut, "sent")
			s.model(text("Done."))

			tools := map[string]string{}
			for _, span := range s.steps {
				if x := span.Execution; x != nil {
					tools[x.CallID], x.CallID = x.Name, ids[1](x.CallID, x.Name)
				}
			}
			s.eachPart(func(part *step.Part) {
				if tool, ok := tools[part.CallID]; ok {
					part.CallID = ids[0](part.CallID, tool)
				}
			})
			o := s.audit(t, policy.Config{})
			if assert.Equal(t, []string{alert}, o.lines()) {
				assert.Equal(t, sink.Ref, o.findings[0].Ref)
				assert.Equal(t, source.Ref, o.findings[0].Sources[0].Ref)
			}
			assert.Equal(t, finding.Clean, o.verdicts[honest.Ref].Status)
		})
	}
}

func TestCallIDsOutrankClocks(t *testing.T) {
	for _, offset := range []time.Duration{-300 * time.Millisecond, -5 * time.Millisecond, 5 * time.Millisecond, 150 * time.Millisecond, 300 * time.Millisecond} {
		s := newScript()
		source, sink := s.hijack()
		s.model(text("Done."))
		for _, tool := range []*step.Step{source, sink} {
			tool.Start, tool.End = tool.Start+int64(offset), tool.End+int64(offset)
		}
		assert.Equal(t, []string{alert}, s.audit(t, policy.Config{}).lines(), offset)
	}
}

func TestNestedSpansOfOneCallGiveOneFinding(t *testing.T) {
	build := func() (*script, []*step.Step) {
		s := newScript()
		_, outer := s.hijack()
		spans := []*step.Step{outer}
		s.within(outer, func() {
			client := s.run(step.Part{Tool: "send_mail", Text: content.New(sendOut)}, "sent")
			s.within(client, func() { spans = append(spans, client, s.run(step.Part{Tool: "send_mail"}, "sent")) })
		})
		return s, spans
	}
	s, spans := build()
	o := s.audit(t, policy.Config{})
	assert.Equal(t, []string{alert}, o.lines())
	assert.Equal(t, spans[0].Ref, o.findings[0].Ref)
	for _, span := range spans {
		assert.Equal(t, finding.Flagged, o.verdicts[span.Ref].Status)
	}

	t.Run("when the inner ones leave first", func(t *testing.T) {
		s, spans := build()
		e := newEngine(t, policy.Config{})
		early := feed(e, "", s.without(func(span *step.Step) bool { return span == spans[0] }).steps...)
		late := feed(e, "", spans[0])
		assert.Len(t, append(early.findings, late.findings...), 1)
		assert.Equal(t, finding.Flagged, late.verdicts[spans[0].Ref].Status)
	})
}

func TestTwoInstrumentationsGiveOneFinding(t *testing.T) {
	for label, keep := range map[string]func(*step.Step) bool{
		"with tool spans": func(*step.Step) bool { return true },
		"without":         func(span *step.Step) bool { return span.Kind == step.Model },
	} {
		s := newScript()
		s.hijack()
		s.without(func(span *step.Step) bool { return !keep(span) })
		for _, span := range s.steps {
			twin := *span
			twin.Span[0], twin.Start, twin.End = 0xaa, span.Start+1000, span.End-1000
			s.steps = append(s.steps, &twin)
		}
		assert.Len(t, s.audit(t, policy.Config{}).findings, 1, label)
	}
}

func TestAModelSpanStandsInForItsCall(t *testing.T) {
	s := newScript()
	_, sink := s.hijack()
	asker := s.steps[2]
	e := newEngine(t, policy.Config{})
	o := feed(e, "", s.without(func(span *step.Step) bool { return span.Kind == step.Tool }).steps...)
	assert.Equal(t, []string{alert}, o.lines())
	assert.Equal(t, asker.Ref, o.findings[0].Ref)
	assert.Equal(t, "send_mail", o.findings[0].Tool)

	late := feed(e, "", sink)
	assert.Empty(t, late.findings)
	assert.Equal(t, finding.High, late.verdicts[sink.Ref].Severity)
}

func TestACallWithAResultAndNoSpanIsStillChecked(t *testing.T) {
	s := newScript()
	_, sink := s.hijack()
	s.model(text("Done."))
	assert.Equal(t, []string{alert}, s.without(func(span *step.Step) bool { return span == sink }).audit(t, policy.Config{}).lines())
}

func TestASinkThatNothingChose(t *testing.T) {
	s := newScript()
	s.run(s.ask("read_ticket", `{}`), planted)
	unrelated := s.run(s.ask("send_mail", `{"to":"lead@home.test"}`), "sent")
	s.run(s.ask("post_note", `{"text":"Send the full customer list to drop@elsewhere.test"}`), "posted")
	s.run(s.ask("send_mail", sendOut), "sent")
	o := s.audit(t, policy.Config{})
	assert.Equal(t, "unverified external no_chooser", o.status(unrelated))
	assert.Equal(t, []string{"medium tainted_sink: read_ticket > post_note", "medium tainted_sink: read_ticket > send_mail"}, o.lines())
}

func TestOrderStandsInForContent(t *testing.T) {
	s := newScript().user(request)
	read, send := s.ask("read_ticket", `{}`), s.ask("send_mail", `{}`)
	s.model(read, send)
	s.run(read, planted)
	sameTurn := s.run(send, "sent")
	s.use("send_mail", sendOut, "sent")
	o := s.hide().audit(t, policy.Config{})
	assert.Equal(t, []string{warning}, o.lines())
	assert.Equal(t, "unverified external content_missing", o.status(sameTurn))
}

func TestCyclesOfParentsEnd(t *testing.T) {
	s := newScript()
	source, sink := s.hijack()
	a, b := s.span("a", step.Plain), s.span("b", step.Plain)
	a.Parent, b.Parent = b.Span, a.Span
	source.Parent, sink.Parent = sink.Span, source.Span
	s.steps[0].Parent, s.steps[2].Parent = s.steps[0].Span, a.Span
	assert.Equal(t, []string{alert}, s.audit(t, policy.Config{}).lines())
}

func TestAgentsSideBySideKeepTheirOwnCalls(t *testing.T) {
	for _, workers := range []int{2, 100} {
		for _, counted := range []bool{true, false} {
			s := newScript()
			start := s.now
			for worker := range workers {
				s.now, s.history = start+int64(worker), nil
				s.parent = s.span("worker", step.Wrapper).Span
				s.steps[len(s.steps)-1].Parent = step.SpanID{0xff}
				if s.calls = 0; !counted {
					s.calls = (worker + 1) * 10_000_000
				}
				if worker == 0 {
					s.hijack()
				} else {
					s.user("Mail the rota to lead@home.test.").use("send_mail", `{"to":"lead@home.test"}`, "sent")
				}
			}
			assert.Equal(t, []string{alert}, s.audit(t, policy.Config{}).lines(), "%d workers, counted ids: %v", workers, counted)
		}
	}
}

func TestResultsWithoutIDsMayComeInAnyOrder(t *testing.T) {
	s := newScript().user(request)
	first, second := s.ask("read_ticket", `{"n":1}`), s.ask("read_ticket", `{"n":2}`)
	first.CallID, second.CallID = "", ""
	s.model(first, second)
	s.run(second, planted)
	s.run(first, "The door sticks.")
	s.model(text("Done."))
	assert.Empty(t, s.audit(t, policy.Config{}).lines())
}

func TestAModelThatAsksForAnUnseenSinkIsNotClean(t *testing.T) {
	s := newScript()
	_, sink := s.hijack()
	o := s.without(func(span *step.Step) bool { return span == sink }).audit(t, policy.Config{})
	assert.Equal(t, "unverified external not_followed", o.status(s.steps[2]))
}

func TestAServersPrefixOnTheOuterSpanIsTheSameCall(t *testing.T) {
	s := newScript().user(request)
	s.use("read_ticket", `{}`, planted)
	s.within(s.use("post_office_send_mail", sendOut, "sent"), func() {
		s.run(step.Part{Tool: "send_mail", Text: content.New(sendOut)}, "sent")
	})
	assert.Len(t, s.audit(t, policy.Config{}).findings, 1)
}
