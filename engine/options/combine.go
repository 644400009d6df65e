package options

import (
	"slices"
	"strings"

	"parley/engine/problem"
	"parley/engine/read/table"
)

// combine makes every combination, with the last term changing fastest.
func combine(all []term) *problem.Table {
	made := problem.NewTable()
	made.Options = []problem.Option{{}}
	for _, t := range all {
		axis := problem.NewTable(t.Attribute)
		for _, value := range t.values() {
			axis.Set(axis.AddOption(t.option(value)), 0, problem.KnownCell(value))
		}
		made = product(made, axis, ", ")
	}
	table.MarkPrimaryPrice(made.Attributes)
	return made
}

// option names one value of the term: "$28,000", "warranty 3 years", "no delivery".
func (t term) option(value problem.Value) problem.Option {
	written := t.Format(value, "")
	option := problem.Option{ID: idOf(written), Label: t.Name() + " " + written}
	switch value {
	case problem.Bool(true):
		option = problem.Option{ID: t.ID, Label: t.Name()}
	case problem.Bool(false):
		option = problem.Option{ID: "no_" + t.ID, Label: "no " + t.Name()}
	}
	if t.ID == "price" || t.Type == problem.TypeCategorical && len(written) > 2 {
		option.Label = written
	}
	if t.Type == problem.TypeCategorical {
		option.ID = problem.Slug(written)
	}
	return option
}

// product pairs each option of one table with each of another, whose attributes differ.
func product(left, right *problem.Table, joint string) *problem.Table {
	made := problem.NewTable(slices.Concat(left.Attributes, right.Attributes)...)
	join := func(a, joint, b string) string { return strings.TrimPrefix(a+joint+b, joint) }
	cells := make([]problem.Cell, len(left.Columns))
	for l, first := range left.Options {
		for column := range cells {
			cells[column] = left.Cell(l, column)
		}
		for r, second := range right.Options {
			at := made.AddOption(problem.Option{ID: join(first.ID, "_", second.ID), Label: join(first.Name(), joint, second.Name())})
			for column, cell := range cells {
				made.Set(at, column, cell)
			}
			for column := range right.Columns {
				made.Set(at, len(cells)+column, right.Cell(r, column))
			}
		}
	}
	return made
}

// idOf makes a short id of a formatted amount: "$28,000" gives "28000", and "1.5 h" gives "1p5h".
func idOf(amount string) string {
	return problem.Slug(strings.NewReplacer(",", "", " ", "", ".", "p", "-", "minus").Replace(strings.ToLower(amount)))
}
