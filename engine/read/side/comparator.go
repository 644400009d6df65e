package side

import (
	"cmp"
	"slices"
	"strings"

	"parley/engine/problem"
	"parley/engine/read/side/link"
	"parley/engine/unit"
)

// comparatorReach is how many marks may stand between a comparator and its number.
const comparatorReach = 8

// comparatorAfter finds the "or more" of "4 stars or more" and the "max" of "10 min walk max".
func (c *clause) comparatorAfter(i int) *mark {
	for at := i + 1; at < min(i+comparatorReach, len(c.marks)); at++ {
		m := c.marks[at]
		switch {
		case m.is(cueTrailing) && !m.used && (!m.is(cueAnd) || at == i+1 || at == len(c.marks)-1):
			return m
		case m.is(cueLoose) && !m.used:
			rest := c.marks[at+1:]
			next := slices.IndexFunc(rest, func(m *mark) bool { return m.amount != nil || m.is(cueAnd, cueOr, cueComma) })
			if next >= 0 && rest[next].amount != nil && (c.comparatorBefore(i, comparatorReach) != nil || at > i+2 && next == 0 ||
				c.marks[i:at].has(cueWith)) {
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
			adjacent = adjacent && (m.is(cueFunction) && !m.says("for", "with") || m.linked(link.Name) && !m.is(cueVerb))
		case m.is(cueAbout, cueEq):
			if vague == nil && (adjacent && at >= i-2 || m.is(cueLoose)) {
				vague, m.used = m, true
			}
		case m.says("budget", "limit") && c.marks.at(c.marks.neighbour(at, -1)).is(cueGt, cueLt):
			// In "exceed the budget of $800", the budget is only the amount's name.
			m.used = true
		case adjacent || m.is(cueLe, cueGe) && !m.says("within", "inside"):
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
	owned := c.owns(i) && (t.column.Type == problem.TypeMoney || t.column.Better != problem.Max || c.marks[:i].some((*mark).foreign) ||
		c.marks[i:].says("available"))
	found := c.marks[i].amount
	switch {
	case len(t.numbers) > 1 && (sideOf(t.op) == "" || comparators[0].says("budget")):
		if t.op = problem.In; found.isRange {
			t.op = problem.Between
		}
		return
	case t.op == "" && len(comparators) == 0 && r.sharesComparator(c, i, t):
		t.op = r.bound.op
	case t.op == "" && c.marks[i:].has(cueScant):
		t.op = problem.Le
	case t.op == "" && c.extreme(i, t.column) != nil:
		extreme := c.extreme(i, t.column)
		t.op, extreme.used = sideOp(opposite(directionOf(extreme, t.column))), true
	case owned && sideOf(t.op) == "":
		t.op = problem.Le
	case t.op == "" && len(comparators) > 0 && !c.marks.has(cueOffer, cueFine):
		t.kind = targetTerm
	case t.op == "":
		t.op, t.implied = r.impliedOp(c, i, t), true
	}
	if sideOf(t.op) == problem.Min {
		t.numbers = t.numbers[len(t.numbers)-1:]
	}
}

// extreme returns the superlative of "14 inches is the biggest that fits" or "the oldest I'd take is 2015", or nil.
func (c *clause) extreme(i int, column *link.Column) *mark {
	at := slices.IndexFunc(c.marks, func(m *mark) bool {
		return !m.used && m.linked(link.Scale) && m.isSuperlative() && directionOf(m, column) != ""
	})
	if at < 0 || !c.marks.at(at-1).says("the") || !c.marks[min(at, i):max(at, i)].says("is", "are") {
		return nil
	}
	if next := c.marks.at(at + 1); !next.is(cueSubject, cueRelative, cueFine) || at < i && next.is(cueRelative) {
		return nil
	}
	return c.marks[at]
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
		(c.joint == cueAnd || c.joint == cueComma) && (last.column == t.column || t.column.Better == "" && (c.joint == cueAnd || i == 0))
}

func vagueness(m *mark) int {
	switch {
	case m.is(cueAbout, cueEq):
		return 2
	case m.is(cueLoose):
		return 1
	}
	return 0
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
	before, after := c.marks.at(at-1), c.marks.at(at+1)
	if at < i && strings.HasSuffix(after.word(), "ed") && after.acts() && c.marks.at(at+2).is(cueRelative) {
		// "Has decided that" owns nothing.
		return false
	}
	if at > i {
		return !c.marks[at].says("has", "have")
	}
	return before != nil && !before.is(cueRelative, cueHard, cueVerb, cueNot) && !before.says("to", "it") && !before.linked(link.Option)
}

// impliedOp is what a number means with no comparator: a ceiling on a cost, a floor on a good, or just that count.
func (r *reader) impliedOp(c *clause, i int, t *term) problem.Op {
	column := t.column
	isMoney := column.Type == problem.TypeMoney
	// "A 3 bedroom flat" names a kind of flat, where "3 bedrooms" is a need.
	kind := c.marks.at(i-1).says("a", "an", "the") && !column.Is("rating") &&
		column.Type == problem.TypeInteger && column.Counted.Measure == ""
	switch {
	case isMoney && (r.selling || c.marks.has(cueSelling)) && !c.marks.says("pay"):
		return problem.Ge
	case isMoney && column.Is("amount") && !c.marks.has(cueHaving, cueFine, cueOffer), t.numbers[0].IsZero() && column.Better == problem.Max:
		return problem.Eq
	case isMoney:
		return sideOp(cmp.Or(column.Better, problem.Min))
	case c.joint == cueIf, kind, column.Is("party") && column.Better == "", column.Is("year"), column.Is("stops") && !c.marks.has(cueFine),
		column.Numbered:
		return problem.Eq
	case column.Is("duration") && c.marks.at(i-1).says("a", "an") && c.marks.at(i+1).linked(link.Value) && !c.marks.has(cueFine, cueHaving):
		// "A 60 minute massage" is a kind of massage.
		return problem.Eq
	case column.Is("duration") && (c.marks.has(cueHard) && column.Type == problem.TypeDuration || c.marks.at(i-1).says("for")) &&
		!c.marks.has(cueFine, cueHaving):
		return problem.Eq
	case column.Better == "" && (c.marks.has(cueFine, cueOffer) || c.marks.says("only") && c.marks.says("can", "enough", "get") ||
		c.marks[:i].says("can") && !c.marks.says("you", "i", "we")):
		return problem.Le
	case column.Better == "" && c.marks.at(0).says("there") && c.marks.at(1).says("is", "are") && !c.wishes():
		return problem.Le
	case column.Better == "" && c.marks.at(i-1).says("fits", "holds", "seats", "takes"):
		return problem.Le
	case column.Better == "" && column.Counted.Measure != unit.Time && (c.marks.at(i-1).says("need", "needs", "require", "requires") ||
		c.marks.has(cueHard) && !c.marks.some(isPerson) && c.marks.some(func(m *mark) bool { return m.acts() && len(m.cues) == 0 })):
		return problem.Ge
	}
	return sideOp(column.Better)
}

func sideOp(side problem.Direction) problem.Op {
	return map[problem.Direction]problem.Op{problem.Min: problem.Le, problem.Max: problem.Ge, "": problem.Eq}[side]
}
