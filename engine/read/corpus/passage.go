package corpus

import (
	"slices"
	"strings"

	"parley/engine/read/text"
)

// passage is a run of tokens with the line that they were cut from.
type passage struct {
	source string
	tokens []text.Token
}

func (p passage) String() string { return text.Quote(p.source, p.tokens) }

func (p passage) cut(from, to int) passage { return passage{p.source, p.tokens[from:to]} }

func (p passage) from(at int) passage { return p.cut(at, len(p.tokens)) }

func (p passage) word(at int) string { return text.WordAt(p.tokens, at) }

// is reports whether the whole passage is a phrase of one of the classes.
func (p passage) is(classes ...string) bool {
	match, ok := words().At(p.tokens, 0, classes...)
	return ok && match.To == len(p.tokens)
}

// class returns what follows the prefix in the name of the class that the whole passage is in.
func (p passage) class(prefix string) string {
	if match, ok := words().At(p.tokens, 0); ok && match.To == len(p.tokens) {
		for _, class := range match.Classes {
			if name, ok := strings.CutPrefix(class, prefix); ok {
				return name
			}
		}
	}
	return ""
}

func passageOf(source string) passage { return passage{source, text.Tokenize(source)} }

// split returns the pieces between the tokens that part them, leaving out empty ones.
func split(whole passage, parts func(i int) bool) []passage {
	var pieces []passage
	start := 0
	for i := 0; i <= len(whole.tokens); i++ {
		if i == len(whole.tokens) || parts(i) {
			if piece := whole.cut(start, i).trimmed(); len(piece.tokens) > 0 {
				pieces = append(pieces, piece)
			}
			start = i + 1
		}
	}
	return pieces
}

// trimmed drops the marks that only decorate the ends of a passage.
func (p passage) trimmed() passage {
	decorates := func(at int) bool {
		if p.word(at) == `"` && at > 0 && p.tokens[at-1].Kind == text.Number {
			return false
		}
		return slices.Contains([]string{"*", "_", ":", ".", "\"", "“", "”", "=", "`", "–", "—", "~"}, p.word(at)) ||
			p.word(at) == "-" && (at+1 == len(p.tokens) || !p.tokens[at+1].Glued)
	}
	for len(p.tokens) > 0 && decorates(0) {
		p = p.from(1)
	}
	for len(p.tokens) > 0 && decorates(len(p.tokens)-1) {
		p = p.cut(0, len(p.tokens)-1)
	}
	return p
}
