package tracefile

// How far a file is read ahead of its consumer.
const (
	piecesAhead = 32
	bytesAhead  = 1 << 20
)

// piece is a part of a file that can be decoded apart from the rest.
type piece struct {
	size   int
	decode func() (Batch, error)
}

// at returns the piece with its error placed in the file.
func (p piece) at(place func(error) error) piece {
	return piece{size: p.size, decode: func() (Batch, error) {
		batch, err := p.decode()
		if err != nil {
			return Batch{}, place(err)
		}
		return batch, nil
	}}
}

// decoding is a piece on its way to being a batch.
type decoding struct {
	size  int
	done  chan struct{}
	batch Batch
	err   error
}

// pipeline decodes pieces side by side, and yields their batches in order.
// Decoding is the larger part of an audit.
type pipeline struct {
	yield func(Batch) bool
	queue []*decoding
	bytes int
	err   error // once set, nothing more is yielded
}

// add starts on a piece, and reports whether more are wanted.
func (p *pipeline) add(next piece) bool {
	d := &decoding{size: next.size, done: make(chan struct{})}
	go func() {
		defer close(d.done)
		d.batch, d.err = next.decode()
	}()
	p.queue, p.bytes = append(p.queue, d), p.bytes+d.size
	for len(p.queue) > piecesAhead || p.bytes > bytesAhead && len(p.queue) > 1 {
		p.deliver()
	}
	return p.err == nil
}

func (p *pipeline) deliver() {
	d := p.queue[0]
	p.queue[0] = nil
	p.queue, p.bytes = p.queue[1:], p.bytes-d.size
	<-d.done
	switch {
	case p.err != nil:
	case d.err != nil:
		p.err = d.err
	case !p.yield(d.batch):
		p.err = errStopped
	}
}

// finish waits for every piece, and returns the first error.
func (p *pipeline) finish() error {
	for len(p.queue) > 0 {
		p.deliver()
	}
	return p.err
}
