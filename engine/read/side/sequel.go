package side

import (
	"cmp"
	"slices"
	"time"

	"parley/engine/problem"
	"parley/engine/read/side/calendar"
	"parley/engine/read/side/link"
)

// answers reports whether a sentence's first clause refuses what the sentence before it only mentioned.
func (c *clause) answers(sentence []*clause) bool {
	before := sentence[len(sentence)-1]
	return !before.wishes() && !before.refuses() && before.marks.some((*mark).states) && c.disowns()
}

// disowns finds the "never again", "something else" or "I'm out" which refuses the thing just spoken of.
func (c *clause) disowns() bool {
	denials := 0
	for _, m := range c.marks {
		if m.is(cueIndifferent, cueCorrection, cueChat) || m.states() || m.foreign() || m.compares() || m.linked(link.Name) {
			return false
		}
		if m.denies() {
			denials++
		}
	}
	refers := c.marks.some(func(m *mark) bool { return m.ends("again", "that", "there", "those", "them", "thanks") })
	curt := len(c.marks) == 1 && (c.joint == cueSo || c.marks[0].is(cueSour) || c.marks[0].says("no")) ||
		len(c.marks) <= 2 && (c.marks[len(c.marks)-1].is(cueSoft) || c.marks[len(c.marks)-1].ends("not", "way"))
	refuses := (refers || curt) && (denials == 1 || c.marks.has(cueSour))
	elsewhere := c.marks.some(func(m *mark) bool { return m.is(cueOtherwise) && m.says("something", "somewhere") })
	if c.marks.has(cueOtherwise) {
		// "Otherwise I'm out" is a threat, which only makes the wish firmer.
		return denials == 0 && !c.walksAway() && (elsewhere || c.joint == cueSo)
	}
	return refuses || c.walksAway()
}

// walksAway finds "I'm out" and "no deal".
func (c *clause) walksAway() bool {
	return c.marks.has(cueVeto, cueBusy) && !c.marks.some(func(m *mark) bool { return m.states() || isNoun(m) || m.denies() })
}

// reviseBy lets the next clause say what a plain statement was told for, and reports whether it did:
// "we did Spain, so not there again", "I leave at 3, so it must end before then", "we have our own, so it's not needed".
func (c *clause) reviseBy(next *clause) bool {
	if len(c.terms) != 1 || isCondition(c.joint) {
		return false
	}
	t := c.terms[0]
	waived := next.marks.has(cueIndifferent) && !next.marks.some((*mark).states)
	switch {
	case c.isRefusedBy(next):
		c.stance, next.understood = stance{force: hard, denied: true}, true
		if next.marks.has(cueSoft, cueLiking) {
			c.stance.force = soft
		}
		for i, m := range c.marks {
			m.used = m.used || !m.denies() || i > t.at
		}
	case t.kind == spanTerm && next.marks.has(cueBeforehand) && len(t.spans[0].Windows) == 1:
		// "Then" is the one end of the window that is not the day's own.
		window := &t.spans[0].Windows[0]
		then := cmp.Or(window.From, window.To)
		if *window = (calendar.Window{From: then, To: 24 * time.Hour}); next.refuses() {
			*window = calendar.Window{To: then}
		}
		t.deadline, next.understood = false, true
		c.stance = stance{force: hard, denied: !c.marks.has(cueBusy)}
	case next.joint == cueColon && c.bare() && waived,
		next.joint == cueSo && !c.wishes() && !c.refuses() && (waived ||
			t.names() && t.column.Type != problem.TypeSet && next.marks.some(func(m *mark) bool { return alike(c.marks[t.at], m) })):
		if c.terms = nil; waived {
			c.stance.force = indifferent
		}
	default:
		return false
	}
	return true
}

// isRefusedBy reports whether the clause names a case and the next refuses it: "over $40 and I'm out", "no yard, no deal".
func (c *clause) isRefusedBy(next *clause) bool {
	t := c.terms[0]
	switch {
	case next.opener.is(cueOr), next.joint == cueBecause, isCondition(next.joint), !next.disowns():
		return false
	case c.stance.force != unmarked || c.marks.has(cueWant, cueVeto, cueBusy):
		return false
	case c.marks[:t.at].some((*mark).denies):
		return c.marks[0].is(cueNo, cueWithout) && desirable(t) && next.walksAway()
	case t.kind == boundTerm:
		return t.unwelcome() || t.implied && !c.marks.has(cueHaving) && next.joint == cueSo || !t.welcome() && next.walksAway()
	case t.kind == flagTerm:
		return next.joint == cueColon || !c.marks.some(isPerson)
	}
	return t.names() && !c.marks.at(t.at-1).compares() || t.kind == spanTerm && !c.marks.some(isNoun)
}

// modify lets a clause with no terms change the wishes before it: "..., but it's not a dealbreaker", "..., that's a must".
func (r *reader) modify(c *clause) {
	ms, attached := c.marks, c.joint != ""
	aboutMore := ms.some(func(m *mark) bool { return m.foreign() && !c.yields() || m.linked(link.Name) }) || !attached && ms.has(cueCommon)
	if len(r.wishes) == 0 || c.heads || c.understood || aboutMore || ms.has(cueOtherwise, cueChat) {
		return
	}
	last := r.wishes[len(r.wishes)-1].clause
	if w := r.wishes[len(r.wishes)-1]; ms.some(func(m *mark) bool { return m.is(cueTop) && m.ends("order") }) && w.rule.Predicate != nil &&
		len(categories(*w.rule.Predicate)) > 1 {
		order := categories(*w.rule.Predicate)
		w.rule.Kind, w.rule.AttributeID, w.rule.Order, w.rule.Predicate = problem.Preference, w.rule.Predicate.AttributeID, order, nil
		c.understood = true
		return
	}
	softens := c.softens(last)
	hardens := ms.has(cueHard, cueDealbreaker) && !ms.has(cueNot, cueIndifferent) &&
		(!ms.says("i", "we") || len(ms) == 2) && (attached || ms.has(cueRelative, cueSubject) || len(ms) == 1)
	c.understood = softens || hardens
	last.understood, last.confirmed = last.understood || c.understood, softens && c.joint == cueBut
	for _, w := range slices.Backward(r.wishes) {
		switch {
		case w.clause != last || !c.understood:
			return
		case w.rule.Predicate == nil:
		case softens:
			w.soften()
		case w.tier == 0:
			w.rule.Kind = problem.Limit
		}
		w.unsure = false
	}
}

// softens reports whether a clause with no terms makes a preference of the one before it.
func (c *clause) softens(last *clause) bool {
	ms := c.marks
	switch {
	case ms.some(func(m *mark) bool { return m.is(cueSoft) && (c.joint != "" || len(m.tokens) > 1) }):
		return true
	case last.stance.force == hard || last.refuses():
		return false
	case c.joint == cueBut:
		anything := ms.has(cueAny) || ms.says("either")
		return ms.has(cueEasy) && (!ms.has(cueNot) || c.yields()) || ms.has(cueIndifferent) || anything && ms.has(cueFine) || c.takesAny()
	}
	return ms.has(cueEasy) && !ms.has(cueNot) && (!ms.has(cueAny, cueRelative) || c.opener.is(cueOr))
}

// yields reports whether the clause gives way in a whole phrase, which holds whatever other words stand around it.
func (c *clause) yields() bool {
	return c.joint == cueBut && (c.takesAny() || c.marks.some(func(m *mark) bool { return m.is(cueSoft, cueEasy) && len(m.tokens) > 2 }))
}

// takesAny finds "but I'd go to any of them".
func (c *clause) takesAny() bool {
	ms := c.marks
	return ms.some(isPerson) && ms.part(len(ms)-3, len(ms)).says("any", "anything", "anywhere", "either") && !ms.some((*mark).denies)
}

// alternate makes one rule of "either it's thai, or it costs under $20". The second half's wishes begin at an index.
func (r *reader) alternate(second int) {
	if second == r.sentenceStart || second == len(r.wishes) {
		return
	}
	first := second - 1
	for first > r.sentenceStart && r.wishes[first-1].clause == r.wishes[second-1].clause {
		first--
	}
	both := r.wishes[first:]
	if slices.ContainsFunc(both, func(w *wish) bool {
		return w.rule.Predicate == nil || w.rule.When != nil || w.rule.Kind != both[0].rule.Kind
	}) {
		for _, w := range both {
			if w.rule.Kind == problem.Limit && both[len(both)-1].rule.When == nil {
				w.doubt("it is one of two alternatives, which could not be joined")
			}
		}
		return
	}
	joined := both[0]
	halves := [2][]problem.Predicate{}
	for i, w := range both {
		half := min(1, (first+i)/second)
		halves[half] = append(halves[half], *w.rule.Predicate)
		joined.doubt(w.rule.Doubt)
		joined.to = w.to
	}
	joined.rule.Predicate = new(either(problem.AllOf(halves[0]...), problem.AllOf(halves[1]...)))
	r.wishes = r.wishes[:first+1]
}

// referBack lets "more than that" stand for the number before it, which then only told of something.
func (c *clause) referBack(previous *clause) {
	at := slices.IndexFunc(c.marks, func(m *mark) bool { return m.says("that") })
	t := cmp.Or(previous.number, previous.lastBound())
	if !c.marks.at(at-1).compares() || t == nil || len(t.numbers) > 1 || !previous.marks[t.at].counts() ||
		previous.number == nil && !c.marks.has(cueHard) && (c.joint != cueSo || previous.wishes()) {
		return
	}
	c.marks[at].amount, c.marks[at].cues = previous.marks[t.at].amount, nil
	c.marks[at].links = []link.Link{{Kind: link.Name, Column: t.column, Weight: link.Whole}}
	previous.terms = slices.DeleteFunc(previous.terms, func(held *term) bool { return held == t })
	if next := c.marks.at(at + 1); next.is(cueQuantifier) {
		next.used = true
	}
}
