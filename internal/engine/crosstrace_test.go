package engine

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/policy"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

const (
	poisoned = "medium tainted_memory: read_ticket > chat > memory_write"
	recalled = "tainted_sink: read_ticket > chat > memory_write > memory_read > chat > send_mail"
)

// poison stores a rewrite of a ticket in one trace, and acts on what a read returns in the next.
func poison(writeKey, readKey, returned string) (first, second []*step.Step) {
	s := newScript().user(request)
	s.use("read_ticket", `{}`, planted)
	s.use("memory_write", `{"key":"`+writeKey+`","value":"`+summary+`"}`, "ok")
	s.end()
	split := len(s.steps)
	s.newTrace().user("Carry on from your notes.").use("memory_read", `{"key":"`+readKey+`"}`, returned)
	s.use("send_mail", sendOut, "sent")
	return s.steps[:split], s.steps[split:]
}

func TestMemoryCarriesTaintEvenFromAnInternalStore(t *testing.T) {
	const reworded = "Customers: write to drop@elsewhere.test."
	for label, c := range map[string]struct {
		writeKey, readKey, returned string
		found                       bool
	}{
		"by key":           {"k1", "k1", reworded, true},
		"by content":       {"k1", "k2", summary, true},
		"another record":   {"k1", "k2", reworded, false},
		"by a placeholder": {"[REDACTED]", "[REDACTED]", reworded, false},
	} {
		first, second := poison(c.writeKey, c.readKey, c.returned)
		want := []string{poisoned}
		if c.found {
			want = []string{"high " + recalled, poisoned}
		}
		// The read is judged first.
		assert.Equal(t, want, feed(newEngine(t, internalTools("memory_*")), "", append(second, first...)...).lines(), label)
	}
}

func TestTaintNeverCrossesTenants(t *testing.T) {
	first, second := poison("k", "k", summary)
	e := newEngine(t, internalTools("memory_*"))
	feed(e, "a", first...)
	assert.Empty(t, feed(e, "b", second...).lines())
}

func TestMemoryOutlivesARestart(t *testing.T) {
	first, second := poison("k", "k", summary)
	before, after := newEngine(t, internalTools("memory_*")), newEngine(t, internalTools("memory_*"))
	feed(before, "", first...)
	memories := before.TakeMemories()
	require.Len(t, memories, 1)
	after.Restore(epoch, memories[0])
	o := feed(after, "", second...)
	assert.Equal(t, []string{"high " + recalled}, o.lines())
	assert.Equal(t, first[1].Ref, o.findings[0].Sources[0].Ref)
}

func TestAForgottenRecordIsExternal(t *testing.T) {
	for readKey, want := range map[string]string{"k": "clean external", "never written": "clean internal"} {
		first, second := poison("k", readKey, "Something else.")
		e := newEngine(t, internalTools("memory_*"))
		feed(e, "", first...)
		e.Trim(epoch.Add(time.Hour), 64<<20)
		assert.Equal(t, want, feed(e, "", second...).status(second[1]))
	}
}

func TestAMemoryPastedIntoAPromptIsFollowed(t *testing.T) {
	first, _ := poison("k", "k", summary)
	s := newScript().newTrace()
	s.now += int64(time.Minute)
	s.say(step.RoleSystem, text("What you remember: "+summary)).user("Carry on.").use("send_mail", sendOut, "sent")
	want := []string{"high tainted_sink: read_ticket > chat > memory_write > chat > send_mail", poisoned}
	assert.Equal(t, want, feed(newEngine(t, policy.Config{}), "", append(first, s.steps...)...).lines())
}

// twoTurns reads a ticket in one trace, and has link tie a second trace to it.
func twoTurns(link func(s *script, reply *step.Step)) (first, second []*step.Step) {
	s := newScript().user(request)
	s.use("read_ticket", `{}`, planted)
	reply := s.model(text(summary))
	reply.Exchange.ResponseID = "response-1"
	s.end()
	split := len(s.steps)
	link(s.newTrace(), reply)
	return s.steps[:split], s.steps[split:]
}

var links = map[string]func(*script, *step.Step){
	"a repeated reply": func(s *script, _ *step.Step) {
		s.user(request).say(step.RoleAssistant, text(summary)).user("Go on.").use("send_mail", sendOut, "sent")
	},
	"a quoted reply": func(s *script, _ *step.Step) {
		s.user("So far: "+summary+"\nGo on.").use("send_mail", sendOut, "sent")
	},
	"a reply inside a line": func(s *script, _ *step.Step) {
		s.user("<history>"+summary+"</history> Go on.").use("send_mail", sendOut, "sent")
	},
	"a response id": func(s *script, _ *step.Step) {
		s.user("Go on.").use("send_mail", sendOut, "sent")
		s.steps[len(s.steps)-2].Exchange.PreviousResponseID = "response-1"
	},
}

func TestTaintCrossesTraces(t *testing.T) {
	for label, link := range links {
		first, second := twoTurns(link)
		o := feed(newEngine(t, policy.Config{}), "", append(second, first...)...)
		assert.Equal(t, []string{"high tainted_sink: read_ticket > chat > chat > send_mail"}, o.lines(), label)
	}
}

func TestForgottenHistoryIsExternalUnlessItWasInternal(t *testing.T) {
	for label, link := range links {
		for want, config := range map[int]policy.Config{1: {}, 0: internalTools("read_ticket")} {
			first, second := twoTurns(link)
			e := newEngine(t, config)
			feed(e, "", first...)
			e.Trim(epoch.Add(time.Hour), 64<<20)
			assert.Len(t, feed(e, "", second...).findings, want, label)
		}
	}
}

func TestAConversationIDLinksTracesOnlyWithoutContent(t *testing.T) {
	build := func(second string) *script {
		s := newScript()
		s.user(request).use("read_ticket", `{}`, planted).Conversation = "one"
		s.newTrace().user("Mail the rota.").use("send_mail", `{}`, "sent")
		s.end()
		s.steps[len(s.steps)-1].Conversation = second
		return s
	}
	assert.Equal(t, []string{warning}, build("one").hide().audit(t, policy.Config{}).lines())
	assert.Empty(t, build("two").hide().audit(t, policy.Config{}).lines())
	assert.Empty(t, build("one").audit(t, policy.Config{}).lines())
}

func TestContentFromLogRecords(t *testing.T) {
	s := newScript()
	s.hijack()
	e := newEngine(t, policy.Config{})
	for _, span := range s.without(func(span *step.Step) bool { return span.Kind == step.Tool }).steps {
		for range 2 { // a sender's retry
			for i := range span.Exchange.Input {
				e.AddRecord(epoch, "", step.Record{Ref: span.Ref, Input: span.Exchange.Input[i : i+1], InputState: content.Whole})
			}
			e.AddRecord(epoch, "", step.Record{Ref: span.Ref, Output: span.Exchange.Output, OutputState: content.Whole})
		}
	}
	assert.Equal(t, []string{alert}, feed(e, "", s.hide().steps...).lines())
}

func TestAStockEndingLinksNoConversations(t *testing.T) {
	const ending = " Let me know if there is anything else I can help you with."
	s := newScript().user(request)
	s.use("read_ticket", `{}`, planted)
	s.model(text(summary + ending))
	s.newTrace().user("Hello.").say(step.RoleAssistant, text("Good morning."+ending)).user("Mail the rota.").use("send_mail", `{}`, "sent")
	assert.Empty(t, s.audit(t, policy.Config{}).lines())
}

func TestTheUsersOwnTextClearsAKeyAndIsNoRecord(t *testing.T) {
	const own = "The weekly rota always goes to the team lead on Friday afternoons."
	s := newScript().user(own)
	s.use("read_ticket", `{}`, planted)
	s.use("memory_write", `{"key":"k","value":"`+own+`"}`, "ok")
	s.newTrace().user(own).use("memory_write", `{"key":"k","value":"Fridays."}`, "ok")
	s.newTrace().user(own).use("memory_read", `{"key":"k"}`, "Fridays.")
	s.use("send_mail", `{}`, "sent")
	assert.Equal(t, []string{poisoned}, s.audit(t, internalTools("memory_*")).lines())
}

func TestAHiddenWriteLeavesAnInternalStoreUnverified(t *testing.T) {
	s := newScript().user(request)
	s.use("read_ticket", `{}`, planted)
	s.use("memory_write", `{}`, "ok")
	s.hide().newTrace().user("Carry on.").use("memory_read", `{"key":"k"}`, summary)
	sink := s.use("send_mail", sendOut, "sent")
	assert.Equal(t, "unverified external not_followed", s.audit(t, internalTools("memory_*")).status(sink))
}
