package flow

// bloom is a set of digests in fixed space. As it fills it errs towards yes,
// which for forgotten records is the safe side. A nil bloom is empty.
type bloom [1 << 14]uint64

func (b *bloom) bytes() int {
	if b == nil {
		return 0
	}
	return len(b) * 8
}

// bits spreads a digest over three positions.
func (*bloom) bits(digest uint64) [3]uint64 {
	const size = len(bloom{}) * 64
	digest *= 0x9e3779b97f4a7c15
	return [3]uint64{digest >> 44 % uint64(size), digest >> 24 % uint64(size), digest >> 4 % uint64(size)}
}

func (b *bloom) add(digest uint64) {
	for _, bit := range b.bits(digest) {
		b[bit/64] |= 1 << (bit % 64)
	}
}

func (b *bloom) has(digest uint64) bool {
	if b == nil {
		return false
	}
	for _, bit := range b.bits(digest) {
		if b[bit/64]&(1<<(bit%64)) == 0 {
			return false
		}
	}
	return true
}
