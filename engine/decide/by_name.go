package decide

import (
	"slices"

	"parley/engine/problem"
	"parley/engine/spec"
)

// optionIDs is the column through which a rule wants or refuses an option by name: "not Forno".
func optionIDs() problem.Attribute {
	return problem.Attribute{ID: problem.OptionAttribute, Type: problem.TypeCategorical, Label: "option"}
}

// RuleSchema is the schema that rules are bound with. It has the column of ids before any table does.
func RuleSchema(table *problem.Table) spec.Schema {
	if _, held := table.Attribute(problem.OptionAttribute); held {
		return spec.SchemaOf(table)
	}
	return spec.Schema{Attributes: append(slices.Clip(table.Attributes), optionIDs())}
}

// idsTaken reports whether the caller has a column of their own where the ids would go.
func idsTaken(table *problem.Table) bool {
	index, held := table.Attribute(problem.OptionAttribute)
	return held && (table.Attributes[index].Type != optionIDs().Type || table.Attributes[index].Label != optionIDs().Label)
}

// fillOptionIDs gives the problem a table with the column of ids, if anything in it names that column.
func fillOptionIDs(p *problem.Problem) {
	rules := slices.Clone(p.OutcomeRules)
	add := func(own []problem.Rule, named []problem.NamedPreference) {
		rules = append(rules, own...)
		for _, preference := range named {
			rules = append(rules, problem.Rule{Predicate: &preference.Predicate})
		}
	}
	for _, party := range p.Parties {
		add(party.Rules, party.NamedPreferences)
	}
	for _, step := range p.Decision.Steps {
		add(step.Keys, step.Preferences)
	}
	if idsTaken(p.Table) || !slices.ContainsFunc(rules, namesAnOption) {
		return
	}
	p.Table = p.Table.Clone()
	column, held := p.Table.Attribute(problem.OptionAttribute)
	if !held {
		column = p.Table.AddAttribute(optionIDs())
	}
	for i, option := range p.Table.Options {
		p.Table.Set(i, column, problem.KnownCell(problem.Text(option.ID)))
	}
}

func namesAnOption(rule problem.Rule) bool {
	return slices.Contains(rule.Attributes(), problem.OptionAttribute)
}
