package explain

import (
	"slices"

	"parley/engine/problem"
)

const anotherOption = "another option"

// byName reports whether a rule wants or refuses an option itself.
func byName(rule problem.Rule) bool {
	return slices.Contains(rule.Attributes(), problem.OptionAttribute)
}

// namesOf maps the folded id of each option to its name.
func namesOf(options []problem.Option) map[string]string {
	names := make(map[string]string, len(options))
	for _, option := range options {
		names[problem.Fold(option.ID)] = option.Name()
	}
	return names
}

// withoutHiddenOptions returns the rule with no word of an option that the viewer may not see.
// For the options that they may see, it means the same.
func (r *redactor) withoutHiddenOptions(rule problem.Rule) problem.Rule {
	if r.view.allOptions || !byName(rule) {
		return rule
	}
	var blank func(problem.Value) problem.Value
	blank = func(value problem.Value) problem.Value {
		switch value := value.(type) {
		case problem.List:
			list := make(problem.List, len(value))
			for i := range value {
				list[i] = blank(value[i])
			}
			return list
		case problem.Text:
			if _, visible := r.view.names[problem.Fold(string(value))]; !visible {
				rule.Quote, rule.Label, rule.Doubt = "", "", ""
				return problem.Text(anotherOption)
			}
		}
		return value
	}
	if rule.AttributeID == problem.OptionAttribute {
		order, _ := blank(problem.List(rule.Order)).(problem.List)
		target := blank(rule.Target)
		rule.Order, rule.Target = order, target
	}
	predicate, when := replaced(rule.Predicate, blank), replaced(rule.When, blank)
	rule.Predicate, rule.When = predicate, when
	return rule
}

// replaced copies a predicate, changing each option id in it.
func replaced(p *problem.Predicate, change func(problem.Value) problem.Value) *problem.Predicate {
	if p == nil {
		return nil
	}
	copied := problem.Predicate{Op: p.Op, AttributeID: p.AttributeID, Value: p.Value}
	if p.AttributeID == problem.OptionAttribute {
		copied.Value = change(p.Value)
	}
	for i := range p.Parts {
		copied.Parts = append(copied.Parts, *replaced(&p.Parts[i], change))
	}
	return &copied
}

// withoutOptionColumn shares the table's other columns. That it has this one would say that some side named an option.
func withoutOptionColumn(table *problem.Table) *problem.Table {
	index, ok := table.Attribute(problem.OptionAttribute)
	if !ok {
		return table
	}
	return &problem.Table{
		Options:    table.Options,
		Attributes: slices.Delete(slices.Clone(table.Attributes), index, index+1),
		Columns:    slices.Delete(slices.Clone(table.Columns), index, index+1),
	}
}
