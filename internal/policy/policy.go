// Package policy says what is trusted and what is dangerous: the settings, and
// what a tool's name tells where the settings are silent.
package policy

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/otelprovenance/otel-provenance/internal/step"
)

// Tool names come from spans, so the cache is bounded in number and in size.
const (
	maxCachedTools = 4096
	maxNameBytes   = 256
)

// Policy is a checked Config. It is safe for concurrent use.
type Policy struct {
	userOrigin   step.Origin
	trustsLabels bool
	tools        []toolEntry
	documents    []documentEntry
	vocabulary   *Vocabulary

	mu    sync.RWMutex
	cache map[string]*Tool
}

// New checks a Config. It reports every fault, each under its YAML key.
func New(c Config) (*Policy, error) {
	vocabulary, err := newVocabulary(c.Vocabulary)
	errs := []error{checkOrigin("user_origin", c.UserOrigin), err}
	p := &Policy{
		userOrigin:   cmp.Or(step.ParseOrigin(string(c.UserOrigin)), step.Internal),
		trustsLabels: c.TrustRuntimeLabels,
		vocabulary:   vocabulary,
		cache:        map[string]*Tool{},
	}
	for i, tool := range c.Tools {
		entry, err := newToolEntry(fmt.Sprintf("tools[%d]", i), tool)
		p.tools, errs = append(p.tools, entry), append(errs, err)
	}
	for i, document := range c.Documents {
		entry, err := newDocumentEntry(fmt.Sprintf("documents[%d]", i), document)
		p.documents, errs = append(p.documents, entry), append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return p, nil
}

// UserOrigin returns the origin of what the user types.
func (p *Policy) UserOrigin() step.Origin { return p.userOrigin }

// TrustsLabels reports whether a runtime's label may make something internal.
func (p *Policy) TrustsLabels() bool { return p.trustsLabels }

// Vocabulary returns the built-in words together with those of the settings.
func (p *Policy) Vocabulary() *Vocabulary { return p.vocabulary }

// Tool returns what is known of a tool. The caller must not change it.
func (p *Policy) Tool(name string) *Tool {
	p.mu.RLock()
	tool := p.cache[name]
	p.mu.RUnlock()
	if tool != nil {
		return tool
	}
	tool = p.describe(strings.Clone(name))
	if len(name) <= maxNameBytes {
		p.mu.Lock()
		defer p.mu.Unlock()
		if len(p.cache) == maxCachedTools {
			clear(p.cache)
		}
		p.cache[tool.Name] = tool
	}
	return tool
}

// Document returns the origin of a retrieved document. Its own label can always
// lower trust, and raises it only if labels are trusted and no entry matches.
func (p *Policy) Document(source, id string, label step.Origin) step.Origin {
	if label == step.External {
		return step.External
	}
	for _, entry := range p.documents {
		if entry.glob.matches(source) || entry.glob.matches(id) {
			return entry.origin
		}
	}
	if label == step.Internal && p.trustsLabels {
		return step.Internal
	}
	return step.External
}
