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
		values := table.Categories(i, mostRowsSampled)
		m.Attributes[i].Domain = values[:min(len(values), mostValuesShown)]
	}
	for _, option := range table.Options[:min(len(table.Options), mostOptionsShown)] {
		m.Options = append(m.Options, problem.Option{ID: option.ID, Label: option.Label})
	}
	return m
}
