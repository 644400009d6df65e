package table

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/shopspring/decimal"

	"parley/engine/problem"
	"parley/engine/unit"
)

// infer returns the attribute that the column's header and cells make. Plain numbers are decimals until all are read.
func (c *column) infer(file customs, mark DecimalMark) problem.Attribute {
	stated := c.hint.Type
	switch {
	case stated == problem.TypeBoolean, stated == "" && (c.kind == flags || c.holdsBits()):
		return c.attribute(problem.TypeBoolean)
	case c.kind == levels:
		attribute := c.attribute(problem.TypeInteger)
		attribute.Role, attribute.Description = problem.PriceLevel, "a price level: $ is 1 and $$$$ is 4"
		level := c.entries[slices.IndexFunc(c.entries, func(e entry) bool { return e.shape == levels })]
		if currency, _ := unit.LookupCurrency(string([]rune(level.text)[0])); currency != unit.USD {
			attribute.Currency = currency
		}
		return attribute
	case c.kind == dates:
		return c.inferDates(file)
	case c.kind == amounts:
		return c.inferAmounts(file, mark)
	case stated == problem.TypeSet, stated == "" && c.holdsLists():
		return c.attribute(problem.TypeSet)
	}
	return c.attribute(problem.TypeCategorical)
}

// holdsBits reports whether 0 and 1 stand for no and yes here, and do not count something.
func (c *column) holdsBits() bool {
	if c.kind != amounts || c.exact || c.unit != "" || c.saysMoney() {
		return false
	}
	var bits votes[string]
	for _, e := range c.entries {
		if e.amount != nil {
			bits.add(strings.TrimSuffix(e.text, ".0"), 1)
		}
	}
	if slices.ContainsFunc(bits.choices, func(bit string) bool { return bit != "0" && bit != "1" }) {
		return false
	}
	return c.says("flag") || len(bits.choices) == 2 && !c.says("count")
}

func (c *column) inferDates(file customs) problem.Attribute {
	var kinds votes[problem.Type]
	zoneless := false
	for _, e := range c.entries {
		switch {
		case e.span == nil:
			continue
		case e.span.end != nil:
			kinds.add(problem.TypeInterval, e.count)
		default:
			kinds.add(problem.TypeTimestamp, e.count)
		}
		zoneless = zoneless || e.span.zoneless()
	}
	attribute := c.attribute(cmp.Or(c.hint.Type, kinds.winner(), problem.TypeTimestamp))
	if zoneless {
		attribute.Timezone = file.zone
	}
	return attribute
}

func (c *column) inferAmounts(file customs, mark DecimalMark) problem.Attribute {
	stated := c.hint.Type
	units := poll(c, func(a *amount) string { return a.unit })
	// What a cell says of itself outweighs a header, but one cell does not outweigh many.
	marked := poll(c, func(a *amount) string {
		switch {
		case a.currency != "":
			return "money"
		case a.unit != "":
			return "unit"
		}
		return ""
	}).winner()
	if stated == problem.TypeMoney || stated == "" && c.unit == "" && (marked == "money" || marked == "" && c.saysMoney()) {
		return c.inferMoney(file, mark)
	}
	name := cmp.Or(c.unit, c.commonUnit(units))
	found, _ := unit.Lookup(name)
	if found.Symbol == "m" && (stated == problem.TypeDuration || c.countsMinutes(units)) {
		found, _ = unit.LookupTime(name)
	}
	attribute := c.attribute(cmp.Or(stated, problem.TypeDecimal))
	if found.Measure == unit.Time && stated == "" {
		attribute.Type = problem.TypeDuration
	}
	attribute.Unit = cmp.Or(found.Symbol, name)
	if attribute.Type == problem.TypeDuration && c.unit == "" && c.speaksOfHours() {
		attribute.Unit = "h"
	}
	return attribute
}

// speaksOfHours reports whether most cells are written with hours, as "6 h" and "1h 30m" are.
func (c *column) speaksOfHours() bool {
	hours := 0
	for _, e := range c.entries {
		if e.amount != nil {
			counted, _ := unit.LookupTime(e.amount.unit)
			if within := counted.Symbol == "min" || counted.Symbol == "s"; counted.Symbol == "h" || within && strings.ContainsAny(e.text, "hH:") {
				hours += e.count
			}
		}
	}
	return hours*2 > len(c.cells)
}

// holdsBetter reports whether a is the better unit for a column that has both: the one into which the other converts
// exactly, as pounds do into kilograms, and otherwise the smaller.
func holdsBetter(a, b unit.Unit) bool {
	one := decimal.NewFromInt(1)
	_, intoA := b.Convert(one, a)
	_, intoB := a.Convert(one, b)
	if intoA != intoB {
		return intoA
	}
	return a.Size.LessThan(b.Size)
}

// commonUnit returns the best unit of the measure that most cells have.
func (c *column) commonUnit(units votes[string]) string {
	lookup := unit.Lookup
	if c.countsMinutes(units) {
		lookup = unit.LookupTime
	}
	var measures votes[string]
	for _, name := range units.choices {
		found, _ := lookup(name)
		measures.add(cmp.Or(string(found.Measure), unknownUnit(name)), units.counts[name])
	}
	var best string
	var chosen unit.Unit
	for _, name := range units.choices {
		found, known := lookup(name)
		switch {
		case known && string(found.Measure) == measures.winner() && (best == "" || holdsBetter(found, chosen)):
			best, chosen = found.Symbol, found
		case !known && unknownUnit(name) == measures.winner() && len(name) > len(best):
			best = name
		}
	}
	if len(best) > 3 && unknownUnit(best) != "" {
		return strings.ToLower(best)
	}
	return best
}

// longestInMinutes tells a walk of 12m from one of 400m.
const longestInMinutes = 120

// countsMinutes reports whether "m" is a minute here: beside other times, or small under a header such as walk.
func (c *column) countsMinutes(units votes[string]) bool {
	for _, name := range units.choices {
		if found, known := unit.Lookup(name); known && found.Symbol != "m" {
			return found.Measure == unit.Time
		}
	}
	far := slices.ContainsFunc(c.entries, func(e entry) bool { return e.amount != nil && atoi(e.amount.digits) > longestInMinutes })
	return c.says("lasting") && c.name != "length" && !far && len(units.choices)+len(c.unit) > 0
}

// longestMember is the most words that a member of a list has.
const longestMember = 6

// holdsLists tells "wifi, pool" from "Paris, France" and from sentences: the members of lists are short, and turn up
// alone or at other places in other cells.
func (c *column) holdsLists() bool {
	if c.says("list") || c.says("prose") {
		return c.says("list") && !c.says("prose")
	}
	places := map[string]int{}
	lists, plain, moves := 0, 0, false
	for _, e := range c.entries {
		if e.shape == absent || e.amount != nil {
			continue
		}
		members := splitList(e.text)
		long := slices.ContainsFunc(members, func(member string) bool { return strings.Count(member, " ") >= longestMember })
		if long || strings.Contains(e.text, "://") {
			return false
		}
		for place, member := range members {
			if len(members) == 1 {
				place = -1
			}
			earlier, seen := places[problem.Fold(member)]
			places[problem.Fold(member)], moves = place, moves || seen && earlier != place
		}
		if len(members) > 1 {
			lists++
			if strings.ContainsAny(e.text, ";|[") || unicode.IsLower([]rune(members[1])[0]) {
				plain++
			}
		}
	}
	return lists > 0 && (moves || plain*2 > lists)
}

// splitList reads "a, b", "a; b" and a list that a program printed, such as ['a', 'b'].
func splitList(cell string) problem.Set {
	if len(cell) > 1 && cell[0] == '[' && cell[len(cell)-1] == ']' {
		cell = strings.NewReplacer(`'`, "", `"`, "").Replace(cell[1 : len(cell)-1])
	}
	if !strings.ContainsAny(cell, ",;|") && cell != "" {
		return problem.Set{cell}
	}
	return problem.ParseSet(cell)
}
