package problem

import (
	"slices"
	"strings"
)

// Option is a row of the table, without its facts.
type Option struct {
	ID         string   `json:"candidate_id"`
	Label      string   `json:"label,omitempty"`
	Origin     Origin   `json:"origin,omitempty"`
	AddedBy    string   `json:"added_by,omitempty"`
	SourceRefs []string `json:"source_refs,omitempty"`
}

// OptionID is the id of the option with a name. Capitals within a word do not part it, so "MacBook Air" is macbook_air.
func OptionID(name string) string { return Slug(strings.ToLower(name)) }

// Origin says whether an option was given or found.
type Origin string

// The origins; "" is Supplied.
const (
	Supplied   Origin = "supplied"
	Discovered Origin = "discovered"
)

// Name is how the option is called in a sentence.
func (o Option) Name() string {
	if o.Label != "" {
		return o.Label
	}
	return o.ID
}

// Table holds the options and their facts, a column for each attribute.
// A column reads as unknown past its end, so adding an option touches none of them.
type Table struct {
	Attributes []Attribute
	Options    []Option
	// Columns runs parallel to Attributes.
	Columns []*Column
}

// NewTable returns a table with no options.
func NewTable(attributes ...Attribute) *Table {
	table := &Table{}
	for _, attribute := range attributes {
		table.AddAttribute(attribute)
	}
	return table
}

// AddAttribute appends a column of unknown cells and returns its index.
func (t *Table) AddAttribute(attribute Attribute) int {
	t.Attributes = append(t.Attributes, attribute)
	t.Columns = append(t.Columns, &Column{})
	return len(t.Columns) - 1
}

// AddOption appends a row of unknown cells and returns its index.
func (t *Table) AddOption(option Option) int {
	t.Options = append(t.Options, option)
	return len(t.Options) - 1
}

// Attribute returns the index of the attribute with the given id.
func (t *Table) Attribute(id string) (int, bool) {
	for i := range t.Attributes {
		if t.Attributes[i].ID == id {
			return i, true
		}
	}
	return 0, false
}

// AttributeIDs lists the ids of the attributes in order.
func (t *Table) AttributeIDs() []string {
	ids := make([]string, len(t.Attributes))
	for i := range t.Attributes {
		ids[i] = t.Attributes[i].ID
	}
	return ids
}

// Option returns the index of the option with the given id. It scans; for many look-ups use OptionIndex.
func (t *Table) Option(id string) (int, bool) {
	index := slices.IndexFunc(t.Options, func(option Option) bool { return option.ID == id })
	return index, index >= 0
}

// OptionIndex maps each option's id to its index.
func (t *Table) OptionIndex() map[string]int {
	index := make(map[string]int, len(t.Options))
	for i := range t.Options {
		index[t.Options[i].ID] = i
	}
	return index
}

// Cell returns one fact.
func (t *Table) Cell(option, attribute int) Cell { return t.Columns[attribute].Cell(option) }

// Set replaces one fact.
func (t *Table) Set(option, attribute int, cell Cell) { t.Columns[attribute].Set(option, cell) }

// Categories lists an attribute's domain and then the other categories that its first mostOptions cells hold, each once.
func (t *Table) Categories(attribute, mostOptions int) []string {
	a := t.Attributes[attribute]
	if a.Type != TypeCategorical && a.Type != TypeSet {
		return nil
	}
	categories := slices.Clone(a.Domain)
	for option := range min(len(t.Options), mostOptions) {
		categories = append(categories, Categories(t.Cell(option, attribute).Value)...)
	}
	return NewSet(categories)
}

// Clone returns a table that can be changed without changing t.
func (t *Table) Clone() *Table {
	clone := &Table{Attributes: slices.Clone(t.Attributes), Options: slices.Clone(t.Options)}
	for _, column := range t.Columns {
		clone.Columns = append(clone.Columns, column.clone())
	}
	return clone
}

// Filter returns a new table with the options that keep accepts, in their order.
func (t *Table) Filter(keep func(option int) bool) *Table {
	kept := NewTable(t.Attributes...)
	for option := range t.Options {
		if keep(option) {
			row := kept.AddOption(t.Options[option])
			for attribute := range t.Columns {
				kept.Set(row, attribute, t.Cell(option, attribute))
			}
		}
	}
	return kept
}

// WithoutSources returns the same facts with no quote or evidence id, which belong to whoever stated them.
// The copy shares its values with t, and is for reading only.
func (t *Table) WithoutSources() *Table {
	bare := &Table{Attributes: t.Attributes, Options: t.Options}
	for _, column := range t.Columns {
		copied := *column
		copied.claims = map[int][]Claim{}
		for option, claims := range column.claims {
			if column.State(option) != Conflicted {
				continue
			}
			for _, claim := range claims {
				copied.claims[option] = append(copied.claims[option], Claim{Value: claim.Value})
			}
		}
		bare.Columns = append(bare.Columns, &copied)
	}
	return bare
}
