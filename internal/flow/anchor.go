package flow

import "iter"

// A reply of another trace is known by its whole text. Inside a longer text it is
// found by an anchor: a piece of it that says where the rest would lie. An anchor
// proves nothing by itself, as replies repeat their prompts and each other.
const anchorBytes = 32

// surround is the extent of a reply around its anchor.
type surround struct {
	before, length uint32
	// ending is a hash of its last bytes, which rules out most texts without reading them.
	// It is zero for the replies of one template, which differ only there.
	ending uint32
}

// widen makes s stand for a further reply too, if that has the same extent.
func (s *surround) widen(other surround) bool {
	if s.before != other.before || s.length != other.length {
		return false
	}
	if s.ending != other.ending {
		s.ending = 0
	}
	return true
}

// mooring holds the replies at one anchor: the first, which no other can displace,
// and the latest that had no anchor to itself.
type mooring [2]surround

func (w *World) surround(reply string, anchor int) surround {
	return surround{uint32(anchor), uint32(len(reply)), uint32(w.key(anchorKey, reply[len(reply)-anchorBytes:]))}
}

// anchors yields the pieces of a text that could be an anchor, after their offsets:
// those that start about one word in four.
func anchors(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for i := 1; i+anchorBytes <= len(text); i++ {
			if text[i-1] == ' ' && text[i]%4 == 0 && text[i] != ' ' && !yield(i, text[i:i+anchorBytes]) {
				return
			}
		}
	}
}

// anchor gives a reply the first of its anchors that is free, or failing that a share of its last.
func (w *World) anchor(reply string) {
	var key uint64
	var m mooring
	for at, piece := range anchors(reply) {
		key = w.key(anchorKey, piece)
		m, _ = w.recall.anchors.Get(key)
		own := w.surround(reply, at)
		if m[0].length == 0 {
			m[0] = own
		}
		if m[0].widen(own) {
			break
		}
		if !m[1].widen(own) {
			m[1] = own
		}
	}
	if m[0].length > 0 {
		w.recall.anchors.Put(key, m)
	}
}

// anchored yields the pieces of a text that its anchors say may be replies.
func (w *World) anchored(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at, piece := range anchors(text) {
			m, _ := w.recall.anchors.Get(w.key(anchorKey, piece))
			for _, s := range m {
				start := at - int(s.before)
				end := start + int(s.length)
				if s.length == 0 || start < 0 || end > len(text) {
					continue
				}
				if reply := text[start:end]; (s.ending == 0 || w.surround(reply, at-start) == s) && !yield(reply) {
					return
				}
			}
		}
	}
}
