package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/otelprovenance/otel-provenance/internal/report"
	"github.com/otelprovenance/otel-provenance/internal/tracefile"
)

const (
	progressInterval = 250 * time.Millisecond
	clearLine        = "\r\x1b[K"
)

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

func colorOf(cmd *cobra.Command) report.Color {
	return report.Color(isTerminal(cmd.OutOrStdout()) && os.Getenv("NO_COLOR") == "")
}

// showProgress keeps a line up to date on a terminal, until stop removes it.
func showProgress(w io.Writer, files *tracefile.Files) (stop func()) {
	if !isTerminal(w) {
		return func() {}
	}
	done := make(chan struct{})
	var painter sync.WaitGroup
	painter.Go(func() {
		for tick := time.Tick(progressInterval); ; {
			select {
			case <-tick:
				_, _ = io.WriteString(w, clearLine+progress(files.Progress()))
			case <-done:
				_, _ = io.WriteString(w, clearLine)
				return
			}
		}
	})
	return func() {
		close(done)
		painter.Wait()
	}
}

func progress(read, size int64) string {
	switch {
	case size == 0 || read > size:
		return fmt.Sprintf("Reading: %d MiB", read>>20)
	case read == size:
		return "Judging"
	}
	return fmt.Sprintf("Reading: %d of %d MiB (%d%%)", read>>20, size>>20, 100*read/size)
}
