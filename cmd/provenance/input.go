package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/otelprovenance/otel-provenance/internal/policy"
	"github.com/otelprovenance/otel-provenance/internal/replay"
	"github.com/otelprovenance/otel-provenance/internal/tracefile"
)

const inputHelp = `A FILE holds OTLP as JSON or protobuf, or a download from Jaeger or Tempo, and may be
compressed with gzip or zstd. It may also be a folder, or - for standard input.`

// input holds the flags of the commands that read traces.
type input struct {
	config, processor string
	maxMemoryMiB      int
}

func (in *input) bind(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&in.config, "config", "", "take the provenance processor's settings from this collector configuration `FILE`")
	flags.StringVar(&in.processor, "processor", "", "the processor's `ID`, where the configuration has several")
	flags.IntVar(&in.maxMemoryMiB, "max-memory-mib", 0, "hold this many `MiB` of evidence (default: the processor's max_memory_mib)")
	cobra.CheckErr(cmd.MarkFlagFilename("config", "yaml", "yml", "json"))
}

func needFiles(cmd *cobra.Command, paths []string) error {
	if len(paths) == 0 {
		return fmt.Errorf("name a file, a folder, or - for standard input; see %s --help", cmd.CommandPath())
	}
	return nil
}

func (in *input) settings(cmd *cobra.Command) (replay.Settings, error) {
	if in.processor != "" && in.config == "" {
		return replay.Settings{}, errors.New("--processor needs --config")
	}
	config := defaultConfig()
	if in.config != "" {
		if err := loadConfig(cmd.Context(), in.config, in.processor, config); err != nil {
			return replay.Settings{}, fmt.Errorf("%s: %w", in.config, err)
		}
	}
	if cmd.Flags().Changed("max-memory-mib") {
		config.MaxMemoryMiB = in.maxMemoryMiB
		if err := config.Validate(); err != nil {
			return replay.Settings{}, fmt.Errorf("--max-memory-mib: %w", err)
		}
	}
	rules, err := policy.New(config.Config)
	return replay.Settings{
		Policy: rules, ClaimPrefixes: config.ClaimPrefixes, MaxBytes: config.MaxMemoryMiB << 20, Wait: config.MaxWait,
	}, err
}

// replayFiles refuses input without spans, which would otherwise pass for a clean audit.
func replayFiles(cmd *cobra.Command, paths []string, settings replay.Settings) (*replay.Result, error) {
	files, err := tracefile.Find(paths, cmd.InOrStdin())
	if err != nil {
		return nil, err
	}
	stop := showProgress(cmd.ErrOrStderr(), files)
	result, err := replay.Audit(files.Batches(), settings)
	stop()
	if err != nil {
		return nil, err
	}
	for _, path := range files.Skipped() {
		warn(cmd.ErrOrStderr(), "skipped "+path+": not traces or logs")
	}
	switch {
	case result.Spans > 0:
		return result, nil
	case result.Records > 0:
		return nil, errors.New("the input holds log records but no spans; name the traces too")
	}
	return nil, errors.New("the input holds no spans")
}
