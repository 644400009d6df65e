package solve

import (
	"maps"
	"slices"

	"github.com/shopspring/decimal"

	"parley/engine/problem"
)

// byFairness ranks by the largest of the parties' shares, the smallest, or the spread between them.
func byFairness(p *problem.Problem, step problem.Step, options []int) ranking {
	shares := p.Shares(step)
	ranked := ranking{units: counts(string(step.Kind)), criteria: []criterion{least(0)}}
	if step.Kind == problem.MaximizeMin {
		ranked.criteria[0] = most(0)
	}
	past := make([]decimal.Decimal, len(shares))
	for i, share := range shares {
		attribute := p.Table.Attributes[share]
		if i == 0 {
			ranked.units[0] = problem.Attribute{ID: string(step.Kind), Type: attribute.Type, Unit: attribute.Unit, Currency: attribute.Currency}
		}
		ranked.units = append(ranked.units, attribute)
		if step.Cumulative {
			past[i] = Total(p.Decision.History, attribute.ID).Decimal
		}
	}
	ranked.values = func(place int) []problem.Value {
		values := make([]problem.Value, 1+len(shares))
		var known []decimal.Decimal
		for i, share := range shares {
			if number, ok := p.Table.Cell(options[place], share).Value.(problem.Number); ok {
				total := number.Add(past[i])
				known, values[1+i] = append(known, total), problem.Number{Decimal: total}
			}
		}
		if len(known) > 0 && len(known) == len(shares) {
			values[0] = problem.Number{Decimal: summarize(step.Kind, known)}
		}
		return values
	}
	return ranked
}

func summarize(kind problem.StepKind, shares []decimal.Decimal) decimal.Decimal {
	smallest, largest := decimal.Min(shares[0], shares...), decimal.Max(shares[0], shares...)
	switch kind {
	case problem.MinimizeMax:
		return largest
	case problem.MaximizeMin:
		return smallest
	default:
		return largest.Sub(smallest)
	}
}

// Total adds up one attribute of the options that were picked in the past. An outcome that lacks it adds nothing.
func Total(history []problem.Outcome, attributeID string) problem.Number {
	total := decimal.Zero
	for _, outcome := range history {
		if number, ok := outcome.SelectedFacts[attributeID].(problem.Number); ok {
			total = total.Add(number.Decimal)
		}
	}
	return problem.Number{Decimal: total}
}

// Outcome returns the history entry for picking the option: who lost, who won, and its known facts.
// Its Ref and At are for the caller to set.
func (r *Result) Outcome(option int) problem.Outcome {
	p := r.Problem
	outcome := problem.Outcome{SelectedFacts: map[string]problem.Value{}}
	for i, attribute := range p.Table.Attributes {
		if cell := p.Table.Cell(option, i); cell.State == problem.Known {
			outcome.SelectedFacts[attribute.ID] = cell.Value
		}
	}
	hopes := p.Hopes(problem.Step{})
	for _, step := range p.Decision.Steps {
		hopes = append(hopes, step.Preferences...)
	}
	fates := fatesOf(p, hopes, p.Shares(problem.Step{}), option)
	for _, id := range slices.Sorted(maps.Keys(fates)) {
		switch fates[id] {
		case problem.False:
			outcome.Lost = append(outcome.Lost, id)
		case problem.True:
			outcome.Won = append(outcome.Won, id)
		case problem.Maybe:
		}
	}
	return outcome
}

// fatesOf says, by party id, whether each party that has a stake in the option wins by it. With hopes, a party wins when
// all of its own are met. Otherwise whoever has the largest share loses, unless all shares are equal and nobody does.
func fatesOf(p *problem.Problem, hopes []problem.NamedPreference, shares []int, option int) map[string]problem.Truth {
	fates := map[string]problem.Truth{}
	note := func(partyID string, wins problem.Truth) {
		if earlier, ok := fates[partyID]; partyID != "" && (!ok || wins < earlier) {
			fates[partyID] = wins
		}
	}
	for _, hope := range hopes {
		note(hope.PartyID, p.Table.Evaluate(hope.Predicate, option, p.ZoneOf(hope.PartyID)))
	}
	if len(hopes) > 0 || len(shares) == 0 {
		return fates
	}

	var amounts []decimal.Decimal
	for _, share := range shares {
		if number, ok := p.Table.Cell(option, share).Value.(problem.Number); ok {
			amounts = append(amounts, number.Decimal)
		}
	}
	for i, share := range shares {
		switch owner := p.Table.Attributes[share].BelongsTo; {
		case len(amounts) < len(shares):
			note(owner, problem.Maybe)
		case !summarize(problem.Equalize, amounts).IsZero():
			note(owner, problem.TruthOf(amounts[i].LessThan(summarize(problem.MinimizeMax, amounts))))
		}
	}
	return fates
}

func lastOutcome(p *problem.Problem) problem.Outcome {
	if history := p.Decision.History; len(history) > 0 {
		return history[len(history)-1]
	}
	return problem.Outcome{}
}

// byHistory spares those who lost last time, and then lets those who won take their turn at losing.
func byHistory(p *problem.Problem, step problem.Step, options []int) ranking {
	last, shares := lastOutcome(p), p.Shares(step)
	var hopes []problem.NamedPreference
	if step.Measure == "" && len(step.Attributes) == 0 {
		hopes = p.Hopes(step)
	}
	return ranking{
		units: counts("lost_before", "won_before"), criteria: []criterion{least(0), most(1)},
		values: func(place int) []problem.Value {
			var lostBefore, wonBefore int64
			for id, wins := range fatesOf(p, hopes, shares, options[place]) {
				lost, won := slices.Contains(last.Lost, id), slices.Contains(last.Won, id)
				if wins == problem.Maybe && (lost || won) {
					return []problem.Value{nil, nil}
				}
				if wins == problem.False && lost {
					lostBefore++
				}
				if wins == problem.False && won {
					wonBefore++
				}
			}
			return []problem.Value{problem.Int(lostBefore), problem.Int(wonBefore)}
		},
	}
}

// byChanges counts the facts that differ from those last picked, among the step's attributes or else among all.
func byChanges(p *problem.Problem, step problem.Step, options []int) ranking {
	before := make([]problem.Value, len(p.Table.Attributes))
	for i, attribute := range p.Table.Attributes {
		if len(step.Attributes) == 0 || slices.Contains(step.Attributes, attribute.ID) {
			before[i] = lastOutcome(p).SelectedFacts[attribute.ID]
		}
	}
	return ranking{
		units: counts("changes"), criteria: []criterion{least(0)},
		values: func(place int) []problem.Value {
			var changes int64
			for attribute, old := range before {
				if old == nil {
					continue
				}
				switch cell := p.Table.Cell(options[place], attribute); {
				case cell.State != problem.Known:
					return []problem.Value{nil}
				case !problem.Equal(cell.Value, old):
					changes++
				}
			}
			return []problem.Value{problem.Int(changes)}
		},
	}
}
