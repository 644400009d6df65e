package secret

import (
	_ "embed"
	"strings"
	"sync"
)

// shortestSeed is the fewest words that a wallet's seed phrase has.
const shortestSeed = 12

//go:embed bip39.txt
var bip39 string

var seedWords = sync.OnceValue(func() map[string]bool {
	_, list, _ := strings.Cut(bip39, "\n")
	return setOf(list)
})

// seedRun follows a run of words from the list that wallets draw on. The list lacks "the", "and", "of", "to" and
// every plural, so prose does not stay on it for long.
type seedRun struct {
	span  Span
	words int
}

// step takes the next word of the text, and adds the run to spans if it ends there as a seed phrase.
func (r *seedRun) step(text string, word Span, spans []Span) []Span {
	written := word.in(text)
	switch {
	case len(written) <= 2 && all(written, isDigit), written == "-":
		return spans // the words may be a numbered list
	case !lookUp(seedWords(), written):
		return r.end(spans)
	case r.words == 0:
		r.span.Start = word.Start
	}
	r.span.End = word.End
	r.words++
	return spans
}

func (r *seedRun) end(spans []Span) []Span {
	if r.words >= shortestSeed {
		spans = append(spans, r.span)
	}
	r.words = 0
	return spans
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// lookUp finds a word in any letter case, without allocating.
func lookUp[V any](table map[string]V, word string) (value V) {
	var lower [24]byte
	if len(word) > len(lower) {
		return value
	}
	for i := range len(word) {
		if lower[i] = word[i]; isUpper(word[i]) {
			lower[i] |= 0x20
		}
	}
	return table[string(lower[:len(word)])]
}
