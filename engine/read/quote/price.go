package quote

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"parley/engine/problem"
	"parley/engine/read/text"
)

// price is an amount in a quote, with what the words around it make of it. A range is one price, from Amount to high.
type price struct {
	text.Quantity
	high           decimal.Decimal
	floor, ceiling bool
	// former marks a price that no longer holds: "was $40".
	former bool
	// other holds the words that make the amount something else than a price: "off", "deposit".
	other []text.Token
	bases []Basis
}

// pricesIn returns the amounts of money, or where none has a currency, the numbers that count nothing else.
func pricesIn(tokens []text.Token) []price {
	var marked, bare []price
	quantities := text.Quantities(tokens)
	for i := 0; i < len(quantities); i++ {
		found := price{Quantity: quantities[i], high: quantities[i].Amount}
		if i+1 < len(quantities) && spans(tokens, quantities[i], quantities[i+1]) {
			i++
			found.widen(quantities[i])
		}
		found.readSurroundings(tokens)
		switch {
		case found.Currency != "":
			marked = append(marked, found)
		case found.Bare() && !after(tokens, found.To, "counted") && (!found.Spelled || len(found.bases) > 0):
			bare = append(bare, found)
		}
	}
	if len(marked) > 0 {
		return marked
	}
	return bare
}

// spans reports whether two quantities are the ends of a range: "$20-30", "20 to 30 min", "between $20 and $30".
func spans(tokens []text.Token, low, high text.Quantity) bool {
	between := text.WordAt(tokens, low.From-1) == "between" && text.WordAt(tokens, low.To) == "and"
	alike := low.Bare() || high.Bare() || low.Currency == high.Currency && low.Unit.Measure == high.Unit.Measure
	// "Room 2 - $80" is a name and its price.
	listed := low.Bare() && high.Sign != "" && tokens[high.From].Kind != text.Number
	return high.From == low.To+1 && (between || after(tokens, low.To, "range")) && alike && !listed && low.Amount.LessThan(high.Amount)
}

func (p *price) widen(high text.Quantity) {
	p.high, p.To = high.Amount, high.To
	if p.Bare() {
		p.Currency, p.Sign, p.Unit = high.Currency, high.Sign, high.Unit
	}
}

func (p *price) readSurroundings(tokens []text.Token) {
	end := p.To
	for {
		basis, next, ok := BasisAt(tokens, end)
		if !ok {
			break
		}
		p.bases, end = append(p.bases, basis), next
	}
	start := p.From
	if cue, ok := before(tokens, start, "former", "other_before", "floor_before", "ceiling_before"); ok {
		p.former, p.floor, p.ceiling = cue.Is("former"), cue.Is("floor_before"), cue.Is("ceiling_before")
		if cue.Is("other_before") {
			p.other = tokens[cue.From:cue.To]
		}
		start = cue.From
	}
	if cue, ok := words().At(tokens, end, "other_after"); ok {
		p.other = tokens[cue.From:cue.To]
	}
	// In "$20 + tax" the sign adds something; in "$20+" it is a bound.
	adds := text.WordAt(tokens, p.To) == "+" && !tokens[p.To].Glued
	p.floor = p.floor || !adds && (after(tokens, p.To, "floor_after") || after(tokens, end, "floor_after"))
	p.ceiling = p.ceiling || after(tokens, end, "ceiling_after")
	if len(p.bases) == 0 {
		p.bases = leadingBasis(tokens, start)
	}
}

// leadingBasis reads "per person: $30" and "monthly rent is $900". A basis that follows another amount is that amount's.
func leadingBasis(tokens []text.Token, start int) []Basis {
	for at := start - 1; at >= max(0, start-longestCue) && !strings.ContainsAny(tokens[at].Word, ",;("); at-- {
		basis, end, ok := BasisAt(tokens, at)
		if ok && end <= start && (at == 0 || tokens[at-1].Kind != text.Number) && tokens[at].Word != "a" {
			return []Basis{basis}
		}
	}
	return nil
}

func (p price) holds(amount decimal.Decimal) bool {
	return p.Amount.LessThanOrEqual(amount) && amount.LessThanOrEqual(p.high)
}

// object says why the price can't be a value of the attribute, whatever its amount.
func (p price) object(attribute problem.Attribute, amount decimal.Decimal) objection {
	statistic := text.Tokenize(strings.ReplaceAll(attribute.PriceStatistic, "_", " "))
	lowest := words().Has(statistic, "lowest") && amount.Equal(p.Amount)
	highest := words().Has(statistic, "highest") && amount.Equal(p.high)
	ranged := !p.Amount.Equal(p.high)
	switch {
	case p.other != nil && !named(attribute, p.other):
		return objection{NotAPrice, "gives an amount that is not the price"}
	case p.former:
		return objection{Contradicts, "says that this is not the price now"}
	case p.Currency != "" && p.Currency != attribute.Money() && !attribute.Money().WrittenAs(p.Sign):
		return objection{ForeignCurrency, fmt.Sprintf("is in %s, not %s", p.Currency, attribute.Money())}
	case ranged && !lowest && !highest, !ranged && p.ceiling && !highest:
		return objection{Range, "gives a range, not one price"}
	case !ranged && p.floor && !lowest:
		return objection{LowerBound, "gives only the lowest price"}
	case len(p.bases) > 0 && !slices.ContainsFunc(p.bases, func(basis Basis) bool { return basis.Fits(attribute) }):
		return objection{BasisMismatch, fmt.Sprintf("is %s, not %s", p.bases[0], Basis(attribute.PriceBasis))}
	}
	return objection{}
}

func checkPrice(attribute problem.Attribute, amount decimal.Decimal, tokens []text.Token) objection {
	prices := pricesIn(tokens)
	var closest objection
	for _, found := range prices {
		if found.holds(amount) {
			if closest = found.object(attribute, amount); closest.code == "" {
				return closest
			}
		}
	}
	free := saysFree(attribute, tokens)
	marked := len(prices) > 0 && prices[0].Currency != ""
	switch {
	case closest.code != "":
		return closest
	case amount.IsZero() && free:
		return objection{}
	case amount.IsZero():
		return objection{UnevidencedZero, "does not say that it is free"}
	case free && !marked:
		return objection{FreeQuoteNonzero, "says that it is free"}
	case len(prices) == 0:
		return objection{NotAPrice, "names no price"}
	}
	if reason := prices[0].object(attribute, amount); len(prices) == 1 && reason.code != "" {
		return reason
	}
	return objection{Contradicts, "gives another amount"}
}

// saysFree tells "free entry" from "free wifi", "gluten-free" and "not free".
func saysFree(attribute problem.Attribute, tokens []text.Token) bool {
	for _, match := range words().All(tokens, "free") {
		subject := tokens[max(0, match.From-1):match.From]
		linked := len(subject) == 0 || subject[0].Kind != text.Word || named(attribute, subject) || after(subject, 0, "admitted") ||
			slices.Contains([]string{"is", "are", "completely", "totally", "always"}, subject[0].Word) || tokens[match.From].Word == "no"
		object := tokens[match.To:min(len(tokens), match.To+1)]
		alone := len(object) == 0 || object[0].Kind != text.Word || named(attribute, object) || after(object, 0, "admitted")
		if linked && alone && !tokens[match.From].Hyphen {
			return true
		}
	}
	return false
}
