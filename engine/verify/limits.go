package verify

import (
	"cmp"
	"slices"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/solve"
)

// reading is the truth of one limit for one option, with the witness that would cite it.
type reading struct {
	truth   problem.Truth
	witness solve.LimitWitness
}

func (c *checker) readings(option int) []reading {
	readings := c.readRules(nil, problem.Party{Rules: c.OutcomeRules}, option)
	for _, side := range c.sides {
		readings = c.readRules(readings, side.Party, option)
		if c.outside != solve.None && side.compare(option, c.outside).Relation == solve.Worse {
			witness := solve.LimitWitness{CandidateID: c.id(option), Reason: solve.WorseThanOutside, PartyID: side.ID}
			readings = append(readings, reading{problem.False, witness})
		}
	}
	return readings
}

func (c *checker) readRules(readings []reading, party problem.Party, option int) []reading {
	for _, rule := range party.Rules {
		if rule.Kind == problem.Limit && rule.Counts(c.Decision.InferencePolicy) {
			truth := c.Table.Holds(rule, option, party.Timezone)
			witness := solve.LimitWitness{CandidateID: c.id(option), Reason: solve.LimitBroken, PartyID: party.ID, RuleID: rule.ID}
			if truth == problem.Maybe {
				witness.Reason = solve.LimitUndecided
			}
			readings = append(readings, reading{truth, witness})
		}
	}
	return readings
}

func (c *checker) partition() error {
	c.feasible = make([]problem.Truth, len(c.Table.Options))
	parts := map[problem.Truth][]int{}
	for _, option := range c.options {
		feasible := problem.True
		for _, limit := range c.readings(option) {
			feasible = min(feasible, limit.truth)
		}
		c.feasible[option], parts[feasible] = feasible, append(parts[feasible], option)
	}
	claimed := c.report.Feasibility
	return cmp.Or(
		c.same(claimed.Feasible, parts[problem.True], "feasibility", "feasible"),
		c.same(claimed.Infeasible, parts[problem.False], "feasibility", "infeasible"),
		c.same(claimed.Unknown, parts[problem.Maybe], "feasibility", "unknown"),
	)
}

func (c *checker) limitWitnesses() error {
	var listed []string
	for _, witness := range c.report.FeasibilityWitnesses {
		listed = append(listed, witness.CandidateID)
	}
	options := where(c.options, func(option int) bool { return c.feasible[option] != problem.True })
	if err := c.same(listed, options, "feasibility_witnesses"); err != nil {
		return err
	}
	for i, option := range options {
		if !slices.Contains(c.readings(option), reading{c.feasible[option], c.report.FeasibilityWitnesses[i]}) {
			return wrong(fault.Path{"feasibility_witnesses", i}, "this limit is not why %q is not feasible", c.id(option))
		}
	}
	return nil
}
