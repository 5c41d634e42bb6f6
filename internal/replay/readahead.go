package replay

import (
	"iter"

	"github.com/otelprovenance/otel-provenance/internal/tracefile"
)

// batchesAhead evens out batches of different cost.
const batchesAhead = 8

// readAhead runs batches on another goroutine, so that decoding and auditing overlap.
func readAhead(batches iter.Seq2[tracefile.Batch, error]) iter.Seq2[tracefile.Batch, error] {
	type item struct {
		batch tracefile.Batch
		err   error
	}
	return func(yield func(tracefile.Batch, error) bool) {
		items, done := make(chan item, batchesAhead), make(chan struct{})
		defer close(done)
		go func() {
			defer close(items)
			for batch, err := range batches {
				select {
				case items <- item{batch, err}:
				case <-done:
					return
				}
			}
		}()
		for item := range items {
			if !yield(item.batch, item.err) {
				return
			}
		}
	}
}
