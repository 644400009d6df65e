// Package quote holds a fact to the words that it was taken from. A check fails only on what the words say: a quote
// that is silent about a value does not contradict it, but a price must be in its quote.
package quote

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"parley/engine/problem"
	"parley/engine/read/text"
	"parley/engine/read/vocab"
)

// The codes of the diagnostics that this package gives.
const (
	Contradicts      = "quote_contradicts_value"
	BasisMismatch    = "price_basis_mismatch"
	LowerBound       = "price_lower_bound"
	Range            = "price_range"
	NotAPrice        = "not_a_price"
	ForeignCurrency  = "price_foreign_currency"
	UnevidencedZero  = "price_unevidenced_zero"
	FreeQuoteNonzero = "price_free_quote_nonzero"
	BasisMixed       = "price_basis_mixed"
)

//go:embed words.txt
var wordFile string

var words = sync.OnceValue(func() *vocab.Lexicon { return vocab.Parse(wordFile) })

// objection is why a quote does not bear a value out. The zero objection is none.
type objection struct{ code, reason string }

// Check reports whether the quote fails to bear the value out, and why. A fact that fails is to be left unknown.
// The caller adds the option and the evidence to the diagnostic.
func Check(attribute problem.Attribute, value problem.Value, quote string) (diagnostic problem.Diagnostic, failed bool) {
	tokens := text.Tokenize(quote)
	if len(tokens) == 0 {
		return problem.Diagnostic{}, false
	}
	var found objection
	if price, ok := value.(problem.Number); ok && attribute.Type == problem.TypeMoney {
		found = checkPrice(attribute, price.Decimal, tokens)
	} else if contradicts(attribute, value, tokens) {
		found = objection{Contradicts, "says otherwise"}
	}
	if found.code == "" {
		return problem.Diagnostic{}, false
	}
	given := "it is given as " + problem.Excerpt(attribute.Format(value, "")) + ", but "
	if slices.Contains([]string{ForeignCurrency, BasisMismatch, LowerBound, Range}, found.code) {
		// These quotes would bear out no value.
		given = ""
	}
	message := fmt.Sprintf("%s is left unknown: %sthe quote %q %s", attribute.Name(), given, problem.Excerpt(quote), found.reason)
	return problem.Diagnostic{Code: found.code, Message: message, AttributeID: attribute.ID}, true
}

// Appears reports whether the quote is in the document word for word, whatever the letter case and spacing.
func Appears(quote, document string) bool {
	spelled := func(source string) string { return " " + strings.Join(text.Words(text.Tokenize(source)), " ") + " " }
	wanted := spelled(quote)
	return strings.TrimSpace(wanted) != "" && strings.Contains(spelled(document), wanted)
}

// longestCue is the most tokens that a phrase before an amount or a name has.
const longestCue = 4

// before returns the longest phrase of the classes that ends where tokens[end] begins.
func before(tokens []text.Token, end int, classes ...string) (vocab.Match, bool) {
	for from := max(0, end-longestCue); from < end; from++ {
		if match, ok := words().At(tokens[:end], from, classes...); ok && match.To == end {
			return match, true
		}
	}
	return vocab.Match{}, false
}

func after(tokens []text.Token, from int, classes ...string) bool {
	_, ok := words().At(tokens, from, classes...)
	return ok
}

// named reports whether any of the tokens is a word of the attribute's name.
func named(attribute problem.Attribute, tokens []text.Token) bool {
	return slices.ContainsFunc(nameTokens(attribute), func(word text.Token) bool {
		return slices.ContainsFunc(tokens, func(token text.Token) bool { return token.Stem == word.Stem })
	})
}

// nameTokens are the words that tell an attribute from others: "has parking" gives "parking".
func nameTokens(attribute problem.Attribute) []text.Token {
	return slices.DeleteFunc(text.Tokenize(attribute.Name()), func(token text.Token) bool {
		return token.Kind != text.Word || slices.Contains([]string{"has", "is", "of", "allowed", "available"}, token.Word)
	})
}
