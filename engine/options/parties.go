package options

import (
	"slices"
	"strings"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/read/text"
	"parley/engine/stance"
)

// readParties reads "Kai, Rosa and Tom", or the same names with only spaces between them.
func readParties(source string, tokens []text.Token) ([]problem.Party, error) {
	var names []string
	for _, piece := range pieces(tokens, ",", "and", "&", ";", "/", "+") {
		names = append(names, strings.TrimSuffix(text.Quote(source, piece), "."))
	}
	if len(names) == 1 {
		names = strings.Fields(names[0])
	}
	var parties []problem.Party
	for _, name := range names {
		party := problem.Party{ID: stance.IDOf(name), Label: name}
		switch {
		case party.ID == "" || name[0] >= '0' && name[0] <= '9' || len(strings.Fields(name)) > longestName:
			return nil, fault.Invalidf("%q is not a name; name each party, as in \"Kai, Rosa, Tom\"", problem.Excerpt(name))
		case slices.ContainsFunc(parties, func(other problem.Party) bool { return other.ID == party.ID }):
			return nil, fault.Invalidf("%s is named twice; give each party a name of their own", name)
		}
		parties = append(parties, party)
	}
	if len(parties) < 2 || len(parties) > problem.MaxParties {
		return nil, fault.Invalidf("name from 2 to %d parties, as in \"Kai, Rosa, Tom\"", problem.MaxParties)
	}
	return parties, nil
}

// longestName is the most words in a party's name.
const longestName = 3

// perParty returns the attribute once for each party, tagged as that party's own.
func perParty(attribute problem.Attribute, measure string, parties []problem.Party) []problem.Attribute {
	attributes := make([]problem.Attribute, len(parties))
	for i, party := range parties {
		attribute.Measure, attribute.BelongsTo = problem.Slug(measure), party.ID
		attribute.ID, attribute.Label = attribute.Measure+"_"+party.ID, party.Label+"'s "+measure
		attributes[i] = attribute
	}
	return attributes
}

// division is the current table, seen by a maker that divides something among parties.
type division struct {
	// earlier holds the options that divide something else, each of which is combined with each new one.
	earlier *problem.Table
	// others holds the options that divide nothing, such as "no deal", which stay as they are.
	others *problem.Table
}

// divisionOf parts the current table. Options that divide only the same measures are dropped, as the new ones replace them.
func divisionOf(current *problem.Table, attributes []problem.Attribute) (division, error) {
	current = orEmpty(current)
	isAgain := func(a problem.Attribute) bool {
		return a.BelongsTo != "" && slices.ContainsFunc(attributes, func(b problem.Attribute) bool { return a.Measure == b.Measure })
	}
	divides := func(option int) bool {
		for at, attribute := range current.Attributes {
			if attribute.BelongsTo != "" && current.Columns[at].State(option) == problem.Known {
				return true
			}
		}
		return false
	}
	found := division{earlier: current.Filter(divides), others: current.Filter(func(option int) bool { return !divides(option) })}
	again := slices.IndexFunc(current.Attributes, isAgain)
	if again < 0 {
		return found, nil
	}
	if slices.ContainsFunc(current.Attributes, func(a problem.Attribute) bool { return a.BelongsTo != "" && !isAgain(a) }) &&
		len(found.earlier.Options) > 0 {
		return division{}, fault.Invalidf("the options already divide %s together with something else; undo that first, or use another name",
			current.Attributes[again].Measure)
	}
	for at := len(current.Attributes) - 1; at >= 0; at-- {
		if isAgain(current.Attributes[at]) {
			found.others.Attributes = slices.Delete(found.others.Attributes, at, at+1)
			found.others.Columns = slices.Delete(found.others.Columns, at, at+1)
		}
	}
	found.earlier = problem.NewTable()
	return found, nil
}

// size is the number of options that the table will have, given how many ways there are to divide.
func (d division) size(ways float64) float64 {
	return ways*float64(max(len(d.earlier.Options), 1)) + float64(len(d.others.Options))
}

func (d division) with(made *problem.Table, notes []string) (Result, error) {
	if len(d.earlier.Options) > 0 {
		for _, attribute := range made.Attributes {
			if _, taken := d.earlier.Attribute(attribute.ID); taken {
				return Result{}, fault.Invalidf("the table already has a column %s; use another name", attribute.ID)
			}
		}
		made = product(d.earlier, made, " · ")
	}
	result, err := merge(d.others, made)
	result.Notes = notes
	return result, err
}
