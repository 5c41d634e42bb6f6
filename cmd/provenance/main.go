// Provenance audits recorded traces of AI agents for where their text came from.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/otelprovenance/otel-provenance/internal/report"
)

// The exit codes.
const (
	exitOK       = 0
	exitFindings = 1
	exitUnusable = 2
)

// errFindings ends an audit that has reported a finding at or above --fail-on.
var errFindings = errors.New("findings")

func main() {
	os.Exit(run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:   "provenance",
		Short: "Audit where an AI agent's text came from",
		Long: `Provenance reads recorded OpenTelemetry traces of AI agents, and applies the same
rules as the provenance processor does in a collector.`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(newAuditCommand(), newToolsCommand(), newRulesCommand())
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	err := root.ExecuteContext(ctx)
	switch {
	case err == nil:
		return exitOK
	case errors.Is(err, errFindings):
		return exitFindings
	}
	warn(stderr, err.Error())
	return exitUnusable
}

// warn writes a message that may quote its input.
func warn(stderr io.Writer, message string) {
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(message, "\t", "  ")), "\n")
	for i, line := range lines {
		lines[i] = report.Escape(line)
	}
	_, _ = fmt.Fprintf(stderr, "provenance: %s\n", strings.Join(lines, "\n  "))
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
