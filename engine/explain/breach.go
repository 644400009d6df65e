package explain

import (
	"cmp"
	"slices"
	"strings"

	"parley/engine/phrase"
	"parley/engine/problem"
)

// culprits returns the parts of a false predicate that are to blame: of "all", only those that are false.
func culprits(table *problem.Table, p problem.Predicate, option int, zone string) []problem.Predicate {
	if p = WithoutNot(p); p.Op != problem.All {
		return []problem.Predicate{p}
	}
	var blamed []problem.Predicate
	for _, part := range p.Parts {
		if table.Evaluate(part, option, zone) == problem.False {
			blamed = append(blamed, culprits(table, part, option, zone)...)
		}
	}
	return blamed
}

// overshoot says how a known number or time misses a bound: over is 1 above it and -1 below it, and 0 for any other miss.
func overshoot(table *problem.Table, p problem.Predicate, option int, zone string) (over int8, bound problem.Value) {
	switch p.Op {
	case problem.Lt, problem.Le:
		return 1, p.Value
	case problem.Gt, problem.Ge:
		return -1, p.Value
	case problem.Between:
		ends, _ := p.Value.(problem.List)
		for i, op := range []problem.Op{problem.Ge, problem.Le} {
			if end := problem.Comparison(p.AttributeID, op, ends[i]); table.Evaluate(end, option, zone) == problem.False {
				return overshoot(table, end, option, zone)
			}
		}
	default:
	}
	return 0, nil
}

// breach words how an option breaks a limit: "price $420 is over your $400 limit".
func (v *View) breach(limit *limit, option int) string {
	var parts []string
	for _, culprit := range culprits(v.table, *limit.rule.Predicate, option, limit.words.Zone) {
		parts = append(parts, v.miss(limit, culprit, option))
	}
	text := strings.Join(parts, "; ")
	if limit.rule.When != nil {
		text += " (it applies when " + limit.words.clause(*limit.rule.When) + ")"
	}
	return text
}

func (v *View) miss(limit *limit, p problem.Predicate, option int) string {
	words, who := limit.words, v.owner(limit.side)
	index, ok := v.table.Attribute(p.AttributeID)
	if !ok {
		text := "it misses " + who.whose + " limit (" + words.Predicate(p) + ")"
		if facts := v.facts(problem.Rule{Predicate: &p}.Attributes(), option, words.Zone); facts != "" {
			return "with " + facts + " " + text
		}
		return text
	}
	attribute, cell := v.table.Attributes[index], v.table.Cell(option, index)
	name := attribute.Name()
	switch {
	case attribute.ID == problem.OptionAttribute && (p.Op == problem.Eq || p.Op == problem.In):
		return who.name + " will only have " + words.need(p)
	case attribute.ID == problem.OptionAttribute:
		return who.name + " rule" + who.s + " it out"
	case attribute.Type.Temporal():
		return v.timeMiss(limit, p, attribute, cell)
	case attribute.Type == problem.TypeSet && cell.State == problem.Known:
		if text, ok := setMiss(p, name, cell.Value, who); ok {
			return text
		}
	case attribute.Type == problem.TypeBoolean && cell.Value == problem.Bool(true):
		return "it has “" + name + "”, which " + who.name + " rule" + who.s + " out"
	case attribute.Type == problem.TypeBoolean:
		return "it lacks “" + name + "”, which " + who.name + " need" + who.s
	}
	value := stated(attribute, cell, words.Zone)
	if over, bound := overshoot(v.table, p, option, words.Zone); over != 0 {
		return name + " " + value + " is " + beyond(over, problem.Equal(cell.Value, bound), who, attribute, bound)
	}
	fact := name + " " + be(name) + " " + value
	if p.Op == problem.Ne || p.Op == problem.NotIn {
		return fact + ", which " + who.name + " rule" + who.s + " out"
	}
	need := words.need(p)
	if attribute.Type == problem.TypeSet {
		need = "it " + need
	}
	return fact + ", but " + who.name + " need" + who.s + " " + need
}

// beyond words a missed bound. An amount reads well before its noun ("your $400 limit") and a bare number after it.
func beyond(over int8, equal bool, who owner, attribute problem.Attribute, bound problem.Value) string {
	way, other, noun := "over", "under", "limit"
	if over < 0 {
		way, other, noun = "under", "over", "minimum"
	}
	if equal {
		way = "not " + other
	}
	if attribute.Type == problem.TypeMoney || attribute.Type == problem.TypeDuration {
		return way + " " + who.whose + " " + attribute.Format(bound, "") + " " + noun
	}
	return way + " " + who.whose + " " + noun + " of " + attribute.Format(bound, "")
}

func setMiss(p problem.Predicate, name string, fact problem.Value, who owner) (string, bool) {
	held, _ := fact.(problem.Set)
	named, _ := p.Value.(problem.Set)
	lacking := slices.DeleteFunc(slices.Clone(named), held.Has)
	switch p.Op {
	case problem.ContainsAll:
		return "no " + phrase.Or(lacking) + " in " + name + ", which " + who.name + " need" + who.s, true
	case problem.ContainsAny:
		return "no " + phrase.Or(named) + " in " + name + ", and " + who.name + " need" + who.s + phrase.Agree(len(named), " it", " one"), true
	case problem.ContainsNone:
		found := slices.DeleteFunc(slices.Clone(named), lacking.Has)
		return phrase.And(found) + " in " + name + ", which " + who.name + " rule" + who.s + " out", true
	default:
		return "", false
	}
}

// timeMiss shows the time by the clock that the limit is read by, since that is where it can be checked.
func (v *View) timeMiss(limit *limit, p problem.Predicate, attribute problem.Attribute, cell problem.Cell) string {
	words, who := limit.words, v.owner(limit.side)
	value := stated(attribute, cell, cmp.Or(words.zoneOf(attribute, p), words.Zone))
	if !words.only(attribute) {
		value = attribute.Name() + " " + value
	}
	verdict := " doesn't suit "
	switch p.Op {
	case problem.Lt, problem.Le:
		verdict = " is too late for "
	case problem.Gt, problem.Ge:
		verdict = " is too early for "
	default:
	}
	return value + verdict + who.name + " (" + words.need(p) + ")"
}

// stated writes a cell whose claims, if it has several, all have the same fate.
func stated(attribute problem.Attribute, cell problem.Cell, zone string) string {
	switch cell.State {
	case problem.Unknown:
		return "unknown"
	case problem.Conflicted:
		return strings.TrimSuffix(attribute.FormatCell(cell, zone), "?")
	default:
		return attribute.FormatCell(cell, zone)
	}
}

// facts writes what an option has in the named columns: "price $28 and walk 12 min".
func (v *View) facts(ids []string, option int, zone string) string {
	var facts []string
	for _, id := range ids {
		if index, ok := v.table.Attribute(id); ok && id != problem.OptionAttribute {
			attribute := v.table.Attributes[index]
			facts = append(facts, attribute.Name()+" "+stated(attribute, v.table.Cell(option, index), zone))
		}
	}
	return phrase.And(facts)
}
