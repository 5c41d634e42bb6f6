package main

import (
	"fmt"
	"time"
)

const wait = 5 * time.Second

// pipeline is one row of the table.
type pipeline struct {
	name       string
	processors string // their ids, as a YAML list
	config     string
	env        []string
}

const baseConfig = `yaml:
receivers: {otlp: {protocols: {http: {endpoint: "${env:PROVENANCE_OTLP_HTTP}"}}}}
exporters: {nop: }
service: {pipelines: {traces: {receivers: [otlp], processors: %s, exporters: [nop]}}}`

var (
	floor = pipeline{name: "no processor, GOGC=800", processors: "[]", env: []string{"GOGC=800"}}

	sampling = pipeline{name: "tail_sampling", processors: "[tail_sampling]", config: fmt.Sprintf(`
processors: {tail_sampling: {decision_wait: %s, policies: [{name: all, type: always_sample}]}}`, wait)}

	// assembled is what a user would put together from stock parts. It hashes and parses, and checks nothing.
	assembled = pipeline{name: "groupbytrace + OTTL", processors: "[groupbytrace, transform]", config: fmt.Sprintf(`
processors:
  groupbytrace: {wait_duration: %s}
  transform:
    error_mode: ignore
    trace_statements:
      - set(span.attributes["result.sha256"], SHA256(span.attributes["gen_ai.tool.call.result"])) where span.attributes["gen_ai.tool.call.result"] != nil
      - set(span.attributes["result.sha256"], SHA256(span.attributes["output.value"])) where span.attributes["output.value"] != nil
      - set(span.cache["messages"], ParseJSON(span.attributes["gen_ai.input.messages"])) where span.attributes["gen_ai.input.messages"] != nil`, wait)}

	audit    = auditWith("provenance", "", "")
	stripped = auditWith("provenance, strip_content", "strip_content: true", "")
	journal  = auditWith("provenance, storage", "storage: file_storage", `
extensions: {file_storage: {directory: storage, create_directory: true}}
service::extensions: [file_storage]`)

	pipelines = []pipeline{floor, sampling, assembled, audit, stripped, journal}
)

func auditWith(name, setting, more string) pipeline {
	return pipeline{name: name, processors: "[provenance]", config: fmt.Sprintf("processors: {provenance: {wait: %s, %s}}%s", wait, setting, more)}
}

func (p pipeline) configs() []string {
	configs := []string{fmt.Sprintf(baseConfig, p.processors)}
	if p.config != "" {
		configs = append(configs, "yaml:"+p.config)
	}
	return configs
}
