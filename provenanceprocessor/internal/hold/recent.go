package hold

import (
	"github.com/otelprovenance/otel-provenance/internal/engine"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

const recentRefsKept = 4096

// recentRefs is a set of at least the last recentRefsKept spans, and at most twice that.
type recentRefs struct{ young, old map[tenantRef]bool }

type tenantRef struct {
	tenant engine.Tenant
	ref    step.Ref
}

func (r *recentRefs) has(tenant engine.Tenant, ref step.Ref) bool {
	return r.young != nil && (r.young[tenantRef{tenant, ref}] || r.old[tenantRef{tenant, ref}])
}

// add reports whether the span was there already.
func (r *recentRefs) add(tenant engine.Tenant, ref step.Ref) bool {
	seen := r.has(tenant, ref)
	if r.young == nil || len(r.young) == recentRefsKept {
		r.young, r.old = map[tenantRef]bool{}, r.young
	}
	r.young[tenantRef{tenant, ref}] = true
	return seen
}
