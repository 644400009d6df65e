package mine

import (
	"slices"
	"sync"

	"parley/engine/read/text"
	"parley/engine/read/vocab"
)

// Topic is a field of life: food, travel, code, money and so on.
type Topic string

var (
	topics     = sync.OnceValue(func() *vocab.Lexicon { return vocab.Parse(lexiconFile("topics")) })
	dimensions = sync.OnceValue(func() *vocab.Lexicon { return vocab.Parse(lexiconFile("dimensions")) })
)

// Topics returns the topics that a text touches, in alphabetical order.
func Topics(source string) []Topic { return topicsOf(text.Tokenize(source)) }

func topicsOf(w words) []Topic {
	var found []Topic
	for _, match := range topics().All(w) {
		for _, class := range match.Classes {
			found = append(found, Topic(class))
		}
	}
	// Whoever asks about money wants to hear the rules for trading too.
	if slices.Contains(found, "trading") {
		found = append(found, "money")
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func isTopic(w words, wanted ...Topic) bool {
	return slices.ContainsFunc(topicsOf(w), func(topic Topic) bool { return slices.Contains(wanted, topic) })
}

// dimensionOf picks the first dimension that a statement has words of.
func dimensionOf(w words, order bool) Dimension {
	if dimensions().Has(w, string(Constraint)) {
		return Constraint
	}
	if isStyle(w, order) {
		return Style
	}
	for _, d := range []Dimension{Risk, Methodology, Chain, Timing, AssetClass} {
		if dimensions().Has(w, string(d)) {
			return d
		}
	}
	return Constraint
}

// isStyle reports whether a statement is about how the assistant talks.
func isStyle(w words, order bool) bool {
	switch {
	case isAboutReplies(w), w.starts("naming", "verbal habit"), w.has("your conduct"), w.has("candor") && w.starts("condition"):
		return true
	case order && isAboutStyle(readVerb(w).rest, scene{}):
		return true
	case len(topicsOf(w)) > 0 || w.has("craft"):
		return false
	}
	return w.has("vague manner") && (order || w.has("anywhere")) || order && w.at(1) == "me"
}
