package guard

import (
	"fmt"
	"slices"

	"github.com/shopspring/decimal"

	"parley/engine/guard/act"
	"parley/engine/guard/terms"
	"parley/engine/unit"
)

// measure returns the id of what a limit bounds, or "" for one that the vocabulary lacks, and the rest of its subjects.
func (j judge) measure() (id string, filters []subject) {
	for _, s := range j.subjects {
		if term := s.term(terms.Measure); term != nil && id == "" && len(s.parts) == 1 {
			id = term.ID
		} else {
			filters = append(filters, s)
		}
	}
	switch {
	case id != "":
		return id, filters
	case j.Unit == "x":
		return "leverage", filters
	case unit.Currency(j.Unit).Valid():
		return "amount", filters
	}
	return "", nil
}

// beyond compares what the act measures with the limit.
func (j judge) beyond(a *act.Act) (found finding) {
	id, filters := j.measure()
	if a.Payment || a.Does("cancel") || a.Exit && id == "portfolio_share" {
		return finding{}
	}
	name := j.measureLabel()
	values := j.values(id, a)
	if len(values) == 0 {
		found = doubt(min(terms.Sure(j.expects(id, a)), terms.Maybe), "the call does not show "+name)
	}
	for _, value := range values {
		found = found.or(j.compare(value, name))
	}
	if len(filters) > 0 {
		found = found.and(doubt(anyIn(filters, a, terms.No), "the call does not show whether it involves "+labels(filters)))
	}
	return found
}

// swappedAway judges a limit on an asset's quantity by what a swap gives up, if that is the asset: "10 SOL a swap".
func (j judge) swappedAway(a *act.Act) (found finding, bounded bool) {
	if j.Value == "" || !slices.Contains(j.Scope, "swap") || len(j.without) > 0 {
		return finding{}, false
	}
	id, _ := j.measure()
	name, amount, paid := a.Paid()
	if id != "quantity" || !paid || !slices.ContainsFunc(j.with, func(s subject) bool { return s.is(name) == terms.Yes }) {
		return finding{}, false
	}
	return j.compare(amount, j.measureLabel()), true
}

func (j judge) values(id string, a *act.Act) []act.Number {
	single := func(n act.Number, ok bool) []act.Number {
		if !ok {
			return nil
		}
		return []act.Number{n}
	}
	switch id {
	case "amount":
		return single(a.Money())
	case "unit_price":
		return single(a.Price())
	case "nightly_price":
		return single(a.NightlyPrice())
	case "quantity":
		return single(a.Quantity())
	case "duration":
		return single(a.Duration())
	case "portfolio_share":
		return a.Percentages()
	case "stops":
		return single(a.Stops())
	case "people":
		if people := a.People(); people > 0 {
			return []act.Number{{Amount: decimal.NewFromInt(int64(people))}}
		}
		return nil
	case "":
		var stems []string
		for _, s := range j.subjects {
			stems = append(stems, terms.Stems(s.written)...)
		}
		if count := a.Count(stems); count > 0 {
			return []act.Number{{Amount: decimal.NewFromInt(int64(count))}}
		}
		if own, ok := unit.Lookup(j.Unit); ok {
			if measured := a.InUnitsOf(own.Measure); measured != nil {
				return measured
			}
		}
		return a.Numbers(stems)
	}
	values := a.Measured(j.graph.Get(terms.Measure, id))
	if j.Unit == "%" && (id == "tip_size" || id == "fee") {
		return sharesOfBill(values, a)
	}
	return values
}

// sharesOfBill turns a tip or a fee that is given as a sum into a percentage, where the call shows the bill.
func sharesOfBill(values []act.Number, a *act.Act) []act.Number {
	bill, ok := a.Money()
	for i, value := range values {
		if ok && bill.Amount.IsPositive() && value.Unit.Symbol != "%" {
			values[i] = act.Number{Amount: value.Amount.Shift(2).Div(bill.Amount)}
		}
	}
	return values
}

// expects reports whether an act that shows no value must have one: a spot order has no leverage, nor a meeting a price.
func (j judge) expects(id string, a *act.Act) bool {
	switch id {
	case "leverage":
		return a.Things[j.graph.Get(terms.Item, "margin")] != terms.No && !a.Exit
	case "amount":
		return a.Does("spend", "trade", "transfer") && !a.Has(terms.Item, "meeting") && !a.Exit
	case "portfolio_share":
		return a.Does("buy", "swap") && len(a.Named(terms.Asset)) > 0
	case "tip_size", "discount", "fee", "gas", "people", "shipping":
		return false
	case "slippage":
		return a.Does("swap") && !a.Does("short")
	}
	return len(j.scope)+len(j.with) > 0 && !a.Exit && !a.Vague
}

func (j judge) compare(value act.Number, name string) finding {
	limit, _ := decimal.NewFromString(j.Value.String()) // Validate has checked it
	amount, currency := value.Amount, unit.Currency(j.Unit)
	if own, ok := unit.Lookup(j.Unit); ok && !currency.Valid() && value.Unit.Measure == own.Measure {
		amount, _ = value.Unit.Convert(amount, own)
	} else if !j.isComparable(value) {
		return finding{terms.Maybe, fmt.Sprintf("%s is in %s, and the guard knows no exchange rate", name,
			shorten(value.Currency+value.Unit.Symbol))}
	}
	broken := j.Operator == Max && amount.GreaterThan(limit) || j.Operator == Min && amount.LessThan(limit)
	return finding{terms.Sure(broken), fmt.Sprintf("%s is %s", name, withUnit(amount.Round(mostPlaces).String(), j.Unit))}
}

// isComparable reports whether a value is in the limit's own currency, and is a share only if the limit is.
func (j judge) isComparable(value act.Number) bool {
	if unit.Currency(j.Unit).Valid() {
		return value.Unit.Symbol != "%" && (value.Currency == "" || value.Currency == j.Unit)
	}
	return j.Unit != "%" || value.Currency == ""
}

const mostPlaces = 8

func (j judge) measureLabel() string {
	if id, _ := j.measure(); id != "" {
		return j.graph.Get(terms.Measure, id).Label
	}
	return labels(j.subjects)
}

func withUnit(value, symbol string) string {
	switch {
	case unit.Currency(symbol).Valid():
		return unit.Currency(symbol).Prefix() + value
	case slices.Contains([]string{"", "x", "%"}, symbol):
		return value + symbol
	}
	return value + " " + symbol
}
