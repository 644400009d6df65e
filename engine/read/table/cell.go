package table

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/read/quote"
	"parley/engine/unit"
)

// cellReader reads the cells of one column as values of its attribute.
type cellReader struct {
	*column
	attribute problem.Attribute
	mark      DecimalMark
	order     DateOrder
	zone      string
	// mixedUnits says that the cells have several units and the header none, so a bare number could be in any.
	mixedUnits bool
	// crossed is what an "x" means: no beside ticks, and otherwise a tick.
	crossed bool
	// spellings maps each category to the way that it was first written.
	spellings map[string]string
	assumed   votes[string]
}

func (c *column) reader(file customs) (*cellReader, error) {
	r := &cellReader{column: c, spellings: map[string]string{}}
	var err error
	if r.mark, err = c.decimalMark(file); err != nil {
		return nil, err
	}
	if r.order, err = c.dateOrder(file); err != nil {
		return nil, err
	}
	if c.declared != nil {
		r.attribute = *c.declared
	} else {
		r.attribute = c.infer(file, r.mark)
		r.mixedUnits = c.unit == "" && len(poll(c, func(a *amount) string {
			found, _ := unit.Lookup(a.unit)
			return found.Symbol
		}).choices) > 1
	}
	for _, category := range r.attribute.Domain {
		r.spelling(category)
	}
	r.zone = cmp.Or(r.attribute.Timezone, file.zone)
	r.crossed = c.declared == nil && !slices.ContainsFunc(c.entries, func(e entry) bool { return e.shape == flags && is(e.text, "true") })
	return r, nil
}

func (r *cellReader) value(e entry) (problem.Value, error) {
	switch kind := r.attribute.Type; {
	case e.shape == broken:
		return nil, fault.Invalidf("%q is a spreadsheet's error", e.text)
	case kind == problem.TypeBoolean:
		return r.flag(answerIn(e.text))
	case kind == problem.TypeCategorical:
		return problem.Text(r.spelling(e.text)), nil
	case kind == problem.TypeSet && is(e.text, "empty_set"):
		return problem.Set{}, nil
	case kind == problem.TypeSet:
		members := splitList(e.text)
		for i := range members {
			members[i] = r.spelling(members[i])
		}
		return members, nil
	case kind.Temporal() && e.span != nil:
		return r.date(e)
	case kind.Numeric() && e.amount != nil:
		return r.number(e)
	case kind == problem.TypeMoney && is(e.text, "free"):
		return problem.Int(0), nil
	case kind.Numeric() && r.meansZero(e.text):
		r.assumed.add(strconv.Quote(e.text)+" is read as 0", 1)
		return problem.Int(0), nil
	case kind == problem.TypeInteger && e.shape == levels && r.kind == levels:
		level, _ := priceLevel(e.text)
		return problem.Int(level), nil
	}
	return r.attribute.Parse(e.text)
}

// meansZero reads "Nonstop", and "No contract" under contract. Programs write "None" for what they don't know, so it is
// zero only beside amounts that a person wrote with their units.
func (r *cellReader) meansZero(cell string) bool {
	return is(cell, "zero") || strings.EqualFold(cell, "no "+r.name) ||
		is(cell, "empty_set") && slices.ContainsFunc(r.entries, func(e entry) bool { return e.amount != nil && e.amount.unit != "" })
}

func (r *cellReader) flag(cell string) (problem.Value, error) {
	switch {
	case is(cell, "true"):
		return problem.Bool(true), nil
	case is(cell, "false") || is(cell, "empty_set"):
		return problem.Bool(false), nil
	case strings.EqualFold(cell, "x"):
		if r.crossed {
			r.assumed.add(`"x" is read as yes`, 1)
		}
		return problem.Bool(r.crossed), nil
	}
	return problem.ParseBool(strings.TrimSuffix(cell, ".0"))
}

// spelling makes "Thai", "THAI" and "thai." one category.
func (r *cellReader) spelling(category string) string {
	bare := strings.TrimSuffix(category, ".")
	if _, plain := r.index[bare]; bare != category && (plain || !strings.ContainsAny(bare, " .") && len(bare) > 3) {
		category = bare
	}
	key := problem.Fold(bare)
	if _, seen := r.spellings[key]; !seen {
		r.spellings[key] = category
	}
	return r.spellings[key]
}

func (r *cellReader) date(e entry) (problem.Value, error) {
	if isInterval := e.span.end != nil; isInterval != (r.attribute.Type == problem.TypeInterval) {
		return r.attribute.Parse(e.text)
	}
	if e.span.zoneless() && r.zone == "" {
		r.assumed.add(`times without a zone are read as UTC; for another, read it as "zone Europe/Berlin"`, 1)
	}
	if _, counted := countedDate(e.text); counted {
		r.assumed.add("numbers are read as dates; if they are not, read it as \""+r.id+" as number\"", 1)
	}
	return e.span.value(r.order, problem.Zone(r.zone))
}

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
	case spelling != "" && !own.WrittenAs(spelling):
		return nil, fault.Invalidf("%q is in %s but %s is in %s, and two currencies never compare", problem.Excerpt(e.text), other, r.id, own)
	case e.amount.basis != "" && r.declared == nil && r.attribute.Type == problem.TypeMoney && r.attribute.PriceBasis == "":
		return nil, fault.Invalidf("%q is %s, and the other amounts of %s seem not to be", problem.Excerpt(e.text), e.amount.basis, r.id)
	case !e.amount.basis.Fits(r.attribute):
		basis := quote.BasisIn(r.attribute.PriceBasis)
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
