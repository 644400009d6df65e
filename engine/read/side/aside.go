package side

import (
	"slices"

	"parley/engine/problem"
	"parley/engine/read/side/link"
)

// dropAsides removes the terms of a clause that only tells: "I had sushi yesterday", "I work downtown, so ...".
func (c *clause) dropAsides(isReason bool) {
	if len(c.terms) == 2 && c.terms[0].kind == leaningTerm && !c.terms[0].welcome() && c.terms[1].welcome() &&
		!c.marks[c.terms[0].at].isSuperlative() &&
		c.between(c.terms[0], c.terms[1]).says("for") && !c.refuses() {
		// The first half of "I'd take less pay for a shorter commute" is the price, and no wish.
		c.terms = c.terms[1:]
	}
	if len(c.terms) > 1 && c.tellsWhoComes() {
		c.terms = c.terms[1:]
	}
	lacking := c.lacks()
	if c.wishes() && (!c.marks.has(cueChat) || c.marks.has(cueHard)) && !lacking || isCondition(c.joint) {
		return
	}
	if c.marks.has(cuePast) && !c.commands() || c.marks.has(cueChat) {
		c.terms = slices.DeleteFunc(c.terms, func(t *term) bool {
			// A bound in so many words is too likely a limit to be let go.
			t.doubt = "it may only tell of something else"
			return t.kind != boundTerm || t.implied
		})
	}
	telling := c.marks.has(cueTelling) && !c.marks.says("can") && !c.marks.has(cueCleft)
	describing := isReason && c.marks.has(cueVerb) && !c.marks.has(cueNot)
	c.terms = slices.DeleteFunc(c.terms, func(t *term) bool {
		switch t.kind {
		case spanTerm:
			return false
		case flagTerm:
			return lacking
		case boundTerm:
			return t.implied && (isReason || telling || c.measuresSpeaker(t))
		case leaningTerm:
			return telling || describing || isReason && (t.column.Better == "" || c.joint != cueBecause) || c.tells() && !c.pleads(t)
		case nameTerm:
			return telling || isReason
		default:
			return telling || lacking || describing && t.column.Type != problem.TypeSet
		}
	})
}

// tellsWhoComes finds "with a toddler", which only loosely matches a column such as a kids' club.
func (c *clause) tellsWhoComes() bool {
	t := c.terms[0]
	return t.kind == flagTerm && c.marks[0].says("with") && c.marks.at(1).says("a", "an", "my", "our", "two") &&
		!c.marks[t.at].hasLink(func(l link.Link) bool { return l.Column == t.column && l.Weight >= link.Whole })
}

// lacks finds "we don't have a dog" and "I have no car", which refuse nothing.
func (c *clause) lacks() bool {
	ms := c.marks
	return ms[0].says("i", "we") && (ms.at(1).says("do", "have") && ms.at(2).is(cueNot) && ms.at(3).is(cueHaving) ||
		ms.at(1).is(cueHaving) && ms.at(2).is(cueNo)) &&
		!ms.has(cueHard, cueWant, cueSoft)
}

// mentionsOnly reports whether the clause's one term stands beside unknown words with no sign that it is wanted:
// "I got burned by Dell", "sushi gives me hives".
func (c *clause) mentionsOnly() bool {
	if c.asked() || c.marks.some((*mark).denies) || len(c.terms) != 1 {
		return false
	}
	t := c.terms[0]
	return t.names() && t.column.Type != problem.TypeSet && c.marks.some((*mark).foreign) || c.unknown(verdict) != nil
}

// measuresSpeaker finds "I'm six feet" and "she is 9", where nothing names the column that the number would fit.
func (c *clause) measuresSpeaker(t *term) bool {
	verb := c.marks.at(c.marks.neighbour(t.at, -1) + 1)
	return c.tells() && isPerson(c.marks[0]) && (c.marks.at(1).says("am", "is") || verb.says("am")) && t.at <= 3 &&
		!c.marks[:t.at].some(isNoun) &&
		!t.column.Is("capacity") && !c.marks[t.end+1:].some(func(m *mark) bool { return m.hasLink(namesSurely) })
}

// pleads reports whether a statement with an adjective still asks for the better end: "I'm broke", "I can't walk far".
func (c *clause) pleads(t *term) bool {
	if c.marks.has(cueNot) {
		return t.settled || !t.welcome() && !c.marks[:c.marks.index(cueNot)].some(isNoun)
	}
	verb := c.marks.at(c.marks.neighbour(t.at, -1))
	return t.settled || t.welcome() && (c.marks[t.at].isComparative() || c.marks.says("am", "are", "is", "'s") && !isNoun(verb))
}

// dropReasons removes what is only said to explain a limit on the same column: "I use about 25 GB, so at least 30",
// "school ends on the 22nd, so not before the 24th", "I want a big dog: 60 pounds and up".
func dropReasons(clauses []*clause) {
	for i, c := range clauses {
		main := at(clauses, i+1)
		if c.joint == cueBecause {
			main = at(clauses, i-1)
		} else if main == nil || main.joint != cueSo && main.joint != cueColon || isCondition(c.joint) {
			continue
		}
		c.terms = slices.DeleteFunc(c.terms, func(t *term) bool {
			limited := main != nil && slices.ContainsFunc(main.terms, func(o *term) bool {
				return o.column == t.column && o.testable() && (main.stance.force != soft || t.kind != leaningTerm)
			})
			explains := limited && c.explains(t, main)
			c.understood = c.understood || explains
			return explains
		})
	}
}

func (c *clause) explains(t *term, main *clause) bool {
	switch t.kind {
	case leaningTerm:
		return !c.marks[t.at].isSuperlative()
	case targetTerm:
		return !c.wishes()
	case boundTerm:
		return t.implied && main.joint != cueColon && !c.marks.has(cueWant, cueSoft, cueLiking)
	case spanTerm:
		return main.joint != cueColon && !c.wishes() && !c.refuses() && !c.marks.has(cueFine)
	default:
		return false
	}
}
