package join

import (
	"strings"
	"unicode"
)

// minWording is how many letters and digits tell wording from a separator or a number in a list.
const minWording = block / 2

// slot is what a prompt has between two parts of a payload, chunks or templates,
// that it shows whole.
type slot struct {
	span
	missing []part // the chunks that were packed there
	last    string // the template that was packed after those
	beside  *chunk
}

// checkSlot reports other text in a slot. Less of it is enough where it stands
// in place of something packed.
func (r *reading) checkSlot(pack *stage, s slot) {
	if s.len() < minWording || r.prompt.hasSeam(s.span) {
		return
	}
	templates := make([]string, 0, len(s.missing)+1)
	for _, p := range s.missing {
		templates, s.beside = append(templates, p.lead), p.chunk
	}
	templates = append(templates, s.last)

	var foreign string
	start, sightings := s.start, r.sightingsIn(s.span)
	for _, known := range sightings {
		foreign += r.unpacked(pack, span{start, known.start}, templates)
		if start = known.end; len(foreign) >= minStretch {
			break
		}
	}
	if len(foreign) < minStretch {
		foreign += r.unpacked(pack, span{start, s.end}, templates)
	}
	displaced := len(s.missing) > 0 || !strings.Contains(r.prompt.text[s.start:s.end], s.last)
	if len(foreign) >= minStretch || len(s.missing) > 0 && len(foreign) >= block || displaced && len(sightings) == 0 && isWording(foreign) {
		r.altered(s.beside, s.span)
	}
}

// unpacked returns what a stretch of the prompt has besides the templates, in
// order, and excerpts of the payload.
func (r *reading) unpacked(pack *stage, at span, templates []string) string {
	if at.len() <= 0 || !r.work.spend(len(templates)*(1+at.len()/block)) {
		return ""
	}
	var foreign strings.Builder
	add := func(text string) {
		if text != "" && r.work.spend(len(text)*block+len(pack.payload.Raw)/block) && !newExcerpt(text).isOf(r.foldedPayload(pack)) {
			foreign.WriteString(text)
		}
	}
	rest := r.prompt.text[at.start:at.end]
	for _, template := range templates {
		if before, after, found := strings.Cut(rest, template); found {
			add(before)
			rest = after
		}
	}
	add(rest)
	return foreign.String()
}

// checkOpening holds the prompt to the template that opens the payload. The last
// of parts is the first chunk shown whole, at start.
func (r *reading) checkOpening(pack *stage, start int, parts []part) {
	opening, first, missing := parts[0].lead, parts[len(parts)-1], parts[:len(parts)-1]
	if !isWording(opening) {
		return
	}
	if at := strings.LastIndex(r.prompt.text[:start], opening); at >= 0 {
		r.checkSlot(pack, slot{span: span{at + len(opening), start}, missing: missing, last: first.lead, beside: first.chunk})
	} else if m := extend(r.prompt.text, start, &passage{text: opening}, len(opening)); r.isReworded(m, m.start) {
		r.altered(first.chunk, m.span)
	}
}

// checkClosing holds the prompt to the template that closes the payload. previous
// is the last chunk shown whole, if any, and missing are those after it.
func (r *reading) checkClosing(pack *stage, previous *match, missing []part) {
	if len(pack.parts) == 0 || !isWording(pack.closing) {
		return
	}
	var start int
	opening, last := pack.parts[0].lead, pack.parts[len(pack.parts)-1].chunk
	if previous != nil {
		start = previous.end
	} else if at := strings.Index(r.prompt.text, opening); at >= 0 && isWording(opening) {
		start = at + len(opening)
	} else {
		return
	}
	if at := strings.Index(r.prompt.text[start:], pack.closing); at >= 0 {
		r.checkSlot(pack, slot{span: span{start, start + at}, missing: missing, beside: last})
	} else if m := extend(r.prompt.text, start, &passage{text: pack.closing}, 0); r.isReworded(m, m.end) {
		r.altered(last, m.span)
	}
}

// isReworded reports whether a match is most of a template, and runs into other
// text at its loose end.
func (r *reading) isReworded(m match, looseEnd int) bool {
	return m.len() >= minWording && 2*m.len() >= len(m.passage.text) && !r.breaksOff(looseEnd)
}

func isWording(folded string) bool {
	count := 0
	for _, r := range folded {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			if count++; count == minWording {
				return true
			}
		}
	}
	return false
}
