//go:generate mdatagen metadata.yaml

// Package provenanceconnector turns the spans that the provenance processor has
// audited into metrics, and into one log record per finding.
package provenanceconnector
