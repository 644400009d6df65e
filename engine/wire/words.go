package wire

import (
	"slices"
	"strings"

	"parley/engine/fault"
	"parley/engine/problem"
)

// OneOf returns the fault for a word that is not among the known ones, or nil. The empty word stands for the default.
func OneOf[Word ~string](word Word, known ...Word) error {
	if word == "" || slices.Contains(known, word) {
		return nil
	}
	names := spelled(known)
	return fault.Invalidf("%q is not one of %s%s",
		problem.Excerpt(string(word)), strings.Join(names, ", "), fault.DidYouMean(string(word), names))
}

// Required is OneOf for a word that has no default.
func Required[Word ~string](word Word, known ...Word) error {
	if word == "" {
		return fault.Invalidf("this field is missing; give one of %s", strings.Join(spelled(known), ", "))
	}
	return OneOf(word, known...)
}

func spelled[Word ~string](words []Word) []string {
	names := make([]string, len(words))
	for i, word := range words {
		names[i] = string(word)
	}
	return names
}
