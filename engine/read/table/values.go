package table

import (
	"cmp"
	"slices"
	"strings"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/read/text"
)

// RawKind says how a value was sent.
type RawKind uint8

// The kinds. Written and Numeric values are in Text, and Listed ones in Members. An empty text is unknown.
const (
	Written RawKind = iota
	Numeric
	Listed
)

// Raw is a value that came without a declared attribute, as in a JSON request.
type Raw struct {
	Kind    RawKind
	Text    string
	Members []string
}

// RawQuantity returns a quantity from running text as a value that a column can only read one way.
func RawQuantity(q text.Quantity) Raw {
	if q.Sign == "" && q.Unit.Symbol == "" {
		return Raw{Kind: Numeric, Text: unmistakable(q.Amount)}
	}
	return Raw{Kind: Written, Text: unmistakable(q.Amount) + " " + cmp.Or(q.Sign, q.Unit.Symbol)}
}

// Column is an inferred attribute and its values, nil where one is unknown.
type Column struct {
	Attribute problem.Attribute
	Values    []problem.Value
	Warnings  []problem.Diagnostic
}

// Infer types the values as it would a table's column under the header id, which becomes the attribute's id as it is.
func Infer(id string, raws []Raw) (Column, error) { return Complete(problem.Attribute{ID: id}, raws) }

// Complete is Infer for an attribute that has no type yet. Its unit and its zone say how the values are read.
func Complete(given problem.Attribute, raws []Raw) (Column, error) {
	c := newColumn(readHeader(tidy(given.ID)), len(raws))
	c.id = given.ID
	if given.Unit != "" {
		c.countIn(given.Unit)
	}
	for _, raw := range raws {
		cell, err := raw.spelled()
		if err != nil {
			return Column{}, err
		}
		c.add(cell, 0)
		c.exact = c.exact || raw.Kind == Numeric
		if raw.Kind == Listed {
			c.hint.Type = problem.TypeSet
		}
	}
	c.survey()
	var notes warnings
	attribute, values, err := c.read(customs{zone: given.Timezone}, &notes)
	if err != nil {
		return Column{}, err
	}
	found := Column{Attribute: completed(given, attribute), Values: make([]problem.Value, len(raws)), Warnings: notes}
	for i, raw := range raws {
		found.Values[i] = values[c.cells[i]]
		if raw.Kind == Listed {
			found.Values[i] = problem.Set(slices.Concat([]string{}, raw.Members))
		}
	}
	return found, nil
}

// completed returns the given attribute with what it left unsaid taken from the inferred one.
func completed(a, inferred problem.Attribute) problem.Attribute {
	a.Type, a.Currency, a.Unit = inferred.Type, inferred.Currency, cmp.Or(inferred.Unit, a.Unit)
	a.Label, a.Description = cmp.Or(a.Label, inferred.Label), cmp.Or(a.Description, inferred.Description)
	a.Role, a.PriceBasis = cmp.Or(a.Role, inferred.Role), cmp.Or(a.PriceBasis, inferred.PriceBasis)
	return a
}

// spelled writes the value as a cell that has only one reading.
func (r Raw) spelled() (string, error) {
	if r.Kind == Numeric {
		number, err := problem.ParseNumber(r.Text)
		return unmistakable(number), err
	}
	return tidy(r.Text), nil
}

// ParseCell reads one typed value of an attribute, in any spelling that a table may use. "?" and "unknown" give the
// unknown cell. A time without an offset is in the attribute's zone, or else in the named one.
func ParseCell(attribute problem.Attribute, written, zone string) (problem.Cell, error) {
	if written = tidy(written); strings.EqualFold(written, "not applicable") {
		return problem.Cell{State: problem.NotApplicable}, nil
	}
	c := newColumn(header{id: attribute.ID, name: attribute.Name(), elapsed: attribute.Type == problem.TypeDuration}, 1)
	c.declared, c.exact = &attribute, true
	c.add(written, 0)
	c.survey()
	if c.entries[0].shape == absent {
		return problem.Cell{}, nil
	}
	if c.kind == levels && attribute.Role != problem.PriceLevel {
		return problem.Cell{}, fault.Invalidf("%q is a price level, and %s is not", written, attribute.ID)
	}
	cells, err := c.reader(customs{zone: zone})
	if err != nil {
		return problem.Cell{}, err
	}
	value, err := cells.value(c.entries[0])
	if err != nil {
		return problem.Cell{}, err
	}
	return problem.KnownCell(value), nil
}
