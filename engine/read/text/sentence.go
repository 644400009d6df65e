package text

import (
	"slices"
	"strings"
)

// Sentence is a run of tokens, without the marks that end it or the bullet that begins it. Offsets count from the start
// of the whole source.
type Sentence struct {
	// Text is what was typed at [Start, End), with its closing marks.
	Text       string
	Start, End int
	Tokens     []Token
	// Question says that the sentence ends in a question mark.
	Question bool
}

// Sentences cuts source at full stops, question and exclamation marks, and line ends.
func Sentences(source string) []Sentence {
	var sentences []Sentence
	tokens := Tokenize(source)
	first := 0
	for i := range tokens {
		if i+1 < len(tokens) && !endsAt(source, tokens, i) {
			continue
		}
		if sentence, ok := trimmed(source, tokens[first:i+1:i+1]); ok {
			sentences = append(sentences, sentence)
		}
		first = i + 1
	}
	return sentences
}

func isStop(word string) bool {
	return word == "." || word == "!" || word == "?" || word == "…" || word == "。"
}

// endsAt reports whether a sentence ends between tokens[i] and the token after it.
func endsAt(source string, tokens []Token, i int) bool {
	token, next := tokens[i], tokens[i+1]
	switch {
	case next.Start > token.End && strings.ContainsAny(source[token.End:next.Start], "\n\r"):
		return true
	case token.Word == "am" || token.Word == "pm":
		return strings.HasSuffix(token.Text, ".") && next.Capital() && next.Text != strings.ToUpper(next.Text) && !isWeekday(next) ||
			strings.HasSuffix(token.Text, ".") && next.Word == "i"
	case !isStop(token.Word) || isStop(next.Word):
		return false
	case token.Word != ".":
		return true
	case next.Glued:
		// "example.com" and "Node.js" go on; "cheap.Also" does not.
		return next.Capital() && next.Text != strings.ToUpper(next.Text) || next.Text == "I"
	}
	return !abbreviates(WordAt(tokens, i-1), next)
}

// abbreviates reports whether the full stop between word and next only shortens the word.
func abbreviates(word string, next Token) bool {
	switch word {
	case "mr", "mrs", "ms", "dr", "prof", "vs", "approx", "incl", "excl", "sq", "mt", "rs":
		return true
	case "st", "etc", "ft", "min", "mins", "max", "hr", "hrs", "oz", "lb", "lbs", "yr", "yrs", "avg",
		"jan", "feb", "mar", "apr", "jun", "jul", "aug", "sep", "sept", "oct", "nov", "dec",
		"mon", "tue", "tues", "wed", "thu", "thurs", "fri":
		return !next.Capital()
	}
	return false
}

func trimmed(source string, tokens []Token) (Sentence, bool) {
	for len(tokens) > 1 && slices.Contains([]string{"-", "*", "•", "·", "#"}, tokens[0].Word) && tokens[1].Start > tokens[0].End {
		tokens = tokens[1:]
	}
	sentence := Sentence{Text: Quote(source, tokens), Start: tokens[0].Start, End: tokens[len(tokens)-1].End}
	for len(tokens) > 0 && isStop(tokens[len(tokens)-1].Word) {
		sentence.Question = sentence.Question || tokens[len(tokens)-1].Word == "?"
		tokens = tokens[: len(tokens)-1 : len(tokens)-1]
	}
	sentence.Tokens = tokens
	return sentence, len(tokens) > 0
}
