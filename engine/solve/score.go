package solve

import (
	"math/big"
	"slices"

	"github.com/shopspring/decimal"

	"parley/engine/problem"
)

// scoreColumn adds a score's terms up as integers. It reports false if a term's own values are too long for fixed point.
func scoreColumn(table *problem.Table, terms []problem.Term) (column, bool) {
	var sum column
	parts, weights := make([][]int64, len(terms)), make([]decimal.Decimal, len(terms))
	divisor := decimal.NewFromInt(1)
	for i, term := range terms {
		attribute, ok := table.Attribute(term.AttributeID)
		if !ok {
			return column{}, false
		}
		part, scale, ok := worths(table, attribute, term)
		if !ok {
			return column{}, false
		}
		parts[i], sum.unknown = part.costs, sum.unknown.or(part.unknown)
		weights[i] = term.Weight.Neg().Shift(-scale).Mul(divisor)
		// Dividing this term by its unit would not be exact; multiplying all the others gives the same order.
		if table.Attributes[attribute].Type == problem.TypeDuration {
			size := table.Attributes[attribute].TimeUnit().Size
			for earlier := range i {
				weights[earlier] = weights[earlier].Mul(size)
			}
			divisor = divisor.Mul(size)
		}
	}
	factors := integers(len(terms), func(i int) (decimal.Decimal, bool) { return weights[i], true })
	if fits(parts, factors) {
		sum.costs = shortSums(parts, factors, len(table.Options))
	} else {
		sum.costs = ranks(longSums(parts, factors, len(table.Options)))
	}
	return sum, true
}

func worths(table *problem.Table, attribute int, term problem.Term) (built column, scale int32, ok bool) {
	cells, options := table.Columns[attribute], len(table.Options)
	worth := func(option int) (decimal.Decimal, bool) {
		cell := cells.Cell(option)
		return term.Worth(cell.Value), cell.State == problem.Known
	}
	switch kind := table.Attributes[attribute].Type; {
	case kind.Numeric():
		return fixedColumn(cells, options)
	case kind == problem.TypeCategorical:
		return categoryColumn(cells, options, worth)
	}
	return fixedColumn(numbers(options, worth), options)
}

// fits reports whether no weighted sum of the parts can pass problem.FixedLimit.
func fits(parts [][]int64, factors []big.Int) bool {
	var bound, term big.Int
	for i, part := range parts {
		term.Mul(&factors[i], big.NewInt(max(slices.Max(part), -slices.Min(part), 1)))
		bound.Add(&bound, term.Abs(&term))
	}
	return bound.Cmp(big.NewInt(problem.FixedLimit)) <= 0
}

func shortSums(parts [][]int64, factors []big.Int, options int) []int64 {
	sums := make([]int64, options)
	for i, part := range parts {
		factor := factors[i].Int64()
		for option, value := range part {
			sums[option] += factor * value
		}
	}
	return sums
}

func longSums(parts [][]int64, factors []big.Int, options int) []big.Int {
	sums := make([]big.Int, options)
	var value, product big.Int
	for option := range sums {
		for i, part := range parts {
			sums[option].Add(&sums[option], product.Mul(&factors[i], value.SetInt64(part[option])))
		}
	}
	return sums
}
