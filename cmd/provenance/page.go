package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/replay"
	"github.com/otelprovenance/otel-provenance/internal/report"
)

// checkPagePath runs before a long audit. It also saves the traces of someone
// who takes --html for a switch, and so names them as the page.
func checkPagePath(path string) error {
	if strings.HasPrefix(path, "-") { // standard output, or the next flag
		return fmt.Errorf("--html needs a file's name, and not %s", path)
	}
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return fmt.Errorf("--html: %w", err)
	}
	isPage := strings.HasPrefix(strings.ToLower(filepath.Ext(path)), ".htm")
	if info, err := os.Stat(path); err == nil && info.Size() > 0 && !isPage {
		return fmt.Errorf("--html names the page to write, and %s exists and is not one", path)
	}
	return nil
}

// writePage creates the page for its owner alone. One with content is so even
// where it replaces a page that was shared.
func writePage(path string, result *replay.Result, hasContent bool) error {
	const ownerOnly = 0o600
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, ownerOnly)
	if err != nil {
		return err
	}
	if info, err := file.Stat(); hasContent && err == nil && info.Mode().IsRegular() {
		if err := file.Chmod(ownerOnly); err != nil {
			return errors.Join(err, file.Close())
		}
	}
	return errors.Join(report.HTML(file, result), file.Close())
}
