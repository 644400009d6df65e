package solve_test

import (
	"slices"

	"github.com/shopspring/decimal"

	"parley/engine/problem"
	"parley/engine/solve"
)

// naive is the definition of the verdicts, applied to all pairs.
type naive struct {
	*problem.Problem
	outside int
	// costs holds a cost for each party, priority, key and option.
	costs    [][][][]decimal.NullDecimal
	feasible []problem.Truth
}

func newNaive(p *problem.Problem) *naive {
	n := &naive{Problem: p}
	n.outside, _ = p.Table.Option(p.Decision.OutsideOptionID)
	for _, party := range p.Parties {
		priorities := make([][][]decimal.NullDecimal, 4)
		for _, rule := range party.Rules {
			if rule.Kind != problem.Limit && rule.Counts(p.Decision.InferencePolicy) {
				costs := make([]decimal.NullDecimal, len(p.Table.Options))
				for option := range costs {
					costs[option].Decimal, costs[option].Valid = p.Table.Cost(rule, option, party.Timezone)
				}
				priorities[rule.Level()] = append(priorities[rule.Level()], costs)
			}
		}
		n.costs = append(n.costs, priorities)
	}
	for option := range p.Table.Options {
		n.feasible = append(n.feasible, n.feasibility(option))
	}
	return n
}

func (n *naive) feasibility(option int) problem.Truth {
	truth := problem.True
	for _, party := range append([]problem.Party{{Rules: n.OutcomeRules}}, n.Parties...) {
		for _, rule := range party.Rules {
			if rule.Kind == problem.Limit && rule.Counts(n.Decision.InferencePolicy) {
				truth = min(truth, n.Table.Holds(rule, option, party.Timezone))
			}
		}
	}
	for party := range n.Parties {
		if n.outside >= 0 && n.compare(party, option, n.outside) == solve.Worse {
			return problem.False
		}
	}
	return truth
}

func (n *naive) compare(party, a, b int) solve.Relation {
	return n.compareWith(party, func(costs []decimal.NullDecimal) (int, bool) {
		return costs[a].Decimal.Cmp(costs[b].Decimal), costs[a].Valid && costs[b].Valid
	})
}

func (n *naive) compareWith(party int, order func([]decimal.NullDecimal) (sign int, known bool)) solve.Relation {
	for _, keys := range n.costs[party] {
		var signs []int
		for _, costs := range keys {
			sign, known := order(costs)
			if !known {
				return solve.Undetermined
			}
			signs = append(signs, sign)
		}
		switch better, worse := slices.Contains(signs, -1), slices.Contains(signs, 1); {
		case better && worse:
			return solve.Incomparable
		case better:
			return solve.Better
		case worse:
			return solve.Worse
		}
	}
	return solve.Equal
}

func (n *naive) preferred(relation func(party int) solve.Relation) (better bool) {
	for party := range n.Parties {
		found := relation(party)
		if found != solve.Better && found != solve.Equal {
			return false
		}
		better = better || found == solve.Better
	}
	return better
}

func (n *naive) equal(a, b int) bool {
	for party := range n.Parties {
		if n.compare(party, a, b) != solve.Equal {
			return false
		}
	}
	return true
}

func (n *naive) beats(a, b int) bool {
	return a != n.outside && n.feasible[a] == problem.True && n.feasible[b] != problem.False &&
		n.preferred(func(party int) solve.Relation { return n.compare(party, a, b) })
}

// mightBeat gives a every key that is unknown for either option.
func (n *naive) mightBeat(a, b int) bool {
	return a != b && a != n.outside && n.feasible[a] != problem.False && n.preferred(func(party int) solve.Relation {
		return n.compareWith(party, func(costs []decimal.NullDecimal) (int, bool) {
			if !costs[a].Valid || !costs[b].Valid {
				return -1, true
			}
			return costs[a].Decimal.Cmp(costs[b].Decimal), true
		})
	})
}

func (n *naive) anyOption(holds func(option int) bool) bool {
	for option := range n.feasible {
		if holds(option) {
			return true
		}
	}
	return false
}

func (n *naive) verdict(option int) solve.Verdict {
	switch {
	case option == n.outside:
		return solve.NoDeal
	case n.feasible[option] == problem.False:
		return solve.CrossedOut
	case n.anyOption(func(other int) bool { return n.beats(other, option) }):
		return solve.Beaten
	case n.feasible[option] == problem.Maybe:
		return solve.CantTell
	}
	return solve.Kept
}
