package verify

import (
	"math/bits"
	"slices"
	"strconv"

	"github.com/shopspring/decimal"

	"parley/engine/problem"
	"parley/engine/solve"
)

// judge returns the definition of a step, as the standing that it gives each of the options.
func (c *checker) judge(step problem.Step, options []int) func(option int) standing {
	var last problem.Outcome
	if history := c.Decision.History; len(history) > 0 {
		last = history[len(history)-1]
	}
	switch step.Kind {
	case problem.MinimizeMax, problem.MaximizeMin, problem.Equalize:
		return func(option int) standing { return c.fairness(step, option) }
	case problem.FewestViolations:
		return func(option int) standing { return c.violations(step, option) }
	case problem.PriorityByHistory:
		return func(option int) standing { return c.history(step, last, option) }
	case problem.FewestChanges:
		return func(option int) standing { return c.changes(step, last, option) }
	case problem.Prefer, problem.PartyPriority:
		return func(option int) standing { return c.keys(step, option) }
	case problem.Balanced:
		return c.balance(options)
	default:
		smallest := c.id(options[0])
		for _, option := range options {
			smallest = min(smallest, c.id(option))
		}
		return func(option int) standing {
			return standing{[]*string{new(c.id(option))}, []decimal.NullDecimal{{Valid: c.id(option) == smallest}}}
		}
	}
}

// counted is a standing of counts, in each of which less is better.
func counted(counts ...int) (s standing) {
	for _, count := range counts {
		s.values = append(s.values, new(strconv.Itoa(count)))
		s.costs = append(s.costs, decimal.NewNullDecimal(decimal.NewFromInt(int64(count))))
	}
	return s
}

func unknown(values int) standing {
	return standing{make([]*string, values), make([]decimal.NullDecimal, values)}
}

func plain(a problem.Attribute, v problem.Value) *string {
	if v == nil {
		return nil
	}
	return new(a.Plain(v))
}

// shares returns the option's value on each per-party attribute, with the past added if the step says so; nil is unknown.
func (c *checker) shares(step problem.Step, option int) (shares []problem.Value, known bool) {
	for _, attribute := range c.Shares(step) {
		share := c.Table.Cell(option, attribute).Value
		for _, outcome := range c.Decision.History {
			past, recorded := outcome.SelectedFacts[c.Table.Attributes[attribute].ID].(problem.Number)
			if own, ok := share.(problem.Number); ok && recorded && step.Cumulative {
				share = problem.Number{Decimal: own.Add(past.Decimal)}
			}
		}
		shares = append(shares, share)
	}
	return shares, len(shares) > 0 && !slices.Contains(shares, nil)
}

func (c *checker) fairness(step problem.Step, option int) standing {
	s, attributes := unknown(1), c.Shares(step)
	shares, known := c.shares(step, option)
	for i, share := range shares {
		s.values = append(s.values, plain(c.Table.Attributes[attributes[i]], share))
	}
	if !known {
		return s
	}
	smallest, _ := slices.MinFunc(shares, problem.Compare).(problem.Number)
	largest, _ := slices.MaxFunc(shares, problem.Compare).(problem.Number)
	value, cost := largest, largest.Decimal
	if step.Kind == problem.MaximizeMin {
		value, cost = smallest, smallest.Neg()
	}
	if step.Kind == problem.Equalize {
		cost = largest.Sub(smallest.Decimal)
		value = problem.Number{Decimal: cost}
	}
	s.values[0], s.costs[0] = plain(c.Table.Attributes[attributes[0]], value), decimal.NewNullDecimal(cost)
	return s
}

func (c *checker) violations(step problem.Step, option int) standing {
	found := map[problem.Truth]int{}
	for _, hope := range c.Hopes(step) {
		found[c.Table.Evaluate(hope.Predicate, option, c.ZoneOf(hope.PartyID))]++
	}
	missed, open := found[problem.False], found[problem.Maybe]
	return standing{values: counted(missed, open).values, costs: counted(missed+open, missed).costs}
}

func (c *checker) history(step problem.Step, last problem.Outcome, option int) standing {
	var losers [2]int
	for i, parties := range [][]string{last.Lost, last.Won} {
		for _, party := range slices.Compact(slices.Sorted(slices.Values(parties))) {
			switch c.loses(step, party, option) {
			case problem.Maybe:
				return unknown(2)
			case problem.True:
				losers[i]++
			case problem.False:
			}
		}
	}
	s := counted(losers[:]...)
	s.costs[1].Decimal = s.costs[1].Decimal.Neg()
	return s
}

func (c *checker) loses(step problem.Step, party string, option int) problem.Truth {
	loses := problem.False
	if hopes := c.Hopes(step); len(hopes) > 0 && step.Measure == "" && len(step.Attributes) == 0 {
		for _, hope := range hopes {
			if hope.PartyID == party {
				loses = max(loses, c.Table.Evaluate(hope.Predicate, option, c.ZoneOf(party)).Not())
			}
		}
		return loses
	}
	shares, known := c.shares(step, option)
	for i, attribute := range c.Shares(step) {
		if c.Table.Attributes[attribute].BelongsTo != party {
			continue
		}
		if !known {
			return problem.Maybe
		}
		smallest, largest := slices.MinFunc(shares, problem.Compare), slices.MaxFunc(shares, problem.Compare)
		loses = max(loses, problem.TruthOf(problem.Equal(shares[i], largest) && !problem.Equal(smallest, largest)))
	}
	return loses
}

func (c *checker) changes(step problem.Step, last problem.Outcome, option int) standing {
	changes := 0
	for id, before := range last.SelectedFacts {
		attribute, ok := c.Table.Attribute(id)
		if !ok || len(step.Attributes) > 0 && !slices.Contains(step.Attributes, id) {
			continue
		}
		now := c.Table.Cell(option, attribute).Value
		if now == nil {
			return unknown(1)
		}
		if !problem.Equal(now, before) {
			changes++
		}
	}
	return counted(changes)
}

func (c *checker) keys(step problem.Step, option int) (s standing) {
	keys, zone := step.Keys, c.ZoneOf(step.PartyID)
	if party, ok := c.Party(step.PartyID); ok && len(keys) == 0 {
		keys = c.Parties[party].Keys(c.Decision.InferencePolicy)
	}
	for _, key := range keys {
		var unit problem.Attribute
		if attribute, ok := c.Table.Attribute(key.AttributeID); ok {
			unit = c.Table.Attributes[attribute]
		}
		cost, known := c.Table.Cost(key, option, zone)
		s.values = append(s.values, plain(unit, c.Table.KeyValue(key, option, zone)))
		s.costs = append(s.costs, decimal.NullDecimal{Decimal: cost, Valid: known})
	}
	return s
}

func (c *checker) balance(options []int) func(option int) standing {
	ranks := make([][]int, len(c.sides))
	for i := range c.sides {
		ranks[i] = make([]int, len(c.Table.Options))
		for others := range slices.Chunk(options, blockSize) {
			block := c.sides[i].newBlock(others)
			for _, option := range options {
				better, _ := block.compare(option)
				ranks[i][option] += bits.OnesCount64(better)
			}
		}
	}
	return func(option int) standing {
		var own []int
		for i := range c.sides {
			// An option is equal to itself unless one of its keys is unknown.
			if c.sides[i].compare(option, option).Relation != solve.Equal {
				return unknown(len(c.sides))
			}
			own = append(own, ranks[i][option])
		}
		slices.Sort(own)
		slices.Reverse(own)
		return counted(own...)
	}
}
