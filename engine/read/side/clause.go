package side

import (
	"slices"

	"parley/engine/read/side/link"
)

// clause is a part of a sentence that takes one stance toward the things in it.
type clause struct {
	marks marks
	// joint is how the clause is attached to the one before, or "" at the start of a sentence. opener is its word.
	joint  cue
	opener *mark
	// owner is the party whose columns "the rent" and "the big room" mean.
	owner string
	terms []*term
	// number is a bound that had no comparator, which a later "that" can stand for.
	number *term
	stance stance
	// leads says that a comma or a conjunction stands before the clause's own joint, and headed that a heading gave it its stance.
	leads, headed bool
	// heads says that a colon or a dash follows.
	heads bool
}

// longestClause bounds the work on one clause, whose marks are compared with one another.
const longestClause = 120

// cut divides a sentence into clauses.
func cut(sentence marks) []*clause {
	clauses := []*clause{{}}
	for i, m := range sentence {
		current := clauses[len(clauses)-1]
		rest := sentence[i+1 : min(i+1+longestClause, len(sentence))]
		if m.word() == "but" && excepts(current.marks, rest) {
			m.cues = []cue{cueWithout}
		}
		joint, keep := jointAt(current, m, rest)
		switch {
		case joint == "" && len(current.marks) < longestClause:
			current.marks = append(current.marks, m)
			continue
		case len(current.marks) > 0 || isCondition(current.joint):
			current.heads = joint == cueColon || m.word() == "-"
			current = &clause{joint: joint, opener: m}
			clauses = append(clauses, current)
		case joint != cueComma && joint != cueAnd && joint != cuePause:
			current.joint, current.opener, current.leads = joint, m, true
		}
		if keep || joint == "" {
			current.marks, current.opener = append(current.marks, m), nil
		}
	}
	return slices.DeleteFunc(clauses, func(c *clause) bool { return len(c.marks) == 0 })
}

func isCondition(joint cue) bool { return joint == cueIf || joint == cueOnlyIf || joint == cueUnless }

// excepts tells "any day but Friday" from "any day, but ideally Friday".
func excepts(left, rest marks) bool {
	next := stretch(rest)
	return left.has(cueAny) && !left.some((*mark).states) && next.some((*mark).states) && !next.has(cueSubject, cueSoft, cueLiking, cueHard) &&
		!next.some((*mark).denies) && !next.some((*mark).compares) && !next.some((*mark).isComparative)
}

// stretch returns the marks up to the next joint of any kind.
func stretch(ms marks) marks {
	if end := ms.index(cueComma, cuePause, cueColon, cueBut, cueSo, cueBecause, cueIf, cueOnlyIf, cueUnless, cueAnd); end >= 0 {
		return ms[:end]
	}
	return ms
}

// jointAt says whether a new clause begins at m, and whether m is a part of it.
func jointAt(current *clause, m *mark, rest marks) (joint cue, keep bool) {
	left, next := current.marks, stretch(rest)
	previous := left.at(len(left) - 1)
	switch {
	case m.is(cueTrailing) && left[max(0, len(left)-trailReach):].some(isRanked) && (!m.is(cueAnd) || previous.amount != nil),
		m.is(cueGe) && m.is(cueBecause) && rest.at(0) != nil && rest[0].amount != nil,
		m.word() == "so" && (rest.at(0).states() && previous.is(cueNot, cueVerb) || len(left) == 0 && current.joint == ""):
		return "", false
	case m.is(cueColon, cuePause) && (previous != nil && previous.time != nil && rest.at(0) != nil && rest[0].time != nil):
		return "", false
	case m.is(cueComma, cueAnd, cueOr):
		return listJoint(left, m, rest), false
	case m.is(cueOutranks, cueYields):
		return pickCue(m, cueOutranks, cueYields), false
	case outranks(left, m, next):
		return cueOutranks, false
	case m.is(cueNext) && opensRank(left, m, next):
		return cueNext, false
	case m.is(cueWithout) && previous != nil && (rest.at(0).denies() || rest.at(0).is(cueSubject)):
		return cueBut, false
	case m.is(cueWhere):
		return cueAnd, false
	case runsOn(current, m, next):
		return cuePause, true
	}
	return pickCue(m, cueOnlyIf, cueUnless, cueIf, cueBecause, cueSo, cueBut, cueColon, cuePause), false
}

// listJoint tells a comma, "and" or "or" inside a list from one between clauses.
func listJoint(left marks, m *mark, rest marks) cue {
	joint, next := pickCue(m, cueComma, cueOr, cueAnd), stretch(rest)
	first := slices.IndexFunc(next, (*mark).states)
	switch {
	case len(left) == 0 || len(next) == 0:
		return joint
	case joint == cueComma && !continuesList(left, rest):
		return joint
	case joint == cueOr:
		if next.has(cueSubject) && (first < 0 || next.index(cueSubject) < first) && !(first >= 0 && next.has(cueHard)) {
			return cuePause
		}
		return ""
	case left.some(isMoney) && next.some(isMoney):
		return joint
	case !takesStance(next):
		return ""
	case first > 0 && takesStance(next[:first]) && !next[:first].some((*mark).compares) || first < 0 && next.has(cueSubject):
		if left.some((*mark).states) || takesStance(left) || left.some((*mark).foreign) {
			return joint
		}
	case takesStance(left) || left.some((*mark).compares) || left.some((*mark).leans) != next.some((*mark).leans) || next.some((*mark).compares):
		return joint
	}
	return ""
}

// takesStance reports whether the marks are more than a list of things.
func takesStance(ms marks) bool {
	return ms.has(cueSubject, cueVerb, cueHard, cueSoft, cueLiking, cueFine, cueIndifferent, cueVeto, cueTop, cueLast, cueNot, cueNo, cueBusy) ||
		ms.some(func(m *mark) bool { return m.is(cueWant) && m.word() != "please" })
}

// continuesList reports whether what follows a comma is one more item of the kind before it.
func continuesList(left, rest marks) bool {
	next := stretch(rest)
	if len(next) == 0 {
		next = stretch(rest[min(1, len(rest)):])
	}
	last, first := left.at(left.neighbour(len(left), -1)), next.at(next.neighbour(-1, 1))
	if first.is(cueOr) {
		first = next.at(next.neighbour(next.index(cueOr), 1))
	}
	closed := next.has(cueOr) || rest.at(len(stretch(rest))).is(cueAnd)
	switch {
	case last == nil || first == nil || next.has(cueWant) && !closed && left.some((*mark).denies):
		return false
	case last.time != nil && first.time != nil:
		return true
	case sameColumn(last, first):
		return true
	}
	isItem := func(m *mark) bool { return m.linked(link.Value, link.Flag) || m.foreign() }
	return isItem(last) && isItem(first) && !takesStance(next) && (next.has(cueOr) || !left.some((*mark).denies) && !first.foreign() && closed)
}

func sameColumn(a, b *mark) bool {
	return slices.ContainsFunc(a.links, func(l link.Link) bool {
		_, shared := b.link(link.Value, l.Column)
		return shared && l.Kind == link.Value || l.Kind == link.Option && b.linked(link.Option)
	})
}

// outranks finds "thai over pizza", "price > distance", "prefer thai to pizza" and "rather thai than pizza".
func outranks(left marks, m *mark, next marks) bool {
	named := func(m *mark) bool { return m.states() || m.linked(link.Name) }
	first := next.at(next.neighbour(-1, 1))
	if !left.some(named) || !next.some(named) || first == nil || next.some(func(m *mark) bool { return m.amount != nil }) && !m.is(cueThan) {
		return false
	}
	previous := left.at(left.neighbour(len(left), -1))
	alike := previous != nil && (sameColumn(previous, first) || previous.time != nil && first.time != nil)
	switch m.word() {
	case "than":
		return true
	case "more", "better":
		return alike && m.tokens[len(m.tokens)-1].Word == "than"
	case "over", ">", "above", "before":
		return len(m.tokens) == 1 && (alike || !isRanked(first) && (m.word() == ">" || left.has(cueSoft, cueTop, cueWant) || previous.linked(link.Name)))
	case "to":
		return alike && left.has(cueSoft)
	}
	return false
}

// opensRank tells "then pizza" and "second is price" from "pizza second" and "next week".
func opensRank(left marks, m *mark, next marks) bool {
	if m.word() == "next" && len(m.tokens) == 1 && !next.at(0).is(cueVerb) && !next.at(0).states() || next.at(0) != nil && next[0].time != nil && m.word() == "next" {
		m.cues = []cue{cueCommon}
		return false
	}
	return len(left) == 0 || m.tokens[len(m.tokens)-1].Word == "then" || m.word() == "followed" ||
		next.some(func(m *mark) bool { return m.states() || m.linked(link.Name) }) && !left.at(len(left)-1).is(cueVerb)
}

// runsOn finds a clause that begins with no joint: "no sushi i had it yesterday", "under $30 ideally thai".
func runsOn(current *clause, m *mark, next marks) bool {
	left := current.marks
	previous := left.at(len(left) - 1)
	complete := takesStance(left) || left.some((*mark).compares) || isCondition(current.joint)
	switch {
	case left.has(cueIndifferent) && (m.word() == "just" || m.is(cueHard)):
		return true
	case !complete || !left.some((*mark).states) && !(isCondition(current.joint) && left.some((*mark).foreign)):
		return false
	case m.is(cueSubject):
		return !previous.is(cueRelative, cueVerb) && (next.at(0).is(cueVerb, cueHard, cueWant, cueSoft, cueLiking, cueNot, cueFine, cueOffer, cuePast) ||
			m.word() == "i")
	case m.is(cueSoft, cueHard):
		return next.some((*mark).states) && (previous.states() || previous.compares() || previous.is(cuePer, cueEach)) && !isCondition(current.joint) &&
			previous.time == nil
	}
	return false
}

func isMoney(m *mark) bool { return m.amount != nil && m.amount.last().Currency != "" }
