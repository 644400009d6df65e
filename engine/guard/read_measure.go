package guard

import (
	"slices"

	"parley/engine/guard/terms"
)

// paysForOne reports whether a sum is the price of one unit: "$60,000 for a bitcoin", "$200 per share".
func paysForOne(words tokens) bool { return grammar().Has(words, "for one") }

// smallestSum is the least bare number in a limit on buying that is taken for money, and not for a count.
const smallestSum = 100

// measureOf returns the id of what a bound measures, from its unit and from the measures that the sentence names.
func (r *reader) measureOf(b bound, s Structure, named []*terms.Term, things []string) string {
	if len(named) == 0 {
		// The measure may be the subject of the sentence: "slippage must never exceed 1%".
		for _, match := range r.graph.All(stemsOf(partHolding(r.all, b.quantityAt)), terms.Measure) {
			named = append(named, match.Terms...)
		}
	}
	first := func(ids ...string) string {
		for _, term := range named {
			if slices.Contains(ids, term.ID) {
				return term.ID
			}
		}
		return ""
	}
	q := b.quantity
	namesALevel := slices.Contains([]string{"above", "below", "under"}, b.word) && len(s.Scope) == 1
	priced := r.hasKind(things, terms.Asset) && (paysForOne(r.all) || namesALevel) || namesALevel && s.Scope[0] == "sell" && s.Operator == Min
	switch {
	case q.Times:
		return "leverage"
	case q.Currency != "" && b.nightly:
		return "nightly_price"
	case q.Currency != "" && first("gas", "fee", "tip_size", "shipping") != "":
		return first("gas", "fee", "tip_size", "shipping")
	case q.Bare() && priced && len(r.namesIn(b.counted)) == 0,
		q.Currency != "" && (priced || first("quantity") != "" && r.hasKind(things, terms.Asset)):
		return "unit_price"
	case q.Currency != "":
		return "amount"
	case q.Unit.Symbol == "%" && first("slippage", "tip_size", "discount", "fee") != "":
		return first("slippage", "tip_size", "discount", "fee")
	case q.Unit.Symbol == "%" && (first("portfolio_share") != "" || grammar().Has(r.all, "acquire")):
		return "portfolio_share"
	case q.Unit.Measure == "time":
		return "duration"
	case len(named) > 0:
		return named[0].ID
	case r.hasKind(things, terms.Asset):
		return "quantity"
	case q.Bare() && len(things) == 0 && q.Amount.IntPart() >= smallestSum && r.isAboutTrades():
		return "amount"
	case q.Bare() && len(things) == 0 && slices.ContainsFunc(s.Scope, func(id string) bool {
		return id == "spend" || id == "transfer" || id == "pay" || id == "buy" && q.Amount.IntPart() >= smallestSum
	}):
		return "amount"
	}
	return ""
}
