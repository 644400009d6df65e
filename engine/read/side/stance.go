package side

import (
	"slices"
	"time"

	"parley/engine/problem"
	"parley/engine/read/side/calendar"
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
	case ms.has(cueFine) && !ms.has(cueWant, cueNot, cueBusy) && !c.opener.is(cueWhere), ms.has(cueBusy) && ms.has(cueNot, cueNo) && ms.index(cueNot, cueNo) < ms.index(cueBusy):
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
func (c *clause) dropAsides(isReason bool, next *clause) {
	if next != nil && next.disowns() && len(c.terms) == 1 && c.terms[0].names() && !c.marks[:c.terms[0].at].some((*mark).denies) &&
		c.stance.force == unmarked && !c.marks.has(cueWant, cueVeto) {
		c.stance = stance{force: hard, denied: true}
		if next.marks.has(cueSoft, cueLiking) {
			c.stance.force = soft
		}
		c.settle()
		return
	}
	if next != nil && next.marks.has(cueBeforehand) && len(c.terms) == 1 && c.terms[0].kind == spanTerm && len(c.terms[0].spans[0].Windows) == 1 {
		window := &c.terms[0].spans[0].Windows[0]
		*window, c.stance = calendar.Window{From: window.From, To: 24 * time.Hour}, stance{force: hard, denied: !c.marks.has(cueBusy)}
	}
	if next != nil && next.marks.has(cueIndifferent) && next.joint == cueSo && !next.marks.some((*mark).states) && !c.wishes() {
		c.terms = nil
	}
	if c.wishes() && !c.marks.has(cueChat) || isCondition(c.joint) {
		return
	}
	past := c.marks.has(cuePast, cueChat)
	lacking := c.marks.at(2).is(cueNot) && c.marks.at(3).is(cueHaving) && slices.Contains([]string{"i", "we"}, c.marks[0].word())
	c.terms = slices.DeleteFunc(c.terms, func(t *term) bool {
		switch t.kind {
		case spanTerm:
			return past
		case flagTerm:
			return past || lacking
		case boundTerm:
			return past || t.implied && (isReason || c.marks.has(cueTelling))
		case leaningTerm:
			return past || c.marks.has(cueTelling) || isReason && (t.column.Better == "" || c.marks.has(cueVerb) && !c.marks.has(cueNot))
		case nameTerm:
			return past || isReason || c.marks.has(cueTelling)
		default:
			describes := isReason && c.marks.has(cueVerb) && !c.marks.has(cueNot) && t.column.Type != problem.TypeSet
			return past || lacking && t.kind == memberTerm || c.marks.has(cueTelling) || describes
		}
	})
}

// disowns finds the "never again" or "so not that" which refuses the thing just spoken of.
func (c *clause) disowns() bool {
	refers := c.marks.some(func(m *mark) bool {
		return slices.Contains([]string{"again", "that", "there", "those", "them", "thanks"}, m.tokens[len(m.tokens)-1].Word)
	})
	return (refers && c.marks.has(cueNot, cueNo, cueVeto) || c.marks.has(cueOtherwise) && c.joint == cueSo) && !c.marks.has(cueIndifferent) &&
		!c.marks.some((*mark).states) && !c.marks.some((*mark).foreign) && !c.marks.some((*mark).compares)
}

// doubtNarrative doubts a term that stands beside unknown words with no sign that it is wanted, since those words may
// be the verdict on it: "I got burned by Dell", "sushi gives me hives", "under 8 hours is rubbish".
func (c *clause) doubtNarrative() {
	if c.stance != (stance{}) || c.wishes() || c.marks.some((*mark).denies) || isCondition(c.joint) || c.marks.has(cueFine, cueOffer) ||
		len(c.terms) != 1 {
		return
	}
	t := c.terms[0]
	before, after := c.marks[:t.at], c.marks[t.end+1:]
	told := before.some(isPerson) && before.some((*mark).foreign) && t.column.Type != problem.TypeSet
	judged := !before.has(cueSubject, cueVerb) && after.some((*mark).foreign) &&
		(after.at(after.neighbour(-1, 1)).foreign() && after.has(cueVerb) || after.has(cueVerb) && !after.has(cueRelative, cueHaving) ||
			after.some(func(m *mark) bool { return m.word() == "me" }))
	if t.names() && told || judged && (t.names() || t.unwelcome() || t.kind == flagTerm) {
		t.doubt = "it mentions " + t.column.Name() + " without saying whether that is wanted"
	}
}

// engaged finds "I'm at the vet on Wednesday": a time, something else that the speaker does, and no word for wanting.
// With no "I" to say so, as in "vet on Wednesday", the reading is doubted.
func (r *reader) engaged(c *clause) bool {
	if !r.setting.Appointments || c.stance != (stance{}) || c.wishes() || c.marks.has(cueNot, cueBusy, cueFine) || isCondition(c.joint) ||
		len(c.terms) != 1 || c.terms[0].kind != spanTerm || c.terms[0].start || c.marks[c.terms[0].at].time.Free {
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
	at := slices.IndexFunc(c.marks, func(m *mark) bool { return m.word() == "that" })
	if previous == nil || !c.marks.at(at-1).compares() || previous.number == nil {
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

// mentionsNeed finds "I'm vegan" and "I use a wheelchair" when no column holds such a thing.
func mentionsNeed(m *mark) bool {
	return m.foreign() && slices.ContainsFunc(m.links, func(l link.Link) bool { return l.Need })
}

func isPerson(m *mark) bool { return m.is(cueSubject) && m.word() != "it" && m.word() != "there" }
