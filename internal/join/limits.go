package join

// Past these limits a span has the gap OverLimit.
const (
	maxItems = 20_000  // chunks, ranges and labels on one span
	maxText  = 8 << 20 // bytes of chunks, payload or prompt on one span

	// Comparing texts is quadratic on input made for it, so each byte of input
	// pays for a fixed amount of work, counted in bytes compared.
	workPerByte  = 128
	workPerSpan  = 1 << 18
	maxWork      = 1 << 28 // on one span
	workPerMatch = 256
	itemSize     = 64 // what a chunk, range or label counts as, in input and in work
)

// These keep look-ups and reports small.
const (
	lookBack    = 64 // earlier chunks considered for one id or one text
	maxName     = 200
	maxSources  = 16
	maxPath     = 16
	maxRanges   = 32
	maxSegments = 256
)

// What the structures weigh, with their share of the maps that hold them.
const (
	stageBytes    = 256
	chunkBytes    = 400
	lineageBytes  = 160
	documentBytes = 128
	labelBytes    = 32
	partBytes     = 64
	passageBytes  = 192
	anchorBytes   = 72
)

// budget is the work that may still be done.
type budget int64

func (b *budget) earn(size int) {
	*b = min(max(*b, 0)+budget(size)*workPerByte+workPerSpan, maxWork)
}

// spend reports whether the work may be done.
func (b *budget) spend(work int) bool {
	*b -= budget(work)
	return !b.spent()
}

func (b *budget) spent() bool { return *b < 0 }

// latest returns the end of a list that is worth looking through.
func latest[T any](list []T) []T { return list[max(0, len(list)-lookBack):] }
