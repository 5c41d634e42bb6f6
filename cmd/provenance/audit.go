package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/replay"
	"github.com/otelprovenance/otel-provenance/internal/report"
)

var thresholds = map[string]finding.Severity{"high": finding.High, "medium": finding.Medium, "low": finding.Low}

type auditCommand struct {
	input
	format, failOn choice
	html           string
	showContent    bool
}

func newAuditCommand() *cobra.Command {
	var c auditCommand
	cmd := &cobra.Command{
		Use:   "audit [flags] FILE...",
		Short: "Report findings in recorded traces",
		Long: `Audit reads traces and logs as one body of evidence, and reports the findings, worst first.

` + inputHelp + `

The exit code is 1 for a finding at or above --fail-on, 2 for unusable input, and otherwise 0.`,
		Example: `  provenance audit traces.jsonl logs.jsonl
  provenance audit --config config.yaml --html report.html traces/
  provenance audit --format json --fail-on medium - < traces.jsonl`,
		Args: needFiles,
		RunE: c.run,
	}
	c.bind(cmd)
	c.format.bind(cmd, "format", "text to read, or JSON with one finding a line", "text", "json")
	c.failOn.bind(cmd, "fail-on", "the lowest severity that gives exit code 1", "high", "medium", "low", "never")
	cmd.Flags().StringVar(&c.html, "html", "", "also write a self-contained page to this `FILE`")
	cmd.Flags().BoolVar(&c.showContent, "show-content", false, "put the passages behind findings into the page")
	return cmd
}

func (c *auditCommand) run(cmd *cobra.Command, paths []string) error {
	if c.showContent && c.html == "" {
		return errors.New("--show-content needs --html: only the page shows content")
	}
	if c.html != "" {
		if err := checkPagePath(c.html); err != nil {
			return err
		}
	}
	settings, err := c.settings(cmd)
	if err != nil {
		return err
	}
	settings.Runs, settings.Excerpts = c.html != "", c.showContent
	result, err := replayFiles(cmd, paths, settings)
	if err != nil {
		return err
	}
	if c.html != "" {
		if err := writePage(c.html, result, c.showContent); err != nil {
			return err
		}
	}
	if err := c.print(cmd, result); err != nil {
		return err
	}
	if threshold, ok := thresholds[c.failOn.value]; ok && result.Worst() >= threshold {
		return errFindings
	}
	return nil
}

func (c *auditCommand) print(cmd *cobra.Command, result *replay.Result) error {
	if c.format.value == "text" {
		return report.Text(cmd.OutOrStdout(), result, colorOf(cmd))
	}
	for _, note := range report.Notes(result) {
		warn(cmd.ErrOrStderr(), note)
	}
	return report.JSON(cmd.OutOrStdout(), result)
}
