package join

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// reporter gathers a span's faults into one finding for each rule.
type reporter struct {
	span   finding.Hop
	work   *budget
	report Report
	faults map[finding.Rule]*fault
}

// fault is a rule's finding in the making. It describes the worst instance.
type fault struct {
	finding.Finding
	weight int
	count  int
}

func newReporter(span finding.Hop, work *budget) *reporter {
	return &reporter{span: span, work: work, faults: map[finding.Rule]*fault{}}
}

func (r *reporter) gap(g step.Gap) { r.report.Gap = max(r.report.Gap, g) }

// raise records an instance of a fault, which is about c unless c is nil. The
// arguments print as bounded names. Once the budget is spent, a failed search
// proves nothing, so nothing is raised.
func (r *reporter) raise(rule finding.Rule, severity finding.Severity, c *chunk, format string, names ...any) {
	if r.work.spent() {
		return
	}
	f := r.faults[rule]
	if f == nil {
		f = &fault{Rule: rule}
		r.faults[rule] = f
	}
	f.count++
	weight := int(severity) << 2
	var sources []finding.Hop
	if c != nil {
		weight += 1 + c.truth.distrust()
		sources = c.truth.sources
	}
	if weight > f.weight {
		f.weight, f.Severity, f.Path, f.Message = weight, severity, r.path(c), fmt.Sprintf(format, names...)
		f.Sources, sources = slices.Clone(sources), f.Sources
	}
	for _, source := range sources {
		f.Sources = addSource(f.Sources, source)
	}
}

// mark adds a range of the prompt to the unmapped_bytes finding, once that is raised.
func (r *reporter) mark(at finding.Range) {
	if f := r.faults[finding.UnmappedBytes]; f != nil && len(f.Ranges) < maxRanges {
		f.Ranges = append(f.Ranges, at)
	}
}

// path leads from c's first source, through its stages, to the span at fault.
func (r *reporter) path(c *chunk) []finding.Hop {
	path := []finding.Hop{r.span}
	if c == nil {
		return path
	}
	source := c.truth.sources[0]
	for at, n := c, 2; at != nil && n < maxPath; at, n = at.from, n+1 {
		if hop := at.stage.hop; hop.Ref != source.Ref && hop.Ref != path[len(path)-1].Ref {
			path = append(path, hop)
		}
	}
	path = append(path, source)
	slices.Reverse(path)
	return path
}

// segment adds to the manifest a range of the prompt: c's, or the template's if c is nil.
func (r *reporter) segment(size int, at finding.Range, c *chunk) {
	if r.report.Manifest == nil {
		r.report.Manifest = &finding.Manifest{}
	}
	m := r.report.Manifest
	m.Size = max(m.Size, size, at.End)
	switch {
	case len(m.Segments) == maxSegments:
		m.Omitted++
	case c == nil:
		m.Segments = append(m.Segments, finding.Segment{Range: at, Template: true})
	default:
		d := c.truth.documents[0]
		m.Segments = append(m.Segments, finding.Segment{Range: at, Chunk: clip(c.id), Source: d.hop.Name, Trust: d.origin})
	}
}

func (r *reporter) finish() Report {
	if r.work.spent() {
		r.gap(step.OverLimit)
	}
	for _, f := range r.faults {
		if f.count > 1 {
			f.Message += fmt.Sprintf(" (and %d more)", f.count-1)
		}
		slices.SortFunc(f.Ranges, func(a, b finding.Range) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
		f.Ranges = slices.Compact(f.Ranges)
		r.report.Findings = append(r.report.Findings, f.Finding)
	}
	slices.SortFunc(r.report.Findings, func(a, b finding.Finding) int { return cmp.Compare(a.Rule, b.Rule) })
	return r.report
}

// clip bounds a name that a span supplied.
func clip(name string) string {
	if scheme, rest, isURL := strings.Cut(name, "://"); isURL {
		// A signed link holds a credential, and a search page's holds the user's question.
		if end := strings.IndexAny(rest, "?#"); end >= 0 {
			rest = rest[:end]
		}
		host, _, _ := strings.Cut(rest, "/")
		name = scheme + "://" + rest[strings.LastIndexByte(host, '@')+1:]
	}
	if len(name) <= maxName {
		return name
	}
	return strings.ToValidUTF8(name[:maxName], "") + "…"
}

func (c *chunk) String() string {
	if c.id == "" {
		return "a chunk without an id"
	}
	return "chunk " + strconv.Quote(clip(c.id))
}

func (l *lineage) String() string { return strconv.Quote(l.sources[0].Name) }

func (s labelSet) String() string {
	const most = 3
	names := make([]string, 0, most+1)
	for _, l := range s[:min(len(s), most)] {
		names = append(names, fmt.Sprintf("%q (%s)", clip(l.Source), cmp.Or(string(l.Trust), "no trust")))
	}
	if len(s) > most {
		names = append(names, fmt.Sprintf("%d more", len(s)-most))
	}
	return cmp.Or(strings.Join(names, ", "), "nothing")
}
