package act

import (
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"parley/engine/guard/terms"
	"parley/engine/read/text"
	"parley/engine/unit"
)

var one = decimal.NewFromInt(1)

// Number is the value of an argument, with the unit that the value or the argument's name gives it.
type Number struct {
	Amount decimal.Decimal
	// Currency is an ISO code or a ticker, and is empty when the call names none.
	Currency string
	Unit     unit.Unit
}

// mostExponent keeps a number such as 1e999999999 from being written out.
const mostExponent = 100

const weiPlaces = 18

// number reads 250, "$1,200.50", "10x", "0.5 ETH" and "90 min".
func (a *Act) number(f field) (Number, bool) {
	var n Number
	if len(f.value) > longestName {
		return n, false
	}
	if wei, ok := new(big.Int).SetString(f.value, 0); ok && (f.is("wei") || f.is("amount") && strings.HasPrefix(f.value, "0x")) {
		return Number{Amount: decimal.NewFromBigInt(wei, -weiPlaces), Currency: "ETH"}, true
	}
	if amount, err := decimal.NewFromString(f.value); err == nil {
		if n.Amount = amount.Abs(); max(amount.Exponent(), -amount.Exponent()) > mostExponent {
			return n, false
		}
	} else if written, ok := a.written(f.value); ok {
		n = written
	} else {
		return n, false
	}
	for _, word := range f.words {
		if currency, ok := unit.LookupCurrency(word); ok && n.Currency == "" {
			n.Currency = string(currency)
		} else if a.isA(word, "crypto") && a.graph.Ticker(word) != nil && n.Currency == "" && f.is("amount", "total", "price", "quantity") {
			n.Currency = strings.ToUpper(word)
		} else if found, ok := unit.Lookup(word); ok && n.Unit.Measure == "" && word != "in" {
			n.Unit = found
		}
	}
	switch {
	case f.is("minor"), f.is("amount") && len(f.words) == 1 && a.Has(terms.Venue, "stripe") && !strings.ContainsAny(f.value, ".$€£"):
		n.Amount = n.Amount.Shift(-2)
	case f.is("share") && n.Unit.Measure == "" && n.Currency == "":
		n.Unit, _ = unit.Lookup("%")
	case slices.Contains(f.words, "bps"):
		n.Amount = n.Amount.Shift(-2)
		n.Unit, _ = unit.Lookup("%")
	}
	return n, true
}

func (a *Act) written(value string) (Number, bool) {
	tokens := text.Tokenize(strings.TrimPrefix(strings.TrimPrefix(strings.TrimPrefix(value, "x"), "1:"), "PT"))
	q, ok := text.QuantityAt(tokens, 0)
	if !ok || q.Spelled || len(tokens) > q.To+2 {
		return Number{}, false
	}
	n := Number{Amount: q.Amount.Abs(), Currency: string(q.Currency), Unit: q.Unit}
	if q.To < len(tokens) && a.graph.Ticker(tokens[q.To].Text) != nil {
		n.Currency = strings.ToUpper(tokens[q.To].Text)
	}
	return n, true
}

// Numbers returns the values of the arguments that have any of the stems in their name.
func (a *Act) Numbers(stems []string) (numbers []Number) {
	for _, f := range a.fields {
		own := f.stems
		if f.parent != nil && len(own) == 1 && f.is("amount") {
			own = f.parent.stems
		}
		if slices.ContainsFunc(slices.Concat(own, f.stems), func(stem string) bool { return slices.Contains(stems, stem) }) {
			if n, ok := a.number(f); ok {
				numbers = append(numbers, n)
			}
		}
	}
	if numbers == nil {
		return a.settings(stems)
	}
	return numbers
}

// InUnitsOf returns the values that are given in any unit of a measure.
func (a *Act) InUnitsOf(measure unit.Measure) (numbers []Number) {
	for _, f := range a.fields {
		if n, ok := a.number(f); ok && n.Unit.Measure == measure {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// settings returns the plain values of a tool that is itself named for what they measure, as in set_volume(level).
func (a *Act) settings(stems []string) (numbers []Number) {
	if !slices.ContainsFunc(stems, func(stem string) bool { return a.Words[stem] }) {
		return nil
	}
	for _, f := range a.fields {
		if n, ok := a.number(f); ok && f.is("setting") && len(f.words) == 1 {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// Count returns how many values the arguments with any of the stems in their name list.
func (a *Act) Count(stems []string) int {
	values, items := 0, map[int]bool{}
	for _, f := range a.fields {
		named := func(k *key) bool {
			return k != nil && slices.ContainsFunc(k.stems, func(stem string) bool { return slices.Contains(stems, stem) })
		}
		if f.listed && named(f.key) {
			values++
		} else if f.item > 0 && named(f.parent) {
			items[f.item] = true
		}
	}
	return values + len(items)
}

// Money returns what the act costs or moves: a stated total, or else the sum of its lines.
func (a *Act) Money() (Number, bool) {
	lines, order := map[int][]field{}, []int(nil)
	for _, f := range a.fields {
		item := f.item
		if len(a.Named(terms.Asset)) > 0 {
			item = 0
		}
		if lines[item] == nil && item > 0 {
			order = append(order, item)
		}
		lines[item] = append(lines[item], f)
	}
	total, stated := a.line(lines[0])
	var sum Number
	for _, item := range order {
		if line, ok := a.line(lines[item]); ok {
			if sum.Currency != "" && line.Currency != sum.Currency {
				return sum, false
			}
			sum.Amount, sum.Currency = sum.Amount.Add(line.Amount), line.Currency
		} else if _, counted := a.numberIn(lines[item], "quantity"); counted && !stated {
			return sum, false
		}
	}
	if stated || sum.Amount.IsZero() {
		return total, stated
	}
	for _, f := range lines[0] {
		if extra, ok := a.number(f); ok && f.is("extra") && extra.Unit.Measure == "" {
			sum.Amount = sum.Amount.Add(extra.Amount)
		}
	}
	return sum, true
}

func (a *Act) numberIn(fields []field, class string) (found Number, ok bool) {
	for _, f := range fields {
		generic := f.is("amount") && len(f.words) == 1 && f.parent.is("total", "price", "aside")
		named := f.is(class) && !generic || generic && f.parent.is(class)
		if len(f.words) == 1 && a.isA(f.words[0], "fiat") && !f.parent.is("price") { // "usd": 120
			named = class == "total"
		}
		// totalQuantity counts shares, where quoteOrderQty is money.
		counts := class == "total" && f.is("quantity") && slices.Contains(f.words, "total")
		if !named || counts || f.under("aside", "share") || class == "price" && f.is("total") || class == "amount" && f.is("destination") {
			continue
		}
		if n, isNumber := a.number(f); isNumber && (!ok || n.Amount.GreaterThan(found.Amount)) {
			found, ok = n, true
		}
	}
	return found, ok
}

// isCurrency tells "unit": "EUR" from "unit_price": 45.
func isCurrency(f field) bool {
	return f.is("currency") && len(f.value) <= len("USDT") && !numberShape.MatchString(f.value)
}

// line is the money of one object's fields.
func (a *Act) line(fields []field) (Number, bool) {
	if total, ok := a.numberIn(fields, "total"); ok {
		return a.priced(total), true
	}
	amount, hasAmount := a.numberIn(fields, "amount")
	quantity, hasQuantity := a.numberIn(fields, "quantity")
	price, hasPrice := a.numberIn(fields, "price")
	assets := a.Named(terms.Asset)
	switch {
	case hasAmount && (a.isA(amount.Currency, "fiat") || a.isA(amount.Currency, "stablecoin") || len(assets) == 0 && !hasPrice):
		return a.priced(amount), true
	case hasPrice && (hasQuantity || hasAmount || len(assets) == 0):
		if !hasQuantity {
			quantity = amount
		}
		if hasQuantity || hasAmount {
			price.Amount = price.Amount.Mul(quantity.Amount)
		}
		return a.priced(price), true
	case !hasAmount && (!hasQuantity || len(assets) == 0):
		return amount, false
	case !hasAmount:
		amount = quantity
	}
	_, hasCurrency := a.first(func(f field) bool { return f.is("currency") && a.isA(f.value, "fiat") })
	_, inQuote := a.first(func(f field) bool { return f.value == "quote_ccy" })
	switch {
	case amount.Currency != "", hasCurrency && hasAmount:
	case len(a.paidIn) > 0 && (inQuote || a.Does("swap") && !a.Does("short")):
		amount.Currency = a.paidIn[0]
	default:
		amount.Currency = assets[0].Text
	}
	return a.priced(amount), true
}

// priced gives a number the call's currency if it has none of its own. A dollar stablecoin counts as dollars.
func (a *Act) priced(n Number) Number {
	if f, ok := a.first(isCurrency); ok && n.Currency == "" {
		n.Currency = strings.ToUpper(f.value)
	}
	if n.Currency == "" && len(a.paidIn) > 0 {
		n.Currency = a.paidIn[0]
	}
	if a.isA(n.Currency, "dollar_coin") {
		n.Currency = string(unit.USD)
	}
	return n
}

// Quantity returns how many units of its asset or goods the act is for.
func (a *Act) Quantity() (Number, bool) {
	if quantity, ok := a.numberIn(a.fields, "quantity"); ok {
		return quantity, true
	}
	amount, ok := a.numberIn(a.fields, "amount")
	return amount, ok && !a.isA(amount.Currency, "fiat") && (!a.Does("swap") || a.Does("short"))
}

// Paid returns what a swap gives up, as a name and an amount of it.
func (a *Act) Paid() (Name, Number, bool) {
	amount, ok := a.numberIn(a.fields, "amount")
	if !ok || !a.Does("swap") || len(a.paidIn) == 0 || amount.Currency != "" && amount.Currency != a.paidIn[0] {
		return Name{}, Number{}, false
	}
	return nameOf(terms.Asset, a.paidIn[0], a.assets(a.paidIn[0])), Number{Amount: amount.Amount}, true
}

// Price returns what one unit costs.
func (a *Act) Price() (Number, bool) {
	price, ok := a.numberIn(a.fields, "price")
	return a.priced(price), ok
}

// NightlyPrice returns what a stay costs for each night.
func (a *Act) NightlyPrice() (Number, bool) {
	if price, ok := a.Price(); ok {
		return price, true
	}
	total, ok := a.Money()
	nights := decimal.NewFromInt(int64(a.Time.End.Sub(a.Time.Start).Round(day) / day))
	if stated := a.Numbers([]string{"night"}); len(stated) > 0 {
		nights = stated[0].Amount
	}
	if !ok || !nights.IsPositive() {
		return total, false
	}
	total.Amount = total.Amount.Div(nights)
	return total, true
}

// Measured returns the values of the arguments that are named for a measure.
func (a *Act) Measured(measure *terms.Term) (numbers []Number) {
	for _, f := range a.fields {
		stems := f.stems
		if f.parent != nil && len(stems) == 1 && f.is("amount", "price", "total", "quantity") && f.parent.stems != nil &&
			measure.ID != "quantity" {
			stems = f.parent.stems
		}
		named := slices.ContainsFunc(a.graph.All(stems, terms.Measure), func(m terms.Match) bool { return slices.Contains(m.Terms, measure) })
		if n, ok := a.number(f); ok && named && !f.is("units_of_work") {
			numbers = append(numbers, n)
		}
	}
	if numbers == nil && measure.ID == "tip_size" && a.Does("tip") {
		return a.Numbers([]string{"amount"})
	}
	if numbers == nil {
		return a.settings(measure.Stems)
	}
	return numbers
}

// Percentages returns the sizes that are given as a share of the whole.
func (a *Act) Percentages() (numbers []Number) {
	for _, f := range a.fields {
		n, ok := a.number(f)
		if ok && (n.Unit.Symbol == "%" || f.is("share")) && !f.under("aside") {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// People returns how many people the act goes to or is for.
func (a *Act) People() int {
	people := a.graph.Get(terms.Measure, "people")
	most := max(len(a.Named(Address)), a.Count(people.Stems))
	for _, stated := range a.Measured(people) {
		most = max(most, int(decimal.Min(stated.Amount, decimal.NewFromInt(math.MaxInt32)).IntPart()))
	}
	return most
}
