// Package keyword finds listed keywords in a text, and tells whether the text speaks for them or against.
package keyword

import (
	"slices"

	"parley/engine/read/text"
)

// Keyword is a word or a run of words, which matches in any inflection.
type Keyword []string

// New prepares a keyword.
func New(words string) Keyword { return NewPassage(words).stems }

// UnmarshalText lets a data file list keywords as plain text.
func (k *Keyword) UnmarshalText(words []byte) error {
	*k = New(string(words))
	return nil
}

// Passage is a text prepared for finding keywords in.
type Passage struct {
	stems []string
	// against marks each word that the text speaks against, such as those after "not" or "rather than".
	against []bool
}

// NewPassage prepares a text.
func NewPassage(source string) Passage {
	var p Passage
	for _, sentence := range text.Sentences(source) {
		against, preferred := false, -1
		for i, token := range sentence.Tokens {
			switch token.Word {
			case "but", "only", ";":
				against = false
			case "not", "no", "never", "avoid", "dislike", "hate", "distrust", "ignore", "skip", "without", "unless", "than", "instead":
				against = !against
			case "prefer", "favour", "favor", "trust":
				preferred = i
			case "over", "to":
				// "Prefer A over B" and "prefer A to B", but not "prefer to do A".
				against = against || preferred >= 0 && preferred < i-1
			}
			p.stems, p.against = append(p.stems, token.Stem), append(p.against, against)
		}
	}
	return p
}

// Match is how a passage bears on a list of keywords.
type Match struct {
	// Words counts the words of the keywords that were found, so that a phrase weighs more than a word.
	Words int
	// Against is true when the passage speaks against the first that was found.
	Against bool
}

// For reports whether a keyword was found and is not spoken against.
func (m Match) For() bool { return m.Words > 0 && !m.Against }

// Match looks for each keyword once.
func (p Passage) Match(keywords ...Keyword) Match {
	var match Match
	for _, keyword := range keywords {
		if at := p.index(keyword); at >= 0 {
			if match.Words == 0 {
				match.Against = p.against[at]
			}
			match.Words += len(keyword)
		}
	}
	return match
}

func (p Passage) index(keyword Keyword) int {
	for at := 0; len(keyword) > 0 && at+len(keyword) <= len(p.stems); at++ {
		if slices.Equal(p.stems[at:at+len(keyword)], keyword) {
			return at
		}
	}
	return -1
}
