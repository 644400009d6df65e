package options

import (
	"slices"
	"strings"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/read/corpus"
	"parley/engine/read/table"
)

// Fact is one cell and its column, which may be new.
type Fact struct {
	Attribute problem.Attribute
	Cell      problem.Cell
}

// longestColumn is the most words in the name of a column that ReadFact looks for.
const longestColumn = 12

// ReadFact reads what is said of an option: a column and its value, as in "price $28", or words such as "has no parking".
func ReadFact(current *problem.Table, said, zone string) (Fact, error) {
	words := strings.Fields(said)
	for length := min(len(words), longestColumn); length > 0; length-- {
		// A slug drops signs, which are values: "?" and "$$".
		if problem.Slug(words[length-1]) == "" {
			continue
		}
		id := problem.Slug(strings.Join(words[:length], " "))
		for _, attribute := range current.Attributes {
			if id == attribute.ID || id == problem.Slug(attribute.Name()) {
				if length == len(words) {
					return Fact{}, fault.Invalidf("give the value too, after %q", said)
				}
				cell, err := table.ParseCell(attribute, valueIn(words[length:]), zone)
				return Fact{attribute, cell}, err
			}
		}
	}
	fact, err := describedFact(current, said, zone)
	if err == nil && fact.Attribute.ID == "" {
		fact, err = newFact(words)
	}
	if _, exists := current.Attribute(fact.Attribute.ID); err != nil || exists {
		return fact, err
	}
	if nearest, near := fault.Nearest(fact.Attribute.ID, current.AttributeIDs()); near && len(fact.Attribute.ID) > 3 {
		return Fact{}, fault.New(fault.NotFound, "no column is called %q; did you mean %q? If not, give the fact with /options add",
			fact.Attribute.Name(), nearest)
	}
	return fact, nil
}

// valueIn drops the word that links a column to its value.
func valueIn(words []string) string {
	if len(words) > 1 && slices.Contains([]string{"is", "are", "=", ":"}, words[0]) {
		words = words[1:]
	}
	return strings.Join(words, " ")
}

// describedFact reads the words as Add would. It returns the zero Fact where they name no column.
func describedFact(current *problem.Table, said, zone string) (Fact, error) {
	found, err := corpus.Describe(said, current, zone)
	if err != nil {
		return Fact{}, err
	}
	if len(found.Diagnostics) > 0 {
		return Fact{}, fault.Invalidf("%s", found.Diagnostics[0].Message)
	}
	var facts []Fact
	for at, attribute := range found.Table.Attributes {
		if cell := found.Table.Cell(0, at); cell.State == problem.Known {
			facts = append(facts, Fact{attribute, problem.KnownCell(cell.Value)})
		} else if cell.Ranged() {
			facts = append(facts, Fact{attribute, problem.KnownCell(cell.Claims[0].Value)})
		}
	}
	if len(facts) > 1 {
		return Fact{}, fault.Invalidf("that is more than one fact; give them one at a time, or all with /options add NAME: FACTS")
	}
	if len(facts) == 0 {
		return Fact{}, nil
	}
	return facts[0], nil
}

// newFact takes the first word for a new column and the others for its value.
func newFact(words []string) (Fact, error) {
	if len(words) < 2 || problem.Slug(words[0]) == "" {
		return Fact{}, fault.Invalidf("give a column and its value, as in \"price $28\" or \"parking yes\"")
	}
	column, err := table.Infer(problem.Slug(words[0]), []table.Raw{{Kind: table.Written, Text: valueIn(words[1:])}})
	fact := Fact{Attribute: column.Attribute}
	if err == nil && column.Values[0] != nil {
		fact.Cell = problem.KnownCell(column.Values[0])
	}
	return fact, err
}
