package report

import (
	"time"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/replay"
	"github.com/otelprovenance/otel-provenance/internal/rule"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// pageData is what the page's script draws.
type pageData struct {
	Totals   string                    `json:"totals"`
	Verdicts map[finding.Status]int    `json:"verdicts"`
	Notes    []string                  `json:"notes,omitempty"`
	Rules    map[finding.Rule]pageRule `json:"rules"`
	Findings []pageFinding             `json:"findings"`
	Runs     map[string][]pageSpan     `json:"runs"` // by trace id
}

type pageRule struct {
	Summary string `json:"summary"`
	Advice  string `json:"advice"`
}

type pageFinding struct {
	jsonFinding

	Service string       `json:"service,omitempty"`
	Time    string       `json:"time,omitempty"`
	Prompt  *pagePrompt  `json:"prompt,omitempty"`
	Excerpt *pageExcerpt `json:"excerpt,omitempty"`
}

type pagePrompt struct {
	Size     int           `json:"size"`
	Segments []pageSegment `json:"segments,omitempty"`
	Omitted  int           `json:"omitted,omitempty"`
}

type pageSegment struct {
	jsonRange

	Chunk  string `json:"chunk,omitempty"`
	Source string `json:"source,omitempty"`
	Trust  string `json:"trust"` // an origin, "template" or "unknown"
}

type pageExcerpt struct {
	Before    string `json:"before"`
	Match     string `json:"match"`
	After     string `json:"after"`
	Arguments string `json:"arguments"`
}

// pageSpan has its times in milliseconds from the start of its run.
type pageSpan struct {
	ID     string         `json:"id"`
	Name   string         `json:"name"`
	Kind   string         `json:"kind,omitempty"`
	Start  float64        `json:"start"`
	End    float64        `json:"end"`
	Status finding.Status `json:"status"`
	Origin step.Origin    `json:"origin"`
}

var kindNames = map[step.Kind]string{step.Model: "model", step.Tool: "tool", step.Retrieval: "retrieval", step.Rerank: "rerank"}

func newPageData(result *replay.Result) pageData {
	data := pageData{
		Totals: verdictTotals(result), Verdicts: result.Verdicts, Notes: Notes(result),
		Rules:    map[finding.Rule]pageRule{},
		Findings: make([]pageFinding, len(result.Findings)),
		Runs:     map[string][]pageSpan{},
	}
	for _, r := range rule.All() {
		data.Rules[r.Name] = pageRule{Summary: r.Summary, Advice: r.Advice}
	}
	for i := range result.Findings {
		data.Findings[i] = newPageFinding(&result.Findings[i])
	}
	for id, run := range result.Runs {
		data.Runs[id.String()] = newPageRun(run)
	}
	return data
}

func newPageFinding(f *replay.Finding) pageFinding {
	out := pageFinding{jsonFinding: toJSON(&f.Finding), Service: f.Service}
	if f.Time > 0 {
		out.Time = timestamp(f.Time)
	}
	if f.Manifest != nil {
		out.Prompt = newPagePrompt(f.Manifest)
	}
	if e := f.Excerpt; e != nil {
		out.Excerpt = &pageExcerpt{Before: e.Before, Match: e.Match, After: e.After, Arguments: e.Arguments}
	}
	return out
}

func newPagePrompt(manifest *finding.Manifest) *pagePrompt {
	prompt := &pagePrompt{Size: manifest.Size, Omitted: manifest.Omitted}
	for _, s := range manifest.Segments {
		segment := pageSegment{jsonRange: jsonRange(s.Range), Chunk: s.Chunk, Source: s.Source, Trust: string(s.Trust)}
		switch {
		case s.Template:
			segment.Trust = "template"
		case s.Trust == "":
			segment.Trust = "unknown"
		}
		prompt.Segments = append(prompt.Segments, segment)
	}
	return prompt
}

func newPageRun(run []replay.Span) []pageSpan {
	spans := make([]pageSpan, len(run))
	since := func(nanoseconds int64) float64 {
		return float64(time.Duration(nanoseconds-run[0].Start).Microseconds()) / 1000
	}
	for i, s := range run {
		spans[i] = pageSpan{
			ID: s.ID.String(), Name: s.Name, Kind: kindNames[s.Kind],
			Start: since(s.Start), End: since(s.End), Status: s.Status, Origin: s.Origin,
		}
	}
	return spans
}
