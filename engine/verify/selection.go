package verify

import (
	"cmp"
	"slices"

	"github.com/shopspring/decimal"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/solve"
)

func (c *checker) mayPick() bool { return c.report.Completeness.Dominance && !c.inconsistent() }

func (c *checker) selection() error {
	claimed, steps := c.report.Selection, c.Decision.Steps
	remaining := c.indices(c.report.KnownNondominated)
	if len(remaining) == 0 || !c.mayPick() {
		steps = nil
	}
	if len(claimed.Steps) != len(steps) {
		return wrong(fault.Path{"selection", "steps"}, "the number of steps that run is %d, not %d", len(steps), len(claimed.Steps))
	}
	for i, step := range steps {
		var err error
		if remaining, err = c.step(step, claimed.Steps[i], remaining); err != nil {
			return fault.At(err, "selection", "steps", i)
		}
	}

	var picked []string
	if claimed.SelectedCandidateID != nil {
		picked = []string{*claimed.SelectedCandidateID}
	}
	pick := where(remaining, func(int) bool { return len(steps) > 0 && len(remaining) == 1 })
	if tie := len(steps) > 0 && len(remaining) > 1; claimed.Tie != tie {
		return wrong(fault.Path{"selection", "tie"}, "this must be %t", tie)
	}
	return cmp.Or(c.same(claimed.Remaining, remaining, "selection", "remaining"), c.same(picked, pick, "selection", "selected_candidate_id"))
}

// standing is how a step sees one option: the values that it records, and the costs that it compares in order.
type standing struct {
	values []*string
	costs  []decimal.NullDecimal
}

// compareCosts puts an unknown cost after every known one.
func compareCosts(a, b decimal.NullDecimal) int {
	switch {
	case a.Valid && b.Valid:
		return a.Decimal.Cmp(b.Decimal)
	case a.Valid:
		return -1
	case b.Valid:
		return 1
	}
	return 0
}

func (s standing) compare(other standing) int {
	return slices.CompareFunc(s.costs, other.costs, compareCosts)
}

// step checks one step on the options that reach it, and returns those that it keeps.
func (c *checker) step(step problem.Step, claimed solve.StepReport, options []int) ([]int, error) {
	if claimed.Step != step.Kind {
		return nil, wrong(fault.Path{"step"}, "the declared step is %s", step.Kind)
	}
	standingOf := c.judge(step, options)
	standings := make([]standing, len(options))
	for i, option := range options {
		standings[i] = standingOf(option)
	}
	best := slices.MinFunc(standings, standing.compare)
	var kept, setAside []int
	for i, option := range options {
		if standings[i].compare(best) == 0 {
			kept = append(kept, option)
		} else {
			setAside = append(setAside, option)
		}
	}
	if !slices.EqualFunc(claimed.Values, standings, func(values []*string, s standing) bool {
		return slices.EqualFunc(values, s.values, func(a, b *string) bool { return a == b || a != nil && b != nil && *a == *b })
	}) {
		return nil, wrong(fault.Path{"values"}, "these are not the values of the options that reach this step")
	}
	return kept, cmp.Or(
		c.same(claimed.Considered, options, "considered"), c.same(claimed.Kept, kept, "kept"), c.same(claimed.SetAside, setAside, "set_aside"))
}
