package main

import (
	"github.com/spf13/cobra"

	"github.com/otelprovenance/otel-provenance/internal/report"
)

func newToolsCommand() *cobra.Command {
	var in input
	cmd := &cobra.Command{
		Use:   "tools [flags] FILE...",
		Short: "List the tools in recorded traces, and print settings to start from",
		Long: `Tools lists the tools that were called, with the origin and risk that the audit gives each.
It prints a tools: block to correct, and says how to record content where it is missing.

` + inputHelp,
		Example: "  provenance tools traces.jsonl",
		Args:    needFiles,
		RunE: func(cmd *cobra.Command, paths []string) error {
			settings, err := in.settings(cmd)
			if err != nil {
				return err
			}
			result, err := replayFiles(cmd, paths, settings)
			if err != nil {
				return err
			}
			return report.Tools(cmd.OutOrStdout(), result, settings.Policy)
		},
	}
	in.bind(cmd)
	return cmd
}
