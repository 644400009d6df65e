package corpus

import (
	"slices"

	"parley/engine/problem"
)

// readFlag reads "no parking", "has a pool", "contains peanuts" and "parking yes".
func (d *describer) readFlag(fragment passage) bool {
	if lead, ok := words().At(fragment.tokens, 0, "contains", "lacks", "has"); ok && lead.To < len(fragment.tokens) {
		rest := withoutFiller(fragment.from(lead.To))
		switch {
		case len(rest.tokens) == 0 || len(rest.tokens) > 2*longestKey:
			return false
		case lead.Is("contains") || words().Has(rest.tokens, "allergen") && rest.word(len(rest.tokens)-1) != "free":
			d.readContents(rest, !lead.Is("lacks"), fragment)
		case lead.Is("has") && (d.columnHolding(rest) != nil || rest.class("value:") != "" || fragment.word(0) == "is"):
			d.readValue(rest, fragment)
		default:
			for _, thing := range members(rest) {
				d.stateFlag(thing, !lead.Is("lacks"), fragment)
			}
		}
		return true
	}
	for at := 1; at < len(fragment.tokens) && at <= longestKey; at++ {
		name, answer := fragment.cut(0, at), fragment.from(at)
		switch {
		case answer.is("yes", "no"):
			d.stateFlag(name, answer.is("yes"), fragment)
		case answer.is("unknown"):
			d.state(d.columnFor(name.String(), flag()), "?", fragment)
		case answer.word(0) == "free" && len(answer.tokens) == 1 && name.is("allergen") && d.columnNamed(fragment) == nil:
			d.readContents(name, false, fragment)
		default:
			continue
		}
		return true
	}
	return false
}

func members(list passage) []passage {
	return split(list, func(i int) bool { return slices.Contains([]string{"and", "or", "&", "/"}, list.word(i)) })
}

// readContents uses a set of contents if there is one. Otherwise each thing has a yes-or-no column of its own, so that
// "contains peanuts" says nothing about shellfish.
func (d *describer) readContents(list passage, present bool, said passage) {
	d.containing = present
	for _, thing := range members(list) {
		set := d.sole(func(c *column) bool { return c.Type == problem.TypeSet && c.is("contents") })
		switch {
		case set == nil || d.columnNamed(thing) != nil:
			d.stateFlag(thing, present, said)
		case present:
			d.state(set, thing.String(), said)
		default:
			d.state(set, "none", said)
		}
	}
}

func (d *describer) stateFlag(name passage, holds bool, said passage) {
	c := d.columnLike(name, func(c *column) bool { return c.Type == problem.TypeBoolean })
	if set := d.columnHolding(name); c == nil && set != nil && set.Type == problem.TypeSet {
		member := "none"
		if holds {
			member = name.String()
		}
		d.state(set, member, said)
		return
	}
	if opposite := d.columnNamed(passageOf(name.String() + " free")); c == nil && opposite != nil {
		c, holds = opposite, !holds
	}
	if c == nil {
		c = d.columnFor(name.String(), flag())
	}
	switch {
	case c != nil && c.Type.Numeric() && !holds:
		d.state(c, "0", said)
	case holds:
		d.state(c, "yes", said)
	default:
		d.state(c, "no", said)
	}
}
