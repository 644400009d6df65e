package side

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/shopspring/decimal"

	"parley/engine/problem"
	"parley/engine/read/side/link"
)

func zero() []decimal.Decimal { return []decimal.Decimal{decimal.Zero} }

// comparatorReach is how many marks may stand between a comparator and its number.
const comparatorReach = 8

// boundAt reads a number with its comparator and its column.
func (r *reader) boundAt(c *clause, i int) *term {
	m := c.marks[i]
	if m.amount == nil {
		return nil
	}
	comparators := slices.DeleteFunc(marks{c.comparatorAfter(i), c.comparatorBefore(i, comparatorReach)}, func(m *mark) bool { return m == nil })
	t := &term{kind: boundTerm}
	if t.column, t.doubt = r.columnFor(c, i, comparators); t.column == nil {
		return nil
	}
	for _, q := range m.amount.quantities {
		if q.Currency != "" && t.column.Type == problem.TypeMoney && !t.column.Money().WrittenAs(q.Sign) {
			r.decline(c.marks, fmt.Sprintf("%s is in %s, and amounts in two currencies do not compare", t.column.Name(), t.column.Money()),
				"give the amount in "+string(t.column.Money()), nil)
			c.settle()
			return nil
		}
		if q.Bare() && r.bound != nil && r.bound.column == t.column && !c.marks.at(i+1).linked(link.Name) {
			q.Unit = r.bound.unit
		}
		t.numbers, t.unit = append(t.numbers, numberIn(q, t.column)), q.Unit
	}
	slices.SortFunc(t.numbers, decimal.Decimal.Cmp)
	r.checkBasis(c, i, t)
	r.compare(c, i, t, comparators)
	if len(comparators) == 0 {
		c.number = t
	}
	if r.bound == nil || r.bound.column.Type != problem.TypeMoney || t.column.Type == problem.TypeMoney {
		r.bound = t
	}
	if t.column.Numbered && t.kind == boundTerm {
		t.kind, t.values = memberTerm, ranked(t.column, t.op, t.numbers...)
	}
	return t
}

// settle accounts for every word of a clause that has been declined.
func (c *clause) settle() {
	for _, m := range c.marks {
		m.used = true
	}
}

// comparatorAfter finds the "or more" of "4 stars or more" and the "max" of "10 min walk max".
func (c *clause) comparatorAfter(i int) *mark {
	for at := i + 1; at < min(i+comparatorReach, len(c.marks)); at++ {
		m := c.marks[at]
		switch {
		case m.is(cueTrailing) && !m.used && (!m.is(cueAnd) || at == i+1):
			return m
		case m.is(cueLoose) && !m.used:
			rest := c.marks[at+1:]
			next := slices.IndexFunc(rest, func(m *mark) bool { return m.amount != nil || m.is(cueAnd, cueOr, cueComma) })
			if next >= 0 && rest[next].amount != nil && (c.comparatorBefore(i, comparatorReach) != nil || at > i+2 && next == 0) {
				return nil
			}
			return m
		case m.amount != nil || m.is(cueAnd, cueOr, cueComma) || m.compares() && m.word() != "about":
			return nil
		}
	}
	return nil
}

// comparatorBefore finds the comparator that leads up to a number. "About" gives way to any other.
func (c *clause) comparatorBefore(i, reach int) *mark {
	var vague *mark
	adjacent := true
	for at := i - 1; at >= max(0, i-reach); at-- {
		m := c.marks[at]
		switch {
		case m.amount != nil || m.time != nil || m.is(cueAnd, cueOr, cueComma):
			return vague
		case m.used || m.is(cueTrailing) || !m.compares():
			adjacent = adjacent && (m.is(cueFunction) && m.word() != "for" && m.word() != "with" || m.linked(link.Name) && !m.is(cueVerb))
		case m.is(cueAbout, cueEq):
			if vague == nil && (adjacent && at >= i-2 || m.is(cueLoose)) {
				vague, m.used = m, true
			}
		case adjacent || m.is(cueLe, cueGe) && m.word() != "within" && m.word() != "inside":
			return m
		}
	}
	return vague
}

// opOf returns the comparison that a comparator makes on a column, or "" for none and for "about".
func opOf(m *mark, column *link.Column) problem.Op {
	if m.is(cueBeyond, cueOrBeyond) {
		ops := map[problem.Direction][2]problem.Op{problem.Min: {problem.Lt, problem.Le}, problem.Max: {problem.Gt, problem.Ge}}
		if m.is(cueBeyond) {
			return ops[directionOf(m, column)][0]
		}
		return ops[cmp.Or(directionOf(m, column), problem.Max)][1]
	}
	return problem.Op(pickCue(m, cueLt, cueLe, cueGt, cueGe, cueEq))
}

// compare gives a bound its comparison.
func (r *reader) compare(c *clause, i int, t *term, comparators marks) {
	// "Budget" yields to a plainer comparator: "a budget of under $30".
	slices.SortStableFunc(comparators, func(a, b *mark) int { return cmp.Compare(vagueness(a), vagueness(b)) })
	for _, m := range comparators {
		m.used, t.op = true, cmp.Or(t.op, opOf(m, t.column))
	}
	owned := c.owns(i) && (t.column.Type == problem.TypeMoney || t.column.Better != problem.Max)
	found := c.marks[i].amount
	switch {
	case len(t.numbers) > 1 && (sideOf(t.op) == "" || comparators[0].is(cueLoose) && comparators[0].word() == "budget"):
		if t.op = problem.In; found.isRange {
			t.op = problem.Between
		}
		return
	case owned && sideOf(t.op) == "":
		t.op = problem.Le
	case t.op == "" && len(comparators) > 0 && !c.marks.has(cueOffer, cueFine):
		t.kind = targetTerm
	case t.op == "":
		t.op, t.implied = r.impliedOp(c, i, t), true
		if r.sharesComparator(c, i, t) {
			t.op, t.implied = r.bound.op, false
		}
	}
	if sideOf(t.op) == problem.Min {
		t.numbers = t.numbers[len(t.numbers)-1:]
	}
}

// sharesComparator finds the second number of "at least 10 small and 4 large".
func (r *reader) sharesComparator(c *clause, i int, t *term) bool {
	last := r.bound
	if last == nil || last.implied || sideOf(last.op) == "" || last.column.Better != t.column.Better || last.column.Type != t.column.Type {
		return false
	}
	if last == c.lastBound() {
		return c.marks[last.end:i].has(cueAnd, cueOr, cueComma)
	}
	return !c.marks[:i].some((*mark).denies) && (!takesStance(c.marks[:i]) || c.marks.has(cueSoft)) &&
		(c.joint == cueAnd && (t.column.Better == "" || last.column == t.column) || c.joint == cueComma && last.column == t.column)
}

func vagueness(m *mark) int {
	return slices.IndexFunc([]bool{!m.is(cueLoose, cueAbout, cueEq), !m.is(cueAbout, cueEq), true}, func(holds bool) bool { return holds })
}

func (c *clause) lastBound() *term {
	if len(c.terms) > 0 && c.terms[len(c.terms)-1].kind == boundTerm {
		return c.terms[len(c.terms)-1]
	}
	return nil
}

// owns tells "I have $40" and "500 boxes are available", which are ceilings, from "it has to have 3 beds".
func (c *clause) owns(i int) bool {
	at := c.marks.index(cueHaving)
	if at < 0 || c.marks.has(cueWant, cueSoft, cueLiking) && at > c.marks.index(cueWant, cueSoft, cueLiking) {
		return false
	}
	before := c.marks.at(at - 1)
	return at > i && c.marks[at].word() != "has" && c.marks[at].word() != "have" ||
		at < i && before != nil && !before.is(cueRelative, cueHard, cueVerb, cueNot) && before.word() != "to" && before.word() != "it" &&
			!before.linked(link.Option)
}

// impliedOp is what a number means with no comparator: a ceiling on a cost, a floor on a good, or just that count.
func (r *reader) impliedOp(c *clause, i int, t *term) problem.Op {
	column := t.column
	isMoney := column.Type == problem.TypeMoney
	// "A 3 bedroom flat" names a kind of flat, where "3 bedrooms" is a need.
	kind := slices.Contains([]string{"a", "an", "the"}, c.marks.at(i-1).word()) && !column.Is("rating") && !column.Type.Temporal() &&
		column.Type == problem.TypeInteger && column.Counted.Measure == ""
	switch {
	case isMoney && (r.selling || c.marks.has(cueSelling)) && !c.marks.some(func(m *mark) bool { return m.word() == "pay" }):
		return problem.Ge
	case isMoney:
		return sideOp(cmp.Or(column.Better, problem.Min))
	case isCondition(c.joint) && c.joint == cueIf, kind, column.Is("year"), column.Is("stops") && !c.marks.has(cueFine), column.Numbered:
		return problem.Eq
	case column.Is("duration") && column.Type == problem.TypeDuration && c.marks.has(cueHard) && !c.marks.has(cueFine, cueHaving):
		return problem.Eq
	case column.Better == "" && c.marks.has(cueFine, cueOffer):
		return problem.Le
	}
	return sideOp(column.Better)
}

func sideOp(side problem.Direction) problem.Op {
	return map[problem.Direction]problem.Op{problem.Min: problem.Le, problem.Max: problem.Ge, "": problem.Eq}[side]
}

// checkBasis restates money for the column's period where that is exact, and doubts it where it is not.
func (r *reader) checkBasis(c *clause, i int, t *term) {
	after := c.marks[i+1 : min(i+4, len(c.marks))]
	if at := after.index(cuePer); at >= 0 && t.column.Per.Measure != "" && after[at].period.Symbol != t.column.Per.Symbol {
		periods := after[at].period.Symbol + t.column.Per.Symbol
		for n, number := range t.numbers {
			converted, _ := t.column.Per.Convert(number, after[at].period)
			t.numbers[n] = converted.Round(t.column.Money().Exponent())
		}
		if periods != "yearmonth" && periods != "monthyear" {
			t.doubt = fmt.Sprintf("%s is by the %s, and the amount is by the %s", t.column.Name(), t.column.Per.Symbol, after[at].period.Symbol)
		}
	}
	perHead := cues().Has(tokensOf(t.column.Name()+" "+t.column.PriceBasis), string(cueEach))
	if after.has(cueInAll) && t.column.Type == problem.TypeMoney && (perHead || t.column.Per.Measure != "" && !after.has(cuePer)) {
		t.doubt = fmt.Sprintf("the amount is a total, and %s is not", t.column.Name())
	}
}

// boundByOption reads "cheaper than Lotus" from that option's own fact.
func (r *reader) boundByOption(c *clause, comparator *mark, id string) *term {
	links := c.best(comparator.links, func(l link.Link) bool { return l.Kind == link.Scale && l.Column != nil && l.Column.Type.Numeric() })
	if len(links) == 0 {
		return nil
	}
	l, doubt := r.chooseLink(comparator, links)
	option, _ := r.Table.Option(id)
	number, known := r.Table.Cell(option, l.Column.Index).Value.(problem.Number)
	if !known {
		return nil
	}
	comparator.used = true
	return &term{kind: boundTerm, column: l.Column, op: opOf(comparator, l.Column), numbers: []decimal.Decimal{number.Decimal}, doubt: doubt}
}
