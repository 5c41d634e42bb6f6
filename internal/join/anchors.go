package join

import (
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// anchor is where a block lies in a passage.
type anchor struct {
	key     uint64
	passage *passage
	offset  int32
	next    int32 // the anchor before it in its bucket, counted from 1
}

// anchors is a hash table of blocks. It is asked at every byte of a text, nearly
// always in vain, and a sparse array says no several times faster than a map.
type anchors struct {
	all     []anchor
	buckets []int32 // the latest anchor of each, counted from 1
	shift   int
}

// scatter is random so that no text can be made to fill one bucket. No result depends on it.
var scatter = rand.Uint64() | 1 //nolint:gosec // the generator is seeded by the system

func (t *anchors) bucket(key uint64) *int32 { return &t.buckets[key*scatter>>(t.shift&63)] }

// reserve makes room for more anchors.
func (t *anchors) reserve(more int) {
	const bucketsPerAnchor = 8
	t.all = slices.Grow(t.all, more)
	wanted := (len(t.all) + more) * bucketsPerAnchor
	if wanted <= len(t.buckets) {
		return
	}
	width := bits.Len(uint(wanted))
	t.buckets, t.shift = make([]int32, 1<<width), 64-width
	for i := range t.all {
		head := t.bucket(t.all[i].key)
		t.all[i].next, *head = *head, int32(i+1)
	}
}

// add anchors the block at an offset, for which there is room, unless it already
// leads to the passage or to enough others.
func (t *anchors) add(p *passage, offset int) {
	key := hashBlock(p.text[offset:])
	head, count := t.bucket(key), 0
	for at := *head; at != 0; at = t.all[at-1].next {
		if a := &t.all[at-1]; a.key == key {
			if count++; count == maxAnchors || a.passage == p {
				return
			}
		}
	}
	t.all = append(t.all, anchor{key: key, passage: p, offset: int32(offset), next: *head})
	*head = int32(len(t.all))
}

// seek returns the first position from i on whose block may be anchored, with its
// key and the head of its bucket, which is 0 if there is no such position.
func (t *anchors) seek(text string, i int) (position int, key uint64, head int32) {
	for ; i+block <= len(text) && len(t.buckets) > 0; i++ {
		key = hashBlock(text[i : i+block])
		if head = *t.bucket(key); head != 0 {
			break
		}
	}
	return i, key, head
}

// hashBlock hashes the block that s starts with. A collision costs one comparison.
func hashBlock(s string) uint64 {
	b := []byte(s[:block]) // not copied, as it is only read
	return binary.LittleEndian.Uint64(b)*0x9e3779b97f4a7c15 ^ binary.LittleEndian.Uint64(b[8:])
}
