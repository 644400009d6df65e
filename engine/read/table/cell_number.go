package table

import (
	"cmp"
	"strings"

	"github.com/shopspring/decimal"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/read/quote"
	"parley/engine/unit"
)

func (r *cellReader) number(e entry) (problem.Value, error) {
	written := e.amount
	number, err := written.number(r.mark)
	if err != nil {
		return nil, err
	}
	if !r.exact {
		number = denoised(number)
	}
	if r.shift != 0 && (written.shift == 0 || strings.ContainsAny(e.text, "eE")) {
		number = number.Shift(r.shift)
	}
	if e.remarked {
		r.assumed.add("what follows an amount in brackets is passed over", 1)
	}
	if r.elapsedClock(e.text) != nil && r.unit == "" && strings.Count(e.text, ":") == 1 {
		r.assumed.add("1:30 is read as an hour and a half; for minutes and seconds, read it as \""+r.id+" in min\"", 1)
	}
	if r.attribute.Type == problem.TypeMoney || unit.Currency(r.attribute.Unit).Valid() && written.unit == "" {
		return r.money(e, number)
	}
	name := cmp.Or(written.unit, r.unit)
	lookup, own := unit.Lookup, r.attribute.Unit
	if r.attribute.Type == problem.TypeDuration {
		lookup, own = unit.LookupTime, r.attribute.TimeUnit().Symbol
	}
	if written.currency == "" && name == "" && !r.mixedUnits {
		return r.attribute.FromNumber(number)
	}
	from, fromKnown := lookup(name)
	to, toKnown := lookup(own)
	switch {
	case written.currency != "":
	case name == "" && number.IsZero():
		return problem.Int(0), nil
	case name == "":
		return nil, fault.Invalidf("%q has no unit, and the other cells have several", problem.Excerpt(e.text))
	case fromKnown && r.attribute.Type == problem.TypeDuration:
		return problem.Number{Decimal: number.Mul(from.Size)}, nil
	case fromKnown && toKnown && from.Measure == to.Measure:
		converted, _ := from.Convert(number, to)
		return r.attribute.FromNumber(converted)
	case !fromKnown && (unknownUnit(name) == unknownUnit(own) || own == "" && r.declared != nil), own == "" && written.unit == "":
		return r.attribute.FromNumber(number)
	}
	return nil, fault.Invalidf("%q is not in the unit of %s (%s)", problem.Excerpt(e.text), r.id, cmp.Or(own, "a plain number"))
}

func (r *cellReader) money(e entry, number decimal.Decimal) (problem.Value, error) {
	own := r.attribute.Money()
	if r.attribute.Type != problem.TypeMoney {
		own = unit.Currency(r.attribute.Unit)
	}
	spelling := cmp.Or(e.amount.currency, r.currency, e.amount.unit)
	other, isMoney := unit.LookupCurrency(spelling)
	switch {
	case e.amount.unit != "" && !own.WrittenAs(e.amount.unit), spelling != "" && !isMoney:
		return nil, fault.Invalidf("%q is not an amount of money", problem.Excerpt(e.text))
	case r.mixedMarks && e.amount.doubtful && e.amount.shift == 0 && e.amount.has(r.mark):
		return nil, fault.Invalidf("%q could be %s or a thousand times that; write it as the other amounts are", problem.Excerpt(e.text), number)
	case spelling != "" && !own.WrittenAs(spelling):
		return nil, fault.Invalidf("%q is in %s but %s is in %s, and two currencies never compare", problem.Excerpt(e.text), other, r.id, own)
	case e.amount.basis != "" && r.declared == nil && r.attribute.Type == problem.TypeMoney && r.attribute.PriceBasis == "":
		return nil, fault.Invalidf("%q is %s, and the other amounts of %s seem not to be", problem.Excerpt(e.text), e.amount.basis, r.id)
	case !e.amount.basis.Fits(r.attribute), e.amount.basis != "" && len(e.amount.basis.Parts()) < len(r.cellBasis.Parts()):
		basis := cmp.Or(r.cellBasis, quote.Basis(r.attribute.PriceBasis).Period())
		restated, ok := e.amount.basis.Restate(number, basis)
		if !ok {
			return nil, fault.Invalidf("%q is %s but %s is %s", problem.Excerpt(e.text), e.amount.basis, r.id, quote.Basis(r.attribute.PriceBasis))
		}
		r.assumed.add("amounts "+e.amount.basis.String()+" are restated "+basis.String(), 1)
		number = restated.Round(own.Exponent())
	}
	if rounded := number.Round(own.Exponent()); r.attribute.Type == problem.TypeMoney && e.line > 0 && !rounded.Equal(number) {
		r.assumed.add("amounts are rounded to the smallest unit of "+string(own), 1)
		number = rounded
	}
	return r.attribute.FromNumber(number)
}
