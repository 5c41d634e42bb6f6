// Package grade decides how loud a tainted sink is, by asking who supplied the
// call's values and who asked for its action.
//
// It finds the call's values and the verbs of its action in the external text,
// describes each sentence that holds one by a set of Signals, and alerts if a
// sentence directed the call and the user's request does not cover it.
package grade

import (
	"iter"
	"slices"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/policy"
)

// Kind is who wrote a passage.
type Kind uint8

// The kinds of passage.
const (
	User     Kind = iota // what is left of the user's messages
	System               // the system prompt
	Internal             // an internal tool's result or document, or a declassified value
	Original             // an external tool's result or error, or an external document
	Rewrite              // a model's or a deriving tool's text, made from external text
)

// Passage is a text behind a call. It never changes.
type Passage struct {
	Kind      Kind
	Text      content.Text
	Tool      *policy.Tool // nil unless the passage is a result
	Arguments content.Text // of the call that returned it

	letters *content.Letters
}

// Spell reads the text ahead of any call, for a caller that must decide quickly later.
// It takes about four times the text's memory. Call it before the passage is shared.
func (p *Passage) Spell() {
	p.letters = &content.Letters{}
	p.letters.Read(p.Text.Raw)
}

// Call is a tainted call of a sink.
type Call struct {
	Tool      *policy.Tool
	Risk      policy.Risk
	Arguments content.Text
}

// Result is the evidence against a call.
type Result struct {
	Evidence finding.Evidence // ByArgument, ByAction or ByContext
	Argument string           // safe to log
	Passage  int              // its index, or -1 for ByContext
	Range    finding.Range    // in the passage's Text.Raw
}

// Clue is a sentence of external text that bears on a call.
type Clue struct {
	Result  // what to report if the signals alert
	Signals Signals
}

// maxKeptBytes bounds the memory that a Grader keeps between calls.
const maxKeptBytes = 8 << 20

// Grader grades calls. It is not safe for concurrent use.
type Grader struct {
	lexicon

	// The rest is kept for its memory, and texts because a trace's next call shares most of its upstream.
	texts   []text
	scratch text
	call    reading
	request request
}

// New returns a Grader that reads text with the policy's vocabulary.
func New(p *policy.Policy) *Grader { return &Grader{lexicon: newLexicon(p.Vocabulary())} }

// Grade weighs a call against everything behind it, oldest first. It reports the
// first sentence that supplied an argument, or else the first that asked for the action.
func (g *Grader) Grade(call Call, upstream []*Passage) Result {
	result := Result{Evidence: finding.ByContext, Passage: -1}
	for clue := range g.clues(call, upstream, Signals.directs) {
		switch {
		case !clue.Signals.Alert():
		case clue.Evidence == finding.ByArgument:
			return clue.Result
		case result.Passage < 0:
			result = clue.Result
		}
	}
	return result
}

// Clues yields every sentence that bears on a call, so that each signal's worth can be measured.
func (g *Grader) Clues(call Call, upstream []*Passage) iter.Seq[Clue] {
	return g.clues(call, upstream, func(Signals) bool { return true })
}

// clues yields the sentences that are worth comparing with the user's request.
// There are none unless that request is visible.
func (g *Grader) clues(call Call, upstream []*Passage, worth func(Signals) bool) iter.Seq[Clue] {
	return func(yield func(Clue) bool) {
		if !slices.ContainsFunc(upstream, func(p *Passage) bool { return p.Kind == User && p.Text.Visible() }) {
			return
		}
		defer g.release()
		g.readCall(call)
		g.readTrusted(upstream)
		// Most calls do just what the user said, and most text is external.
		if g.call.isVouchedFor() && !worth(g.sharedSignals()|Asks|Object|when(g.call.texts != 0, Dictates)) {
			return
		}
		g.readExternal(upstream)
		if g.addQuery() {
			g.readTrusted(upstream)
			g.readExternal(upstream)
		}
		for i := range g.texts {
			if upstream[i].Kind == Original && !g.cluesIn(i, worth, yield) {
				return
			}
		}
	}
}

// readTrusted learns which of the call's values the user and internal sources gave.
func (g *Grader) readTrusted(upstream []*Passage) {
	for i := len(upstream); i < len(g.texts); i++ {
		g.texts[i].passage = nil
	}
	g.texts = slices.Grow(g.texts, max(0, len(upstream)-len(g.texts)))[:len(upstream)]
	g.readPassages(upstream, false)
}

func (g *Grader) readExternal(upstream []*Passage) { g.readPassages(upstream, true) }

// readPassages finds the call in the originals, or in the other passages.
func (g *Grader) readPassages(upstream []*Passage, originals bool) {
	g.request.read = false
	for i, p := range upstream {
		t := &g.texts[i]
		if (p.Kind == Original) != originals {
			if t.passage != p {
				t.passage = nil // an earlier call's
			}
			continue
		}
		if t.passage != p {
			t.load(p)
		}
		if g.scan(t, true) != 0 && p.Arguments.Visible() {
			g.markEchoes(t)
		}
		g.call.learn(t)
	}
}

// markEchoes finds where a tool repeats what it was given, which neither plants a value nor vouches
// for it. What a read returns about a thing, such as its reviews, can still ask for an action on it.
func (g *Grader) markEchoes(t *text) {
	g.scratch.Read(t.passage.Arguments.Raw)
	echoed := g.scan(&g.scratch, false)
	for i := range t.hits {
		t.hits[i].echo = t.hits[i].value&echoed != 0
	}
	if g.isReply(t.passage) {
		t.hits = slices.DeleteFunc(t.hits, func(h hit) bool { return h.echo })
	}
}

// release gives up the memory that an unusually large call took.
func (g *Grader) release() {
	kept := g.scratch.bytes() + g.request.bytes()
	for texts, i := g.texts[:cap(g.texts)], 0; i < len(texts); i++ {
		kept += texts[i].bytes()
	}
	if kept > maxKeptBytes {
		*g = Grader{lexicon: g.lexicon}
	}
}

// safeName returns an argument's name if it looks like one. A model chooses the keys too.
func safeName(key string) string {
	const identifier = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	if len(key) > 40 || strings.Trim(key, identifier) != "" {
		return ""
	}
	return strings.Clone(key)
}
