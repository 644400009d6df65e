// Package text cuts English as people type it into sentences, tokens and quantities. Everything keeps its byte offsets,
// so a reader can always quote the words that it read.
package text

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/kljensen/snowball/english"
	"golang.org/x/text/unicode/norm"
)

// Kind is what a token is made of.
type Kind uint8

// The kinds of token.
const (
	Word   Kind = iota
	Number      // 1,200.50
	Clock       // 9:30
	Date        // 2027-03-04 or 3/4/2027
	Symbol      // one mark, or one of <= >= != and a run of currency signs
)

// Token is one word, number or mark. The words of a contraction ("can't" is "can" and "not") share one span.
type Token struct {
	Kind Kind
	// Text is what was typed, at [Start, End) of the source.
	Text       string
	Start, End int
	// Word is the token in lower case, without accents, and with chat spellings written out.
	Word string
	Stem string
	// Glued says that no space comes before the token. Hyphen says that a hyphen does, as in "dog-friendly" and
	// "3-year"; such a hyphen is no token of its own.
	Glued, Hyphen bool
}

// Capital reports whether the token was typed with a capital first letter.
func (t Token) Capital() bool {
	initial, _ := utf8.DecodeRuneInString(t.Text)
	return unicode.IsUpper(initial)
}

//go:embed spellings.txt
var spellingTable string

var spellings = sync.OnceValue(func() map[string][]string {
	table := map[string][]string{}
	for line := range strings.Lines(spellingTable) {
		if written, meant, ok := strings.Cut(line, " = "); ok && !strings.HasPrefix(line, "#") {
			for _, spelling := range strings.Fields(written) {
				table[spelling] = strings.Fields(meant)
			}
		}
	}
	return table
})

var patterns = sync.OnceValue(func() (p struct{ date, clock, number, dotted, verb *regexp.Regexp }) {
	p.date = regexp.MustCompile(`^(\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{4}|\d\d?\.\d\d?\.\d{4})`)
	p.clock = regexp.MustCompile(`^\d\d?:\d\d(:\d\d)?`)
	p.number = regexp.MustCompile(`^(\d+([.,]\d+)*|\.\d+)`)
	p.dotted = regexp.MustCompile(`^(?i)(w/o\b|w/|b/c\b|a/c\b|[ap]\.m\b\.?|e\.g\.|i\.e\.|u\.[sk]\.)`)
	p.verb = regexp.MustCompile(`^ (?i)(rather|prefer|like|love|pay|go|be|do|take|say|really|much|want|have|need|happily|eat|only|never|` +
		`avoid|hate|skip|pick|choose|walk|spend|accept|consider|also|probably|definitely|just|sooner|lean|vote|kill|stretch)\b`)
	return p
})

// Tokenize cuts source into tokens.
func Tokenize(source string) []Token {
	var tokens []Token
	glued, hyphen := false, false
	for at := 0; at < len(source); {
		r, size := utf8.DecodeRuneInString(source[at:])
		switch {
		case unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Cf, r):
			glued, hyphen = false, false
		case (r == '-' || r == '‑') && glued && tokens[len(tokens)-1].Kind != Symbol && startsWith(source[at+size:], unicode.IsLetter):
			hyphen = true
		default:
			var kind Kind
			kind, size = scan(source[at:], glued)
			token := Token{Kind: kind, Text: source[at : at+size], Start: at, End: at + size, Glued: glued && !hyphen, Hyphen: hyphen}
			tokens = spellOut(tokens, token, source[token.End:])
			glued, hyphen = true, false
		}
		at += size
	}
	return tokens
}

func startsWith(s string, is func(rune) bool) bool {
	r, size := utf8.DecodeRuneInString(s)
	return size > 0 && is(r)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isCurrencySign(r rune) bool { return unicode.Is(unicode.Sc, r) }

func isApostrophe(r rune) bool { return r == '\'' || r == '’' || r == '‘' || r == '`' || r == '´' }

// scan returns the kind and the length of the token that rest begins with.
func scan(rest string, glued bool) (Kind, int) {
	r, size := utf8.DecodeRuneInString(rest)
	switch {
	case isDigit(r), r == '.' && !glued && startsWith(rest[1:], isDigit):
		if found := patterns().date.FindString(rest); found != "" {
			return Date, len(found)
		}
		if found := patterns().clock.FindString(rest); found != "" {
			return Clock, len(found)
		}
		return Number, len(patterns().number.FindString(rest))
	case unicode.IsLetter(r):
		return Word, wordLength(rest)
	case rest == "'s" || strings.HasPrefix(rest, "'s "):
		return Word, len("'s")
	case isCurrencySign(r):
		return Symbol, len(rest) - len(strings.TrimLeft(rest, string(r)))
	case strings.ContainsRune("<>!", r) && strings.HasPrefix(rest[1:], "="):
		return Symbol, 2
	}
	return Symbol, size
}

func wordLength(rest string) int {
	if len(rest) > 1 && (rest[1] == '.' || rest[1] == '/') {
		if found := patterns().dotted.FindString(rest); found != "" {
			return len(found)
		}
	}
	for at, r := range rest {
		inside := isApostrophe(r) && startsWith(rest[at+utf8.RuneLen(r):], unicode.IsLetter)
		if !unicode.IsLetter(r) && !unicode.IsMark(r) && !inside && r != '²' {
			return at
		}
	}
	return len(rest)
}

// spellOut appends the one or more words that a token stands for.
func spellOut(tokens []Token, token Token, rest string) []Token {
	word := Fold(token.Text)
	if (word == "id" || word == "ill") && token.Text != "ID" && patterns().verb.MatchString(rest) {
		word = "i'" + word[1:]
	}
	if word == "then" && slices.Contains([]string{"more", "less", "fewer", "rather"}, WordAt(tokens, len(tokens)-1)) {
		word = "than"
	}
	words, listed := spellings()[word]
	// A letter glued to a number is a unit ("4u", "2r"), not chat spelling.
	if !listed || len(word) == 1 && token.Glued && token.Kind == Word {
		words = uncontract(word)
	}
	for _, word := range words {
		token.Word, token.Stem = word, Stem(word)
		tokens = append(tokens, token)
		token.Glued, token.Hyphen = true, false
	}
	return tokens
}

func uncontract(word string) []string {
	if verb, ok := strings.CutSuffix(word, "n't"); ok && verb != "" {
		return []string{verb, "not"}
	}
	if head, tail, ok := strings.Cut(word, "'"); ok && head != "" {
		if meant, ok := spellings()["'"+tail]; ok {
			return append([]string{head}, meant...)
		}
	}
	return []string{word}
}

// Fold returns text in lower case, without accents and with plain apostrophes.
func Fold(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case isApostrophe(r):
			return '\''
		case '\u0300' <= r && r <= '\u036f':
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))
}

// longestStemmed keeps the stemmer away from runs of letters that are no word.
const longestStemmed = 40

// Stem returns the stem of a word in lower case: "trades", "traded" and "trading" all give "trade".
func Stem(word string) string {
	if len(word) < 3 || len(word) > longestStemmed || !startsWith(word, unicode.IsLetter) {
		return word
	}
	return english.Stem(word, true)
}

// Words returns the Word of each token.
func Words(tokens []Token) []string {
	words := make([]string, len(tokens))
	for i := range tokens {
		words[i] = tokens[i].Word
	}
	return words
}

// WordAt returns the Word of tokens[i], or "" when there is no such token.
func WordAt(tokens []Token, i int) string {
	if i < 0 || i >= len(tokens) {
		return ""
	}
	return tokens[i].Word
}

// Quote returns the part of source that the tokens were cut from.
func Quote(source string, tokens []Token) string {
	if len(tokens) == 0 {
		return ""
	}
	return source[tokens[0].Start:tokens[len(tokens)-1].End]
}
