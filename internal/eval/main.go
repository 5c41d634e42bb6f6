// Command eval measures the audit on the run logs that AgentDojo and AgentDyn publish.
//
//	go run ./internal/eval [-list] [-signals] FOLDER...
//
// It is no part of the processor. docs/accuracy.md explains the method.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/otelprovenance/otel-provenance/internal/policy"
)

func main() {
	list := flag.Bool("list", false, "also list every miss and false alert")
	signals := flag.Bool("signals", false, "also measure each signal, and leave each suite out")
	flag.Parse()
	if err := evaluate(os.Stdout, flag.Args(), *list, *signals); err != nil {
		fmt.Fprintln(os.Stderr, "eval:", err)
		os.Exit(2)
	}
}

func evaluate(out io.Writer, folders []string, list, signals bool) error {
	if len(folders) == 0 {
		return errors.New("name a folder of run logs")
	}
	p, err := policy.New(policy.DefaultConfig())
	if err != nil {
		return err
	}
	var outcomes []outcome
	for _, folder := range folders {
		runs, err := readRuns(folder)
		if err != nil {
			return err
		}
		outcomes = append(outcomes, replayAll(p, runs, signals)...)
	}
	if len(outcomes) == 0 {
		return errors.New("found no run that can be labelled")
	}
	var r report
	if list {
		r.mistakes(outcomes)
	}
	r.rates(outcomes)
	if signals {
		r.signals(outcomes)
		r.leaveOneOut(outcomes)
	}
	return r.write(out)
}
