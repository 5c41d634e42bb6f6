package report

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"

	"github.com/otelprovenance/otel-provenance/internal/replay"
)

var (
	//go:embed page/page.html
	pageMarkup string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/dom.js
	domScript string
	//go:embed page/graph.js
	graphScript string
	//go:embed page/detail.js
	detailScript string
	//go:embed page/list.js
	listScript string
)

// HTML writes one page that needs no other file and no network. It shows
// content only if the result holds excerpts.
//
// Whatever came from a trace reaches the page as JSON, and the script puts it
// into text nodes. The content security policy admits that script alone.
func HTML(w io.Writer, result *replay.Result) error {
	markup, err := template.New("page").Parse(pageMarkup)
	if err != nil {
		return err
	}
	script := domScript + graphScript + detailScript + listScript
	return markup.Execute(w, struct {
		Policy string
		Style  template.CSS
		Script template.JS
		Data   pageData
	}{
		Policy: "default-src 'none'; script-src " + hashSource(script) + "; style-src " + hashSource(pageStyle),
		Style:  template.CSS(pageStyle), //nolint:gosec // embedded at build time
		Script: template.JS(script),     //nolint:gosec // embedded at build time
		Data:   newPageData(result),
	})
}

func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
