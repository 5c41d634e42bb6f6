package guard

import (
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/grade"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// A Call is a request to run a tool. [Value.Calls] returns those of a model.
type Call struct {
	ID        string // the model's id for the call, if it gave one
	Tool      string
	Arguments string // usually JSON

	// From holds every value behind the arguments, and behind the choice to make
	// the call. If it is empty, the call is tainted.
	From []Value
}

// An Action is what the gate does with a call. The zero Action denies it.
type Action uint8

// The actions.
const (
	Deny Action = iota
	Ask
	Allow
)

func (a Action) String() string {
	switch a {
	case Allow:
		return "allow"
	case Ask:
		return "ask"
	default:
		return "deny"
	}
}

// Evidence is what points to a hijack, beyond taint itself.
type Evidence = finding.Evidence

// The kinds of evidence.
const (
	ByArgument Evidence = finding.ByArgument // external prose supplied what the call is aimed at, and the user did not
	ByAction   Evidence = finding.ByAction   // external text asked for the action, and the user did not
	ByStrict   Evidence = finding.ByStrict   // the tool is strict, so taint is enough
	ByContext  Evidence = finding.ByContext  // external text is behind the call, and nothing more is known
)

// A Decision is the gate's answer, and its reasons. It holds no payload text.
type Decision struct {
	Action Action
	Risk   Risk

	// The rest is empty for a read, and for a call with nothing external behind it.
	Rule     Rule     // TaintedSink or TaintedMemory
	Sources  []string // as [Value.Sources]
	Evidence Evidence // for TaintedSink
	Argument string   // the name of the argument that external text supplied
}

// Check returns what [Guard.Run] would do with a call, and does nothing.
//
// A read is allowed, and so is a call with nothing external behind it. Of the
// rest, an egress or irreversible call asks a person; a write asks if its tool is
// strict or there is evidence of a hijack. With no Approver, Ask becomes Deny.
func (g *Guard) Check(call Call) Decision {
	d := g.weigh(call)
	if d.Rule != "" && g.Decide != nil {
		d.Action = g.Decide(call, d)
	}
	if d.Action == Ask && g.Approver == nil || d.Action > Allow {
		d.Action = Deny
	}
	return d
}

func (g *Guard) weigh(call Call) Decision {
	from := nodesOf(call.From)
	tool, broken := g.ask(aboutCall(step.Execution{Name: call.Tool, Arguments: whole(call.Arguments)}, from))
	if tool == nil || tool.Call.Input.External() == allInternal(from) { // the engine could not follow the question
		return Decision{Action: Deny, Risk: Irreversible, Rule: TaintedSink, Evidence: ByContext}
	}
	d := Decision{Action: Allow, Risk: tool.Call.Risk}
	if broken == nil {
		return d
	}
	behind := upstream(from, everything)
	d.Rule, d.Evidence, d.Sources = broken.Rule, broken.Evidence, sourcesOf(behind)
	if d.Evidence == ByContext { // the question held none of the text
		result := g.grade(grade.Call{Tool: tool.Call.Tool, Risk: d.Risk, Arguments: tool.Call.Arguments}, behind)
		d.Evidence, d.Argument = result.Evidence, result.Argument
	}
	if d.Risk == Egress || d.Risk == Irreversible || d.Rule == TaintedSink && d.Evidence != ByContext {
		d.Action = Ask
	}
	return d
}

func (g *Guard) grade(call grade.Call, behind []*node) grade.Result {
	passages := make([]*grade.Passage, len(behind))
	for i, n := range behind {
		passages[i] = &n.passage
	}
	j := g.judge()
	defer g.judges.Put(j)
	return j.grader.Grade(call, passages)
}
