package options

import (
	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/spec"
)

// AddColumn returns the table with one more column, whose facts are all unknown. One that it has already is left as it is.
func AddColumn(current *problem.Table, attribute problem.Attribute) (*problem.Table, error) {
	table := current.Clone()
	if _, ok := table.Attribute(attribute.ID); ok {
		return table, nil
	}
	if len(table.Attributes) == problem.MaxAttributes {
		return nil, fault.Invalidf("a table may have at most %d columns", problem.MaxAttributes)
	}
	table.AddAttribute(attribute)
	return table, nil
}

// SetFact returns the table with one cell replaced. The attribute is added if it is new.
func SetFact(current *problem.Table, optionID string, attribute problem.Attribute, cell problem.Cell) (*problem.Table, error) {
	option, ok := current.Option(optionID)
	if !ok {
		return nil, spec.UnknownOption(current, optionID)
	}
	table, err := AddColumn(current, attribute)
	if err == nil {
		column, _ := table.Attribute(attribute.ID)
		table.Set(option, column, cell)
	}
	return table, err
}
