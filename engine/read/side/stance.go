package side

import (
	"slices"

	"parley/engine/problem"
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
		s.rank = pickCue(ms.at(ms.index(cueLast)), cueLast)
		if s.rank == "" {
			s.rank = cueNext
		}
	}
	// In "the best rated", "best" is an adjective and says nothing of the clause's other terms.
	liking := ms.some(func(m *mark) bool { return m.is(cueLiking) && (!m.used || m.is(cueVeto)) }) && !c.likesOnlyLeaning()
	switch {
	case ms.has(cueIndifferent):
		s.force = indifferent
	case ms.has(cueSoft):
		s.force = soft
	case ms.has(cueHard, cueDealbreaker):
		s.force = hard
	case liking || s.rank != "":
		s.force = soft
	case ms.has(cueFine) && !ms.has(cueWant, cueNot, cueBusy), ms.has(cueBusy) && ms.has(cueNot, cueNo) && ms.index(cueNot, cueNo) < ms.index(cueBusy):
		s.force = tolerant
	}
	return s
}

// likesOnlyLeaning finds "under $30 the closer the better", where "better" softens nothing but the leaning.
func (c *clause) likesOnlyLeaning() bool {
	at := c.marks.index(cueLiking)
	return at >= 0 && c.marks[at].word() == "better" && c.marks.at(at-1).word() == "the" &&
		slices.ContainsFunc(c.terms, func(t *term) bool { return t.kind == leaningTerm })
}

// wishes reports whether the clause says in so many words that something is wanted or refused.
func (c *clause) wishes() bool {
	return c.marks.has(cueHard, cueSoft, cueLiking, cueVeto, cueDealbreaker, cueTop, cueNo, cueWithout) ||
		c.marks.some(func(m *mark) bool { return m.is(cueWant) || m.is(cueNot) && m.word() != "not" && m.word() != "nobody" })
}

// bare reports whether the clause is only things, with no stance of its own.
func (c *clause) bare() bool {
	return !takesStance(c.marks) && !c.marks.some((*mark).denies) && !c.marks.has(cueWant, cueChat)
}

// dropAsides removes the terms of a clause that only tells: "I had sushi yesterday", "I work downtown, so ...".
func (c *clause) dropAsides(isReason bool) {
	if c.wishes() && !c.marks.has(cueChat) || isCondition(c.joint) {
		return
	}
	past := c.marks.has(cuePast, cueChat)
	lacking := c.marks.has(cueNot) && c.marks.has(cueHaving) && slices.Contains([]string{"i", "we"}, c.marks[0].word())
	c.terms = slices.DeleteFunc(c.terms, func(t *term) bool {
		switch t.kind {
		case spanTerm:
			return past
		case flagTerm:
			return past || lacking
		case boundTerm:
			return past || t.implied && (isReason || c.marks.has(cueTelling))
		default:
			describes := isReason && c.marks.has(cueVerb) && !c.marks.has(cueNot) && t.column.Type != problem.TypeSet && !t.welcome()
			return past || lacking && t.kind == memberTerm || c.marks.has(cueTelling) || describes
		}
	})
}

// engaged finds "I'm at the dentist on Wednesday": times, something else that the speaker does, and no word for wanting.
func (c *clause) engaged() bool {
	return c.stance.force == unmarked && !c.wishes() && !c.marks.has(cueNot, cueBusy, cueFine) && !isCondition(c.joint) &&
		len(c.terms) == 1 && c.terms[0].kind == spanTerm && !c.terms[0].start &&
		(c.marks.has(cueSubject, cueVerb) && c.marks.some((*mark).foreign) || c.marks.has(cueHaving) && c.marks.has(cueSubject))
}

// mentionsNeed finds "I'm vegan" and "I use a wheelchair" when no column holds such a thing.
func mentionsNeed(m *mark) bool {
	return m.foreign() && slices.ContainsFunc(m.links, func(l link.Link) bool { return l.Need })
}
