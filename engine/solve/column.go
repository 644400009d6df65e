package solve

import (
	"math/big"
	"slices"

	"github.com/shopspring/decimal"

	"parley/engine/problem"
	"parley/engine/solve/front"
)

// column is one key for every option: integers in the order of Table.Cost, any two of which differ by less than 2^63.
// It may share its costs with the table, so nothing writes to them.
type column struct {
	costs []int64
	// unknown is nil when the key is known for every option. The cost of an option in it means nothing.
	unknown bitset
}

// numberOf gives a number for each index, such as an option's cost.
type numberOf func(index int) (value decimal.Decimal, known bool)

// newColumn takes a short cut where the key has one that is exact, and otherwise costs each option in decimals.
func newColumn(table *problem.Table, key problem.Rule, zone string) column {
	options := len(table.Options)
	cost := func(option int) (decimal.Decimal, bool) { return table.Cost(key, option, zone) }
	var built column
	attribute, ok := table.Attribute(key.AttributeID)
	switch {
	case key.Kind == problem.Score:
		built, ok = scoreColumn(table, key.Terms)
	case key.Predicate != nil:
		built, ok = predicateColumn(table, *key.Predicate, zone), true
	case !ok:
	case table.Attributes[attribute].Type == problem.TypeCategorical:
		built, _, ok = categoryColumn(table.Columns[attribute], options, cost)
	default:
		built, ok = numberColumn(table.Columns[attribute], options, key)
	}
	if ok {
		return built
	}
	costs := numbers(options, cost)
	if built, _, ok = fixedColumn(costs, options); ok {
		return built
	}
	return column{ranks(integers(options, func(option int) (decimal.Decimal, bool) {
		number, known := costs.Cell(option).Value.(problem.Number)
		return number.Decimal, known
	})), unknownIn(costs, options)}
}

func numbers(count int, number numberOf) *problem.Column {
	cells := &problem.Column{}
	// Backwards, so that the column is allocated once.
	for i := count - 1; i >= 0; i-- {
		if value, known := number(i); known {
			cells.Set(i, problem.KnownCell(problem.Number{Decimal: value}))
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

// categoryColumn works a number out once for each category that a categorical attribute holds, not for each option.
func categoryColumn(cells *problem.Column, options int, number numberOf) (built column, scale int32, ok bool) {
	built = column{make([]int64, options), unknownIn(cells, options)}
	codes := map[problem.Text]int64{}
	var examples []int
	for option := range options {
		if category, known := cells.Cell(option).Value.(problem.Text); known {
			code, seen := codes[category]
			if !seen {
				code = int64(len(examples))
				codes[category], examples = code, append(examples, option)
			}
			built.costs[option] = code
		}
	}
	byCode, scale, ok := numbers(len(examples), func(code int) (decimal.Decimal, bool) { return number(examples[code]) }).Fixed()
	if !ok {
		return column{}, 0, false
	}
	for option, code := range built.costs {
		built.costs[option] = byCode[code]
	}
	return built, scale, true
}

// integers writes numbers as whole multiples of one power of ten.
func integers(count int, number numberOf) []big.Int {
	values := make([]decimal.Decimal, count)
	var places int32
	for i := range values {
		values[i], _ = number(i)
		places = max(places, -values[i].Exponent())
	}
	whole := make([]big.Int, count)
	for i, value := range values {
		whole[i].Set(value.Shift(places).BigInt())
	}
	return whole
}

// ranks is for costs too long for 64 bits: it sorts them, and keeps only their order.
func ranks(costs []big.Int) []int64 {
	sorted, ranked := front.Rows(len(costs)), make([]int64, len(costs))
	slices.SortFunc(sorted, func(a, b int32) int { return costs[a].Cmp(&costs[b]) })
	for i := 1; i < len(sorted); i++ {
		ranked[sorted[i]] = ranked[sorted[i-1]] + int64(costs[sorted[i]].Cmp(&costs[sorted[i-1]]))
	}
	return ranked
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

func numberColumn(cells *problem.Column, options int, key problem.Rule) (column, bool) {
	built, scale, ok := fixedColumn(cells, options)
	if !ok || len(key.Order) > 0 {
		return column{}, false
	}
	if key.Target == nil && key.Direction != problem.Max {
		return built, true
	}
	// The highest number is the nearest to the highest that there can be.
	target := int64(problem.FixedLimit)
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
