package solve

import (
	"context"
	"slices"

	"github.com/shopspring/decimal"

	"parley/engine/problem"
)

// runSteps narrows the kept options by each declared step in turn. It picks nothing from a kept set that may be short.
func (r *Result) runSteps(ctx context.Context) {
	steps := r.Problem.Decision.Steps
	selection := &r.Selection
	selection.Remaining = r.Kept
	r.Complete.Selection = len(steps) == 0 || r.Complete.Dominance && len(r.Inconsistent) == 0
	if len(steps) == 0 || len(r.Kept) == 0 || !r.Complete.Selection {
		return
	}
	for _, step := range steps {
		if ctx.Err() != nil {
			return
		}
		result := r.run(ctx, step, selection.Remaining)
		selection.Steps, selection.Remaining = append(selection.Steps, result), result.Kept
	}
	if selection.Tie = len(selection.Remaining) > 1; !selection.Tie {
		selection.Selected = selection.Remaining[0]
	}
}

// Try returns what a step would keep of the options, whether or not it was declared.
func (r *Result) Try(step problem.Step, options []int) StepResult {
	return r.run(context.Background(), step, options)
}

// ranking is how a step sees the options that it considers. Both functions take a place in the list of those options.
type ranking struct {
	// values and units are as in StepResult.
	values func(place int) []problem.Value
	units  []problem.Attribute
	// criteria narrow the options one after another; each keeps those that cost least.
	criteria []criterion
}

type criterion func(place int, values []problem.Value) (cost decimal.Decimal, known bool)

// least and most rank by one of the values, which must be a number.
func least(value int) criterion {
	return func(_ int, values []problem.Value) (decimal.Decimal, bool) {
		number, known := values[value].(problem.Number)
		return number.Decimal, known
	}
}

func most(value int) criterion {
	return func(place int, values []problem.Value) (decimal.Decimal, bool) {
		cost, known := least(value)(place, values)
		return cost.Neg(), known
	}
}

func (r *Result) run(ctx context.Context, step problem.Step, options []int) StepResult {
	ranked := r.rank(ctx, step, options)
	result := StepResult{Step: step, Considered: options, Units: ranked.units, Values: make([][]problem.Value, len(options))}
	places := make([]int, len(options))
	for place := range options {
		places[place], result.Values[place] = place, ranked.values(place)
	}
	for _, criterion := range ranked.criteria {
		places = cheapest(places, criterion, result.Values)
	}
	for place, option := range options {
		if len(places) > 0 && places[0] == place {
			result.Kept, places = append(result.Kept, option), places[1:]
		} else {
			result.SetAside = append(result.SetAside, option)
		}
	}
	return result
}

// cheapest returns the places that cost least. An unknown cost ranks last, and if all are unknown all stay.
func cheapest(places []int, costOf criterion, values [][]problem.Value) []int {
	var best []int
	var lowest decimal.Decimal
	for _, place := range places {
		switch cost, known := costOf(place, values[place]); {
		case !known:
		case best == nil || cost.LessThan(lowest):
			best, lowest = append(best[:0], place), cost
		case cost.Equal(lowest):
			best = append(best, place)
		}
	}
	if best == nil {
		return places
	}
	return best
}

func (r *Result) rank(ctx context.Context, step problem.Step, options []int) ranking {
	p := r.Problem
	switch step.Kind {
	case problem.MinimizeMax, problem.MaximizeMin, problem.Equalize:
		return byFairness(p, step, options)
	case problem.FewestViolations:
		return byViolations(p, step, options)
	case problem.PriorityByHistory:
		return byHistory(p, step, options)
	case problem.FewestChanges:
		return byChanges(p, step, options)
	case problem.Prefer, problem.PartyPriority:
		return r.byKeys(step, options)
	case problem.Balanced:
		return r.byBalance(ctx, options)
	default:
		return byID(p.Table, options)
	}
}

// counts returns the units of values that are plain counts.
func counts(ids ...string) []problem.Attribute {
	units := make([]problem.Attribute, len(ids))
	for i, id := range ids {
		units[i] = problem.Attribute{ID: id, Type: problem.TypeInteger}
	}
	return units
}

// byViolations counts an unknown as a miss, so that a blank never puts an option ahead of one that is known to miss less.
// Only between equal counts is it better to be unknown than to miss for certain.
func byViolations(p *problem.Problem, step problem.Step, options []int) ranking {
	hopes := p.Hopes(step)
	atWorst := func(place int, values []problem.Value) (decimal.Decimal, bool) {
		unmet, _ := least(0)(place, values)
		unknown, _ := least(1)(place, values)
		return unmet.Add(unknown), true
	}
	return ranking{
		units: counts("unmet", "unknown"), criteria: []criterion{atWorst, least(0)},
		values: func(place int) []problem.Value {
			var unmet, unknown int64
			for _, hope := range hopes {
				switch p.Table.Evaluate(hope.Predicate, options[place], p.ZoneOf(hope.PartyID)) {
				case problem.False:
					unmet++
				case problem.Maybe:
					unknown++
				case problem.True:
				}
			}
			return []problem.Value{problem.Int(unmet), problem.Int(unknown)}
		},
	}
}

func (r *Result) byKeys(step problem.Step, options []int) ranking {
	table, keys, zone := r.Problem.Table, step.Keys, r.Problem.ZoneOf(step.PartyID)
	if party, ok := r.Problem.Party(step.PartyID); ok && len(keys) == 0 {
		keys = r.Keys(party)
	}
	ranked := ranking{values: func(place int) []problem.Value {
		values := make([]problem.Value, len(keys))
		for i, key := range keys {
			values[i] = table.KeyValue(key, options[place], zone)
		}
		return values
	}}
	for _, key := range keys {
		ranked.units = append(ranked.units, keyUnit(table, key))
		ranked.criteria = append(ranked.criteria, func(place int, _ []problem.Value) (decimal.Decimal, bool) {
			return table.Cost(key, options[place], zone)
		})
	}
	return ranked
}

func keyUnit(table *problem.Table, key problem.Rule) problem.Attribute {
	if attribute, ok := table.Attribute(key.AttributeID); ok && key.Predicate == nil {
		return table.Attributes[attribute]
	}
	if key.Kind == problem.Score {
		return problem.Attribute{ID: "score", Type: problem.TypeDecimal}
	}
	return problem.Attribute{ID: "met", Type: problem.TypeBoolean}
}

// byBalance compares the parties' ranks from the worst down. An option with an unknown key has no ranks: fewer options
// can be shown to be better than it, and that must not help it.
func (r *Result) byBalance(ctx context.Context, options []int) ranking {
	var ranked ranking
	ranks := make([][]int, len(r.parties))
	for party, side := range r.parties {
		ranks[party] = side.ranks(ctx, options)
		ranked.units, ranked.criteria = append(ranked.units, counts("rank")...), append(ranked.criteria, least(party))
	}
	own := make([]int, len(ranks))
	ranked.values = func(place int) []problem.Value {
		values := make([]problem.Value, len(ranks))
		for party := range ranks {
			if own[party] = ranks[party][place]; !r.Known(party, options[place]) {
				return values
			}
		}
		slices.Sort(own)
		for i, rank := range own {
			values[len(own)-1-i] = problem.Int(int64(rank))
		}
		return values
	}
	return ranked
}

func byID(table *problem.Table, options []int) ranking {
	first := 0
	for place, option := range options {
		if table.Options[option].ID < table.Options[options[first]].ID {
			first = place
		}
	}
	return ranking{
		units: []problem.Attribute{{ID: "candidate_id", Type: problem.TypeCategorical}},
		values: func(place int) []problem.Value {
			return []problem.Value{problem.Text(table.Options[options[place]].ID)}
		},
		// Only the first has a cost, which puts the rest behind it.
		criteria: []criterion{func(place int, _ []problem.Value) (decimal.Decimal, bool) { return decimal.Zero, place == first }},
	}
}
