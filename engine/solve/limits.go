package solve

import (
	"context"
	"slices"

	"parley/engine/problem"
)

// Limit is something that can cross an option out.
type Limit struct {
	// Party is None for an outcome rule.
	Party int
	// Rule is nil for the party's refusal of anything worse than the outside option.
	Rule *problem.Rule
}

// checkedLimit is a limit with the options for which it is false, and those for which it is unknown.
type checkedLimit struct {
	Limit
	broken, open bitset
}

// checkLimits checks every limit on every option, whatever the budget, so that a reason can name all that an option breaks.
func (r *Result) checkLimits(ctx context.Context) error {
	p := r.Problem
	if err := r.checkRules(ctx, None, p.OutcomeRules, ""); err != nil {
		return err
	}
	for i, side := range p.Parties {
		if err := r.checkRules(ctx, i, side.Rules, side.Timezone); err != nil {
			return err
		}
	}
	if r.Outside != None {
		r.checkOutsideOption()
	}

	for _, limit := range r.limits {
		r.broken, r.open = r.broken.or(limit.broken), r.open.or(limit.open)
	}
	r.Feasible = slices.Repeat([]problem.Truth{problem.True}, len(p.Table.Options))
	for option := range r.open.all() {
		r.Feasible[option] = problem.Maybe
	}
	for option := range r.broken.all() {
		r.Feasible[option] = problem.False
	}
	r.Complete.Feasibility = r.open == nil || !slices.Contains(r.Feasible, problem.Maybe)
	return nil
}

func (r *Result) checkRules(ctx context.Context, owner int, rules []problem.Rule, zone string) error {
	table := r.Problem.Table
	for i, rule := range rules {
		if rule.Kind != problem.Limit || !rule.Counts(r.Problem.Decision.InferencePolicy) {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		held := holds(table, rule, zone)
		checked := checkedLimit{Limit{owner, &rules[i]}, held.no, held.unknown(len(table.Options))}
		if r.Outside != None {
			checked.broken.remove(r.Outside)
			checked.open.remove(r.Outside)
		}
		r.limits = append(r.limits, checked)
		r.Counters.LimitChecks += int64(len(table.Options))
	}
	return nil
}

func (r *Result) checkOutsideOption() {
	options := len(r.Problem.Table.Options)
	for i, side := range r.parties {
		worse := newBitset(options)
		for option := range options {
			if relation, _ := side.compare(option, r.Outside); relation == Worse {
				worse.add(option)
			}
		}
		r.limits = append(r.limits, checkedLimit{Limit: Limit{Party: i}, broken: worse})
		r.Counters.LimitChecks += int64(options)
	}
}

// Broken lists the limits that the option breaks: outcome rules, then each party's, then the outside option.
func (r *Result) Broken(option int) []Limit {
	return r.limitsWhere(func(limit *checkedLimit) bool { return limit.broken.has(option) })
}

// Open lists the limits that a missing fact leaves undecided for the option.
func (r *Result) Open(option int) []Limit {
	return r.limitsWhere(func(limit *checkedLimit) bool { return limit.open.has(option) })
}

func (r *Result) limitsWhere(wanted func(*checkedLimit) bool) []Limit {
	var limits []Limit
	for i := range r.limits {
		if wanted(&r.limits[i]) {
			limits = append(limits, r.limits[i].Limit)
		}
	}
	return limits
}
