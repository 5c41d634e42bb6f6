package report

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/otelprovenance/otel-provenance/internal/policy"
	"github.com/otelprovenance/otel-provenance/internal/replay"
)

const starterHelp = `# For processors::provenance, after any entries you have. As printed it changes nothing.
# Set origin: internal where no stranger can write into a tool's results, and correct each risk.
tools:`

// literalName keeps a name from being read as a glob or as a ${reference}.
var literalName = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`, `$`, `$$`)

// Tools lists the tools that were called, as the policy sees them, and settings to start from.
func Tools(w io.Writer, result *replay.Result, rules *policy.Policy) error {
	p := newPrinter(w, false)
	var tools []*policy.Tool
	for _, name := range slices.Sorted(maps.Keys(result.Tools)) {
		tools = append(tools, rules.Tool(name))
	}
	switch {
	case len(tools) > 0:
		table := tabwriter.NewWriter(p, 0, 0, 2, ' ', 0)
		_, _ = fmt.Fprintln(table, "TOOL\tTRACES\tORIGIN\tRISK\tNOTES")
		for _, tool := range tools {
			_, _ = fmt.Fprintf(table, "%s\t%d\t%s\t%s\t%s\n",
				Escape(tool.Name), result.Tools[tool.Name], tool.Origin, tool.Risk, toolNotes(tool))
		}
		if err := table.Flush(); err != nil {
			return err
		}
		p.line("\n%s", starterHelp)
		for _, tool := range tools {
			p.line("  - %s", starterEntry(tool))
		}
	case result.Audited() > 0:
		p.line("No tool calls among the %s.", count(result.Audited(), "GenAI span"))
	}
	for i, note := range Notes(result) {
		if i > 0 || result.Audited() > 0 {
			p.line("")
		}
		p.line("%s", wrap(note, 0))
	}
	return p.Flush()
}

func toolNotes(tool *policy.Tool) string {
	var notes []string
	switch {
	case tool.RiskSet:
		notes = append(notes, "risk from the settings")
	case tool.Unnamed && tool.Access == "":
		notes = append(notes, "its name says nothing: set its risk")
	default:
		notes = append(notes, "risk inferred")
	}
	switch {
	case tool.Access != "":
		notes = append(notes, "memory "+string(tool.Access))
	case tool.Handoff:
		notes = append(notes, "hands off")
	case tool.Derives:
		notes = append(notes, "rewrites its input")
	}
	if tool.Strict {
		notes = append(notes, "strict")
	}
	return strings.Join(notes, "; ")
}

// starterEntry leaves an inferred read unset, because a read that is set stays
// one even when it is given an address to fetch.
func starterEntry(tool *policy.Tool) string {
	entry := fmt.Sprintf("{name: %s, origin: %s", strconv.Quote(literalName.Replace(tool.Name)), tool.Origin)
	if tool.RiskSet || tool.Risk != policy.Read {
		entry += ", risk: " + string(tool.Risk)
	}
	return entry + "}"
}
