package flow

import (
	"slices"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// Memory is external text that an agent has stored, as digests and ids only.
type Memory struct {
	Digests []uint64 // of its keys and of runs of its words; the low bits hold a printKind
	Path    []finding.Hop
}

const (
	maxRecordPrints = 1024
	kindMask        = 3
	keyPrint        = openingPrint + 1 // the digest of a store and a key
	recordBytes     = 1024
)

// ledger finds tainted memory records again, in any later trace of the tenant.
type ledger struct {
	pending []*Node // writes that are not resolved yet, by start
	prints  map[uint64]ledgerEntry
	records []*record // oldest first
	fresh   []Memory
	bytes   int
	now     int64
	blind   bool // external text was stored, and nothing shows what or where
	// lost holds the first digests of the records that were forgotten, and for a key whether it was overwritten.
	lost   generations[bool]
	doubts doubts
}

type ledgerEntry struct {
	record      *record // the latest to hold the print
	since       int64   // when the first was written, by the spans' clock
	overwritten int64   // when internal text was written under the key since, or 0
	kind        printKind
}

type record struct {
	digests []uint64
	lineage *Lineage
	start   int64 // of the write, by the span's clock
	stored  int64 // by the collector's clock
}

func (m *ledger) isEmpty() bool { return len(m.records) == 0 }

func (m *ledger) size() int { return m.bytes + m.lost.bytes() + m.doubts.bytes() }

// mayWrite reports whether a span writes to memory, or asks for a write in a trace without tool spans.
func (n *Node) mayWrite() bool {
	if n.Kind == step.Tool {
		return n.Tool.Access == step.Write || n.Execution.Memory != nil && n.Execution.Memory.Access == step.Write
	}
	return len(n.graph.tools) == 0 && slices.ContainsFunc(n.Exchange.Output, func(part step.Part) bool {
		return part.Kind == step.CallPart && n.graph.world.policy.Tool(part.Tool).Access == step.Write
	})
}

// expect notes a write as it arrives, since a read may be judged before it is.
func (m *ledger) expect(n *Node) {
	if !n.mayWrite() {
		return
	}
	if at, found := slices.BinarySearchFunc(m.pending, n, byStart); !found || m.pending[at] != n {
		m.pending = slices.Insert(m.pending, at, n)
	}
}

// catchUp resolves the writes that began before a reader began.
func (m *ledger) catchUp(reader *Node) {
	for len(m.pending) > 0 && m.pending[0].Start < reader.horizon() {
		write := m.pending[0]
		m.pending[0] = nil
		if m.pending = m.pending[1:]; write.graph != reader.graph {
			reader.graph.follow(write)
			write.Requests()
		}
	}
}

// withdraw takes a dropped trace's write off the pending list.
func (m *ledger) withdraw(n *Node) {
	if at, found := slices.BinarySearchFunc(m.pending, n, byStart); found && m.pending[at] == n {
		copy(m.pending[1:], m.pending[:at]) // the oldest go first, so little moves
		m.pending[0] = nil
		m.pending = m.pending[1:]
	}
}

func (m *ledger) add(r *record) {
	if m.prints == nil {
		m.prints = map[uint64]ledgerEntry{}
	}
	for _, digest := range r.digests {
		entry := ledgerEntry{record: r, since: r.start, kind: printKind(digest & kindMask)}
		if earlier, ok := m.prints[digest&^kindMask]; ok {
			entry.since = min(entry.since, earlier.since)
		}
		m.prints[digest&^kindMask] = entry
	}
	m.records = append(m.records, r)
	m.bytes += r.size()
}

// overwrite notes that internal text was written under keys.
func (m *ledger) overwrite(keys []uint64, start int64) {
	for _, key := range keys {
		if entry, ok := m.prints[key&^kindMask]; ok && entry.record.start < start {
			entry.overwritten = start
			m.prints[key&^kindMask] = entry
		}
		if m.lost.Has(key) {
			m.lost.Put(key, true)
		}
		m.doubts.clear(key, start)
	}
}

// firstOf returns enough of a record's digests to know it again: the keys come first, then a few prints.
func firstOf(digests []uint64) []uint64 { return digests[:min(len(digests), 8)] }

func (r *record) size() int { return recordBytes + len(r.digests)*(printBytes+16) }

// find returns the lineage of the record that holds a print, if it was written before a reader began.
func (m *ledger) find(hash uint64, reader *Node) (*Lineage, printKind, bool) {
	entry, ok := m.prints[hash&^kindMask]
	if !ok || entry.since >= reader.horizon() {
		return nil, 0, false
	}
	return entry.record.lineage, entry.kind, true
}

// forget drops the oldest records until at most maxBytes are held and none was stored before a time.
func (m *ledger) forget(maxBytes int, before int64) (count int) {
	for ; len(m.records) > 0 && (m.bytes > maxBytes || m.records[0].stored < before); count++ {
		r := m.records[0]
		m.records[0] = nil
		m.records = m.records[1:]
		m.bytes -= r.size()
		for _, digest := range firstOf(r.digests) {
			m.lost.Put(digest, m.prints[digest&^kindMask].overwritten != 0)
		}
		for _, digest := range r.digests {
			if m.prints[digest&^kindMask].record == r {
				delete(m.prints, digest&^kindMask)
			}
		}
	}
	return count
}

// Remembers reports whether any of the tenant's agents has stored text that is or may be external.
func (w *World) Remembers() bool { return w.memory.size() > 0 }

// SetTime tells the World when the memory records that it finds are stored.
func (w *World) SetTime(now int64) { w.memory.now = now }

// Expire forgets the memory records stored before a time. It returns how many
// others had to go to stay within maxBytes.
func (w *World) Expire(expired int64, maxBytes int) (evicted int) {
	w.memory.forget(w.memory.bytes, expired)
	return w.memory.forget(maxBytes, 0)
}

// TakeMemories returns the tainted writes found since it was last called.
func (w *World) TakeMemories() []Memory {
	fresh := w.memory.fresh
	w.memory.fresh = nil
	return fresh
}

// Restore enters a record that an earlier process stored at a time.
func (w *World) Restore(memory Memory, stored int64) {
	if len(memory.Path) == 0 {
		return
	}
	scratch := &Graph{world: &World{}}
	l := scratch.source(memory.Path[0], 0, nil, nil)
	for _, hop := range memory.Path[1:] {
		l = scratch.derive(hop, 0, nil, l)
	}
	scratch.sever()
	w.memory.add(&record{digests: memory.Digests, lineage: l, stored: stored})
}
