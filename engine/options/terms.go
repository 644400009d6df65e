package options

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/read/text"
)

const termExample = `"price $28k-$33k by $250, warranty 1 or 3 years" or "mon-fri 9-17 every 30m for 1h"`

// term is one thing that a deal settles: some listed values, or a range in steps.
type term struct {
	problem.Attribute
	listed          []problem.Value
	low, high, step decimal.Decimal
}

func (t term) size() float64 {
	if t.listed != nil {
		return float64(len(t.listed))
	}
	steps, _ := t.high.Sub(t.low).QuoRem(t.step, 0)
	return steps.InexactFloat64() + 1
}

func (t term) values() []problem.Value {
	values := t.listed
	for at := t.low; t.listed == nil && at.LessThanOrEqual(t.high); at = at.Add(t.step) {
		values = append(values, problem.Number{Decimal: at})
	}
	return values
}

func (t term) format(number decimal.Decimal) string {
	return t.Format(problem.Number{Decimal: number}, "")
}

func terms(source string, tokens []text.Token) (*problem.Table, []string, error) {
	var all []term
	var notes []string
	for _, clause := range clauses(tokens) {
		found, err := readTerm(source, clause)
		if err != nil {
			return nil, nil, err
		}
		if slices.ContainsFunc(all, func(other term) bool { return other.ID == found.ID }) {
			return nil, nil, fault.Invalidf("%s is given twice; give each term once, with its own name", found.Name())
		}
		if found.listed == nil {
			if short := found.high.Sub(found.low).Mod(found.step); !short.IsZero() {
				notes = append(notes, fmt.Sprintf("%s stops at %s, the last whole step before %s",
					found.Name(), found.format(found.high.Sub(short)), found.format(found.high)))
			}
		}
		all = append(all, found)
	}
	if len(all) == 0 {
		return nil, nil, fault.Invalidf("say what the grid is of, as in %s", termExample)
	}
	if size := combinations(all); size > problem.MaxOptions {
		return nil, nil, tooMany(size, coarserTerms(all))
	}
	return combine(all), notes, nil
}

func combinations(all []term) float64 {
	size := 1.0
	for _, t := range all {
		size *= t.size()
	}
	return size
}

// coarserTerms widens the step of the longest range, again and again, until the grid fits.
func coarserTerms(all []term) string {
	coarse := slices.Clone(all)
	for combinations(coarse) > problem.MaxOptions {
		longest := -1
		for i, t := range coarse {
			if t.listed == nil && t.size() > 2 && (longest < 0 || t.size() > coarse[longest].size()) {
				longest = i
			}
		}
		if longest < 0 {
			return "give fewer terms or fewer values"
		}
		coarse[longest].step = nextStep(coarse[longest].Attribute, coarse[longest].step)
	}
	var steps []string
	for i, t := range coarse {
		if !t.step.Equal(all[i].step) {
			steps = append(steps, t.Name()+" by "+t.format(t.step))
		}
	}
	return "try " + strings.Join(steps, ", ")
}
