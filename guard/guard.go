package guard

import (
	"fmt"
	"sync"

	"go.opentelemetry.io/otel/trace"

	"github.com/otelprovenance/otel-provenance/internal/grade"
	"github.com/otelprovenance/otel-provenance/internal/policy"
	"github.com/otelprovenance/otel-provenance/internal/rule"
)

// A Guard applies one set of settings. It keeps nothing of a run, so one serves
// a whole program. The zero Guard has the default settings and nobody to ask.
//
// Set its fields before its first use, and do not copy it afterwards.
type Guard struct {
	// Approver asks a person about a call. If it is nil, such calls are denied.
	Approver Approver

	// Decide, if set, has the last word on every tainted call that is not a
	// read. The Decision that it is given holds the default Action.
	Decide func(Call, Decision) Action

	// TracerProvider makes the guard's spans. If it is nil, the global one does.
	TracerProvider trace.TracerProvider

	// RecordContent puts prompts, arguments, results and documents on spans.
	// Without it they hold only names, ids and digests.
	RecordContent bool

	// SealKey is the secret behind Seal and Open, of at least 32 random bytes.
	SealKey []byte

	configured *policy.Policy
	judges     sync.Pool
}

// New returns a Guard with the given settings. It reports every fault in them, each under its YAML key.
func New(config Config) (*Guard, error) {
	p, err := policy.New(config)
	if err != nil {
		return nil, fmt.Errorf("guard: %w", err)
	}
	return &Guard{configured: p}, nil
}

var defaultPolicy = sync.OnceValue(func() *policy.Policy {
	p, err := policy.New(Config{})
	if err != nil {
		panic(err) // only the built-in vocabulary can be at fault
	}
	return p
})

func (g *Guard) policy() *policy.Policy {
	if g.configured == nil {
		return defaultPolicy()
	}
	return g.configured
}

// judge holds the parts of the engine that are costly to make and cannot be shared.
type judge struct {
	grader  *grade.Grader
	checker *rule.Checker
}

// judge lends a judge, which goes back to g.judges.
func (g *Guard) judge() *judge {
	if j, ok := g.judges.Get().(*judge); ok {
		return j
	}
	grader := grade.New(g.policy())
	return &judge{grader, rule.NewChecker(grader)}
}
