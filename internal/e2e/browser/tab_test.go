//go:build browser

// Package browser drives the page that `provenance audit --html` writes, in headless Chromium.
package browser

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelprovenance/otel-provenance/internal/e2e/harness"
)

// tab is a report that is open in a browser.
type tab struct {
	t   *testing.T
	ctx context.Context
}

// open audits with the built command and opens the page. The test fails if the
// page throws, breaks its content security policy or requests anything.
func open(t *testing.T, args ...string) tab {
	page := filepath.Join(t.TempDir(), "report.html")
	audit := exec.CommandContext(t.Context(), harness.Path("bin", "provenance"),
		slices.Concat([]string{"audit", "--format", "json", "--fail-on", "never", "--html", page}, args)...)
	audit.Stderr = t.Output()
	require.NoError(t, audit.Run())

	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	t.Cleanup(cancel)
	ctx, closeBrowser := chromedp.NewContext(ctx, chromedp.WithAllocatorOptions(
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true)))
	t.Cleanup(closeBrowser)

	var mu sync.Mutex
	var faults []string
	require.NoError(t, chromedp.Listen(ctx, func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch event := event.(type) {
		case *runtime.EventExceptionThrown:
			faults = append(faults, event.ExceptionDetails.Exception.Description)
		case *log.EventEntryAdded:
			faults = append(faults, event.Entry.Text)
		case *network.EventRequestWillBeSent:
			if event.Request.URL != "file://"+page {
				faults = append(faults, "requested "+event.Request.URL)
			}
		}
	}))
	t.Cleanup(func() {
		mu.Lock()
		defer mu.Unlock()
		assert.Empty(t, faults)
	})

	b := tab{t, ctx}
	b.do(chromedp.EmulateViewport(1400, 960), chromedp.Navigate("file://"+page))
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	require.NoError(b.t, chromedp.Do(b.ctx, steps...))
}

func get[T any](b tab, action chromedp.Action[T]) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, action)
	require.NoError(b.t, err)
	return value
}

// texts returns the text of every element that matches a selector.
func (b tab) texts(selector string) []string {
	b.t.Helper()
	return get(b, chromedp.Evaluate[[]string]("[...document.querySelectorAll("+strconv.Quote(selector)+")].map(e => e.textContent)"))
}

func (b tab) text(selector string) string {
	b.t.Helper()
	texts := b.texts(selector)
	require.Len(b.t, texts, 1, selector)
	return texts[0]
}

func (b tab) click(selector string) { b.t.Helper(); b.do(chromedp.Click(chromedp.CSS(selector))) }

// press types into an element; on a closed select, that picks the option that starts so.
func (b tab) press(selector, keys string) {
	b.t.Helper()
	b.do(chromedp.Focus(chromedp.CSS(selector)), chromedp.KeyEvent(keys))
}

// screenshot keeps a picture when -screenshots names a folder.
func (b tab) screenshot(name string) {
	if *screenshots != "" {
		require.NoError(b.t, os.WriteFile(filepath.Join(*screenshots, name+".png"), get(b, chromedp.CaptureScreenshot()), 0o644))
	}
}
