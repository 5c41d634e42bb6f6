package join

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// block is the length of the pieces by which passages are indexed. A whole
	// passage is always found, and so is any stretch of one that is two blocks long
	// and is not boilerplate.
	block = 16
	// minStretch is the least of a passage that counts as a part of it.
	minStretch = 2 * block
	// maxAnchors is how many passages one block leads to. It bounds the cost of boilerplate.
	maxAnchors = 4
)

// passage is a distinct folded text.
type passage struct {
	text   string
	since  int64    // the end of the first stage that put it out
	chunks []*chunk // that had this text
	packed []*chunk // that put it in a payload
}

// index finds the passages that a text holds, in one pass over the text.
type index struct {
	passages map[string]*passage
	ordered  []*passage // oldest first
	anchors  anchors
	short    [256]uint16 // by first byte, a bit for the length of each passage shorter than a block
	loose    []*passage  // those whose blocks were all taken, which are searched for one by one
	bytes    int
}

// match is a stretch of a text that is also in a passage.
type match struct {
	span
	passage *passage
	offset  int // of the stretch in the passage
}

func (m match) whole() bool { return m.len() == len(m.passage.text) }

// notable reports whether a match is more than a phrase from the middle of a passage.
func (m match) notable() bool {
	return m.len() >= minStretch || m.len() > 0 && (m.offset == 0 || m.offset+m.len() == len(m.passage.text))
}

// add returns the passage for a folded text that is not empty.
func (x *index) add(text string, now int64) *passage {
	if p := x.passages[text]; p != nil {
		return p
	}
	if x.passages == nil {
		x.passages = map[string]*passage{}
	}
	p := &passage{text: text, since: now}
	x.passages[text] = p
	x.ordered = append(x.ordered, p)
	before := len(x.anchors.all)
	x.anchors.reserve(blocksIn(text))
	for i := 0; i < len(text) && len(text) >= block; i += block {
		x.anchors.add(p, min(i, len(text)-block))
	}
	if len(text) < block {
		x.short[text[0]] |= 1 << len(text)
	} else if len(x.anchors.all) == before {
		x.loose = append(x.loose, p)
	}
	x.bytes += passageBytes + len(text) + (len(x.anchors.all)-before)*anchorBytes
	return p
}

func blocksIn(text string) int { return (len(text) + block - 1) / block }

// search returns the stretches of a folded text that are in passages put out by
// the given time. They may overlap.
func (x *index) search(text string, by int64, work *budget) []match {
	var matches []match
	last := map[*passage]match{}
	for i, key, at := x.anchors.seek(text, 0); at != 0 && !work.spent(); i, key, at = x.anchors.seek(text, i+1) {
		for ; at != 0; at = x.anchors.all[at-1].next {
			a := &x.anchors.all[at-1]
			p, offset := a.passage, int(a.offset)
			if a.key != key || p.since > by {
				continue
			}
			// Within a match there is nothing more to find, unless the passage
			// repeats itself and was matched out of step.
			if m := last[p]; i+block <= m.end &&
				(offset > 0 || m.whole() || !work.spend(len(p.text)/workPerByte) || !strings.HasPrefix(text[i:], p.text)) {
				continue
			}
			m := extend(text, i, p, offset)
			if work.spend(m.len()+workPerMatch) && m.notable() {
				last[p] = m
				matches = append(matches, m)
			}
		}
	}
	for _, p := range x.loose {
		if p.since > by || !work.spend(len(text)+block) {
			break
		}
		if i := strings.Index(text, p.text); i >= 0 {
			matches = append(matches, match{span: span{i, i + len(p.text)}, passage: p})
		}
	}
	return matches
}

// find is search for a text whose words can be told apart, and so also finds the
// passages shorter than a block. The matches are in order of their starts.
func (x *index) find(s *sheet, by int64, work *budget) []match {
	matches := x.search(s.text, by, work)
	hasShort := x.short != [256]uint16{}
	for i := 0; hasShort && i < len(s.text) && !work.spent(); i++ {
		sizes := x.short[s.text[i]]
		if sizes == 0 || s.splitsWord(i) {
			continue
		}
		for ; sizes != 0; sizes &= sizes - 1 {
			end := i + bits.TrailingZeros16(sizes)
			if end > len(s.text) || s.splitsWord(end) || !work.spend(block) {
				continue
			}
			if p := x.passages[s.text[i:end]]; p != nil && p.since <= by && work.spend(workPerMatch) {
				matches = append(matches, match{span: span{i, end}, passage: p})
			}
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(a.start, b.start) })
	return matches
}

// extend returns the longest run of whole characters in which text, around i,
// agrees with the passage around offset.
func extend(text string, i int, p *passage, offset int) match {
	shift := offset - i
	start, end := i, i
	for start > 0 && start+shift > 0 && text[start-1] == p.text[start-1+shift] {
		start--
	}
	for end+block <= min(len(text), len(p.text)-shift) && text[end:end+block] == p.text[end+shift:end+shift+block] {
		end += block
	}
	for end < len(text) && end+shift < len(p.text) && text[end] == p.text[end+shift] {
		end++
	}
	for start < end && !utf8.RuneStart(text[start]) {
		start++
	}
	for start < end && end < len(text) && !utf8.RuneStart(text[end]) {
		end--
	}
	return match{span: span{start, end}, passage: p, offset: start + shift}
}
