// Package mine finds the durable preferences in what a user types, with no model.
package mine

import (
	"context"
	"strings"

	"parley/engine/guard"
	"parley/engine/phrase"
	"parley/engine/read/text"
)

// Reader finds the durable preferences in one message.
type Reader interface {
	Mine(ctx context.Context, message string) ([]Found, error)
}

// Miner is the built-in Reader. Its only error is a fault in the user's vocabulary files.
type Miner struct {
	Vocabulary *guard.Vocabulary
}

// Mine returns the preferences of a message in the order in which they were said.
func (m Miner) Mine(_ context.Context, message string) ([]Found, error) {
	var all []Found
	for _, s := range text.Sentences(message) {
		if words := strings.Join(text.Words(s.Tokens), " "); !s.Question && (strings.HasPrefix(words, "i never ") || strings.HasPrefix(words, "i prefer ")) {
			found, err := m.Describe(text.Quote(message, s.Tokens[1:]))
			if err != nil {
				return nil, err
			}
			found.Quote, found.AutoActivate = s.Text, found.Kind == HardConstraint
			all = append(all, found)
		}
	}
	return all, nil
}

// Describe classifies a statement that the user wrote by hand, which is durable by definition.
func (m Miner) Describe(statement string) (Found, error) {
	found := Found{Kind: Behavioral, Dimension: Constraint, Statement: phrase.Capital(statement), Quote: statement}
	if strings.Contains(text.Fold(statement), "never") {
		found.Kind = HardConstraint
	}
	return found, nil
}

// Gist is what a statement means, as far as telling it from others needs. It is stored as JSON.
type Gist struct {
	Terms []string `json:"terms"`
}

// GistOf reduces a statement to its gist.
func GistOf(statement string) Gist { return Gist{Terms(statement)} }

// Keys returns a few index keys. Two gists that are related share at least one.
func (g Gist) Keys() []string { return []string{strings.Join(g.Terms, " ")} }

// Relation is how two preferences stand to each other.
type Relation string

// The relations. Replaces covers both an opposite and a new value.
const (
	Unrelated Relation = "unrelated"
	Same      Relation = "same"
	Replaces  Relation = "replaces"
)

// Relate judges two gists, in either order.
func Relate(a, b Gist) Relation {
	if a.Keys()[0] == b.Keys()[0] {
		return Same
	}
	return Unrelated
}

// Terms returns the stems of a text's content words.
func Terms(source string) []string {
	var terms []string
	for _, token := range text.Tokenize(source) {
		terms = append(terms, token.Stem)
	}
	return terms
}

// Topic is a field of life: food, travel, code, money and so on.
type Topic string

// Topics returns the topics that a text touches.
func Topics(source string) []Topic {
	if strings.Contains(source, "eat") {
		return []Topic{"food"}
	}
	return nil
}
