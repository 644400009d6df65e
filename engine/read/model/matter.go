package model

import (
	"slices"

	"parley/engine/problem"
)

// The most that a model is shown of a table, so that a large one costs no more to read against than a small one.
const (
	mostOptionsShown = 60
	mostValuesShown  = 40
	mostRowsSampled  = 5000
)

// matter is what a model is told of a decision. It holds no party's words.
type matter struct {
	Context    string              `json:"decision,omitempty"`
	Attributes []problem.Attribute `json:"attributes"`
	Options    []problem.Option    `json:"options,omitempty"`
}

func matterOf(context string, table *problem.Table) matter {
	m := matter{Context: context, Attributes: slices.Clone(table.Attributes)}
	for i := range m.Attributes {
		m.Attributes[i].Domain = valuesOf(table, i)
	}
	for _, option := range table.Options[:min(len(table.Options), mostOptionsShown)] {
		m.Options = append(m.Options, problem.Option{ID: option.ID, Label: option.Label})
	}
	return m
}

// valuesOf lists the categories or set members that an attribute is known to have.
func valuesOf(table *problem.Table, attribute int) []string {
	a := table.Attributes[attribute]
	values := slices.Clone(a.Domain)
	named := a.Type == problem.TypeCategorical || a.Type == problem.TypeSet
	for option := 0; named && option < min(len(table.Options), mostRowsSampled) && len(values) < mostValuesShown; option++ {
		for _, name := range namesIn(table.Cell(option, attribute).Value) {
			if !slices.Contains(values, name) {
				values = append(values, name)
			}
		}
	}
	return values[:min(len(values), mostValuesShown)]
}

func namesIn(value problem.Value) []string {
	switch value := value.(type) {
	case problem.Text:
		return []string{string(value)}
	case problem.Set:
		return value
	}
	return nil
}
