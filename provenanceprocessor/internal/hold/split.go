package hold

import (
	"iter"

	"go.opentelemetry.io/collector/pdata/ptrace"
)

// Spans yields a request's spans in order. Steps, entries and verdicts keep that order.
func Spans(td ptrace.Traces) iter.Seq2[int, ptrace.Span] {
	return func(yield func(int, ptrace.Span) bool) {
		i := 0
		for _, resource := range td.ResourceSpans().All() {
			for _, scope := range resource.ScopeSpans().All() {
				for _, span := range scope.Spans().All() {
					if !yield(i, span) {
						return
					}
					i++
				}
			}
		}
	}
}

// take moves the spans at the picked positions out of td, under copies of
// their resources and scopes. Groups that it empties go with them.
func take(td ptrace.Traces, picked func(i int) bool) ptrace.Traces {
	taken, i := ptrace.NewTraces(), -1
	td.ResourceSpans().RemoveIf(func(resource ptrace.ResourceSpans) bool {
		var toResource ptrace.ResourceSpans
		resourceCopied := false
		resource.ScopeSpans().RemoveIf(func(scope ptrace.ScopeSpans) bool {
			var toScope ptrace.ScopeSpans
			scopeCopied := false
			scope.Spans().RemoveIf(func(span ptrace.Span) bool {
				if i++; !picked(i) {
					return false
				}
				if !resourceCopied {
					toResource, resourceCopied = taken.ResourceSpans().AppendEmpty(), true
					resource.Resource().CopyTo(toResource.Resource())
					toResource.SetSchemaUrl(resource.SchemaUrl())
				}
				if !scopeCopied {
					toScope, scopeCopied = toResource.ScopeSpans().AppendEmpty(), true
					scope.Scope().CopyTo(toScope.Scope())
					toScope.SetSchemaUrl(scope.SchemaUrl())
				}
				span.MoveTo(toScope.Spans().AppendEmpty())
				return true
			})
			return scopeCopied && scope.Spans().Len() == 0
		})
		return resourceCopied && resource.ScopeSpans().Len() == 0
	})
	return taken
}

// takeAll is take for every span, in constant time. The pipeline may recycle
// a request once it is answered, so what is held needs a container of its own.
func takeAll(td ptrace.Traces) ptrace.Traces {
	taken := ptrace.NewTraces()
	td.MoveTo(taken)
	return taken
}
