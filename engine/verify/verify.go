// Package verify checks a saved result against its problem. It follows docs/semantics.md line by line, and shares with
// the solver only the types of the report and package problem's plain reading of one rule on one option.
//
// It checks every claim that decides something. Unresolved pairs, evidence requests, counters and timing decide nothing,
// and are not checked.
package verify

import (
	"slices"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/solve"
)

type checker struct {
	*problem.Problem
	report *solve.Report
	index  map[string]int
	// options lists all but the outside option, which is outside or else solve.None.
	options []int
	outside int
	sides   []side
	// feasible has an entry for each option once the partition is checked.
	feasible []problem.Truth
}

// Check returns nil if the report is true of the problem, and otherwise an Invalid fault at the first claim that is not.
func Check(p *problem.Problem, report *solve.Report) error {
	c := &checker{Problem: p, report: report, index: p.Table.OptionIndex(), outside: solve.None}
	for option := range p.Table.Options {
		if id := p.Decision.OutsideOptionID; id != "" && c.id(option) == id {
			c.outside = option
		} else {
			c.options = append(c.options, option)
		}
	}
	for _, party := range p.Parties {
		c.sides = append(c.sides, newSide(p, party))
	}
	for _, check := range []func() error{
		c.partition, c.limitWitnesses, c.dominated, c.kept, c.acceptance, c.models, c.selection, c.status,
	} {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

func wrong(path fault.Path, format string, args ...any) error {
	return fault.At(fault.Invalidf(format, args...), path...)
}

func (c *checker) id(option int) string { return c.Table.Options[option].ID }

// indices must be given ids that are known to be options.
func (c *checker) indices(ids []string) []int {
	options := make([]int, len(ids))
	for i, id := range ids {
		options[i] = c.index[id]
	}
	return options
}

func where(options []int, wanted func(option int) bool) (found []int) {
	for _, option := range options {
		if wanted(option) {
			found = append(found, option)
		}
	}
	return found
}

// same checks that a list of ids names exactly these options, in order.
func (c *checker) same(listed []string, options []int, path ...any) error {
	for i, option := range options {
		if !slices.Contains(listed[min(i, len(listed)):], c.id(option)) {
			return wrong(path, "%q is missing", c.id(option))
		}
		if listed[i] != c.id(option) {
			return wrong(append(path, i), "%q does not belong here", listed[i])
		}
	}
	if len(listed) > len(options) {
		return wrong(append(path, len(options)), "%q does not belong here", listed[len(options)])
	}
	return nil
}

func (c *checker) acceptance() error {
	kept := c.indices(c.report.KnownNondominated)
	if c.outside == solve.None {
		kept = nil
	}
	var listed []string
	for _, entry := range c.report.Acceptance {
		listed = append(listed, entry.CandidateID)
	}
	if err := c.same(listed, kept, "acceptance"); err != nil {
		return err
	}
	for i, option := range kept {
		var want []solve.PartyRelation
		for _, side := range c.sides {
			want = append(want, solve.PartyRelation{PartyID: side.ID, Relation: side.compare(option, c.outside).Relation})
		}
		if !slices.Equal(c.report.Acceptance[i].Parties, want) {
			return wrong(fault.Path{"acceptance", i}, "this is not how the parties find %q against the outside option", c.id(option))
		}
	}
	return nil
}

func (c *checker) models() error {
	if len(c.report.PartyModels) != len(c.Parties) {
		return wrong(fault.Path{"party_model_status"}, "there must be one entry for each party")
	}
	for i, party := range c.Parties {
		want := solve.ModelComplete
		if len(party.Unsupported) > 0 {
			want = solve.ModelPartial
		}
		for a := range c.Table.Attributes {
			if party.Contradiction(&c.Table.Attributes[a], c.Decision.InferencePolicy) != nil {
				want = solve.ModelInconsistent
			}
		}
		if model := c.report.PartyModels[i]; model.PartyID != party.ID || model.Status != want {
			return wrong(fault.Path{"party_model_status", i}, "the model of %q is %s", party.ID, want)
		}
	}
	return nil
}

func (c *checker) inconsistent() bool {
	return slices.ContainsFunc(c.report.PartyModels, func(model solve.PartyModel) bool { return model.Status == solve.ModelInconsistent })
}

// status comes last, since it trusts the parts of the report that are checked before it.
func (c *checker) status() error {
	report, want := c.report, solve.SetReturned
	switch {
	case c.inconsistent():
		want = solve.InconsistentModel
	case len(c.options) == 0:
		want = solve.NeedsCandidates
	case !report.Completeness.Dominance:
		want = solve.BudgetExhausted
	case len(report.Feasibility.Feasible) == 0:
		want = solve.NoKnownFeasible
	case report.Selection.SelectedCandidateID != nil:
		want = solve.ProposalSelected
	}
	if report.Status != want {
		return wrong(fault.Path{"status"}, "the status is %s, not %s", want, report.Status)
	}
	if report.Completeness.Completeness != (solve.Completeness{
		Feasibility: len(report.Feasibility.Unknown) == 0,
		Dominance:   report.Completeness.Dominance || c.Decision.Budget == problem.Budget{},
		Selection:   len(c.Decision.Steps) == 0 || c.mayPick(),
		Models:      !slices.ContainsFunc(c.Parties, func(party problem.Party) bool { return len(party.Unsupported) > 0 }),
	}) {
		return wrong(fault.Path{"completeness"}, "the flags do not agree with the rest of the result")
	}
	return nil
}
