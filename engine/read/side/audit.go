package side

import (
	"fmt"
	"slices"

	"parley/engine/problem"
	"parley/engine/read/side/link"
)

// audit doubts each wish of a sentence unless its words are accounted for. The other stages read what they know and
// pass over the rest; this one decides whether the rest could have changed the meaning. A wish stays active only if
// its clauses have no word of logic left over, each of its terms is asked for, and the next clause lets it stand.
func (r *reader) audit(clauses []*clause) {
	for _, w := range r.wishes[r.sentenceStart:] {
		for i, c := range clauses {
			if c.marks[0].tokens[0].Start >= w.to || endOf(c.marks) <= w.from {
				continue
			}
			w.doubt(r.leftover(c))
			for _, k := range w.assertions(c) {
				w.doubt(r.unlicensed(k))
			}
			if endOf(c.marks) == w.to {
				r.hearOut(w, at(clauses, i+1))
			}
		}
		if w.clause.hesitates() {
			w.askFirmness()
		}
	}
}

// leftover returns why nothing in a clause can be trusted: it has a word of logic that no stage consumed.
func (r *reader) leftover(c *clause) string {
	for i, m := range c.marks {
		word := r.quote(marks{m})
		switch {
		case m.used || m.heeded:
		case m.is(cueLiking) && m.ends("be") && c.marks.at(i+1).foreign() && c.marks.at(i+2).says("to", "if"):
			return fmt.Sprintf("%q may ask for that or forbid it", r.quote(c.marks[i+1:i+2]))
		case m.is(cueHedge), m.is(cueHard) && c.asking && c.marks[0].says("is", "are", "do") && !c.marks.at(1).says("there"):
			return fmt.Sprintf("%q leaves open whether it is wanted", word)
		case m.is(cueHearsay) && !c.marks[i:].has(cueHard, cueNot, cueNo, cueLiking) && !c.marks.at(i-1).says("i", "we") &&
			!c.marks.some((*mark).compares) && !c.marks.some((*mark).counts):
			return "it may be someone else's view"
		case m.is(cueRelation) && (!m.says("ratio") || !c.marks.at(i+2).counts() || c.marks[i:].says("to")) &&
			(c.marks.some((*mark).counts) || c.marks.some((*mark).compares)),
			m.is(cueThan) && c.marks[i:].some(isRankable):
			return fmt.Sprintf("%q relates two things, and a rule compares a column with a value", word)
		case (m.is(cueNot, cueNo, cueVeto) || m.is(cueWithout) && !m.is(cueFunction)) && !c.deniesOther(i), c.strands(i):
			return fmt.Sprintf("it is not clear what %q applies to", word)
		}
	}
	return ""
}

// deniesOther reports whether the denial at mark i has an object of its own, which no column holds.
func (c *clause) deniesOther(i int) bool {
	object := c.marks.at(c.marks.neighbour(i, 1))
	mainVerb := c.marks.at(i-1).is(cueVerb) && !c.marks.at(i-2).is(cueRelative)
	// The denial in "a call at 3 that I can't move" is about the call.
	relative := c.onlyTimes() && c.marks.part(c.terms[0].end, i).has(cueRelative)
	return c.stance.force >= tolerant || relative || !c.marks[i].is(cueVeto) && !mainVerb && (isNoun(object) || object.linked(link.Name))
}

// strands reports whether mark i is a comparator that no number took, beside a number that was read without one.
func (c *clause) strands(i int) bool {
	m := c.marks[i]
	vague := m.says("before", "after", "past", "budget", "within", "inside", "since", "plus", "capacity")
	if !m.is(cueLt, cueGt, cueLe, cueGe, cueBeyond, cueOrBeyond) && !m.says("less", "fewer", "between") || m.ends("us") || vague {
		return false
	}
	from, to := c.region(i)
	return slices.ContainsFunc(c.terms, func(t *term) bool {
		agrees := m.is(cueLe, cueGe) && t.op == opOf(m, t.column)
		return t.kind == boundTerm && t.implied && t.at >= from-1 && t.at <= to && !agrees
	})
}

// hearOut lets a clause that has no terms of its own cast doubt on the wish before it.
func (r *reader) hearOut(w *wish, next *clause) {
	switch {
	case next != nil && next.faultsIt() && w.affirms() && !w.clause.marks.has(cueHard, cueWant) && !w.clause.refuses():
		w.doubt(fmt.Sprintf("%q may take it back", r.quote(next.marks)))
	case next == nil || len(next.terms) > 0 || next.understood:
	case len(next.marks) <= 2 && next.marks[0].denies() && next.marks[len(next.marks)-1].ends("more", "less") && w.clause.lastBound() != nil:
	case next.joint == cueBut && next.marks.has(cueHedge),
		next.joint == cueSo && next.marks.some((*mark).counts) && w.clause.lastBound() != nil,
		next.retracts() && w.affirms() && !w.clause.refuses() && !w.clause.stance.denied:
		w.doubt(fmt.Sprintf("%q may take it back", r.quote(next.marks)))
	case next.joint == cueBut && w.rule.Kind == problem.Limit && w.clause.stance.force != hard &&
		!next.marks.has(cueHard, cueWant, cueNo, cueVeto, cueTop) && !w.clause.refuses():
		// "But" always gives something up, and most often it is the wish's firmness.
		w.askFirmness()
	}
}

// faultsIt finds the "but too far" or "and it's too slow" that is said of the thing before it.
func (c *clause) faultsIt() bool {
	too := c.marks.index(cueToo)
	lead := c.marks.part(0, too)
	return too >= 0 && too < len(c.marks)-1 && !lead.some((*mark).denies) &&
		(lead.at(0).says("it", "that", "they") || c.joint == cueBut && !lead.some(isNoun) && !lead.some(isRankable))
}

// retracts reports whether a clause with nothing of its own to deny turns on the one before: "but I'm not convinced".
func (c *clause) retracts() bool {
	objects := c.marks.some(func(m *mark) bool { return (m.is(cueNot, cueVeto, cueHedge, cueSour) || m.says("no")) && !m.used })
	insists := c.marks.has(cueHard) && !c.marks[len(c.marks)-1].says("not") || c.marks.some((*mark).compares)
	return objects && !c.opener.is(cueOr) && !insists && !c.marks.has(cueSoft, cueIndifferent, cueEasy, cueOtherwise) &&
		(c.joint == cueBut || !c.marks.some(isNoun) && c.joint != cueBecause && !isCondition(c.joint))
}

// hesitates reports whether the clause's words are used as often for a limit as for a preference: "I'd like it under $50".
func (c *clause) hesitates() bool {
	bounded := slices.ContainsFunc(c.terms, func(t *term) bool { return t.kind == boundTerm && !t.implied && t.op != problem.Eq })
	return !c.understood && !c.marks.has(cueHard, cueSoft) && (c.marks.has(cueDistaste) || c.marks.has(cuePolite) && bounded)
}
