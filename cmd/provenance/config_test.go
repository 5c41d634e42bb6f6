package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

const several = `
processors:
  provenance/loose:
  provenance/strict:
    tools: [{name: send_email, strict: true}]
`

func TestConfig(t *testing.T) {
	t.Setenv("STRICT_TOOL", "send_email")
	strict := write(t, "tools.yaml", "- {name: send_email, strict: true}")
	// An honest run is an alert only if the setting has reached the audit.
	for name, test := range map[string]struct {
		config, processor string
		want              int
	}{
		"defaults":        {config: "processors:\n  provenance:\n", want: exitOK},
		"JSON":            {config: `{"processors":{"provenance":{"tools":[{"name":"send_*","strict":true}]}}}`, want: exitFindings},
		"one of several":  {config: several, processor: "provenance/strict", want: exitFindings},
		"the other":       {config: several, processor: "provenance/loose", want: exitOK},
		"from a file":     {config: "processors: {provenance: {tools: '${file:" + strict + "}'}}", want: exitFindings},
		"a whole section": {config: "processors: ${file:" + write(t, "all.yaml", "provenance:") + "}", want: exitOK},
		"variables, and secrets that are not here": {want: exitFindings, config: `
exporters:
  otlp_http: {headers: {key: "${file:/run/secrets/missing}", other: "${vault:token}"}}
processors:
  batch: {timeout: "${env:NOT_SET}"}
  provenance/agents:
    storage: file_storage
    max_memory_mib: ${env:NOT_SET:-64}
    tools:
      - name: ${env:STRICT_TOOL}
        strict: true
`},
	} {
		got := provenance(t, "audit", "--config", write(t, "config.yaml", test.config), "--processor", test.processor, honest)
		assert.Equal(t, test.want, got.code, name)
		assert.Empty(t, got.stderr, name)
	}
}

func TestBadConfig(t *testing.T) {
	t.Parallel()
	for config, want := range map[string]string{
		several:                                "choose with --processor from provenance/loose, provenance/strict",
		"tools: []":                            "no provenance under processors",
		"processors: {batch: }":                "no provenance under processors",
		"processors:\n\tbatch:":                "line 2",
		"processors: [a, b]":                   "processors",
		"processors: {provenance: {wiat: 1s}}": "invalid keys: wiat",
		"processors: {provenance: {tools: [{name: a, risk: big}]}}": "tools[0].risk",
		"processors: {provenance: {user_origin: '${env:NOT_SET}'}}": "unset environment variable: NOT_SET",
	} {
		path := write(t, "config.yaml", config)
		got := provenance(t, "audit", "--config", path, honest)
		assert.Equal(t, exitUnusable, got.code, config)
		assert.Contains(t, got.stderr, path+": ")
		assert.Contains(t, got.stderr, want)
	}
}
