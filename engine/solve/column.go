package solve

import (
	"slices"

	"github.com/shopspring/decimal"

	"parley/engine/problem"
)

// column is one key for every option: integers in the order of Table.Cost, any two of which differ by less than 2^63.
// It may share its costs with the table, so nothing writes to them.
type column struct {
	costs []int64
	// unknown is nil when the key is known for every option. The cost of an option in it means nothing.
	unknown bitset
}

// newColumn works on the table's own integers where that is exact, and otherwise costs each option in decimals.
func newColumn(table *problem.Table, key problem.Rule, zone string) column {
	var built column
	var ok bool
	switch {
	case key.Kind == problem.Score:
		built, ok = scoreColumn(table, key.Terms)
	case key.Predicate != nil:
		built, ok = predicateColumn(table, *key.Predicate, zone), true
	case len(key.Order) == 0:
		built, ok = numberColumn(table, key)
	}
	if ok {
		return built
	}
	costs := numbers(len(table.Options), func(option int) (decimal.Decimal, bool) { return table.Cost(key, option, zone) })
	if built, _, ok = fixedColumn(costs, len(table.Options)); ok {
		return built
	}
	return rankedColumn(costs, len(table.Options))
}

func numbers(options int, number func(option int) (value decimal.Decimal, known bool)) *problem.Column {
	cells := &problem.Column{}
	// Backwards, so that the column is allocated once.
	for option := options - 1; option >= 0; option-- {
		if value, known := number(option); known {
			cells.Set(option, problem.KnownCell(problem.Number{Decimal: value}))
		}
	}
	return cells
}

func fixedColumn(cells *problem.Column, options int) (built column, scale int32, ok bool) {
	values, scale, ok := cells.Fixed()
	if !ok {
		return column{}, 0, false
	}
	if len(values) < options {
		values = slices.Concat(values, make([]int64, options-len(values)))
	}
	return column{values, unknownIn(cells, options)}, scale, true
}

func unknownIn(cells *problem.Column, options int) bitset {
	states := cells.States()
	if len(states) == options && !slices.ContainsFunc(states, func(state problem.State) bool { return state != problem.Known }) {
		return nil
	}
	unknown := newBitset(options)
	for option := range options {
		if cells.State(option) != problem.Known {
			unknown.add(option)
		}
	}
	return unknown
}

// rankedColumn is for numbers too long for fixed point: it sorts them, and keeps only their order.
func rankedColumn(cells *problem.Column, options int) column {
	type entry struct {
		cost   decimal.Decimal
		option int
	}
	var entries []entry
	var places int32
	for option := range options {
		if cost, ok := cells.Cell(option).Value.(problem.Number); ok {
			entries, places = append(entries, entry{cost.Decimal, option}), max(places, -cost.Exponent())
		}
	}
	// Decimals with the same exponent compare without allocating.
	for i := range entries {
		entries[i].cost = entries[i].cost.Round(places)
	}
	slices.SortFunc(entries, func(a, b entry) int { return a.cost.Cmp(b.cost) })
	built := column{make([]int64, options), unknownIn(cells, options)}
	for i := 1; i < len(entries); i++ {
		built.costs[entries[i].option] = built.costs[entries[i-1].option] + int64(entries[i].cost.Cmp(entries[i-1].cost))
	}
	return built
}

func predicateColumn(table *problem.Table, p problem.Predicate, zone string) column {
	truth := evaluate(table, p, zone)
	built := column{costs: make([]int64, len(table.Options))}
	for option := range truth.no.all() {
		built.costs[option] = 1
	}
	if unknown := truth.unknown(len(table.Options)); unknown.count() > 0 {
		built.unknown = unknown
	}
	return built
}

func numberColumn(table *problem.Table, key problem.Rule) (column, bool) {
	attribute, ok := table.Attribute(key.AttributeID)
	if !ok {
		return column{}, false
	}
	built, scale, ok := fixedColumn(table.Columns[attribute], len(table.Options))
	if !ok || key.Target == nil && key.Direction != problem.Max {
		return built, ok
	}
	// The highest number is the nearest to the highest that there can be.
	target := int64(fixedLimit)
	if key.Target != nil {
		floor, ceiling, ok := fixedAround(key.Target, scale)
		if !ok || floor != ceiling {
			return column{}, false
		}
		target = floor
	}
	distances := make([]int64, len(built.costs))
	for option, value := range built.costs {
		distances[option] = max(value-target, target-value)
	}
	return column{distances, built.unknown}, true
}

// scoreColumn adds the terms up as integers, if no sum can overflow.
func scoreColumn(table *problem.Table, terms []problem.Term) (column, bool) {
	options := len(table.Options)
	parts, weights := make([]column, len(terms)), make([]decimal.Decimal, len(terms))
	divisor := decimal.NewFromInt(1)
	for i, term := range terms {
		attribute, ok := table.Attribute(term.AttributeID)
		if !ok {
			return column{}, false
		}
		var scale int32
		if parts[i], scale, ok = fixedColumn(worths(table, attribute, term), options); !ok {
			return column{}, false
		}
		weights[i] = term.Weight.Shift(-scale).Mul(divisor)
		// Dividing this term by its unit would not be exact; multiplying all the others gives the same order.
		if table.Attributes[attribute].Type == problem.TypeDuration {
			size := table.Attributes[attribute].TimeUnit().Size
			for earlier := range i {
				weights[earlier] = weights[earlier].Mul(size)
			}
			divisor = divisor.Mul(size)
		}
	}
	factors, _, ok := numbers(len(terms), func(i int) (decimal.Decimal, bool) { return weights[i], true }).Fixed()
	if !ok {
		return column{}, false
	}

	sum, room := column{costs: make([]int64, options)}, int64(fixedLimit)
	for i, part := range parts {
		largest := max(slices.Max(part.costs), -slices.Min(part.costs), 1)
		factor := max(factors[i], -factors[i])
		if factor > room/largest {
			return column{}, false
		}
		room -= factor * largest
		for option, value := range part.costs {
			sum.costs[option] -= factors[i] * value
		}
		sum.unknown = sum.unknown.or(part.unknown)
	}
	return sum, true
}

func worths(table *problem.Table, attribute int, term problem.Term) *problem.Column {
	if table.Attributes[attribute].Type.Numeric() {
		return table.Columns[attribute]
	}
	return numbers(len(table.Options), func(option int) (decimal.Decimal, bool) {
		cell := table.Cell(option, attribute)
		return term.Worth(cell.Value), cell.State == problem.Known
	})
}
