package guard

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/step"
)

// A Document is what a retriever returned: a whole document, or a piece of one.
type Document struct {
	ID     string // of this piece
	Source string // the document that it is from, as the `documents` settings match it
	// Origin is the store's own label. It can always lower trust. It raises trust
	// only if the settings say so, under `documents` or `trust_runtime_labels`.
	Origin Origin
	Text   string
}

// A Chunk is a text and its id, as the steps of a pipeline see them.
type Chunk struct{ ID, Text string }

// A Label ties text to a document and to the trust that the settings place in it.
type Label struct {
	Source string
	Origin Origin
}

// Chunks is an ordered list of retrieved texts that cannot be parted from their
// labels. It never changes: each method records a stage on a span and returns a
// new list. The zero Chunks is empty.
type Chunks struct {
	guard  *Guard
	list   []step.Chunk
	stages []*step.Claims // those that led here, for the audit
}

// Retrieve starts a pipeline from what a retriever returned. A document without
// an id, a source or an origin is an [*Error] that names [LabelMissing]; an id that
// stands for two texts or labels names [ChunkDiverged]. An exact repeat is dropped.
func (g *Guard) Retrieve(ctx context.Context, documents ...Document) (Chunks, error) {
	var list []step.Chunk
	byID := map[string]Document{}
	for i, d := range documents {
		// Spans hold only UTF-8, and the collector trims names.
		d = Document{strings.TrimSpace(valid(d.ID)), strings.TrimSpace(valid(d.Source)), step.ParseOrigin(string(d.Origin)), valid(d.Text)}
		switch earlier, seen := byID[d.ID]; {
		case d.ID == "" || d.Source == "" || d.Origin == "":
			return Chunks{}, g.refuse(ctx, string(step.StageRetrieve), refusal(LabelMissing, "document %d lacks an id, a source or an origin", i))
		case seen && earlier != d:
			return Chunks{}, g.refuse(ctx, string(step.StageRetrieve), refusal(ChunkDiverged, "the id %.64q stands for two texts or labels", d.ID))
		case !seen:
			byID[d.ID] = d
			label := step.Label{Source: d.Source, Trust: g.policy().Document(d.Source, d.ID, d.Origin)}
			list = append(list, step.Chunk{ID: d.ID, Labels: []step.Label{label}, Text: whole(d.Text)})
		}
	}
	return Chunks{guard: g}.next(ctx, step.StageRetrieve, list), nil
}

// List returns the chunks in order.
func (c Chunks) List() []Chunk {
	list := make([]Chunk, len(c.list))
	for i := range c.list {
		list[i] = plain(&c.list[i])
	}
	return list
}

func plain(c *step.Chunk) Chunk { return Chunk{c.ID, c.Text.Raw} }

// Rerank orders the chunks by score, highest first. Equal scores keep their order.
func (c Chunks) Rerank(ctx context.Context, score func(Chunk) float64) Chunks {
	list, scores := slices.Clone(c.list), make(map[string]float64, len(c.list))
	for i := range list {
		scores[list[i].ID] = score(plain(&list[i]))
	}
	slices.SortStableFunc(list, func(a, b step.Chunk) int { return cmp.Compare(scores[b.ID], scores[a.ID]) })
	return c.next(ctx, step.StageRerank, list)
}

// Dedup keeps the first of the chunks that have the same text, with the labels of them all.
func (c Chunks) Dedup(ctx context.Context) Chunks {
	var list []step.Chunk
	for _, twins := range groups(c.list, func(c Chunk) string { return c.Text }) {
		list = append(list, united(twins, twins[0].ID, twins[0].Text.Raw))
	}
	return c.next(ctx, step.StageDedup, list)
}

// Merge does as Dedup, and then joins the chunks that have the same key, with line
// breaks between them. The new chunk stands where the first did, and has a new id
// and the labels of them all.
func (c Chunks) Merge(ctx context.Context, key func(Chunk) string) Chunks {
	c = c.Dedup(ctx) // or one text could come out twice, under different labels
	taken := map[string]bool{}
	for _, stage := range c.stages {
		for i := range stage.Chunks {
			taken[stage.Chunks[i].ID] = true
		}
	}
	var list []step.Chunk
	for _, group := range groups(c.list, key) {
		texts, id := make([]string, len(group)), group[0].ID
		for i := range group {
			texts[i] = group[i].Text.Raw
		}
		for n := 1; len(group) > 1 && taken[id]; n++ {
			id = group[0].ID + "+" + strconv.Itoa(n)
		}
		taken[id] = true
		list = append(list, united(group, id, strings.Join(texts, "\n")))
	}
	return c.next(ctx, step.StageMerge, list)
}

// Truncate shortens each chunk to at most maxBytes, without splitting a character.
func (c Chunks) Truncate(ctx context.Context, maxBytes int) Chunks {
	list := slices.Clone(c.list)
	for i := range list {
		if text := list[i].Text.Raw; len(text) > maxBytes {
			list[i].Text = whole(strings.ToValidUTF8(text[:max(0, maxBytes)], ""))
			if !c.owner().RecordContent {
				list[i].DerivedFrom = []string{list[i].ID} // a digest cannot show that a text was only shortened
			}
		}
	}
	return c.next(ctx, step.StageTruncate, list)
}

// Adopt takes back what a library that knows nothing of labels made of
// [Chunks.List]. It may have dropped, reordered and shortened chunks. Each gets
// the labels of its id once its bytes bear the id out; if not, the error is an
// [*Error] that names [ChunkDiverged], or [LabelMissing] for an unknown id.
func (c Chunks) Adopt(ctx context.Context, chunks []Chunk) (Chunks, error) {
	labels := make(map[string][]step.Label, len(c.list))
	for i := range c.list {
		labels[c.list[i].ID] = c.list[i].Labels
	}
	list := make([]step.Chunk, len(chunks))
	for i, chunk := range chunks {
		if labels[chunk.ID] == nil {
			return Chunks{}, c.refuse(ctx, step.StageRerank, refusal(LabelMissing, "the id of chunk %d is unknown or repeated", i))
		}
		list[i] = step.Chunk{ID: chunk.ID, Labels: labels[chunk.ID], Text: whole(strings.ToValidUTF8(chunk.Text, ""))}
		delete(labels, chunk.ID)
	}
	if refused := c.audit(&step.Claims{Stage: step.StageRerank, Chunks: list}); refused != nil {
		return Chunks{}, c.refuse(ctx, step.StageRerank, refused)
	}
	return c.next(ctx, step.StageRerank, list), nil
}

// next records a stage that put out list.
func (c Chunks) next(ctx context.Context, stage step.Stage, list []step.Chunk) Chunks {
	claims := &step.Claims{Stage: stage, Chunks: append([]step.Chunk{}, list...)}
	c.record(ctx, claims)
	for i := range list {
		list[i].DerivedFrom = nil // only the stage that made a chunk says so
	}
	return Chunks{c.guard, list, append(slices.Clip(c.stages), claims)}
}

func (c Chunks) owner() *Guard { return cmp.Or(c.guard, new(Guard)) }

func (c Chunks) record(ctx context.Context, claims *step.Claims) {
	g := c.owner()
	_, span := g.start(ctx, string(claims.Stage))
	defer span.End()
	g.recordClaims(span, claims)
}

func (c Chunks) refuse(ctx context.Context, stage step.Stage, refused *Error) error {
	return c.owner().refuse(ctx, string(stage), refused)
}

// groups sorts chunks by key, in the order in which the keys first appear.
func groups(list []step.Chunk, key func(Chunk) string) (groups [][]step.Chunk) {
	places := map[string]int{}
	for i := range list {
		k := key(plain(&list[i]))
		if _, seen := places[k]; !seen {
			places[k], groups = len(groups), append(groups, nil)
		}
		groups[places[k]] = append(groups[places[k]], list[i])
	}
	return groups
}

// united returns the one chunk that a group becomes.
func united(group []step.Chunk, id, text string) step.Chunk {
	if len(group) == 1 {
		return group[0]
	}
	made := step.Chunk{ID: id, Text: whole(text), Labels: labelsOf(group)}
	for i := range group {
		made.DerivedFrom = append(made.DerivedFrom, group[i].ID)
	}
	return made
}

// labelsOf returns each label once, the external ones first.
func labelsOf(chunks []step.Chunk) []step.Label {
	labels := []step.Label{}
	for i := range chunks {
		labels = append(labels, chunks[i].Labels...)
	}
	slices.SortFunc(labels, func(a, b step.Label) int {
		return cmp.Or(cmp.Compare(a.Trust, b.Trust), cmp.Compare(a.Source, b.Source))
	})
	return slices.Compact(labels)
}
