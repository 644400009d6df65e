package decide

import (
	"cmp"
	"fmt"
	"slices"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/spec"
)

// Parts is a decision whose options and sides have been compiled.
type Parts struct {
	Context      string
	Kind         string
	Pool         *Pool
	Sides        []Side
	OutcomeRules []spec.Rule
	Decision     spec.Decision
	// Coverage is worked out from where the options came from, unless it names a scope.
	Coverage problem.Coverage
}

// Assemble makes version 1 of a problem. It reads nothing, costs nothing and changes none of its parts.
func Assemble(parts Parts) (*problem.Problem, error) {
	table, noticed, err := fill(parts.Pool.Table, parts.Sides)
	if err != nil {
		return nil, err
	}
	p := &problem.Problem{
		Version: 1, Context: parts.Context, Kind: parts.Kind, Table: table, Coverage: coverageOf(table, parts.Coverage),
		Diagnostics: slices.Concat(parts.Pool.Diagnostics, noticed, mixedBases(table)),
	}
	schema := RuleSchema(table)
	for i, side := range parts.Sides {
		party, err := schema.Party(side.Party)
		if err != nil {
			return nil, fault.At(err, "parties", i)
		}
		localize(party.Rules, party.Timezone, table)
		p.Parties, p.Evidence = append(p.Parties, party), append(p.Evidence, side.Evidence...)
		p.Diagnostics = append(p.Diagnostics, side.Diagnostics...)
	}
	for i, given := range parts.OutcomeRules {
		rule, err := schema.OutcomeRule(given)
		if err != nil {
			return nil, fault.At(err, "outcome_rules", i)
		}
		rule.ID, rule.Basis = cmp.Or(rule.ID, fmt.Sprintf("outcome.r%d", i+1)), cmp.Or(rule.Basis, problem.BasisStructured)
		p.OutcomeRules, p.Diagnostics = append(p.OutcomeRules, rule), append(p.Diagnostics, strangeValues(rule, schema)...)
	}
	localize(p.OutcomeRules, "", table)
	if p.Decision, err = schema.Decision(parts.Decision); err != nil {
		return nil, fault.At(err, "decision")
	}
	p.Decision.OutsideOptionID = parts.Pool.Resolve(p.Decision.OutsideOptionID)
	fillOptionIDs(p)
	if err := spec.Check(p); err != nil {
		return nil, err
	}
	p.Diagnostics = append(p.Diagnostics, idleSteps(p)...)
	return p, nil
}

func coverageOf(table *problem.Table, declared problem.Coverage) problem.Coverage {
	scope := problem.ScopeSupplied
	if slices.ContainsFunc(table.Options, func(option problem.Option) bool { return option.Origin == problem.Discovered }) {
		scope = problem.ScopeDiscovered
	}
	declared.CandidateScope = cmp.Or(declared.CandidateScope, scope)
	return declared
}
