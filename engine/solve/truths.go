package solve

import (
	"math"

	"github.com/shopspring/decimal"

	"parley/engine/problem"
)

// truths is a predicate's truth for every option at once. An option in neither set is unknown.
type truths struct{ yes, no bitset }

func (t truths) not() truths { return truths{t.no, t.yes} }

func (t truths) and(other truths) truths { return truths{t.yes.and(other.yes), t.no.or(other.no)} }

func (t truths) or(other truths) truths { return t.not().and(other.not()).not() }

func (t truths) unknown(options int) bitset {
	return newBitset(options).or(t.yes).or(t.no).complement(options)
}

// evaluate is Table.Evaluate for every option.
func evaluate(table *problem.Table, p problem.Predicate, zone string) truths {
	options := len(table.Options)
	switch p.Op {
	case problem.Not:
		return evaluate(table, p.Parts[0], zone).not()
	case problem.All:
		joined := truths{everyOption(options), newBitset(options)}
		for _, part := range p.Parts {
			joined = joined.and(evaluate(table, part, zone))
		}
		return joined
	case problem.Any:
		joined := truths{newBitset(options), everyOption(options)}
		for _, part := range p.Parts {
			joined = joined.or(evaluate(table, part, zone))
		}
		return joined
	default:
		return compare(table, p, zone)
	}
}

// holds is Table.Holds for every option.
func holds(table *problem.Table, limit problem.Rule, zone string) truths {
	held := evaluate(table, *limit.Predicate, zone)
	// Only an unknown truth can come of cells that don't apply, and few options have one.
	for option := range held.unknown(len(table.Options)).all() {
		if table.Inapplicable(*limit.Predicate, option) {
			held.yes.add(option)
		}
	}
	if limit.When != nil {
		return held.or(evaluate(table, *limit.When, zone).not())
	}
	return held
}

func compare(table *problem.Table, comparison problem.Predicate, zone string) truths {
	result := truths{newBitset(len(table.Options)), newBitset(len(table.Options))}
	index, ok := table.Attribute(comparison.AttributeID)
	if !ok {
		return result
	}
	attribute, cells := &table.Attributes[index], table.Columns[index]
	values, scale, fixed := cells.Fixed()
	low, high, ranged := fixedRange(comparison, scale)
	byCategory := map[problem.Text]problem.Truth{}
	for option, state := range cells.States() {
		if state == problem.Known && fixed && ranged {
			var inside uint64
			if uint64(values[option]-low) <= uint64(high-low) {
				inside = 1
			}
			result.yes[option>>6] |= inside << (option & 63)
			result.no[option>>6] |= (inside ^ 1) << (option & 63)
			continue
		}
		cell := cells.Cell(option)
		category, isCategory := cell.Value.(problem.Text)
		truth, seen := byCategory[category]
		if !seen || !isCategory {
			if truth = attribute.Test(cell, comparison, zone); isCategory {
				byCategory[category] = truth
			}
		}
		switch truth {
		case problem.True:
			result.yes.add(option)
		case problem.False:
			result.no.add(option)
		case problem.Maybe:
		}
	}
	return result
}

// fixedRange restates a comparison as a range of fixed-point numbers, both ends included.
// It reports false if the comparison is not one such range, or the range is empty.
func fixedRange(comparison problem.Predicate, scale int32) (low, high int64, ok bool) {
	from, to := comparison.Value, comparison.Value
	if ends, isList := comparison.Value.(problem.List); isList && comparison.Op == problem.Between && len(ends) == 2 {
		from, to = ends[0], ends[1]
	}
	below, ceiling, fromOK := fixedAround(from, scale)
	floor, above, toOK := fixedAround(to, scale)
	switch comparison.Op {
	case problem.Eq, problem.Between:
		low, high = ceiling, floor
	case problem.Lt:
		low, high = math.MinInt64, above-1
	case problem.Le:
		low, high = math.MinInt64, floor
	case problem.Gt:
		low, high = below+1, math.MaxInt64
	case problem.Ge:
		low, high = ceiling, math.MaxInt64
	default:
		return 0, 0, false
	}
	return low, high, fromOK && toOK && low <= high
}

// fixedAround returns the nearest fixed-point numbers on either side of a value; they are the same if it is one.
func fixedAround(v problem.Value, scale int32) (floor, ceiling int64, ok bool) {
	number, ok := v.(problem.Number)
	scaled := number.Shift(scale)
	if !ok || scaled.Abs().GreaterThan(decimal.NewFromInt(problem.FixedLimit)) {
		return 0, 0, false
	}
	return scaled.Floor().IntPart(), scaled.Ceil().IntPart(), true
}
