// Package guard stops a hijacked agent before it acts. It applies the rules of
// the provenance processor inside the agent, and writes claims on spans so that
// a collector can check the agent in its turn.
//
// # Values
//
// All text that reaches a model is held as a [Value], which knows whether a
// stranger can have written into it. Text enters through [Guard.User], [System],
// [Guard.Ingest], [Guard.Run] and [Guard.Retrieve]. What is made from it, by a
// model in [Guard.Derive] or by code in [Combine], is external if any input was.
// The guard knows only the inputs that it is told of: it never searches a
// string for where it came from.
//
// # The gate
//
// [Guard.Run] runs a tool if the gate lets it. A call with external text behind
// it that sends data out or cannot be undone needs a person's approval, and
// without an [Approver] it is denied.
//
// Three things remove taint: a field that passes its schema ([Value.Field]), a
// value that an internal tool also returned ([Verify]), and an approval, which
// holds for one call.
//
// # Tags and chunks
//
// [Guard.Authorize] checks that bytes are what a tool returned, with no model
// in between. [Chunks] keeps retrieved text and its labels together until
// [Chunks.Assemble] packs them into a [Context].
//
// # Errors and spans
//
// A refusal is an [*Error] that names its rule. Errors and spans hold names, ids
// and digests; spans hold text only if [Guard.RecordContent] is set.
//
// Every type is safe for concurrent use, and every zero value errs on the safe side.
package guard
