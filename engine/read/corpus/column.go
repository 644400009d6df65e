package corpus

import (
	"cmp"
	"slices"
	"strings"

	"parley/engine/problem"
	"parley/engine/read/table"
	"parley/engine/read/text"
	"parley/engine/unit"
)

// column is an attribute with the statements made about it so far. A new one has only a rough type until it is filled.
type column struct {
	problem.Attribute
	// keys are the ways in which it is named; see keyOf.
	keys []string
	// values holds its categories, folded.
	values     map[string]bool
	statements []statement
}

// statement is what a fragment says of one cell.
type statement struct {
	option int
	raw    table.Raw
	quote  string
	// price is the amount as written, if the statement is of money.
	price problem.Value
}

// mostKnown bounds the options whose categories are looked through.
const mostKnown = 5000

func columnsOf(attributes []problem.Attribute, known *problem.Table) []*column {
	var columns []*column
	for _, attribute := range attributes {
		c := newColumn(attribute)
		values := attribute.Domain
		if known != nil {
			if at, ok := known.Attribute(attribute.ID); ok {
				values = known.Categories(at, mostKnown)
			}
		}
		for _, value := range values {
			c.values[problem.Fold(value)] = true
		}
		columns = append(columns, c)
	}
	return columns
}

func newColumn(attribute problem.Attribute) *column {
	id := passageOf(strings.ReplaceAll(attribute.ID, "_", " "))
	return &column{Attribute: attribute, keys: []string{keyOf(id), keyOf(passageOf(attribute.Name()))}, values: map[string]bool{}}
}

// keyOf is the same for every way to name one column: "walk" and "walking", "cost" and "price", "has wifi" and "Wi-Fi".
func keyOf(name passage) string {
	var stems []string
	for i, token := range name.tokens {
		if one := name.cut(i, i+1); token.Kind != text.Symbol && !one.is("has", "yes", "contains") || len(name.tokens) == 1 {
			stems = append(stems, cmp.Or(one.class("name:"), token.Stem))
		}
	}
	return cmp.Or(name.class("name:"), strings.Join(stems, " "))
}

func (c *column) is(class string) bool { return words().Has(text.Tokenize(c.Name()), class) }

// sole returns the only column that fits, or nil.
func (r *reader) sole(fits func(*column) bool) *column {
	var found *column
	for _, c := range r.columns {
		if fits(c) {
			if found != nil {
				return nil
			}
			found = c
		}
	}
	return found
}

func (r *reader) columnNamed(name passage) *column {
	key := keyOf(name)
	if at := slices.IndexFunc(r.columns, func(c *column) bool { return key != "" && slices.Contains(c.keys, key) }); at >= 0 {
		return r.columns[at]
	}
	return nil
}

// columnLike also takes the one column of a fitting type whose name holds the words: "walk" for "walking time".
func (r *reader) columnLike(name passage, fits func(*column) bool) *column {
	key := keyOf(name)
	return cmp.Or(r.columnNamed(name), r.sole(func(c *column) bool {
		return key != "" && fits(c) && slices.ContainsFunc(c.keys, func(own string) bool { return strings.Contains(" "+own+" ", " "+key+" ") })
	}))
}

func (r *reader) namesColumn(name passage) bool {
	return r.columnNamed(name) != nil || name.is("column") || name.class("name:") != ""
}

// columnHolding returns the column that has the words among its values.
func (r *reader) columnHolding(value passage) *column {
	folded := problem.Fold(value.String())
	if at := slices.IndexFunc(r.columns, func(c *column) bool { return c.values[folded] }); at >= 0 {
		return r.columns[at]
	}
	return nil
}

// columnFor returns the column with the name, which it adds if it may. Otherwise it returns nil.
func (r *reader) columnFor(name string, rough problem.Attribute) *column {
	named := passageOf(name)
	if c := r.columnNamed(named); c != nil || !r.NewColumns {
		return c
	}
	rough.ID = cmp.Or(named.class("name:"), problem.Slug(strings.ToLower(name)))
	if at := slices.IndexFunc(r.columns, func(c *column) bool { return c.ID == rough.ID }); at >= 0 {
		return r.columns[at]
	}
	if rough.ID == "" {
		return nil
	}
	r.columns = append(r.columns, newColumn(rough))
	return r.columns[len(r.columns)-1]
}

// holds reports whether a quantity is of the column's kind.
func (c *column) holds(q text.Quantity) bool {
	own, _ := unit.Lookup(c.Unit)
	switch {
	case q.Currency != "":
		return c.Type == problem.TypeMoney
	case c.Type == problem.TypeDuration:
		return q.Bare() || q.Unit.Measure == unit.Time || q.Unit.Symbol == "m"
	}
	return c.Type.Numeric() && (q.Bare() || q.Unit.Measure == own.Measure)
}

// priceColumn returns the column for an amount of money that is given no name.
func (r *reader) priceColumn() *column {
	money := func(c *column) bool { return c.Type == problem.TypeMoney && c.BelongsTo == "" }
	return cmp.Or(
		r.sole(func(c *column) bool { return money(c) && c.IsPrimaryPrice }),
		r.sole(func(c *column) bool { return money(c) && slices.Contains(c.keys, "price") }),
		r.sole(func(c *column) bool { return money(c) && (!r.NewColumns || c.ID == "rent") }),
	)
}
