package model

import (
	"slices"

	"parley/engine/problem"
	"parley/engine/read/quote"
	"parley/engine/read/text"
	"parley/engine/unit"
)

// source is a text that quotes are looked for in.
type source struct {
	text   string
	tokens []text.Token
}

func sourceOf(whole string) source { return source{whole, text.Tokenize(whole)} }

// find returns the text's own spelling of a quote. It matches whole words, so "under $4" is not in "under $40", and
// ignores letter case, spacing and a mark at the end.
func (s source) find(quoted string) (verbatim string, found bool) {
	wanted := text.Tokenize(quoted)
	for len(wanted) > 0 && slices.Contains([]string{".", ",", ";", "!", "?"}, wanted[len(wanted)-1].Word) {
		wanted = wanted[:len(wanted)-1]
	}
	sameWord := func(a, b text.Token) bool { return a.Word == b.Word }
	for from := 0; len(wanted) > 0 && from+len(wanted) <= len(s.tokens); from++ {
		if span := s.tokens[from : from+len(wanted)]; slices.EqualFunc(span, wanted, sameWord) {
			return text.Quote(s.text, span), true
		}
	}
	return "", false
}

// overlap reports whether one quote is part of the other.
func overlap(a, b string) bool { return quote.Appears(a, b) || quote.Appears(b, a) }

// mentions reports whether the tokens hold every word of a name, in any form.
func mentions(tokens []text.Token, name string) bool {
	return !slices.ContainsFunc(text.Tokenize(name), func(word text.Token) bool {
		return word.Kind != text.Symbol && !slices.ContainsFunc(tokens, func(token text.Token) bool { return token.Stem == word.Stem })
	})
}

// states reports whether the quote gives the number. Unlike quote.Check, it takes silence for a no, and asks nothing of
// how a price is put: "at least $400" is no fact about a price, but is a fine limit.
func states(attribute problem.Attribute, number problem.Number, quoted string) bool {
	quantities := text.Quantities(text.Tokenize(quoted))
	if attribute.Type == problem.TypeMoney {
		return slices.ContainsFunc(quantities, func(q text.Quantity) bool {
			return q.Amount.Equal(number.Decimal) && q.Unit.Symbol == "" && fits(q, attribute.Money())
		})
	}
	_, contradicted := quote.Check(attribute, number, quoted)
	// A quote whose every number is of another kind contradicts nothing, so the check must refuse some other value.
	_, comparable := quote.Check(attribute, problem.Number{Decimal: number.Add(problem.Int(1_000_000_007).Decimal)}, quoted)
	return !contradicted && comparable
}

// fits lets a sign that several currencies share, such as $, stand for any of them.
func fits(q text.Quantity, currency unit.Currency) bool {
	return q.Currency == "" || q.Currency == currency || currency.WrittenAs(q.Sign)
}

// unspoken reports whether the quote leaves out a number or a name that the value holds. Zero may be said in words
// such as "free" or "nonstop".
func unspoken(attribute problem.Attribute, value problem.Value, quoted string) bool {
	tokens := text.Tokenize(quoted)
	switch value := value.(type) {
	case problem.Number:
		return !states(attribute, value, quoted) && (!value.IsZero() || len(text.Quantities(tokens)) > 0)
	case problem.Text:
		return !mentions(tokens, string(value))
	case problem.Set:
		return slices.ContainsFunc(value, func(member string) bool { return !mentions(tokens, member) })
	}
	return false
}
