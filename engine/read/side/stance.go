package side

import (
	"cmp"
	"slices"

	"parley/engine/read/side/link"
)

// force is how much a clause asks for its terms.
type force uint8

const (
	unmarked    force = iota // a limit, for want of any sign
	hard                     // a limit, in so many words
	soft                     // a preference
	tolerant                 // acceptable: "Tuesday is fine"
	indifferent              // no wish at all
)

// stance is what a clause does with its terms.
type stance struct {
	force force
	// rank is cueTop, cueNext, cueLast or "".
	rank cue
	// denied is a denial handed down by a heading: "Can't do: Monday, Friday".
	denied bool
}

func stanceOf(c *clause) stance {
	ms := slices.DeleteFunc(slices.Clone(c.marks), func(m *mark) bool { return m.used && !m.is(cueHard, cueVeto, cueLiking) })
	s := stance{rank: pickCue(ms.at(ms.index(cueTop, cueNext, cueLast)), cueLast, cueNext, cueTop)}
	if c.joint == cueNext || c.joint == cueOutranks {
		s.rank = cmp.Or(pickCue(ms.at(ms.index(cueLast)), cueLast), cueNext)
	}
	// In "the best rated", "best" is an adjective and says nothing of the clause's other terms.
	liking := ms.some(func(m *mark) bool { return m.is(cueLiking) && (!m.used || m.is(cueVeto)) }) && !c.likesOnlyLeaning()
	switch {
	case ms.has(cueIndifferent), c.waives(),
		len(c.terms) > 0 && ms.some(func(m *mark) bool { return m.is(cueSoft) && m.ends("without") }):
		s.force = indifferent
	case ms.has(cueSoft):
		s.force = soft
	case ms.has(cueHard, cueDealbreaker):
		s.force = hard
	case s.rank == cueTop && !liking && len(c.terms) == 1 && c.terms[0].kind == boundTerm && !c.terms[0].implied:
		s = stance{force: hard}
	case liking || s.rank != "":
		s.force = soft
	case ms.has(cueFine) && !ms.has(cueWant, cueNot, cueBusy, cueHedge) && !c.opener.is(cueWhere),
		ms.part(0, ms.index(cueBusy)).has(cueNot, cueNo):
		s.force = tolerant
	}
	return s
}

// waives tells "no touchscreen needed", which asks for nothing, from "no visa needed".
func (c *clause) waives() bool {
	return len(c.terms) == 1 && c.terms[0].kind == flagTerm && !c.terms[0].column.Burden && c.marks[0].is(cueNo) &&
		c.marks[len(c.marks)-1].says("needed", "required", "necessary")
}

// likesOnlyLeaning finds "under $30 the closer the better", where "better" softens nothing but the leaning.
func (c *clause) likesOnlyLeaning() bool {
	at := c.marks.index(cueLiking)
	return c.marks.at(at).says("better") && c.marks.at(at-1).says("the") &&
		slices.ContainsFunc(c.terms, func(t *term) bool { return t.kind == leaningTerm })
}

// wishes reports whether the clause says in so many words that something is wanted or refused.
func (c *clause) wishes() bool {
	return c.marks.has(cueHard, cueSoft, cueLiking, cueVeto, cueDealbreaker, cueTop, cueNo, cueWithout) ||
		c.marks.some(func(m *mark) bool { return m.is(cueWant) || m.is(cueNot) && !m.says("not", "nobody") })
}

func (c *clause) refuses() bool {
	return c.marks.has(cueNot, cueNo, cueBusy, cueVeto, cueDealbreaker) && c.stance.force != indifferent
}

func (c *clause) onlyTimes() bool {
	return len(c.terms) > 0 && !slices.ContainsFunc(c.terms, func(t *term) bool { return t.kind != spanTerm })
}

// bare reports whether the clause is only things, with no stance of its own.
func (c *clause) bare() bool {
	return !takesStance(c.marks) && !c.marks.some((*mark).denies) && !c.marks.has(cueWant, cueChat)
}

// mentionsNeed finds "I'm vegan" and "I use a wheelchair" when no column holds such a thing.
func mentionsNeed(m *mark) bool {
	return m.foreign() && m.hasLink(func(l link.Link) bool { return l.Need })
}

func isPerson(m *mark) bool { return m.is(cueSubject) && !m.says("it", "there") }

// asked reports whether the clause, or its heading, has a word for wanting or accepting.
func (c *clause) asked() bool {
	return c.wishes() || c.headed || c.stance != (stance{}) || c.marks.has(cueFine, cueOffer, cueNot, cueCleft) || isCondition(c.joint) ||
		c.commands()
}

// tells reports whether the clause is a statement with no word for wanting: "it gets dark early".
func (c *clause) tells() bool {
	main := c.marks
	if relative := main.index(cueRelative); relative > 0 {
		main = main[:relative]
	}
	return main.has(cueSubject, cueVerb) && !c.wishes() && !c.headed && c.stance == (stance{}) && !c.marks.has(cueFine, cueOffer) &&
		!isCondition(c.joint) && !c.commands()
}

// prefers reports whether the clause asks for more or less of something in so many words, and not only by an adjective.
func (c *clause) prefers() bool {
	if c.marks[0].says("no") && c.marks.at(1).isComparative() {
		return false
	}
	return c.stance.force == soft || c.marks.has(cueLiking, cueWant, cueQuantifier) ||
		len(c.terms) == 1 && !c.marks.has(cueSubject, cueVerb, cueHard, cueNot) || c.marks.says("possible") || c.marks.some((*mark).isSuperlative)
}
