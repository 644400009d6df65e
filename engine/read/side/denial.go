package side

import (
	"fmt"
	"slices"
	"strings"

	"parley/engine/problem"
)

// group is terms said in one breath, which a denial covers together: "no sushi over $30" allows cheap sushi.
type group struct {
	terms   []*term
	negated bool
	// or says that the group is an alternative to the one before it.
	or bool
	// opener is the word that denied the group, and own says that it stands before this group and not an earlier one.
	opener *mark
	own    bool
}

// groups works out what each denial in the clause covers.
func (r *reader) groups(c *clause, terms []*term, from int) []*group {
	var groups []*group
	for _, t := range terms {
		gap := c.marks.part(from, t.at)
		from = t.end + 1
		var last *group
		if len(groups) > 0 {
			last = groups[len(groups)-1]
		}
		joint := lastJoint(gap)
		if joint >= 0 && last != nil {
			c.denyAfter(groups, gap[:joint])
		}
		lead := gap
		if joint >= 0 && (last != nil || !gap[joint].is(cueOr) && gap[:joint].some((*mark).foreign)) {
			lead = gap[joint+1:]
		} else if last != nil && gap.has(cueVeto, cueFree) {
			c.denyAfter(groups, gap[:gap.index(cueVeto, cueFree)+1])
		}
		g := r.denyBefore(c, t, lead)
		switch {
		case last == nil:
		case joint >= 0:
			g.or = gap[joint].is(cueOr) || gap[joint].is(cueComma) && c.marks[t.at:].has(cueOr)
			if !c.frees(t) {
				g.inherit(last, lead)
			}
		case last.or && !last.negated && !g.negated && last.terms[0].kind != boundTerm && t.kind == boundTerm && !t.negated &&
			!slices.ContainsFunc(terms, func(o *term) bool { return o.kind == boundTerm && o.at < t.at }):
			// The price in "an SUV or a minivan under $30k" holds for both.
		case last.takes(g, lead):
			t.negated = t.negated != g.negated
			last.terms = append(last.terms, t)
			continue
		}
		groups = append(groups, g)
	}
	if len(groups) > 0 {
		c.denyAfter(groups, c.marks.part(from, len(c.marks)))
	}
	return groups
}

func lastJoint(gap marks) int {
	for at, m := range slices.Backward(gap) {
		if m.joins() {
			return at
		}
	}
	return -1
}

// denyBefore starts a group with the denials that lead up to its first term.
func (r *reader) denyBefore(c *clause, t *term, lead marks) *group {
	g := &group{terms: []*term{t}}
	for at, m := range lead {
		// In "school pickup means I must be done by 2", the pickup is only the reason.
		explains := m.is(cueActivity) && lead[at+1:].has(cueHard, cueFine, cueNot, cueNo)
		busy := m.is(cueBusy, cueVeto) && t.timely() && !lead[:at].has(cueBusy) && !explains && !t.deadline && !c.frees(t)
		m.heeded = m.heeded || t.settled
		if m.used || t.settled || !m.denies() && !busy {
			continue
		}
		between := lead[at+1:]
		if object := slices.IndexFunc(between, (*mark).foreign); object >= 0 && !busy && t.kind != spanTerm && !between.has(cueOr) {
			// The denial may belong to a word that was not understood: "nothing crowded with parking".
			isNoun := t.kind == boundTerm || !c.isVerb(t.at-len(between)+object)
			if t.welcome() && isNoun || m.is(cueNo, cueWithout) && between[object:].has(cueWith) {
				m.heeded = true
				continue
			}
			if t.kind != boundTerm && between[object:].has(cueWith, cueVerb) {
				t.doubt = fmt.Sprintf("%q may deny %s rather than %s", m.word(), r.quote(between[object:object+1]), t.column.Name())
			}
		}
		since := lead.part(slices.Index(lead, g.opener), at)
		if g.opener.is(cueNot) && m.is(cueNot) && !since.has(cueRelative) && !since.some(isNoun) && t.kind != boundTerm {
			t.doubt = "it does not refuse " + t.column.Name() + ", which is not yet to ask for it"
		}
		g.own, m.heeded = true, true
		if m.is(cueWithout) || between.at(0).compares() && m.says("no", "not") && !lead.at(at-1).is(cueVerb) {
			t.negated = !t.negated
		} else {
			g.negated, g.opener = !g.negated, m
		}
	}
	return g
}

// inherit carries a denial along a list: "no sushi or stairs", "I can't do Mondays and phone calls".
func (g *group) inherit(last *group, lead marks) {
	t, previous := g.terms[0], last.terms[len(last.terms)-1]
	if g.own || t.settled || t.welcome() && t.column != previous.column || lead.has(cueWith, cueHard, cueWant) {
		return
	}
	if t.kind == boundTerm && t.column != previous.column && !last.negated {
		return
	}
	if g.or || t.column == previous.column && t.kind != boundTerm || last.opener.is(cueNot) {
		g.negated, g.opener = last.negated, last.opener
		if last.own && previous.negated && !previous.settled && (g.or || last.negated || t.kind == memberTerm) && t.kind != boundTerm {
			t.negated, g.own = !t.negated, true
		}
		// "Not this or that" is neither.
		g.or = g.or && g.negated == g.own
	}
}

// takes reports whether the next term, with no conjunction before it, belongs to the same group.
func (g *group) takes(next *group, lead marks) bool {
	t := next.terms[0]
	switch {
	case t.kind == spanTerm && g.terms[0].kind == spanTerm && t.column == g.terms[0].column && !g.negated:
		return false
	case !g.negated:
		return !next.negated
	case t.welcome() && !t.negated, t.settled, !t.testable(), !g.terms[0].testable():
		return false
	case next.negated:
		return lead.has(cueRelative)
	case g.opener.is(cueNo):
		return !lead.has(cueWith) && (t.kind == boundTerm && !t.implied || t.kind == spanTerm || t.negated || g.terms[0].kind == spanTerm ||
			len(lead) > 0 && lead[0].is(cueFunction))
	}
	return true
}

// denyAfter applies the denials that follow their terms: "sushi is out", "Mondays don't work", "nut free".
func (c *clause) denyAfter(groups []*group, tail marks) {
	last := groups[len(groups)-1]
	t := last.terms[len(last.terms)-1]
	if free := tail.at(0); (free.is(cueFree) || free.says("off", "disabled") && len(tail) == 1 && t.kind == flagTerm) &&
		(t.kind == flagTerm || t.kind == memberTerm) {
		t.negated, free.used, free.cues = !t.negated, true, []cue{cueFunction}
	}
	flip := false
	for at, m := range tail {
		switch {
		case m.used:
		case c.turns(last, tail, at):
			flip, m.used, m.heeded = !flip, m.is(cueVeto, cueBusy), true
		case m.is(cueVeto) && last.negated:
			m.heeded = true
		case m.is(cueNot) && tail.at(at-1).is(cueVerb) && !tail[:at].has(cueRelative, cueSubject) && !last.negated && t.doubt == "":
			t.doubt = "it denies something of " + t.column.Name() + " in words that were not understood"
		}
	}
	for _, g := range slices.Backward(groups) {
		if !flip || g != last && (g.own || g.negated) {
			return
		}
		g.negated, g.own, g.or = !g.negated, true, false
	}
}

// turns reports whether tail[at], which follows the group, turns it around.
func (c *clause) turns(g *group, tail marks, at int) bool {
	t, m := g.terms[len(g.terms)-1], tail[at]
	switch before, rest := tail[:at], tail[at+1:]; {
	case m.is(cueDealbreaker):
		return g.negated || t.negated || !desirable(t)
	case m.is(cueVeto):
		// "Can't eat nuts allergy" says it twice, where "nothing quiet is out" does turn around.
		if g.negated && before.some((*mark).joins) {
			return false
		}
		return !g.opener.is(cueNot) || m.says("is", "are")
	case m.is(cueBusy):
		// The activity in "done by 3 for school pickup" is only the reason.
		explains := m.is(cueActivity) && (c.wishes() || c.marks.has(cueFine)) || t.deadline || c.frees(t)
		return t.timely() && !g.negated && !before.has(cueBusy, cueVeto) && !explains
	case m.is(cueNot):
		predicates := before.at(at-1).is(cueVerb, cueSubject) || at == 0 && !g.negated
		// Whatever those "under 12 may not use", they are not wanted.
		barred := t.kind == boundTerm && !t.implied && (!t.welcome() || c.marks[0].is(cueAny) && t.column.Type != problem.TypeMoney) &&
			(rest.at(rest.neighbour(-1, 1)).acts() || rest.at(0).says("be") && (strings.HasSuffix(rest.at(1).word(), "ed")))
		return (predicates || at > 0 && before[at-1].says("may", "shall")) && !before.has(cueRelative) &&
			(barred || !rest.some((*mark).foreign)) && !rest.some((*mark).states)
	case m.is(cueNo):
		return len(tail) == 1 && !g.negated
	}
	return m.is(cueBad) && t.kind == leaningTerm
}

// desirable reports whether a term names something that people want to have, so that it "is a dealbreaker" when missing.
func desirable(t *term) bool {
	return t.welcome() && !t.implied || t.kind == flagTerm && !t.column.Burden ||
		t.kind == memberTerm && t.column.Type == problem.TypeSet && !t.column.Burden
}
