package table

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"parley/engine/problem"
)

// bounds is a range of amounts. A missing low end is 0, and a missing high end is unlimited.
type bounds struct{ low, high *amount }

var (
	floorMark   = regexp.MustCompile(`^(?i)(?:from|starting (?:at|from)|starts at|at least|over|more than|min\.?|ab|>=?|≥) ?(.+)$`)
	floorSuffix = regexp.MustCompile(`^(?i)(.*\d[kM]?)(?:\+( ?[^\d ].*)|(\D*)(?:\+| or more| and up))$`)
	ceilingMark = regexp.MustCompile(`^(?i)(up to|max\.?|bis zu|under|less than|at most|<=?|≤) ?(.+)$`)
	bareRange   = regexp.MustCompile(`^[\d.,]+ ?[-–—] ?[\d.,]+$`)
	rangeJoint  = regexp.MustCompile(`^(.+?) ?(?:-|–|—| to ) ?(.+)$`)
)

// scanBounds reads "80-100", "$70-90k", "200+", "from $20" and "<1 mi".
func scanBounds(cell string) (bounds, bool) {
	if len(cell) > 2*longestWord || !mayHaveBounds(cell) {
		return bounds{}, false
	}
	if parts := ceilingMark.FindStringSubmatch(cell); parts != nil {
		high, ok := scanAmount(parts[2])
		return bounds{high: &high}, ok
	}
	for _, pattern := range []*regexp.Regexp{floorMark, floorSuffix} {
		if parts := pattern.FindStringSubmatch(cell); parts != nil {
			low, ok := scanAmount(strings.Join(parts[1:], ""))
			return bounds{low: &low}, ok
		}
	}
	parts := rangeJoint.FindStringSubmatch(cell)
	if parts == nil {
		return bounds{}, false
	}
	low, lowOK := scanAmount(parts[1])
	high, highOK := scanAmount(parts[2])
	if !lowOK || !highOK {
		return bounds{}, false
	}
	// What one end says holds for both, but "$900-1.2k" does not begin at $900k.
	if low.shift == 0 && roughSize(low).Shift(high.shift).LessThan(roughSize(high)) {
		low.shift = high.shift
	}
	low.currency, high.currency = cmp.Or(low.currency, high.currency), cmp.Or(high.currency, low.currency)
	low.unit, low.basis = cmp.Or(low.unit, high.unit), cmp.Or(low.basis, high.basis)
	return bounds{&low, &high}, low.unit != high.unit || roughSize(low).LessThan(roughSize(high))
}

// mayHaveBounds spares most names and other text the patterns.
func mayHaveBounds(cell string) bool {
	first, _, _ := strings.Cut(cell, " ")
	return strings.ContainsAny(first, "0123456789<>≤≥") || strings.ContainsAny(cell, "+-–—") || is(first, "bounding") || isCurrency(first)
}

// roughSize is an amount's number before its column has settled its marks, when "1.234" is taken for a thousand.
func roughSize(a amount) decimal.Decimal {
	number, _ := a.number(0)
	return number
}

// stated returns an end that was written, which speaks for the cell where its column's unit is chosen.
func (b bounds) stated() *amount { return cmp.Or(b.high, b.low) }

// isCapacity reports whether the cell is such as "up to 10 users", which offers the 10. "Up to $30" may cost anything less.
func isCapacity(cell string) bool {
	parts := ceilingMark.FindStringSubmatch(cell)
	return parts != nil && is(parts[1], "capacity")
}

// keepRanges takes two numbers with a dash for text, as "5-7" and "2019-2021" often are, unless something says that the
// column holds amounts.
func (c *column) keepRanges() {
	measured := c.statedType().Numeric() || c.saysMoney() || c.unit != "" || slices.ContainsFunc(c.entries, func(e entry) bool {
		return e.amount != nil && (e.bounds == nil || !bareRange.MatchString(e.text))
	})
	for i, e := range c.entries {
		if e.bounds != nil && !measured {
			c.entries[i].shape, c.entries[i].amount, c.entries[i].bounds = prose, nil, nil
		}
	}
}

// numbers reads a cell that has bounds.
func (r *cellReader) numbers(e entry) (problem.Value, error) {
	if isCapacity(e.text) && r.attribute.Type != problem.TypeMoney {
		r.assumed.add(`"up to" an amount is read as that amount`, 1)
		return r.number(e)
	}
	ends := []problem.Value{problem.Int(0), problem.Unlimited()}
	for i, end := range []*amount{e.bounds.low, e.bounds.high} {
		if end == nil {
			continue
		}
		e.amount = end
		var err error
		if ends[i], err = r.number(e); err != nil {
			return nil, err
		}
	}
	return problem.NewRange(ends[0], ends[1])
}

// noteRanges says once for a whole table what becomes of its ranges.
func noteRanges(values []problem.Value, notes *warnings) {
	note := problem.Diagnostic{Code: Assumed, Message: "a range of amounts meets or breaks a limit only if all of it does, and is not ranked"}
	isRange := func(value problem.Value) bool {
		_, ranged := value.(problem.Range)
		return ranged
	}
	if slices.ContainsFunc(values, isRange) && !slices.Contains(*notes, note) {
		*notes = append(*notes, note)
	}
}
