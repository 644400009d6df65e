package table

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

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
	// mixedMarks says that the column has both "1,234" and "1.234", of which the second is then unlikely to be money.
	mixedMarks bool
	// cellBasis is set where most cells name two bases, beside which "$99/month" is not per user.
	cellBasis quote.Basis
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
		r.mixedMarks = c.hint.DecimalMark == 0 && count(c, func(a *amount) bool { return a.doubtful && !a.has(r.mark) }) > 0
		if common := poll(c, func(a *amount) quote.Basis { return a.basis }).winner(); len(common.Parts()) > 1 {
			r.cellBasis = common
		}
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
	case kind.Numeric() && e.bounds != nil:
		return r.numbers(e)
	case kind.Numeric() && e.amount != nil:
		return r.number(e)
	case kind.Numeric() && is(e.text, "unlimited"):
		return problem.Unlimited(), nil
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
	case is(cell, "dash"):
		r.assumed.add("a dash among ticks is read as no", 1)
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
