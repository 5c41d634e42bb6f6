//go:generate mdatagen metadata.yaml

// Package provenanceprocessor audits where an AI agent's text came from. It
// holds GenAI spans until their neighbors have arrived, and passes them on
// with a verdict and any findings.
package provenanceprocessor
