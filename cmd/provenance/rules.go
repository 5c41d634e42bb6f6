package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/report"
	"github.com/otelprovenance/otel-provenance/internal/rule"
)

func newRulesCommand() *cobra.Command {
	var names []cobra.Completion
	for _, r := range rule.All() {
		names = append(names, cobra.CompletionWithDesc(string(r.Name), r.Summary))
	}
	return &cobra.Command{
		Use:       "rules [NAME]",
		Short:     "List the rules, or explain one",
		Example:   "  provenance rules tainted_sink",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: names,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return report.Rules(cmd.OutOrStdout(), rule.All(), colorOf(cmd))
			}
			r, ok := rule.Named(finding.Rule(args[0]))
			if !ok {
				return fmt.Errorf("no rule is named %q; %s lists them", args[0], cmd.CommandPath())
			}
			return report.Rule(cmd.OutOrStdout(), &r, colorOf(cmd))
		},
	}
}
