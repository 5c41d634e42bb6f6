package flow

// doubts holds the first digests of the memory records behind which external text may lie,
// each with the start of its latest write. It is a table of its own so that doubt, which is
// common, never pushes taint out.
type doubts struct{ generations[int64] }

func (d *doubts) add(digests []uint64, start int64) {
	for _, digest := range firstOf(digests) {
		earlier, _ := d.Get(digest)
		d.Put(digest, max(earlier, start))
	}
}

// clear notes that internal text was written under a key.
func (d *doubts) clear(key uint64, start int64) {
	if written, ok := d.Get(key); ok && written <= start {
		d.Delete(key)
	}
}
