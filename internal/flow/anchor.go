package flow

import "iter"

// A reply of another trace is known by its whole text. Inside a longer text it is
// found by an anchor: a piece of it that says where the rest would lie. An anchor
// proves nothing by itself, as replies repeat their prompts and each other.
const anchorBytes = 32

// surround is the extent of a reply around its anchor.
type surround struct {
	before, length uint32
	opening        [8]byte // rules out most texts without reading them
}

func surroundOf(reply string, anchor int) surround {
	s := surround{before: uint32(anchor), length: uint32(len(reply))}
	copy(s.opening[:], reply)
	return s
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

// anchor gives a reply the first of its anchors that is free, or failing that its last.
func (w *World) anchor(reply string) {
	var key uint64
	var own surround
	for at, piece := range anchors(reply) {
		key, own = w.key(anchorKey, piece), surroundOf(reply, at)
		if other, taken := w.recall.anchors.Get(key); !taken || other == own {
			break
		}
	}
	if own.length > 0 {
		w.recall.anchors.Put(key, own)
	}
}

// anchored yields the pieces of a text that its anchors say may be replies.
func (w *World) anchored(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at, piece := range anchors(text) {
			s, known := w.recall.anchors.Get(w.key(anchorKey, piece))
			start := at - int(s.before)
			end := start + int(s.length)
			if known && start >= 0 && end <= len(text) && surroundOf(text[start:end], at-start) == s && !yield(text[start:end]) {
				return
			}
		}
	}
}
