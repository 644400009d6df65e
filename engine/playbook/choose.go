package playbook

import (
	"cmp"
	"slices"

	"parley/engine/keyword"
)

// What one preference does to a scenario or a methodology.
const (
	boost       = 0.5
	favoured    = 1.5
	disfavoured = 0.5
)

// asked is the weight of a methodology that the message itself names, which outranks any one preference.
const asked = 4

// Weight is one preference's pull on a scenario, to which it is added, or on a methodology, which it multiplies.
type Weight struct {
	Target string  `json:"target"`
	Amount float64 `json:"amount"`
}

// Boosts returns the boost that a preference gives the scenario that it speaks for most, if there is one.
func (c Catalog) Boosts(statement string) []Weight {
	passage := keyword.NewPassage(statement)
	var boosts []Weight
	best := 0
	for _, scenario := range c.Scenarios {
		if match := passage.Match(scenario.Keywords...); match.Words > best && !match.Against {
			boosts, best = []Weight{{scenario.ID, boost}}, match.Words
		}
	}
	return boosts
}

// Multipliers returns a weight for each methodology that a preference speaks for or against.
func (c Catalog) Multipliers(statement string) []Weight {
	passage := keyword.NewPassage(statement)
	var multipliers []Weight
	for _, methodology := range c.Methodologies {
		switch match := passage.Match(methodology.Keywords...); {
		case match.Against:
			multipliers = append(multipliers, Weight{methodology.ID, disfavoured})
		case match.Words > 0:
			multipliers = append(multipliers, Weight{methodology.ID, favoured})
		}
	}
	return multipliers
}

// Choice is the scenario picked for a message.
type Choice struct {
	Scenario
	// Matched counts the message's words that are keywords, and Boost is what preferences added to that.
	Matched int
	Boost   float64
}

// Classify picks the scenario of a message, or nil. A boost decides among those that the message touches, and never
// brings in one that it does not.
func (c Catalog) Classify(message string, boosts []Weight) *Choice {
	passage := keyword.NewPassage(message)
	var best *Choice
	for _, scenario := range c.Scenarios {
		choice := Choice{Scenario: scenario, Matched: passage.Match(scenario.Keywords...).Words}
		for _, weight := range boosts {
			if weight.Target == scenario.ID {
				choice.Boost += weight.Amount
			}
		}
		if choice.Matched > 0 && (best == nil || choice.score() > best.score()) {
			best = &choice
		}
	}
	return best
}

func (c Choice) score() float64 { return float64(c.Matched) + c.Boost }

// Ranked is a methodology with its priority, which is 1 when nothing bears on it.
type Ranked struct {
	Methodology
	Priority float64
}

// Rank orders the methodologies of the scenario's field and those that the message names, the highest priority first.
// With no scenario, it orders those that the message or a preference names.
func (c Catalog) Rank(message string, scenario *Choice, multipliers []Weight) []Ranked {
	passage := keyword.NewPassage(message)
	var ranked []Ranked
	for _, methodology := range c.Methodologies {
		priority, offered := 1.0, scenario != nil && methodology.Field == scenario.Field
		for _, weight := range multipliers {
			if weight.Target == methodology.ID {
				priority, offered = priority*weight.Amount, offered || scenario == nil
			}
		}
		if passage.Match(methodology.Keywords...).For() {
			priority, offered = priority*asked, true
		}
		if offered {
			ranked = append(ranked, Ranked{methodology, priority})
		}
	}
	slices.SortStableFunc(ranked, func(a, b Ranked) int { return cmp.Compare(b.Priority, a.Priority) })
	return ranked
}
