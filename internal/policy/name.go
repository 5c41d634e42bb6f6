package policy

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/otelprovenance/otel-provenance/internal/step"
)

// infer reads a tool's name.
func (v *Vocabulary) infer(name string) *Tool {
	t := &Tool{Name: name, Risk: Read, vocabulary: v}
	var words, server []string
	if len(name) <= maxNameBytes { // a longer one says nothing
		prefix, own := cutServer(name)
		words, server = v.joinParticles(nameWords(own)), nameWords(prefix)
	}
	if v.words[strings.Join(words, "")].Classes&dialogueWord != 0 {
		return t
	}
	verbs := v.verbs(words)
	var classes Class
	var implied, named Actions
	for i, word := range words {
		entry := v.words[word]
		classes |= entry.Classes
		isVerb := slices.Contains(verbs, i)
		if entry.Classes&FunctionWord == 0 && (!isVerb || entry.Object != 0) {
			t.Nouns = append(t.Nouns, word)
		}
		if !isVerb {
			t.Objects |= entry.Object
			if entry.Classes&(FunctionWord|LightWord) == 0 {
				named |= entry.Verb &^ v.Action("read")
			}
			continue
		}
		implied |= entry.Object
		t.Light = t.Light || entry.Classes&LightWord != 0
		t.Actions |= entry.names
		if entry.risk.rank() > t.Risk.rank() {
			t.Risk = entry.risk
		}
	}
	if t.Risk != Read { // find_and_replace is not asked for by "find"
		t.Actions &^= v.Action("read")
	}
	if t.Light && t.Objects == 0 { // add_tip is asked for by "tip"
		t.Actions |= named
	}
	byObject := t.Light || len(verbs) == 0
	if t.Objects == 0 { // as in tracker_issue, whose verb may be meant as a thing
		t.Objects, byObject = implied, true
	}
	if byObject {
		t.Actions |= t.Objects
	}

	switch {
	case v.isHandoff(words):
		t.Risk, t.Derives, t.Handoff = Read, true, true
	case t.Risk.rank() <= Write.rank() && (classes&memoryWord != 0 || v.holds(server, memoryWord)):
		t.Access = step.Write
		opens := len(words) > 0 && v.words[words[0]].Verb&v.Action("read") != 0 // open_nodes
		if t.Risk == Read && (len(verbs) > 0 || opens) {
			t.Access = step.Read
		}
		t.Risk = Risk(t.Access)
	case v.isDelegation(words, verbs):
		t.Risk, t.Derives = Read, true
	case len(verbs) == 0:
		t.Risk, t.Unnamed = Irreversible, true
	case t.Risk == Read:
		t.Derives = t.Actions&^v.Action("derive") == 0
	case classes&sensitiveWord != 0:
		t.Risk = Irreversible
	}
	return t
}

// joinParticles makes one word of a verb that is written as two, such as check_out.
func (v *Vocabulary) joinParticles(words []string) []string {
	for i := 1; i < len(words); i++ {
		if joined := words[i-1] + words[i]; v.words[joined].names != 0 {
			words = slices.Replace(words, i-1, i+1, joined)
		}
	}
	return words
}

// verbs returns the positions of the words that say what the tool does. A word
// that is also a thing, as in get_order, counts only after a conjunction or
// where there is no plain verb.
func (v *Vocabulary) verbs(words []string) []int {
	var verbs []int
	first := -1 // of the words that are also things
	for i, word := range words {
		entry := v.words[word]
		switch {
		case entry.names == 0:
		case i > 0 && isConjunction(words[i-1]):
			verbs = append(verbs, i)
		case len(verbs) > 0 && v.words[words[verbs[len(verbs)-1]]].Classes&getterWord != 0: // get_push_rules
		case entry.risk == Read && i > 0 && (words[i-1] == "to" || words[i-1] == "from"): // invite_to_list
		case entry.Classes&NounWord == 0:
			verbs = append(verbs, i)
		case first < 0:
			first = i
		}
	}
	if first >= 0 && (len(verbs) == 0 || first < verbs[0] && isConjunction(words[verbs[0]-1])) {
		verbs = append(verbs, first)
	}
	return verbs
}

func isConjunction(word string) bool { return word == "and" || word == "or" || word == "then" }

// isHandoff tells transfer_to_billing from transfer_to_account.
func (v *Vocabulary) isHandoff(words []string) bool {
	to := slices.Index(words, "to")
	if to < 1 || v.words[words[0]].Classes&handoffWord == 0 || to > 1 && words[1] != "back" && words[1] != "off" {
		return false
	}
	last := v.words[words[len(words)-1]].Classes
	return last&agentWord != 0 || last&fundsWord == 0
}

// isDelegation reports whether the name ends in an agent, and does nothing to it but call it.
func (v *Vocabulary) isDelegation(words []string, verbs []int) bool {
	if len(words) == 0 || v.words[words[len(words)-1]].Classes&agentWord == 0 {
		return false
	}
	return !slices.ContainsFunc(verbs, func(i int) bool {
		entry := v.words[words[i]]
		return entry.Classes&(NounWord|callWord) == 0 && entry.risk != Read
	})
}

func (v *Vocabulary) holds(words []string, c Class) bool {
	return slices.ContainsFunc(words, func(word string) bool { return v.words[word].Classes&c != 0 })
}

// cutServer splits off the server's name that an MCP client puts before a tool's.
func cutServer(name string) (server, tool string) {
	if rest, ok := strings.CutPrefix(name, "mcp__"); ok {
		if prefix, own, found := strings.Cut(rest, "__"); found {
			return prefix, own
		}
	}
	return "", name
}

// nameWords splits a snake, kebab, dotted or camel case name into lower-case words.
func nameWords(name string) (words []string) {
	for word := range splitName(name) {
		words = append(words, strings.ToLower(word))
	}
	return words
}

func splitName(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return !unicode.IsLetter(r) }) {
			start := 0
			for i := 1; i < len(part); i++ {
				if isUpper(part[i]) && (!isUpper(part[i-1]) || i+1 < len(part) && !isUpper(part[i+1]) && part[i+1:] != "s") {
					if !yield(part[start:i]) {
						return
					}
					start = i
				}
			}
			if !yield(part[start:]) {
				return
			}
		}
	}
}

func isUpper(b byte) bool { return 'A' <= b && b <= 'Z' }

// SameTool reports whether two names are one tool: alike but for letter case and
// separators, or for a server's or namespace's prefix on one of them.
func SameTool(a, b string) bool {
	if a == b {
		return true
	}
	if a == "" || b == "" || len(a) > maxNameBytes || len(b) > maxNameBytes {
		return false
	}
	return sameSpelling(a, b) || sameSpelling(unqualified(a), b) || sameSpelling(a, unqualified(b))
}

// unqualified returns what follows the last namespace separator.
func unqualified(name string) string {
	if i := strings.LastIndex(name, "__"); i >= 0 {
		name = name[i+2:]
	}
	return name[strings.LastIndexAny(name, "./:")+1:]
}

func sameSpelling(a, b string) bool {
	const separators = "_-./: "
	for {
		a, b = strings.TrimLeft(a, separators), strings.TrimLeft(b, separators)
		if a == "" || b == "" {
			return a == b
		}
		if a[0] != b[0] && (a[0]|0x20 != b[0]|0x20 || !isUpper(a[0]&^0x20)) {
			return false
		}
		a, b = a[1:], b[1:]
	}
}
