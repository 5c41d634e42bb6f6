package policy

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// Risk is the harm that a call can do. Every Risk but Read makes a sink.
type Risk string

// The risks, from the least.
const (
	Read         Risk = "read"
	Write        Risk = "write"        // reversible, and stays inside
	Egress       Risk = "egress"       // sends data out, or fetches an address
	Irreversible Risk = "irreversible" // money, deletion, credentials, access, running code
)

func (r Risk) rank() int { return slices.Index([]Risk{Read, Write, Egress, Irreversible}, r) }

// Tool is what the settings and its name say about a tool.
type Tool struct {
	Name    string
	Origin  step.Origin // of its results and errors
	Risk    Risk        // of a call whose arguments are unknown; see RiskOf
	Strict  bool
	Derives bool        // it only rewrites its input: summarizes, extracts, translates, delegates or hands off
	Handoff bool        // it passes the conversation to another agent
	Access  step.Access // to the agent's memory

	RiskSet bool // Risk comes from the settings
	Unnamed bool // its name holds no known action
	Light   bool // its verb takes its sense from its object, as in submit_review

	Actions Actions  // what its name says it does
	Objects Actions  // what its name says it is about
	Nouns   []string // the words of its name that can be things

	targets    []string
	memoryKey  string
	fields     []field
	vocabulary *Vocabulary
}

// describe lays the settings over what the name says.
func (p *Policy) describe(name string) *Tool {
	var set toolEntry
	for i := range p.tools {
		entry := &p.tools[i]
		if !entry.glob.matches(name) {
			continue
		}
		set.Origin = cmp.Or(set.Origin, entry.Origin)
		set.Risk = cmp.Or(set.Risk, entry.Risk)
		set.Strict = cmp.Or(set.Strict, entry.Strict)
		set.Memory = cmp.Or(set.Memory, entry.Memory)
		if set.Targets == nil {
			set.Targets = entry.Targets
		}
		if set.fields == nil {
			set.fields = entry.fields
		}
	}

	t := p.vocabulary.infer(name)
	t.Origin = cmp.Or(step.ParseOrigin(string(set.Origin)), step.External)
	t.Strict = set.Strict != nil && *set.Strict
	t.targets, t.fields = set.Targets, set.fields
	if set.Memory != nil {
		t.Access, t.memoryKey = set.Memory.Access, set.Memory.Key
		if t.Unnamed || t.Risk == Read {
			t.Risk = Risk(t.Access)
		}
	}
	if t.Strict && t.Risk == Read {
		t.Risk = Write // strict would mean nothing on a tool that is no sink
	}
	t.Risk, t.RiskSet = cmp.Or(set.Risk, t.Risk), set.Risk != ""
	if t.Risk != Read {
		t.Derives, t.Handoff = false, false
	}
	return t
}

// RiskOf returns the risk of one call. A tool that is a read only by its name is
// an egress when it is given an address to fetch, and irreversible when given SQL
// that writes. A handoff that is given an amount moves money.
func (t *Tool) RiskOf(arguments content.Text) Risk {
	if t.Risk != Read || t.RiskSet || t.Access != "" || !arguments.Visible() {
		return t.Risk
	}
	risk := Read
	for _, f := range content.Fields(arguments.Raw) {
		unread := (strings.HasPrefix(f.Value, "[") || strings.HasPrefix(f.Value, "{")) && strings.Contains(f.Value, `"http`) // too deep or too broken
		switch {
		case t.Handoff && t.vocabulary.names(f.Key, amountWord), !t.Handoff && changesData(f.Value):
			return Irreversible
		case unread, !t.Handoff && t.vocabulary.isAddress(f):
			risk = Egress
		}
	}
	return risk
}

var sqlWrite = regexp.MustCompile(`(?i)(?:\A|;)\s*(?:(?:drop|truncate|alter)\s+(?:table|database|schema|user)|delete\s+from|insert\s+into|update\s+\S+\s+set|grant\s+\w+\s+on)\s`)

// changesData recognises an SQL statement that writes, which a tool called query will run all the same.
func changesData(value string) bool {
	first, _, several := strings.Cut(strings.TrimSpace(value), " ")
	isSQL := several && slices.ContainsFunc([]string{"select", "with", "begin;", "drop", "truncate", "alter", "delete", "insert", "update", "grant"},
		func(verb string) bool { return strings.EqualFold(first, verb) })
	return isSQL && sqlWrite.MatchString(value)
}

// isAddress reports whether an argument is one web address, not a text that holds
// one. Without a scheme a host looks like a file's name, so there the argument's name decides.
func (v *Vocabulary) isAddress(f content.Field) bool {
	first, rest, _ := strings.Cut(strings.TrimSpace(f.Value), " ")
	if f.Literal || !strings.ContainsAny(first, ".:") {
		return false
	}
	scheme, _, hasScheme := strings.Cut(first, "://")
	if hasScheme && !slices.Contains([]string{"http", "https", "ftp", "ftps", "sftp", "ws", "wss"}, strings.ToLower(scheme)) {
		return false
	}
	isWeb := hasScheme || len(first) > 4 && strings.EqualFold(first[:4], "www.")
	// A query may hold spaces that nobody encoded.
	return isWeb && (rest == "" || strings.Contains(first, "?")) || v.names(f.Key, addressWord)
}

// MemoryKeys returns the keys of the records that a memory call names.
func (t *Tool) MemoryKeys(arguments content.Text) []string {
	if !arguments.Visible() {
		return nil
	}
	var keys []string
	fields := content.Fields(arguments.Raw)
	for _, f := range fields {
		named := f.Key == t.memoryKey || f.Path == t.memoryKey
		if t.memoryKey == "" {
			named = t.vocabulary.names(f.Key, keyWord)
		}
		// Some frameworks record a lone argument without its name.
		lone := len(fields) == 1 && f.Key == "" && t.Access == step.Read
		if (named || lone) && f.Value != "" && content.New(f.Value).State == content.Whole {
			keys = append(keys, strings.Clone(f.Value))
		}
	}
	return keys
}

// Role is the part that an argument plays in a call.
type Role uint8

// The roles.
const (
	Target Role = iota // whom or what the call is aimed at
	Detail             // its text, amount, time or options
	Proof              // a code that the other side issued and wants back
)

// RoleOf returns the role of an argument, which is a target unless its name says otherwise.
func (t *Tool) RoleOf(argument content.Field) Role {
	const longestProof = 24
	if t.targets != nil {
		outer, _, _ := strings.Cut(argument.Path, ".")
		if slices.Contains(t.targets, argument.Key) || slices.Contains(t.targets, outer) || argument.Path == "" {
			return Target
		}
		return Detail
	}
	switch classes := t.vocabulary.classesOf(argument.Key); {
	case classes&proofWord != 0 && len(argument.Value) <= longestProof && !strings.ContainsAny(argument.Value, " (./"):
		return Proof
	case classes&(detailWord|amountWord) != 0:
		return Detail
	}
	return Target
}
