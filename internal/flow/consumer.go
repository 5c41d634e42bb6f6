package flow

import (
	"slices"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/grade"
	"github.com/otelprovenance/otel-provenance/internal/policy"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// Consumer is what became of the tag on a span that is not the tagged tool's execution.
type Consumer struct {
	Acts bool // it is a sink call, or says that it authorizes one

	Producer *finding.Hop  // nil if none was found
	Chain    []finding.Hop // the steps between the producer and the consumer
	Model    *finding.Hop  // a model call among them

	Unproduced bool // nothing is missing from the trace, and the tool did not run
	Unhashed   bool // the producer recorded no digest
	Mismatch   *Mismatch
}

// Mismatch is a digest that differs from the one a producer recorded.
type Mismatch struct {
	Of              string // where Found comes from, in words
	Recorded, Found step.Digest
}

func (c *Consumer) fails(claims *step.Claims) bool {
	return c.Producer == nil || c.Model != nil || c.Unhashed || c.Mismatch != nil || c.Acts && claims.Received.IsZero()
}

// bearsTag reports whether the span is a consumer.
func (n *Node) bearsTag() bool {
	if n.Claims == nil || n.Kind == step.Model {
		return false
	}
	switch source := n.Claims.Source; source {
	case "":
		return n.Claims.Use == step.Authorization
	case step.SourceModel, step.SourceUser:
		return false
	default:
		return !n.executes(source)
	}
}

func (n *Node) executes(tool string) bool {
	switch n.Kind {
	case step.Tool:
		return policy.SameTool(n.Execution.Name, tool)
	case step.Retrieval:
		return n.Name == tool || n.Documents.Store == tool
	default:
		return false
	}
}

// consume checks a consumer's tag, and returns the lineage of what it received.
func (n *Node) consume() *Lineage {
	if !n.bearsTag() {
		if n.Claims != nil && n.Claims.Payload.State != content.Absent {
			n.doubtUnless(n.Claims.Payload.State)
		}
		return nil
	}
	g, claims := n.graph, n.Claims
	c := &Consumer{Acts: claims.Use == step.Authorization || n.Kind == step.Tool && n.call().Risk != policy.Read}
	n.Consumer = c

	var received *Lineage
	route := n.routeToProducer()
	if !route.complete {
		n.doubt(step.ParentMissing)
	}
	if producer := route.producer; producer == nil {
		c.Unproduced = claims.Source == "" || route.complete && g.gap == step.NoGap
	} else {
		hop := producer.Hop()
		c.Producer, received = &hop, n.outputOf(producer)
		if model := n.modelByData(producer); model != nil && !slices.Contains(route.between, model) {
			route.between = append(route.between, model)
		}
		for _, between := range route.between {
			c.Chain = append(c.Chain, between.Hop())
			if hop := between.Hop(); between.Kind == step.Model {
				c.Model, received = &hop, g.merge(received, n.outputOf(between))
			}
		}
		n.compareDigests(producer)
	}
	if c.fails(claims) {
		var passage *grade.Passage
		if c.Mismatch != nil || c.Producer == nil {
			passage = passageOf(grade.Original, claims.Payload)
		}
		return g.source(n.Hop(), n.Start, passage, received)
	}
	return received
}

// outputOf is the lineage of a span that n may run inside, whose own lineage can depend on n's.
func (n *Node) outputOf(other *Node) *Lineage {
	if other.Kind == step.Tool && n.isUnder(other.Span) {
		call := *other.call()
		return call.resultLineage(n, nested{})
	}
	return n.graph.follow(other)
}

func (n *Node) compareDigests(producer *Node) {
	c, claims := n.Consumer, n.Claims
	if producer = producer.withDigest(); producer == nil {
		c.Unhashed = true
		return
	}
	recorded, state := producer.Claims.Recorded, claims.Payload.State
	if state == content.Whole && claims.Received == recorded && producer.wroteMoreThan(claims.Payload.Raw) {
		state = content.Cut // an attribute limit has cut the copy of what was received whole
	}
	if state != content.Absent || claims.Received.IsZero() {
		n.doubtUnless(state)
	}
	differs := func(of string, found step.Digest) {
		if c.Mismatch == nil && !found.IsZero() && found != recorded {
			c.Mismatch = &Mismatch{Of: of, Recorded: recorded, Found: found}
		}
	}
	if state == content.Whole {
		differs("its payload", step.Sum(claims.Payload.Raw))
	}
	differs("its received_sha256", claims.Received)
	differs("its content_sha256", claims.Recorded)
	if payload := producer.Claims.Payload; payload.State == content.Whole && n.graph.afford(len(payload.Raw)) {
		differs("the producer's own payload", step.Sum(payload.Raw))
	}
}

// withDigest returns the span of a producer's call that recorded a digest, or nil.
func (n *Node) withDigest() *Node {
	spans := []*Node{n}
	if n.Kind == step.Tool {
		spans = append(spans, n.call().Spans...)
	}
	for _, span := range spans {
		if span.Claims != nil && !span.Claims.Recorded.IsZero() && !span.bearsTag() {
			return span
		}
	}
	return nil
}

func (n *Node) wroteMoreThan(prefix string) bool {
	longer := func(text content.Text) bool {
		return len(text.Raw) > len(prefix) && strings.HasPrefix(text.Raw, prefix)
	}
	return prefix != "" && (longer(n.Claims.Payload) || n.Kind == step.Tool && longer(n.Execution.Result))
}

// OwnMismatch compares a producer's digest with its own payload. A consumer, if there is one, reports it instead.
func (n *Node) OwnMismatch() *Mismatch {
	claims := n.Claims
	if claims == nil || n.Kind != step.Tool || n.Consumer != nil || claims.Recorded.IsZero() || claims.Payload.State != content.Whole {
		return nil
	}
	found := step.Sum(claims.Payload.Raw)
	if found == claims.Recorded || n.wroteMoreThan(claims.Payload.Raw) || !n.graph.afford(len(n.graph.nodes)) {
		return nil
	}
	if slices.ContainsFunc(n.graph.nodes, func(other *Node) bool {
		return other.Start >= n.Start && other.bearsTag() && n.executes(other.Claims.Source)
	}) {
		return nil
	}
	return &Mismatch{Of: "its payload", Recorded: claims.Recorded, Found: found}
}

// modelByData finds a model call that carried the producer's text to the consumer outside the span tree.
func (n *Node) modelByData(producer *Node) *Node {
	g := n.graph
	saw := func(model *Node) bool {
		_, found := g.world.search(model.resolve(), func(l *Lineage) bool { return l.hop.Ref == producer.Ref },
			func(*Lineage) bool { return g.afford(1) })
		return found
	}
	if n.Kind == step.Tool {
		if chooser := n.call().Chooser; chooser != nil && chooser.Start > producer.Start && saw(chooser) {
			return chooser
		}
	}
	// A consumer that links to its producer has the bytes from there, whichever model repeated them meanwhile.
	direct := slices.Contains(n.Links, producer.Ref)
	models := startedBy(g.models, n.Start)
	for _, model := range slices.Backward(models[max(0, len(models)-modelsSought):]) {
		if model.Start <= producer.Start {
			break
		}
		tied := slices.Contains(n.Links, model.Ref) || n.isUnder(model.Span)
		if (tied || !direct && model.End <= n.Start+jitter && model.wrote(n.Claims)) && saw(model) {
			return model
		}
	}
	return nil
}

// wrote reports whether what a consumer received is a model's output.
func (n *Node) wrote(consumer *step.Claims) bool {
	isReceived := func(text content.Text) bool {
		reply := strings.TrimSpace(text.Raw)
		if reply == "" || !n.graph.afford(len(reply)+len(consumer.Payload.Raw)) {
			return false
		}
		return reply == strings.TrimSpace(consumer.Payload.Raw) || !consumer.Received.IsZero() && step.Sum(text.Raw) == consumer.Received ||
			strings.Contains(consumer.Payload.Raw, reply) && isParticular(reply)
	}
	if own := n.Claims; own != nil {
		ownDigest := own.Source == step.SourceModel && !own.Recorded.IsZero() && own.Recorded == consumer.Received
		// The tag was handed on through the model, and nothing shows that the bytes went another way.
		handedOn := own.Source == consumer.Source && consumer.Received.IsZero() && !consumer.Payload.Visible()
		if ownDigest || handedOn || own.Payload.Visible() && isReceived(own.Payload) {
			return true
		}
	}
	return slices.ContainsFunc(n.Exchange.Output, func(part step.Part) bool { return isText(part) && isReceived(part.Text) })
}
