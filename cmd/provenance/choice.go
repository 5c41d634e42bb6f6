package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// choice is a flag that takes one of a few words.
type choice struct {
	value   string
	options []string
}

// bind adds the flag to cmd, with the first option as its default.
func (c *choice) bind(cmd *cobra.Command, name, usage string, options ...string) {
	c.value, c.options = options[0], options
	cmd.Flags().Var(c, name, usage)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(options, cobra.ShellCompDirectiveNoFileComp)))
}

func (c *choice) String() string { return c.value }

func (c *choice) Type() string { return strings.Join(c.options, "|") }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.options, value) {
		return fmt.Errorf("choose from %s", strings.Join(c.options, ", "))
	}
	c.value = value
	return nil
}
