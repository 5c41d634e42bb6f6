package flow

import (
	"iter"
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/content"
)

// A print is the hash of a run of words that is too long, or too particular,
// to turn up twice by chance. Prints are the same in every process.
const (
	printLetters  = 32 // a run this long, about seven English words, is a print
	phraseWords   = 5  // so is a whole field of this many words
	phraseLetters = 20 // and letters,
	valueLetters  = 6  // and a whole field this long that looks like an id or an address
)

// printKind says how much a shared print proves.
type printKind uint8

const (
	runPrint     printKind = iota // prose in common
	valuePrint                    // one value in common, which a user may well have typed too
	openingPrint                  // no match in itself: some short print starts with this word
)

func extend(hash uint64, word content.Word) uint64 {
	const multiplier = 0x9e3779b97f4a7c15
	return (hash<<23|hash>>41)*multiplier ^ word.Hash
}

func opening(word content.Word) uint64 { return ^word.Hash }

func letters(word content.Word) int { return min(int(word.End-word.Start), printLetters/2) }

// printsOf yields the prints of every field of a text.
func printsOf(raw string) iter.Seq2[uint64, printKind] {
	return func(yield func(uint64, printKind) bool) {
		var words []content.Word
		for _, field := range content.Fields(raw) {
			words = content.AppendWords(words[:0], field.Value)
			if field.Literal || len(words) == 0 {
				continue
			}
			if !yieldPrints(field.Value, words, yield) {
				return
			}
		}
	}
}

func yieldPrints(text string, words []content.Word, yield func(uint64, printKind) bool) bool {
	hash, length := runAt(words)
	switch {
	case length >= printLetters:
		for ; length >= printLetters; hash, length = runAt(words) {
			if !yield(hash, runPrint) {
				return false
			}
			words = words[1:]
		}
		return true
	case length >= valueLetters && isValue(text):
		return yield(opening(words[0]), openingPrint) && yield(hash, valuePrint)
	case length >= phraseLetters && len(words) >= phraseWords:
		return yield(opening(words[0]), openingPrint) && yield(hash, runPrint)
	}
	return true
}

// valuesIn yields the prints of the ids and addresses that stand inside a text.
func valuesIn(raw string) iter.Seq2[uint64, printKind] {
	return func(yield func(uint64, printKind) bool) {
		var words []content.Word
		for token := range strings.FieldsFuncSeq(raw, endsValue) {
			if len(token) < valueLetters || !isValue(token) {
				continue
			}
			words = content.AppendWords(words[:0], token)
			if hash, length := runAt(words); length >= valueLetters && (!yield(opening(words[0]), openingPrint) || !yield(hash, valuePrint)) {
				return
			}
		}
	}
}

func endsValue(r rune) bool { return r <= ' ' || strings.ContainsRune(`"'<>()[]{},;\`, r) }

// runAt hashes the first words, up to the length of a print.
func runAt(words []content.Word) (hash uint64, length int) {
	for count := 0; count < len(words) && length < printLetters; count++ {
		hash, length = extend(hash, words[count]), length+letters(words[count])
	}
	return hash, length
}

// isValue recognises an id or an address, as against a bare number, a date or a word.
func isValue(text string) bool {
	text = strings.TrimSpace(text)
	hasLetter := strings.ContainsFunc(text, func(r rune) bool { return r > '9' && r != ':' && r != 'T' && r != 'Z' })
	return hasLetter && (strings.ContainsAny(text, "0123456789@") || strings.Contains(text, "://")) && !strings.ContainsAny(text, " \n")
}

// isParticular reports whether a text has any print.
func isParticular(text string) bool {
	for range printsOf(text) {
		return true
	}
	return false
}

// seekPrints calls known with each run of words that could be a print, and its
// place among the words. known reports whether it is one.
func seekPrints(words []content.Word, known func(hash uint64, first, last int) bool) {
	for first := range words {
		short := known(opening(words[first]), first, first)
		var hash uint64
		for last, length := first, 0; last < len(words) && length < printLetters; last++ {
			hash, length = extend(hash, words[last]), length+letters(words[last])
			if length >= printLetters || short && length >= valueLetters {
				known(hash, first, last)
			}
		}
	}
}
