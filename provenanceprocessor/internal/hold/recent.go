package hold

import (
	"github.com/otelprovenance/otel-provenance/internal/engine"
	"github.com/otelprovenance/otel-provenance/internal/recent"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

const recentRefsKept = 4096

// recentRefs is a set of at least the last recentRefsKept spans, and at most twice that.
type recentRefs struct {
	refs recent.Map[tenantRef, struct{}]
}

func newRecentRefs() recentRefs { return recentRefs{recent.New[tenantRef, struct{}](recentRefsKept)} }

type tenantRef struct {
	tenant engine.Tenant
	ref    step.Ref
}

func (r *recentRefs) has(tenant engine.Tenant, ref step.Ref) bool {
	return r.refs.Has(tenantRef{tenant, ref})
}

// add reports whether the span was there already.
func (r *recentRefs) add(tenant engine.Tenant, ref step.Ref) bool {
	seen := r.has(tenant, ref)
	r.refs.Put(tenantRef{tenant, ref}, struct{}{})
	return seen
}
