package table

import (
	"cmp"
	"slices"

	"parley/engine/problem"
	"parley/engine/read/quote"
	"parley/engine/unit"
)

func (c *column) inferMoney(file customs, mark DecimalMark) problem.Attribute {
	attribute := c.attribute(problem.TypeMoney)
	written := c.currencies()
	attribute.Currency, _ = unit.LookupCurrency(cmp.Or(c.currency, written.winner(), file.currency, "USD"))
	// A bare "$" is whichever dollar the other cells name.
	for _, spelling := range written.choices {
		if named, _ := unit.LookupCurrency(spelling); named != unit.USD && named.WrittenAs(cmp.Or(c.currency, written.winner())) {
			attribute.Currency = named
		}
	}
	// The cells may add to the header's basis, as "$12/mo" does to "price per user", and never overrule it.
	basis, _ := c.basis.With(c.commonBasis(mark))
	attribute.PriceBasis = string(basis)

	// Rates such as $3.459 a gallon are finer than money can be, and rounding them would change their order.
	finer := count(c, func(a *amount) bool {
		if !a.doubtful && a.mark == 0 {
			return false
		}
		number, _ := a.number(mark)
		number = number.Shift(c.shift)
		return !number.Shift(attribute.Currency.Exponent()).IsInteger() && (c.exact || number.Shift(finestRate).IsInteger())
	})
	if c.hint.Type == "" && finer > 0 && (c.exact || finer*3 > len(c.cells)) {
		attribute.Type, attribute.Unit, attribute.Currency, attribute.PriceBasis = problem.TypeDecimal, string(attribute.Currency), "", ""
	}
	return attribute
}

// unlikeRatio is how many times larger or smaller than the others an amount must be to be on another basis.
const unlikeRatio = 8

// commonBasis returns the basis that the cells name. It holds for those that name none, as in "$70/mo" above "$60", unless
// they are the many and of another size: "$60/hr" among salaries.
func (c *column) commonBasis(mark DecimalMark) quote.Basis {
	named := poll(c, func(a *amount) quote.Basis { return a.basis })
	basis := named.winner()
	if basis == "" || count(c, func(a *amount) bool { return a.basis == "" }) < named.counts[basis] {
		return basis
	}
	largest := map[quote.Basis]float64{}
	for _, e := range c.entries {
		if e.amount != nil {
			number, _ := e.amount.number(mark)
			largest[e.amount.basis] = max(largest[e.amount.basis], number.InexactFloat64())
		}
	}
	if low, high := min(largest[""], largest[basis]), max(largest[""], largest[basis]); low > 0 && high > low*unlikeRatio {
		return ""
	}
	return basis
}

// finestRate is the most decimal places that a quoted rate has; an amount with more was worked out by a formula.
const finestRate = 6

// markCurrencies writes the currency that a column of its own gives each row beside that row's bare prices.
func markCurrencies(columns []*column) {
	at := slices.IndexFunc(columns, func(c *column) bool { return c.id == "currency" })
	for _, c := range columns {
		if at < 0 || !c.saysMoney() || c.currency != "" {
			continue
		}
		marked := newColumn(c.header, len(c.cells))
		for row, cell := range c.cells {
			e, code := c.entries[cell], columns[at].text(row)
			if found, ok := scanAmount(e.text); ok && found.currency == "" && isCurrency(code) {
				e.text = code + " " + e.text
			}
			marked.add(e.text, e.line)
		}
		c.entries, c.cells, c.index = marked.entries, marked.cells, marked.index
	}
}

// MarkPrimaryPrice marks the money attribute that "the price" means, if none is marked and one stands out.
func MarkPrimaryPrice(attributes []problem.Attribute) {
	var best []int
	bestRank := 0
	for i, attribute := range attributes {
		if attribute.IsPrimaryPrice {
			return
		}
		if attribute.Type != problem.TypeMoney || attribute.BelongsTo != "" {
			continue
		}
		if rank := priceRank(readHeader(attribute.Name())); rank > bestRank {
			best, bestRank = []int{i}, rank
		} else if rank == bestRank {
			best = append(best, i)
		}
	}
	if len(best) == 1 && bestRank > 0 {
		attributes[best[0]].IsPrimaryPrice = true
	}
}

// priceRank is 0 for an amount that is not what an option costs, such as a deposit.
func priceRank(head header) int {
	switch main := head.says("main_price"); {
	case head.says("side_price") && main:
		return 2
	case head.says("side_price"):
		return 0
	case is(head.name, "main_price"):
		return 5
	case main:
		return 4
	case head.says("plain_cost"):
		return 3
	}
	return 1
}
