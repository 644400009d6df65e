package side

import (
	"slices"
	"time"

	"parley/engine/problem"
	"parley/engine/read/side/calendar"
	"parley/engine/read/side/link"
)

// reviseBy lets the next clause say what a plain statement was told for, and reports whether it did:
// "we did Spain, so not there again", "I leave at 3, so it must end before then", "we have our own, so it's not needed".
func (c *clause) reviseBy(next *clause) bool {
	if len(c.terms) != 1 {
		return false
	}
	switch t := c.terms[0]; {
	case (t.names() || t.kind == flagTerm && next.joint == cueColon) && next.disowns() && c.stance.force == unmarked &&
		!c.marks.has(cueWant, cueVeto) && !c.marks[:t.at].some((*mark).denies):
		c.stance = stance{force: hard, denied: true}
		if next.marks.has(cueSoft, cueLiking) {
			c.stance.force = soft
		}
		c.settle()
	case t.kind == spanTerm && next.marks.has(cueBeforehand) && len(t.spans[0].Windows) == 1:
		t.spans[0].Windows[0] = calendar.Window{From: t.spans[0].Windows[0].From, To: 24 * time.Hour}
		c.stance = stance{force: hard, denied: !c.marks.has(cueBusy)}
	case next.joint == cueColon && c.bare() && next.marks.has(cueIndifferent) && !next.marks.some((*mark).states),
		next.joint == cueSo && !c.wishes() && !c.refuses() && (next.marks.has(cueIndifferent) && !next.marks.some((*mark).states) ||
			t.names() && t.column.Type != problem.TypeSet && next.marks.some(func(m *mark) bool { return alike(c.marks[t.at], m) })):
		c.terms = nil
	default:
		return false
	}
	return true
}

// dropAsides removes the terms of a clause that only tells: "I had sushi yesterday", "I work downtown, so ...".
func (c *clause) dropAsides(isReason bool) {
	lacking := c.lacks()
	if c.wishes() && !c.marks.has(cueChat) && !lacking || isCondition(c.joint) {
		return
	}
	if c.marks.has(cuePast, cueChat) {
		c.terms = slices.DeleteFunc(c.terms, func(t *term) bool {
			// A bound in so many words is too likely a limit to be let go.
			t.doubt = "it may only tell of something else"
			return t.kind != boundTerm || t.implied
		})
	}
	telling, describing := c.marks.has(cueTelling) && !c.marks.says("can"), isReason && c.marks.has(cueVerb) && !c.marks.has(cueNot)
	c.terms = slices.DeleteFunc(c.terms, func(t *term) bool {
		switch t.kind {
		case spanTerm:
			return false
		case flagTerm:
			return lacking
		case boundTerm:
			return t.implied && (isReason || telling)
		case leaningTerm:
			return telling || describing || isReason && t.column.Better == ""
		case nameTerm:
			return telling || isReason
		default:
			return telling || lacking || describing && t.column.Type != problem.TypeSet
		}
	})
}

// lacks finds "we don't have a dog" and "I have no car", which refuse nothing.
func (c *clause) lacks() bool {
	ms := c.marks
	return ms[0].says("i", "we") && (ms.at(2).is(cueNot) && ms.at(3).is(cueHaving) || ms.at(1).is(cueHaving) && ms.at(2).is(cueNo)) &&
		!ms.has(cueHard, cueWant, cueSoft)
}

// disowns finds the "never again" or "so something else" which refuses the thing just spoken of.
func (c *clause) disowns() bool {
	refers := c.marks.some(func(m *mark) bool { return m.ends("again", "that", "there", "those", "them", "thanks") })
	curt := len(c.marks) == 1 && (c.joint == cueSo || c.marks[0].is(cueSour) || c.marks[0].says("no"))
	refers = refers || len(c.marks) <= 2 && c.marks[len(c.marks)-1].is(cueSoft) || c.joint == cueSo && c.marks.has(cueVeto)
	twice := c.marks.has(cueNot) && c.marks.has(cueWithout)
	refuses := (refers || curt) && c.marks.has(cueNot, cueNo, cueVeto, cueWithout, cueSour)
	return !twice && (refuses || c.marks.has(cueOtherwise) && c.joint == cueSo) &&
		!c.marks.some(func(m *mark) bool { return m.is(cueIndifferent) || m.states() || m.foreign() || m.compares() })
}

// doubtNarrative doubts a term that stands beside unknown words with no sign that it is wanted, since those words may
// be the verdict on it: "I got burned by Dell", "sushi gives me hives", "under 8 hours is rubbish". It reports whether it did.
func (c *clause) doubtNarrative() bool {
	if c.stance != (stance{}) || c.wishes() || c.marks.some((*mark).denies) || isCondition(c.joint) || c.marks.has(cueFine, cueOffer) ||
		len(c.terms) != 1 {
		return false
	}
	t := c.terms[0]
	before, after := c.marks[:t.at], c.marks[t.end+1:]
	told := before.some(isPerson) && before.some((*mark).foreign) && t.column.Type != problem.TypeSet
	judged := !before.has(cueSubject, cueVerb) && after.some((*mark).foreign) &&
		(after.at(after.neighbour(-1, 1)).foreign() && after.has(cueVerb) || after.has(cueVerb) && !after.has(cueRelative, cueHaving) ||
			after.says("me"))
	if t.names() && told || judged && (t.names() || t.unwelcome() || t.kind == flagTerm) {
		t.doubt = "it mentions " + t.column.Name() + " without saying whether that is wanted"
		return true
	}
	return false
}

// engaged finds "I'm at the vet on Wednesday": a time, something else that the speaker does, and no word for wanting.
// With no "I" to say so, as in "vet on Wednesday", the reading is doubted.
func (r *reader) engaged(c *clause) bool {
	if !r.setting.Appointments || c.stance != (stance{}) || c.wishes() || c.marks.has(cueNot, cueBusy, cueFine) || isCondition(c.joint) ||
		!c.onlyTimes() || c.terms[0].start || c.terms[0].daily {
		return false
	}
	personal := c.marks.some(isPerson)
	if !personal && c.marks.some((*mark).foreign) {
		c.terms[0].doubt = "it does not say whether that time is free or taken"
	}
	return c.marks.some((*mark).foreign) || personal && c.marks.has(cueHaving)
}

// referBack lets "more than that" stand for the number before it, which then only told of something.
func (c *clause) referBack(previous *clause) {
	at := slices.IndexFunc(c.marks, func(m *mark) bool { return m.says("that") })
	if !c.marks.at(at-1).compares() || previous.number == nil {
		return
	}
	t := previous.number
	c.marks[at].amount, c.marks[at].cues = previous.marks[t.at].amount, nil
	c.marks[at].links = []link.Link{{Kind: link.Name, Column: t.column, Weight: link.Whole}}
	previous.terms = slices.DeleteFunc(previous.terms, func(held *term) bool { return held == t })
	if next := c.marks.at(at + 1); next.is(cueQuantifier) {
		next.used = true
	}
}
