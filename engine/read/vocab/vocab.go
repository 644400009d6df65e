// Package vocab looks phrases up in a lexicon: a plain text file of classes, each with its phrases.
//
//	# a comment
//	[at_most]
//	at most, {no|not} more than, [a] maximum [of]
//	[liking]
//	like*, enjoy*
//
// Commas and line ends separate phrases. Braces give alternatives and brackets an optional part, which may hold
// alternatives too. A word that ends in * matches every word with its stem. Phrases are tokenized as text is, so
// "can't" also matches "cant" and "cannot". A phrase may be in several classes.
package vocab

import (
	"slices"

	"parley/engine/read/text"
)

// Lexicon holds phrases by class. It is safe for concurrent use once filled.
type Lexicon struct {
	root node
}

type node struct {
	byWord, byStem map[string]*node
	classes        []string
}

// Match is a phrase found at tokens[From:To].
type Match struct {
	From, To int
	// Classes are those of the phrase, for reading only.
	Classes []string
}

// Is reports whether the phrase is in the class.
func (m Match) Is(class string) bool { return slices.Contains(m.Classes, class) }

// Parse builds one lexicon from the given files' contents. Keep it in a sync.OnceValue.
func Parse(files ...string) *Lexicon {
	lexicon := &Lexicon{}
	for _, file := range files {
		for class, phrases := range Classes(file) {
			for _, phrase := range phrases {
				lexicon.Add(class, phrase)
			}
		}
	}
	return lexicon
}

// Add puts one phrase, without braces or brackets, in a class.
func (l *Lexicon) Add(class, phrase string) {
	tokens := text.Tokenize(phrase)
	at := &l.root
	for i := 0; i < len(tokens); i++ {
		if text.WordAt(tokens, i+1) == "*" {
			at = child(&at.byStem, tokens[i].Stem)
			i++
		} else {
			at = child(&at.byWord, tokens[i].Word)
		}
	}
	if at != &l.root && !slices.Contains(at.classes, class) {
		at.classes = append(at.classes, class)
	}
}

func child(children *map[string]*node, key string) *node {
	if *children == nil {
		*children = map[string]*node{}
	}
	if (*children)[key] == nil {
		(*children)[key] = &node{}
	}
	return (*children)[key]
}

// At returns the longest phrase that begins at tokens[i]. With classes given, only their phrases count.
func (l *Lexicon) At(tokens []text.Token, i int, classes ...string) (Match, bool) {
	best := Match{From: i, To: i}
	if i >= 0 {
		l.root.walk(tokens, i, classes, &best)
	}
	return best, best.To > i
}

func (n *node) walk(tokens []text.Token, at int, wanted []string, best *Match) {
	if n == nil {
		return
	}
	if slices.ContainsFunc(n.classes, func(class string) bool { return len(wanted) == 0 || slices.Contains(wanted, class) }) {
		if at > best.To {
			best.To, best.Classes = at, n.classes
		} else if at == best.To {
			best.Classes = slices.Concat(best.Classes, n.classes)
		}
	}
	if at < len(tokens) {
		n.byWord[tokens[at].Word].walk(tokens, at+1, wanted, best)
		n.byStem[tokens[at].Stem].walk(tokens, at+1, wanted, best)
	}
}

// All returns the phrases in the tokens from left to right, the longest at each place and none overlapping.
// With classes given, only their phrases count.
func (l *Lexicon) All(tokens []text.Token, classes ...string) []Match {
	var matches []Match
	for i := 0; i < len(tokens); i++ {
		if match, ok := l.At(tokens, i, classes...); ok {
			matches, i = append(matches, match), match.To-1
		}
	}
	return matches
}

// Find returns the first phrase of any of the classes.
func (l *Lexicon) Find(tokens []text.Token, classes ...string) (Match, bool) {
	for i := range tokens {
		if match, ok := l.At(tokens, i, classes...); ok {
			return match, true
		}
	}
	return Match{}, false
}

// Has reports whether the tokens hold a phrase of any of the classes.
func (l *Lexicon) Has(tokens []text.Token, classes ...string) bool {
	_, found := l.Find(tokens, classes...)
	return found
}
