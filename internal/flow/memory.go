package flow

import (
	"encoding/binary"
	"slices"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/grade"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// digestsOfKeys hashes the records that a call names. Memory tools share one store, which has no name.
func (c *Call) digestsOfKeys() (digests []uint64) {
	add := func(store string, keys []string) {
		for _, key := range keys {
			if content.New(key).State == content.Whole && key != "" {
				sum := step.Sum(store + "\x00" + key)
				digests = append(digests, binary.BigEndian.Uint64(sum[:])&^kindMask|uint64(keyPrint))
			}
		}
	}
	if c.memory != nil {
		add(c.memory.Store, c.memory.Keys)
	}
	if c.memory == nil || len(c.Spans) > 1 {
		add("", c.Tool.MemoryKeys(c.Arguments))
	}
	return digests
}

// remember enters a tainted write in the ledger. n shows the call.
func (c *Call) remember(n *Node) {
	g := c.graph
	if c.Access != step.Write || c.Approval == Approved || slices.Contains(n.remembered, c.part) {
		return
	}
	if !c.Input.External() {
		switch {
		case c.Failed:
		case n.unfollowed() != step.NoGap || c.Chooser != nil && c.Chooser.unfollowed() != step.NoGap:
			g.world.memory.doubts.add(c.digestsOfRecord(), n.Start)
		case n.Missing() == step.NoGap:
			g.world.memory.overwrite(c.digestsOfKeys(), n.Start)
		}
		return
	}
	n.remembered = append(n.remembered, c.part)
	digests := c.digestsOfRecord()
	g.remembers = true
	if len(digests) == 0 {
		g.world.memory.blind = g.world.memory.blind || !c.Arguments.Visible()
		return
	}
	m, written := &g.world.memory, g.derive(c.Hop(), c.time, nil, c.Input)
	m.add(&record{digests: digests, lineage: written, start: n.Start, stored: m.now})
	m.fresh = append(m.fresh, Memory{Digests: digests, Path: written.Trail().Path})
}

// digestsOfRecord hashes what a write stores: its keys, and then its text.
func (c *Call) digestsOfRecord() []uint64 {
	digests := c.digestsOfKeys()
	if c.Arguments.Visible() {
		keys, usersOwn := c.Tool.MemoryKeys(c.Arguments), c.printsOfUser()
		for _, field := range content.Fields(c.Arguments.Raw) {
			if slices.Contains(keys, field.Value) || field.Literal {
				continue
			}
			for hash, kind := range printsOf(field.Value) {
				if len(digests) == maxRecordPrints {
					break
				}
				if !usersOwn[hash] {
					digests = append(digests, hash&^kindMask|uint64(kind))
				}
			}
		}
	}
	return digests
}

// printsOfUser returns the prints of the user's own words behind a call. Storing them does not make them a stranger's.
func (c *Call) printsOfUser() map[uint64]bool {
	prints := map[uint64]bool{}
	for _, passage := range c.Upstream().Passages {
		if passage.Kind == grade.User && c.graph.world.policy.UserOrigin() != step.External && c.graph.afford(len(passage.Text.Raw)) {
			for hash, kind := range printsOf(passage.Text.Raw) {
				prints[hash] = kind != openingPrint
			}
		}
	}
	return prints
}

// recallMemory finds the tainted writes that a read returns, by key or by content.
func (g *Graph) recallMemory(reader *Node, c *Call) (found *Lineage) {
	m := &g.world.memory
	m.catchUp(reader)
	keys, lost, unsure := c.digestsOfKeys(), false, m.lost.Lost()
	doubted := slices.ContainsFunc(keys, m.doubts.Has)
	for _, key := range keys {
		// If a write only added to the record, the old text is still there to be found.
		if at := m.prints[key&^kindMask].overwritten; at == 0 || at > reader.Start || c.Result.State != content.Whole {
			l, _, _ := m.find(key, reader)
			found = g.merge(found, l)
		}
		// Of a forgotten record too little is left to tell that.
		overwritten, was := m.lost.Get(key)
		lost, unsure = lost || was && !overwritten, unsure || overwritten
	}
	if c.Result.State != content.Whole && len(keys) == 0 && g.remembers {
		found = g.merge(found, g.before(reader.Start).all) // this trace has stored external text, and nothing says which
	}
	if c.Result.Visible() && (!m.isEmpty() || m.lost.Len()+m.doubts.Len() > 0) && g.afford(len(c.Result.Raw)) {
		var last *Lineage
		seekPrints(content.AppendWords(nil, c.Result.Raw), func(hash uint64, _, _ int) bool {
			l, kind, ok := m.find(hash, reader)
			if ok && kind != openingPrint && l != last {
				found, last = g.merge(found, l), l
			}
			hash &^= kindMask
			run, value, opening := hash|uint64(runPrint), hash|uint64(valuePrint), hash|uint64(openingPrint)
			lost = lost || m.lost.Has(run) || m.lost.Has(value)
			doubted = doubted || m.doubts.Has(run) || m.doubts.Has(value)
			return ok || m.lost.Has(opening) || m.doubts.Has(opening)
		})
	}
	switch {
	case found != nil || c.Tool.Origin != step.Internal:
		return found
	case m.blind || doubted && !lost:
		reader.doubt(step.NotFollowed)
	case unsure && !lost:
		reader.doubt(step.Evicted)
	}
	if lost {
		return g.forgotten(reader.Ref)
	}
	return nil
}
