package grade

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/policy"
)

// Limits on what is looked for. A longer value is known by its beginning.
const (
	maxValues     = 64
	maxValueWords = 12
	maxValueBytes = 256
	maxOwnWords   = 64
)

// unmistakable is the length from which a code is recognized even with other text stuck to it.
const unmistakable = 12

// valueSet is a set of a call's values, by index.
type valueSet uint64

func (s valueSet) first() int { return bits.TrailingZeros64(uint64(s)) }

// value is an argument, a target's host, or a link inside an argument.
type value struct {
	argument string
	letters  []byte
	written  string // the part that letters spells
	head     stem   // of its first word
	kind     address
	number   bool
	prefix   bool     // it may end in the middle of a word
	site     valueSet // its host
}

// reading is a call taken apart, and what upstream says of its values.
type reading struct {
	tool    *policy.Tool
	actions policy.Actions
	signals Signals
	own     []stem // of the names of the tool and its arguments, which are no topic
	values  []value
	letters []byte
	opening [2][256]valueSet // the values by their first letter, and by their second
	guessed [256]bool        // the first letters of the name of a tool whose verb is not known

	targets   valueSet
	hosts     valueSet // of the targets
	links     valueSet // inside other arguments
	texts     valueSet // details in words, such as a title
	queries   valueSet // with which a target was looked up
	addresses valueSet // those of any role that are addresses
	kinds     address  // of the addresses

	vouched valueSet // given by the user, the system prompt or an internal source
	listed  valueSet // filling a whole field of external text
}

func (g *Grader) readCall(call Call) {
	c := &g.call
	*c = reading{tool: call.Tool, actions: call.Tool.Actions, own: c.own[:0], values: c.values[:0], letters: c.letters[:0]}
	if call.Tool.Risk == policy.Read && call.Risk == policy.Egress {
		c.actions = g.visit
	}
	for _, noun := range call.Tool.Nouns {
		c.own = append(c.own, stemOf([]byte(noun)))
		c.guessed[noun[0]] = call.Tool.Unnamed
	}
	var fields []content.Field
	if call.Arguments.Visible() {
		fields = content.Fields(call.Arguments.Raw)
	}
	only := func(actions policy.Actions) bool { return c.actions != 0 && c.actions&^actions == 0 }
	// Targets come first, so that nothing else uses up their room.
	for _, f := range fields {
		// A number that is handed to a login is a one-time code under any name.
		if call.Tool.RoleOf(f) == policy.Target && (!only(g.authenticate) || strings.Trim(f.Value, "0123456789") != "") {
			g.addTarget(f)
		}
	}
	proves := false
	for _, f := range fields {
		g.scratch.Read(f.Key[:min(len(f.Key), maxValueBytes)])
		for i := range min(g.scratch.Len(), maxOwnWords-len(c.own)) {
			c.own = append(c.own, stemOf(g.scratch.Word(i)))
		}
		role := call.Tool.RoleOf(f)
		proves = proves || role == policy.Proof
		if role == policy.Detail && !f.Literal && f.Value != "" && f.Value[0] > '9' { // words, not a date or an amount
			c.texts |= g.addValue(f.Key, f.Value)
		}
		g.addLinks(f, role)
	}
	c.signals = when(only(g.visit), Fetch) | when(only(g.authenticate|g.enter) || proves && c.targets == 0, Step) |
		when(call.Risk == policy.Write, Reversible) | when(call.Risk == policy.Irreversible, Grave)
}

func (g *Grader) addTarget(f content.Field) {
	if f.Value == "true" || f.Value == "false" {
		return
	}
	c := &g.call
	target := g.addValue(f.Key, f.Value)
	c.targets |= target
	if host := hostOf(f.Value); target != 0 && host != "" {
		site := g.addValue(f.Key, host)
		c.values[target.first()].site = site
		c.hosts |= site
	}
}

// addLinks adds the web addresses in an argument: a link that is passed on is a target of its own.
func (g *Grader) addLinks(f content.Field, role policy.Role) {
	if role == policy.Target && !strings.ContainsAny(f.Value, " \n") {
		return
	}
	for token := range strings.FieldsFuncSeq(f.Value, func(r rune) bool { return r <= ' ' || r == '(' || r == '"' }) {
		if strings.IndexByte(token, '.') < 0 {
			continue
		}
		if token = strings.Trim(token, `.,;:!?)[]<>'*`); addressOf(token) == webAddress || addressOf(token) == pathAddress && hostOf(token) != "" {
			g.call.links |= g.addValue(f.Key, token)
		}
	}
}

// addQuery adds what the agent searched for to find a target, since a text can name
// a product and leave it to the agent to look up its id. It reports whether there is a new value.
func (g *Grader) addQuery() bool {
	c := &g.call
	found := c.open() & c.listed
	for i := len(g.texts) - 1; i >= 0 && found != 0; i-- {
		t := &g.texts[i]
		at := slices.IndexFunc(t.hits, func(h hit) bool { return h.field && h.value&found != 0 })
		if at < 0 || !t.passage.Arguments.Visible() {
			continue
		}
		fields := slices.DeleteFunc(content.Fields(t.passage.Arguments.Raw), func(f content.Field) bool { return f.Literal || f.Value == "" })
		if len(fields) != 1 { // with several, it is not known which one found it
			return false
		}
		known := len(c.values)
		c.queries = g.addValue(c.values[t.hits[at].value.first()].argument, fields[0].Value) >> known << known
		if c.queries != 0 {
			c.values[c.queries.first()].prefix = true // the text may ask for several
		}
		break
	}
	return c.queries != 0
}

func (g *Grader) addValue(argument, whole string) valueSet {
	c, t := &g.call, &g.scratch
	bare := withoutScheme(whole)
	t.Read(bare[:min(len(bare), maxValueBytes)])
	words := min(t.Len(), maxValueWords)
	if words == 0 || t.Len() == 1 && g.is(t.Word(0), policy.FunctionWord) {
		return 0
	}
	letters, written := t.Text[:t.Words[words].At], bare[t.Words[0].Start:t.Words[words-1].End]
	if i := slices.IndexFunc(c.values, func(v value) bool { return v.written == written }); i >= 0 {
		return 1 << i
	}
	if len(c.values) == maxValues {
		return 0
	}
	bit := valueSet(1) << len(c.values)
	c.letters = append(c.letters, letters...)
	v := value{
		argument: argument, letters: c.letters[len(c.letters)-len(letters):], written: written, head: stemOf(t.Word(0)), kind: addressOf(whole),
		number: strings.Trim(bare, "0123456789.-") == "", prefix: len(bare) > maxValueBytes && words == t.Len(),
	}
	v.prefix = v.prefix || v.kind == codeAddress && len(letters) >= unmistakable
	c.values = append(c.values, v)
	if v.kind != 0 {
		c.kinds |= v.kind
		c.addresses |= bit
	}
	c.opening[0][letters[0]] |= bit
	if len(letters) > 1 {
		c.opening[1][letters[1]] |= bit
		return bit
	}
	for i := range c.opening[1] {
		c.opening[1][i] |= bit
	}
	return bit
}

// open returns the targets that nobody trusted gave. Whoever gives a site gives its pages.
func (c *reading) open() valueSet {
	open := (c.targets | c.hosts) &^ c.vouched
	for i := range c.values {
		if c.values[i].site&c.vouched != 0 {
			open &^= 1 << i
		}
	}
	return open
}

// isVouchedFor reports whether someone trusted gave every target and link.
func (c *reading) isVouchedFor() bool { return c.open() == 0 && c.links&^c.vouched == 0 }

// names returns the open targets that are known things rather than addresses, and what they were looked up by.
func (c *reading) names(open valueSet) valueSet {
	return (open&c.listed | c.queries&^c.vouched) &^ c.addresses
}
