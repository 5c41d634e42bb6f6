package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/replay"
)

func findingTotals(result *replay.Result) string {
	if len(result.Findings) == 0 {
		return "No findings."
	}
	by := map[finding.Severity]int{}
	for i := range result.Findings {
		by[result.Findings[i].Severity]++
	}
	return fmt.Sprintf("%s: %d high, %d medium, %d low.",
		count(len(result.Findings), "finding"), by[finding.High], by[finding.Medium], by[finding.Low])
}

func verdictTotals(result *replay.Result) string {
	text := fmt.Sprintf("Audited %d of %s: %d flagged, %d clean, %d unverified", result.Audited(), count(result.Spans, "span"),
		result.Verdicts[finding.Flagged], result.Verdicts[finding.Clean], result.Verdicts[finding.Unverified])
	if len(result.Reasons) > 0 {
		text += " (" + reasonTotals(result) + ")"
	}
	return text + "."
}

func reasonTotals(result *replay.Result) string {
	var reasons []string
	for _, reason := range slices.Sorted(maps.Keys(result.Reasons)) {
		reasons = append(reasons, fmt.Sprintf("%d %s", result.Reasons[reason], reason))
	}
	return strings.Join(reasons, ", ")
}

// Notes says what kept the audit from seeing everything, and how to mend it.
func Notes(result *replay.Result) []string {
	if result.Audited() == 0 {
		return []string{nothingAudited(result)}
	}
	var notes []string
	for _, advice := range slices.SortedFunc(maps.Keys(result.Hidden), compareAdvice) {
		note := fmt.Sprintf("Content is missing from %s", count(result.Hidden[advice], "span"))
		if advice.Framework != "" {
			note += " of " + Escape(advice.Framework)
		}
		if advice.Setting != "" {
			note += ". To record it: " + Escape(strings.TrimSuffix(advice.Setting, "."))
		}
		notes = append(notes, note+".")
	}
	if result.Squeezed {
		notes = append(notes, "The input outgrew the memory budget, so traces were judged as it was read. "+
			"If the parts of a trace or of a conversation lie far apart in it, raise --max-memory-mib.")
	}
	return notes
}

func nothingAudited(result *replay.Result) string {
	if result.SawGenAI {
		return fmt.Sprintf("No verdicts: the GenAI spans among the %s read hold no model call, tool call or provenance claim. "+
			"Retrievals and rerankings are checked, and get a verdict only when at fault.", count(result.Spans, "span"))
	}
	return fmt.Sprintf("Nothing was audited: no GenAI spans among the %s read. "+
		"The audit needs model calls, tool calls or provenance claims.", count(result.Spans, "span"))
}

func compareAdvice(a, b replay.Advice) int {
	return cmp.Or(cmp.Compare(a.Framework, b.Framework), cmp.Compare(a.Setting, b.Setting))
}
