// Package join audits the tie between retrieved text and its trust labels. It
// follows each chunk through the stages of a retrieval pipeline, recomputes its
// labels from its bytes, and finds it again in a model's prompt.
//
// A stage's chunks are matched to earlier ones in trace.go and judged in
// follow.go and merge.go. Its payload is read in payload.go and judged in pack.go.
// A model's input is read in prompt.go and judged in sent.go, altered.go and slot.go.
// All find known text with the index in index.go.
package join

import (
	"cmp"
	"slices"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/policy"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

// Report is what the join makes of one span.
type Report struct {
	Findings []finding.Finding // at most one for each rule; the caller adds the span
	Pieces   []Piece           // what a stage puts out, or what a prompt shows of it
	Manifest *finding.Manifest
	Gap      step.Gap
}

// Piece is a text with its true origin.
type Piece struct {
	Text    content.Text // as it stands in the span
	Origin  step.Origin
	Derived bool // a rewrite of its sources
	// Sources are the documents it came from, at the spans that retrieved them:
	// only the external ones if Origin is External. Pieces share the slice.
	Sources []finding.Hop
}

// Pipeline holds the retrieval stages of one trace, which may belong to several
// pipelines. It is not safe for concurrent use.
type Pipeline struct {
	policy   *policy.Policy
	stages   []*stage
	byID     map[string][]*chunk // oldest first, as are all lists of chunks
	byDigest map[step.Digest][]*chunk
	index    index
	budget   budget // shared by the stages, as one may search what another brought
	bytes    int
}

// stage is a span that put out chunks or a payload.
type stage struct {
	hop      finding.Hop
	parent   step.SpanID
	end      int64
	kind     step.Stage
	claimed  bool // the runtime listed the chunks, and not an instrumentation
	labelled bool // it or a stage before it gave some chunk a trust label
	sourced  bool // likewise a source, or the settings gave one an origin
	damaged  bool // the span was cut or could not be read in full
	hidden   bool // some chunk is listed without its text

	inputs   []*stage
	consumed bool   // a later stage took chunks from it
	packedBy *stage // the first pack that it led to

	// Of a pack:
	payload  content.Text
	parts    []part // its chunks, in order
	closing  string // what follows the last of them, folded
	complete bool   // they are all of its chunks, and none is cut
}

// hasJoin reports whether the pipeline so far ties any label at all to its chunks.
func (s *stage) hasJoin() bool { return s.labelled || s.sourced }

// note records the kinds of label that the stage uses.
func (s *stage) note(labels ...step.Label) {
	for _, l := range labels {
		s.labelled = s.labelled || l.Trust != ""
		s.sourced = s.sourced || l.Source != ""
	}
}

// New returns a pipeline with no stages.
func New(p *policy.Policy) *Pipeline {
	return &Pipeline{policy: p, byID: map[string][]*chunk{}, byDigest: map[step.Digest][]*chunk{}}
}

// IsStage reports whether s handles documents or makes a claim about chunks.
func IsStage(s *step.Step) bool {
	c := s.Claims
	return s.Documents != nil || c != nil && (c.Stage != "" || c.Chunks != nil || c.Manifest != nil || c.Labels != nil)
}

// Order compares two stages by when they ended. Quick stages end in the same tick
// of a coarse clock, and are then taken in the order that pipelines usually have.
func Order(a, b *step.Step) int {
	if a.End != b.End {
		return cmp.Compare(a.End, b.End)
	}
	place := func(s *step.Step) int {
		return slices.Index([]step.Stage{
			step.StageRetrieve, step.StageRerank, step.StageDedup, step.StageMerge,
			step.StageSummarize, step.StageTruncate, "", step.StagePack,
		}, kindOf(s.Kind, cmp.Or(s.Claims, &step.Claims{})))
	}
	return cmp.Compare(place(a), place(b))
}

// Bytes estimates the memory held beyond the steps themselves.
func (p *Pipeline) Bytes() int { return p.bytes + p.index.bytes }

// audit is the work on one stage.
type audit struct {
	*Pipeline
	*reporter
	stage   *stage
	store   string
	support map[*stage]int  // how many of its chunks each earlier stage has unchanged
	fedBy   map[*stage]bool // the stage's inputs, as a set

	givenIDs bool // it is a reranker that lists its input with ids
}

// Stage audits a stage against those before it. Call it once for each, in Order.
func (p *Pipeline) Stage(s *step.Step) Report {
	var claims step.Claims
	if s.Claims != nil {
		claims = *s.Claims
	}
	var documents step.Documents
	if s.Documents != nil {
		documents = *s.Documents
	}
	st := &stage{
		hop: finding.Hop{Name: clip(s.Name), Ref: s.Ref}, parent: s.Parent, end: s.End,
		kind: kindOf(s.Kind, &claims), claimed: claims.Chunks != nil, damaged: s.Gap >= step.ContentCut,
	}
	a := &audit{
		Pipeline: p, reporter: newReporter(st.hop, &p.budget), stage: st, store: documents.Store,
		support: map[*stage]int{}, fedBy: map[*stage]bool{},
	}
	output := documents.Output
	if st.claimed {
		output = claims.Chunks
	}

	items := len(documents.Input) + len(output) + len(claims.Manifest) + len(claims.Labels)
	size := sizeOf(documents.Input) + sizeOf(output) + len(claims.Payload.Raw)
	if items > maxItems || size > maxText {
		a.gap(step.OverLimit)
		a.emitUnknown(content.Text{})
		return a.finish()
	}
	p.budget.earn(size + items*itemSize)

	a.admit(documents.Input)
	chunks := a.read(output)
	if st.kind == step.StageRetrieve {
		a.retrieve(chunks)
	} else {
		a.follow(chunks)
	}
	a.remember(chunks)
	switch {
	case st.kind == step.StagePack:
		a.pack(&claims, chunks)
	case output == nil && s.Documents == nil:
		a.gap(step.ContentMissing)
		a.emitUnknown(content.Text{})
	default:
		a.emit(chunks)
		if claims.Labels != nil {
			a.checkLabelSet(newLabelSet(claims.Labels), chunks, true)
		}
	}

	for _, input := range st.inputs {
		input.consumed = true
	}
	p.stages = append(p.stages, st)
	p.bytes += stageBytes
	return a.conclude()
}

// conclude finishes the report. A pipeline that labels nothing has no join to
// break, so what would be a fault in it only leaves the stage unverified.
func (a *audit) conclude() Report {
	for rule := range a.faults {
		if !a.stage.hasJoin() && rule != finding.EmptyContext {
			delete(a.faults, rule)
			a.gap(step.NotFollowed)
		}
	}
	return a.finish()
}

// kindOf returns the stage that a span claims to be, or else looks like.
func kindOf(kind step.Kind, claims *step.Claims) step.Stage {
	switch {
	case claims.Stage != "":
		return claims.Stage
	case claims.Manifest != nil || claims.Labels != nil && claims.Chunks == nil && claims.Payload.Visible():
		return step.StagePack
	case kind == step.Retrieval:
		return step.StageRetrieve
	case kind == step.Rerank:
		return step.StageRerank
	}
	return ""
}

func sizeOf(chunks []step.Chunk) int {
	size := 0
	for i := range chunks {
		size += len(chunks[i].Text.Raw) + (len(chunks[i].Labels)+len(chunks[i].DerivedFrom))*itemSize
	}
	return size
}

// remember makes chunks known to later stages and prompts.
func (a *audit) remember(chunks []*chunk) {
	blocks := 0
	for _, c := range chunks {
		if c.from == nil {
			blocks += blocksIn(c.folded)
		}
	}
	a.index.anchors.reserve(blocks)
	for _, c := range chunks {
		if c.id != "" {
			a.byID[c.id] = append(a.byID[c.id], c)
		}
		if !c.digest.IsZero() {
			a.byDigest[c.digest] = append(a.byDigest[c.digest], c)
		}
		if c.folded != "" {
			p := a.index.add(c.folded, a.stage.end)
			p.chunks = append(p.chunks, c)
			c.folded = p.text // one copy for all stages
		}
		a.bytes += chunkBytes + len(c.labels)*labelBytes
	}
}

// emit reports chunks as the stage's output.
func (a *audit) emit(chunks []*chunk) {
	for _, c := range chunks {
		a.report.Pieces = append(a.report.Pieces, c.truth.piece(c.text))
	}
}

// emitUnknown reports output that no chunk accounts for.
func (a *audit) emitUnknown(text content.Text) {
	a.report.Pieces = append(a.report.Pieces, Piece{Text: text, Origin: step.External, Sources: []finding.Hop{a.stage.hop}})
}

// takeFrom notes that the stage took a chunk from input.
func (a *audit) takeFrom(input *stage) {
	if input != a.stage && !a.fedBy[input] {
		a.fedBy[input] = true
		a.stage.inputs = append(a.stage.inputs, input)
		a.stage.labelled = a.stage.labelled || input.labelled
		a.stage.sourced = a.stage.sourced || input.sourced
	}
}

// inPlay reports whether the stage may be working on what st put out. A stage
// that only others took from belongs to a pipeline that has moved on.
func (a *audit) inPlay(st *stage) bool { return !st.consumed || a.fedBy[st] }
