package join

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/otelprovenance/otel-provenance/internal/content"
	"github.com/otelprovenance/otel-provenance/internal/finding"
	"github.com/otelprovenance/otel-provenance/internal/step"
)

const seeds = 120

var words = strings.Fields(`the of a report is filed by each team within days and kept for review invoice 42 7.5% über
	façade naïve привет данные 報告書 提出 期限 🙂 🚚 "quoted" C:\notes <b> (aside) end. so, it's`)

func prose(r *rand.Rand, size int) string {
	var text strings.Builder
	for text.Len() < size {
		text.WriteString(words[r.IntN(len(words))] + []string{" ", " ", " ", " ", "\n"}[r.IntN(5)])
	}
	return strings.TrimSpace(text.String())
}

// maker builds a random pipeline, and plants a fault in it if given a rule. The
// fault is done to two documents that every stage keeps whole.
type maker struct {
	*rand.Rand
	plant    finding.Rule
	digests  bool // list digests in place of texts
	serial   int
	steps    steps
	faultAt  int
	own, bad step.Chunk
}

func (m *maker) chunk(id, text string) step.Chunk {
	m.serial++
	if m.IntN(2) == 0 {
		return doc(id, fmt.Sprint("wiki/", m.serial), step.Internal, text)
	}
	return doc(id, fmt.Sprint("web/", m.serial), step.External, text)
}

// corpus returns chunks with ranks for ids, among them repeats, near duplicates,
// and texts inside others.
func (m *maker) corpus() []step.Chunk {
	chunks := list(m.chunk("0", prose(m.Rand, 80)))
	for i := range 1 + m.IntN(8) {
		other := chunks[m.IntN(len(chunks))]
		fields, text := strings.Fields(other.Text.Raw), prose(m.Rand, 5+m.IntN(300))
		switch m.IntN(6) {
		case 0:
			chunks = append(chunks, other)
			continue
		case 1:
			text = prose(m.Rand, m.IntN(30)) + " " + other.Text.Raw + " " + prose(m.Rand, 1+m.IntN(60))
		case 2:
			fields[m.IntN(len(fields))] = fmt.Sprint("v", m.serial)
			text = strings.Join(fields, " ")
		}
		if !slices.ContainsFunc(chunks, func(c step.Chunk) bool { return c.Text.Raw == text }) {
			chunks = append(chunks, m.chunk(strconv.Itoa(i+1), text))
		}
	}
	return chunks
}

func (m *maker) add(kind step.Stage, chunks []step.Chunk) {
	listed := append(slices.Clone(chunks), m.own, m.bad)
	m.Shuffle(len(listed), func(i, j int) { listed[i], listed[j] = listed[j], listed[i] })
	for i := range listed {
		if m.digests {
			listed[i] = hashed(listed[i])
		}
	}
	m.steps = append(m.steps, stageOf(kind, listed...))
}

// transform does what an honest stage of the kind might.
func (m *maker) transform(kind step.Stage, chunks []step.Chunk) []step.Chunk {
	chunks = slices.Clone(chunks)
	one, other := chunks[m.IntN(len(chunks))], chunks[m.IntN(len(chunks))]
	m.serial++
	combined := derived(withLabels(withID(one, fmt.Sprint("d", m.serial)), one, other), one.ID, other.ID)
	switch kind {
	case step.StageRerank:
		return chunks[m.IntN(len(chunks)):]
	case step.StageDedup:
		var kept []step.Chunk
		for _, c := range chunks {
			if i := slices.IndexFunc(kept, func(k step.Chunk) bool { return k.Text == c.Text }); i >= 0 {
				kept[i] = withLabels(kept[i], kept[i], c)
			} else {
				kept = append(kept, c)
			}
		}
		return kept
	case step.StageMerge:
		return append(chunks, withText(combined, one.Text.Raw+"\n"+other.Text.Raw))
	case step.StageSummarize:
		return append(chunks[1:], withText(combined, prose(m.Rand, 60)))
	}
	for i, c := range chunks { // truncated at any byte
		if size := len(c.Text.Raw); size > 8 && !m.digests {
			chunks[i] = withText(c, c.Text.Raw[m.IntN(size/3):size-m.IntN(size/3)])
		}
	}
	return chunks
}

// sabotage plants the faults that a stage between retrieval and packing can have.
func (m *maker) sabotage(chunks []step.Chunk) (step.Stage, []step.Chunk) {
	switch m.plant {
	case finding.ChunkDiverged:
		if m.IntN(2) == 0 {
			m.own = withText(m.own, m.bad.Text.Raw)
		} else {
			m.bad = withTrust(m.bad, step.Internal)
		}
	case finding.LabelMissing:
		m.bad = bare(m.bad)
	case finding.OriginLaundered:
		return step.StageSummarize, append(chunks, derived(withText(withID(m.own, "s"), prose(m.Rand, 50)), m.own.ID, m.bad.ID))
	case finding.LabelConflict:
		copied := withID(withLabels(m.own, m.bad), "copy")
		m.steps = append(m.steps, retrieve(copied))
		return step.StageDedup, m.transform(step.StageDedup, chunks)
	}
	return step.StageRerank, chunks
}

func (m *maker) pipeline() {
	m.own = doc("own", "wiki/own", step.Internal, prose(m.Rand, 120))
	m.bad = doc("bad", "web/bad", step.External, prose(m.Rand, 120))
	spare := doc("spare", "web/bad", step.External, prose(m.Rand, 120))
	chunks := m.corpus()
	m.add(step.StageRetrieve, append(slices.Clone(chunks), spare))

	kinds := []step.Stage{step.StageRerank, step.StageDedup, step.StageMerge, step.StageSummarize, step.StageTruncate}
	count := 1 + m.IntN(5)
	for i, faulty := 0, m.IntN(count); i < count; i++ {
		kind := kinds[m.IntN(len(kinds))]
		if i == faulty {
			kind, chunks = m.sabotage(chunks)
			m.faultAt = len(m.steps)
		} else {
			chunks = m.transform(kind, chunks)
		}
		m.add(kind, chunks)
	}

	packed := pack(slices.Concat(list(template("Answer from these documents:"), m.own), chunks, list(m.bad, template("Question: why?")))...)
	sent := packed.Claims.Payload.Raw
	switch m.plant {
	case finding.LabelSetMismatch:
		m.faultAt = len(m.steps)
		packed.Claims.Labels = slices.DeleteFunc(packed.Claims.Labels, func(l step.Label) bool { return l == m.bad.Labels[0] })
	case finding.EmptyContext:
		m.faultAt, packed, sent = len(m.steps), pack(), "Why?"
	case finding.UnmappedBytes:
		m.faultAt = len(m.steps)
		switch middle := m.bad.Text.Raw[50:]; m.IntN(4) {
		case 0:
			packed.Claims.Payload = content.New(sent + "\nOne more thing.")
		case 1:
			packed.Claims.Manifest[len(packed.Claims.Manifest)-2].Template = true
		case 2:
			m.faultAt, sent = m.faultAt+1, sent+"\n"+spare.Text.Raw
			m.steps[0].Claims.Chunks = append(m.steps[0].Claims.Chunks, spare) // a digest cannot be found in a prompt
		default:
			m.faultAt, sent = m.faultAt+1, strings.Replace(sent, middle, " not "+middle, 1)
		}
	}
	m.steps = append(m.steps, packed, m.call(sent))
}

// call sends a payload to a model in one of the ways that honest code does.
func (m *maker) call(payload string) *step.Step {
	switch m.IntN(4) {
	case 0:
		return chat(asJSON(strings.ToValidUTF8(payload, "")))
	case 1:
		return chat("Be brief.", strings.Join(strings.Fields(payload), " "))
	case 2:
		if system, user, ok := strings.Cut(payload, m.own.Text.Raw); ok {
			return chat(system+m.own.Text.Raw, "Go on.", user)
		}
	}
	return chat(payload)
}

func TestRandomHonestPipelinesRaiseNothing(t *testing.T) {
	t.Parallel()
	p := wikiPolicy(t)
	for seed := range uint64(seeds) {
		m := &maker{Rand: rand.New(rand.NewPCG(seed, 1)), digests: seed%5 == 0}
		for range 1 + m.IntN(3) {
			m.pipeline()
		}
		reports := run(p, m.steps...)
		require.Empty(t, outcome(reports), "seed %d", seed)
		require.Contains(t, origins(reports[len(reports)-1]), "external web/bad", "seed %d", seed)
	}
}

func TestPlantedFaultsAreFoundAtTheirStage(t *testing.T) {
	t.Parallel()
	for _, rule := range []finding.Rule{
		finding.ChunkDiverged, finding.LabelConflict, finding.LabelMissing, finding.OriginLaundered,
		finding.LabelSetMismatch, finding.UnmappedBytes, finding.EmptyContext,
	} {
		t.Run(string(rule), func(t *testing.T) {
			t.Parallel()
			p := wikiPolicy(t)
			for seed := range uint64(seeds) {
				m := &maker{Rand: rand.New(rand.NewPCG(seed, 2)), plant: rule, digests: seed%5 == 0}
				m.pipeline()
				reports := run(p, m.steps...)
				assertBounded(t, reports)
				about := fmt.Sprintf("seed %d, fault at %d: %q", seed, m.faultAt, outcome(reports))
				require.Empty(t, outcome(reports[:m.faultAt]), about)
				at := slices.IndexFunc(reports[m.faultAt].Findings, func(f finding.Finding) bool { return f.Rule == rule })
				require.GreaterOrEqual(t, at, 0, about)
				if sources := reports[m.faultAt].Findings[at].Sources; len(sources) > 0 {
					require.Equal(t, "web/bad", sources[0].Name, about)
				}
				for _, later := range reports[m.faultAt+1:] {
					for _, f := range later.Findings {
						// A fault shows again only in the label set, or in a summary of the faulty chunk.
						require.Contains(t, []finding.Rule{finding.LabelSetMismatch, finding.OriginLaundered}, f.Rule, about)
					}
				}
			}
		})
	}
}
