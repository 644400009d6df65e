// Package terms is the guard's vocabulary: the things and actions that it knows, how they are spelled, and which
// belongs to which.
package terms

import (
	"maps"
	"slices"
	"strings"

	"parley/engine/read/text"
)

// Kind is a section of the vocabulary. Two kinds may share a spelling: CAKE is an asset, and cake a food.
type Kind string

// The kinds of term.
const (
	Action      Kind = "action"
	Item        Kind = "item"
	Asset       Kind = "asset"
	Chain       Kind = "chain"
	Venue       Kind = "venue"
	Food        Kind = "food"
	Diet        Kind = "diet"
	Cabin       Kind = "cabin"
	Environment Kind = "environment"
	Branch      Kind = "branch"
	Role        Kind = "role"
	Path        Kind = "path"
	Program     Kind = "program"
	Measure     Kind = "measure"
)

func kinds() []Kind {
	return []Kind{Action, Item, Asset, Chain, Venue, Food, Diet, Cabin, Environment, Branch, Role, Path, Program, Measure}
}

// Term is one thing or action. It is read-only once its graph is loaded.
type Term struct {
	Kind  Kind
	ID    string
	Label string
	// Ticker is the first symbol of an asset, and empty for a class.
	Ticker           string
	Parents, Members []*Term
	// Patterns are shell commands, or for a Path, file names.
	Patterns []string
	// Stems are the words of all its spellings.
	Stems []string

	mayBe []*Term
	named bool
}

// Within reports whether t is class or belongs to it.
func (t *Term) Within(class *Term) bool {
	return t == class || slices.ContainsFunc(t.Parents, func(parent *Term) bool { return parent.Within(class) })
}

// Graph is a loaded vocabulary. It is safe for concurrent use.
type Graph struct {
	byID     map[string][]*Term
	byKind   map[Kind][]*Term
	byStems  map[string][]*Term
	byTicker map[string][]*Term
	ruledOut map[string][]*Term
	programs map[string]bool
	longest  int
}

// Get returns the term of a kind with an id, or nil.
func (g *Graph) Get(kind Kind, id string) *Term {
	return First(g.byID[id], kind)
}

// WithID returns the terms of every kind that have an id.
func (g *Graph) WithID(id string) []*Term { return g.byID[id] }

// OfKind returns the terms of a kind, in the order of their files.
func (g *Graph) OfKind(kind Kind) []*Term { return g.byKind[kind] }

// Ticker returns the assets that a symbol stands for, in any letter case.
func (g *Graph) Ticker(symbol string) []*Term { return g.byTicker[strings.ToUpper(symbol)] }

// IsProgram reports whether a program has a pattern with a subcommand or a flag.
func (g *Graph) IsProgram(name string) bool { return g.programs[name] }

// Match is a spelling found at stems[From:To], with every term that is spelled so.
type Match struct {
	From, To int
	Terms    []*Term
}

// At returns the longest spelling that begins at stems[i], of the given kinds or of any.
func (g *Graph) At(stems []string, i int, of ...Kind) (Match, bool) {
	for to := min(len(stems), i+g.longest); to > i; to-- {
		found := g.byStems[strings.Join(stems[i:to], " ")]
		if len(of) > 0 {
			found = slices.DeleteFunc(slices.Clone(found), func(t *Term) bool { return !slices.Contains(of, t.Kind) })
		}
		if len(found) > 0 {
			return Match{From: i, To: to, Terms: found}, true
		}
	}
	return Match{}, false
}

// All returns the spellings in stems from left to right, none overlapping, so that peanut butter is not also butter.
func (g *Graph) All(stems []string, of ...Kind) []Match {
	var matches []Match
	for i := 0; i < len(stems); i++ {
		if match, ok := g.At(stems, i, of...); ok {
			matches = append(matches, match)
			i = match.To - 1
		}
	}
	return matches
}

// Exactly returns the terms that all of stems spell.
func (g *Graph) Exactly(stems []string, of ...Kind) []*Term {
	if match, ok := g.At(stems, 0, of...); ok && match.To == len(stems) {
		return match.Terms
	}
	return nil
}

// RuledOut returns the classes that words such as "vegan" or "decaf" deny.
func (g *Graph) RuledOut(stems []string) []*Term {
	var classes []*Term
	for from := range stems {
		for to := from + 1; to <= min(len(stems), from+g.longest); to++ {
			classes = append(classes, g.ruledOut[strings.Join(stems[from:to], " ")]...)
		}
	}
	return classes
}

// First returns the first term of a kind, or nil.
func First(among []*Term, kind Kind) *Term {
	if at := slices.IndexFunc(among, func(t *Term) bool { return t.Kind == kind }); at >= 0 {
		return among[at]
	}
	return nil
}

// Truth is what can be told of a call. With this order, min is "and" and max is "or".
type Truth uint8

// The truths.
const (
	No Truth = iota
	Maybe
	Yes
)

// Sure is Yes or No.
func Sure(holds bool) Truth {
	if holds {
		return Yes
	}
	return No
}

// Not leaves Maybe as it is.
func (t Truth) Not() Truth { return Yes - t }

// Set holds terms with the classes that they belong to.
type Set map[*Term]Truth

// Add puts a term in the set, with its classes.
func (s Set) Add(term *Term, truth Truth) {
	if s[term] >= truth {
		return
	}
	s[term] = truth
	for _, parent := range term.Parents {
		s.Add(parent, truth)
	}
	for _, class := range term.mayBe {
		s.Add(class, Maybe)
	}
}

// AddAll adds each of the terms.
func (s Set) AddAll(all []*Term, truth Truth) {
	for _, term := range all {
		s.Add(term, truth)
	}
}

// Merge adds another set, with no term surer than most.
func (s Set) Merge(other Set, most Truth) {
	for term, truth := range other {
		s[term] = max(s[term], min(truth, most))
	}
}

// Remove takes out a class and its members.
func (s Set) Remove(class *Term) {
	maps.DeleteFunc(s, func(term *Term, _ Truth) bool { return term.Within(class) })
}

// Any is the surest of the terms.
func (s Set) Any(among []*Term) Truth {
	truth := No
	for _, term := range among {
		truth = max(truth, s[term])
	}
	return truth
}

// HasKind reports whether the set surely holds a term of a kind.
func (s Set) HasKind(kind Kind) bool {
	for term, truth := range s {
		if truth == Yes && term.Kind == kind {
			return true
		}
	}
	return false
}

// Stem is the form in which a token is looked up. Some words keep their ending, or production would be a product and
// refundable a refund; and colour is color.
func Stem(token text.Token) string {
	singular := strings.TrimSuffix(token.Word, "s")
	if strings.HasSuffix(singular, "tion") || singular == "refundable" || singular == "installment" {
		return singular
	}
	if root, british := strings.CutSuffix(token.Stem, "our"); british && len(root) > 2 {
		return root + "or"
	}
	return token.Stem
}

// Stems returns the stems of the words and numbers in source.
func Stems(source string) []string {
	var stems []string
	for _, token := range text.Tokenize(source) {
		if token.Kind != text.Symbol && token.Word != "'s" {
			stems = append(stems, Stem(token))
		}
	}
	return stems
}
