package spec

import (
	"cmp"
	"slices"
	"strings"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/unit"
	"parley/engine/wire"
)

// Schema binds literals to the values of its attributes, and writes values back as literals.
// Its zero value is a schema with no attributes.
type Schema struct {
	Attributes []problem.Attribute
	// minor is set inside a compiled problem, the one place where a bare amount of money is in minor units.
	minor bool
}

// SchemaOf returns the schema of a table.
func SchemaOf(table *problem.Table) Schema { return Schema{Attributes: table.Attributes} }

// Attribute finds an attribute, or says which was probably meant.
func (s Schema) Attribute(id string) (problem.Attribute, error) {
	for i := range s.Attributes {
		if s.Attributes[i].ID == id {
			return s.Attributes[i], nil
		}
	}
	ids := mapped(s.Attributes, func(a problem.Attribute) string { return a.ID })
	return problem.Attribute{}, Unknown("attribute", id, ids)
}

// Unknown returns the fault for an id that names nothing, with the nearest one or, if they are few, all that would do.
func Unknown(noun, id string, known []string) error {
	const mostListed = 12
	hint := fault.DidYouMean(id, known)
	if hint == "" && len(known) > 0 && len(known) <= mostListed {
		hint = "; use one of " + strings.Join(known, ", ")
	}
	if id == "" {
		return fault.Invalidf("no %s is named%s", noun, hint)
	}
	return fault.Invalidf("unknown %s %q%s", noun, problem.Excerpt(id), hint)
}

// CheckAttributes returns the attributes in their normal form, or the first fault. One may still lack its type.
func CheckAttributes(attributes []problem.Attribute) ([]problem.Attribute, error) {
	checked := slices.Clone(attributes)
	for i := range checked {
		if err := checkAttribute(&checked[i]); err != nil {
			return nil, fault.At(err, i)
		}
		if slices.ContainsFunc(checked[:i], func(a problem.Attribute) bool { return a.ID == checked[i].ID }) {
			return nil, fault.At(Repeated("attribute", checked[i].ID), i, "attribute_id")
		}
	}
	return checked, nil
}

// Repeated returns the fault for an id that two things have.
func Repeated(noun, id string) error {
	return fault.Invalidf("the %s id %q is used twice; give each its own", noun, problem.Excerpt(id))
}

func checkAttribute(a *problem.Attribute) error {
	if strings.TrimSpace(a.ID) == "" {
		return fault.At(fault.Invalidf("an attribute needs an id"), "attribute_id")
	}
	if err := wire.OneOf(a.Type, problem.Types()...); err != nil {
		return fault.At(err, "type")
	}
	if a.Currency != "" {
		currency, ok := unit.LookupCurrency(strings.ToUpper(string(a.Currency)))
		if !ok {
			return fault.At(fault.Invalidf("%q is not a currency; use a code such as USD", problem.Excerpt(string(a.Currency))), "currency")
		}
		a.Currency, a.Type = currency, cmp.Or(a.Type, problem.TypeMoney)
	}
	if a.Type == problem.TypeMoney && a.Currency == "" {
		// "unit": "EUR" can only mean the currency.
		a.Currency = unit.USD
		if currency, ok := unit.LookupCurrency(a.Unit); ok {
			a.Currency = currency
		}
	}
	if _, ok := unit.LookupTime(a.Unit); a.Type == problem.TypeDuration && a.Unit != "" && !ok {
		return fault.At(fault.Invalidf("%q is not a unit of time such as minutes, hours or days", problem.Excerpt(a.Unit)), "unit")
	}
	_, err := problem.LoadZone(a.Timezone)
	return fault.At(err, "timezone")
}

// mapped returns what change makes of each item; nil for none.
func mapped[From, To any](items []From, change func(From) To) []To {
	var changed []To
	for _, item := range items {
		changed = append(changed, change(item))
	}
	return changed
}

// bindAll binds each item, and gives a fault the index of its item.
func bindAll[From, To any](items []From, bind func(From) (To, error)) ([]To, error) {
	var bound []To
	for i, item := range items {
		one, err := bind(item)
		if err != nil {
			return nil, fault.At(err, i)
		}
		bound = append(bound, one)
	}
	return bound, nil
}

// field is a member of an object, and whether it was given.
type field struct {
	name  string
	given bool
}

// only refuses a field that was given but means nothing to what holds it.
func only(holder string, allowed string, fields ...field) error {
	for _, f := range fields {
		if f.given && !slices.Contains(strings.Fields(allowed), f.name) {
			return fault.At(fault.Invalidf("%s takes no %s; remove it", holder, f.name), f.name)
		}
	}
	return nil
}
