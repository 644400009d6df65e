package link

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"parley/engine/problem"
	"parley/engine/read/text"
	"parley/engine/read/vocab"
)

var (
	//go:embed concepts.txt
	conceptFile string
	//go:embed synonyms.txt
	synonymFile string
	//go:embed scales.txt
	scaleFile string
	//go:embed plain.txt
	plainFile string
)

// phrase is a run of words in the two forms that it is looked up by. Spaces are dropped, so that "wheel base",
// "wheel-base" and "wheelbase" are one phrase.
type phrase struct{ spelling, stems string }

func phraseOf(tokens []text.Token) phrase {
	var p phrase
	for _, token := range tokens {
		p = p.plus(token)
	}
	return p
}

func (p phrase) plus(token text.Token) phrase {
	return phrase{p.spelling + singular(token.Word), p.stems + token.Stem}
}

func singular(word string) string {
	switch {
	case len(word) <= 3 || strings.HasSuffix(word, "ss"):
		return word
	case strings.HasSuffix(word, "ies") && len(word) > 4:
		return word[:len(word)-3] + "y"
	case strings.HasSuffix(word, "xes"), strings.HasSuffix(word, "sses"), strings.HasSuffix(word, "hes"), word == "buses":
		return word[:len(word)-2]
	}
	return strings.TrimSuffix(word, "s")
}

func phrases(line string) []phrase {
	var all []phrase
	for _, written := range vocab.Phrases(line) {
		all = append(all, phraseOf(text.Tokenize(written)))
	}
	return all
}

// parts returns every run of the tokens, so that a name can be searched for a phrase.
func parts(tokens []text.Token) []phrase {
	var all []phrase
	for from := range tokens {
		var p phrase
		for _, token := range tokens[from:min(from+longestPhrase, len(tokens))] {
			p = p.plus(token)
			all = append(all, p)
		}
	}
	return all
}

func share(a, b []phrase) bool {
	return slices.ContainsFunc(a, func(p phrase) bool { return holds(b, p) })
}

func holds(list []phrase, p phrase) bool {
	return slices.ContainsFunc(list, func(other phrase) bool { return other.spelling == p.spelling })
}

// concept is something that a column can measure.
type concept struct {
	id                 string
	measures           []string
	broad              bool
	better             problem.Direction
	names, hints, none []phrase
	adjectives         []adjective
}

type adjective struct {
	phrase
	direction problem.Direction
	compares  bool
}

// thing is something that an option can have or be.
type thing struct {
	class                   string
	names, opposites, kinds []phrase
}

type knowledge struct {
	concepts []*concept
	things   []thing
	scales   [][][]phrase
	plain    *vocab.Lexicon
}

var known = sync.OnceValue(func() knowledge {
	k := knowledge{concepts: parseConcepts(), plain: vocab.Parse(plainFile)}
	for class, line := range vocab.Lines(synonymFile) {
		line, kinds, _ := strings.Cut(line, ">")
		names, opposites, _ := strings.Cut(line, "!")
		k.things = append(k.things, thing{class, phrases(names), phrases(opposites), phrases(kinds)})
	}
	for _, line := range vocab.Lines(scaleFile) {
		var scale [][]phrase
		for step := range strings.SplitSeq(line, "<") {
			scale = append(scale, phrases(step))
		}
		k.scales = append(k.scales, scale)
	}
	return k
})

func parseConcepts() []*concept {
	var concepts []*concept
	for id, line := range vocab.Lines(conceptFile) {
		if len(concepts) == 0 || concepts[len(concepts)-1].id != id {
			concepts = append(concepts, &concept{id: id})
		}
		c := concepts[len(concepts)-1]
		switch field, list, _ := strings.Cut(line, ": "); field {
		case "measure":
			c.measures = strings.Fields(list)
		case "broad":
			c.broad = true
		case "better":
			c.better = problem.Direction(list)
		case "names":
			c.names = append(c.names, phrases(list)...)
		case "hints":
			c.hints = append(c.hints, phrases(list)...)
		case "none":
			c.none = append(c.none, phrases(list)...)
		default:
			for _, written := range vocab.Phrases(list) {
				c.adjectives = append(c.adjectives, inflect(written, problem.Direction(field))...)
			}
		}
	}
	return concepts
}

// inflect returns an adjective with its comparative and superlative. Forms that are no words do no harm.
// They are found by spelling alone, since stems would make "lately" late and "lighting" light.
func inflect(word string, direction problem.Direction) []adjective {
	forms := []adjective{{phrase{spelling: phraseOf(text.Tokenize(word)).spelling}, direction, false}}
	roots := []string{strings.TrimSuffix(word, "e"), word + word[len(word)-1:]}
	if root, ok := strings.CutSuffix(word, "y"); ok {
		roots = []string{root + "i"}
	}
	for _, root := range roots {
		for _, ending := range []string{"er", "est"} {
			forms = append(forms, adjective{phrase{spelling: root + ending}, direction, true})
		}
	}
	return forms
}

// PlainAt returns the words at tokens[i] that ask for nothing by themselves. Their class is "function" for the small
// words of grammar and chat, and "common" for everyday verbs and nouns.
func PlainAt(tokens []text.Token, i int) (vocab.Match, bool) { return known().plain.At(tokens, i) }

func isPlain(token text.Token) bool {
	_, plain := PlainAt([]text.Token{token}, 0)
	return plain || token.Kind == text.Symbol
}

func isCommon(token text.Token) bool {
	match, _ := PlainAt([]text.Token{token}, 0)
	return match.Is("common")
}

func isFunction(token text.Token) bool { return isPlain(token) && !isCommon(token) }

// Comparative returns the end that a word such as "steeper" names in whatever it measures, or "".
func Comparative(word text.Token) problem.Direction {
	for _, c := range known().concepts {
		if at := slices.IndexFunc(c.adjectives, func(a adjective) bool { return a.compares && a.spelling == word.Word }); at >= 0 {
			return c.adjectives[at].direction
		}
	}
	return ""
}
