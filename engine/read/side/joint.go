package side

import (
	"slices"

	"parley/engine/read/side/link"
)

// excepts tells "any day but Friday" from "any day, but ideally Friday".
func excepts(left, rest marks) bool {
	next := stretch(rest)
	listsOnly := !next.has(cueSubject, cueSoft, cueLiking, cueHard) &&
		!next.some(func(m *mark) bool { return m.denies() || m.compares() || m.isComparative() })
	return left.has(cueAny) && (!left.some((*mark).states) || next.at(0).tellsTime() && len(next) == 1) && next.some((*mark).states) &&
		listsOnly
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
	switch {
	case onlyLooksLikeJoint(current, m, rest.at(0)):
		return "", false
	case m.is(cueComma, cueAnd, cueOr):
		return listJoint(left, m, rest), false
	case m.is(cueOutranks, cueYields):
		return pickCue(m, cueOutranks, cueYields), false
	case outranks(left, m, next):
		return cueOutranks, false
	case m.is(cueNext) && opensRank(left, m, next):
		return cueNext, false
	case m.is(cueWithout) && len(left) > 0 && (rest.at(0).denies() || rest.at(0).is(cueSubject)):
		return cueBut, false
	case m.is(cueWith) && left.has(cueTop, cueSoft) && next.has(cueNext, cueLast):
		return cueComma, false
	case m.is(cueWhere):
		return cueAnd, false
	case runsOn(current, m, next):
		return cuePause, true
	}
	return pickCue(m, cueOnlyIf, cueUnless, cueIf, cueBecause, cueSo, cueBut, cueColon, cuePause), false
}

// onlyLooksLikeJoint finds "4 stars and up", "since 1990", "not so loud" and "Monday: 9 to 5".
func onlyLooksLikeJoint(current *clause, m, next *mark) bool {
	left := current.marks
	previous := left.at(len(left) - 1)
	switch {
	case m.is(cueTrailing):
		return left.part(len(left)-trailReach, len(left)).some(isRanked) && (!m.is(cueAnd) || previous.counts() || next == nil)
	case m.is(cueBecause):
		return m.is(cueGe) && next.counts()
	case m.says("so"):
		return next.states() && previous.is(cueNot, cueVerb) || previous == nil && current.joint == ""
	}
	return m.is(cueColon, cuePause) && previous.tellsTime() && next.tellsTime()
}

// retag gives a joint the meaning that it has where it stands. left is its clause so far, and said its sentence.
func retag(said, left marks, m *mark, rest marks) {
	previous := left.at(len(left) - 1)
	switch {
	case m.says("but") && excepts(left, rest):
		m.cues = []cue{cueWithout}
	case m.says("but") && rest.at(0).says("only") && said.has(cueFine, cueOffer) && said.some((*mark).states) &&
		stretch(rest).some((*mark).states) &&
		!said.some((*mark).tellsTime):
		// "I'd take a diesel, but only under $9,000" sets a condition.
		m.cues = []cue{cueOnlyIf}
	case m.says("but") && previous.counts() && rest.at(0).is(cueLt, cueLe, cueGt, cueGe):
		m.cues = []cue{cueAnd}
	case (m.says("but") || m.is(cueComma)) && rest.at(0).is(cueTrailing) && rest[0].says("not"):
		m.cues = []cue{cueFunction}
	case m.says("if") && len(m.tokens) == 1 && previous.is(cueIndifferent),
		m.is(cueComma) && rest.at(0).says("the") && rest.at(1).is(cueLiking),
		m.is(cueComma) && len(left) > 0 && len(left) <= 2 && previous.is(cueLoose) && rest.at(0).counts() && !left.some((*mark).counts):
		// These join nothing: "I don't care if it's loud", "the sooner, the better", "at minimum, 4".
		m.cues = []cue{cueFunction}
	case m.is(cueNext) && m.ends("then", "that") && said.some(isHours) && !said.has(cueSoft, cueLiking, cueTop) &&
		!rest.has(cueSoft, cueLiking, cueLast):
		// "Until noon and then from 3" ranks nothing.
		m.cues = []cue{cueAnd}
	case m.is(cueColon, cuePause, cueComma) && !m.says(";") && headsHours(left, m, rest):
		m.cues = []cue{cueFunction}
	case m.says("(") && previous.linked(link.Name) && rest.at(0).linked(link.Scale) && len(stretch(rest)) == 1,
		m.says(")") && previous.linked(link.Scale) && left.at(len(left)-2).says("("):
		// "Price (lower)" is one thing.
		m.cues = []cue{cueFunction}
	case m.is(cueComma) && left.some((*mark).counts) && rest.at(0).is(cueLoose) && (len(stretch(rest)) == 1 || rest[0].says("which")):
		m.cues = []cue{cueFunction}
	case (m.is(cueColon) || m.says("-")) && isLabel(left) && (rest.at(0).counts() || rest.at(0).compares()):
		m.cues = []cue{cueFunction}
	}
}

func isHours(m *mark) bool { return m.tellsTime() && m.time.Window != nil }

func isDay(m *mark) bool { return m.tellsTime() && m.time.Window == nil }

// headsHours finds the marks that part a diary's entry and not a sentence: "Booked (Mon): 9-10", "Monday: busy 9-12".
func headsHours(left marks, m *mark, rest marks) bool {
	next := stretch(rest)
	if len(next) == 0 {
		next = stretch(rest.part(1, len(rest)))
	}
	isEntry := func(m *mark) bool {
		return m.tellsTime() || m.is(cueFunction, cueBusy, cueFine, cueOr) && !m.is(cueSubject, cueVerb, cueHard)
	}
	other := func(m *mark) bool { return !isEntry(m) }
	switch {
	case len(left) == 0 || len(next) == 0 || left.some(isHours):
		return false
	case !left.some(isDay):
		return m.says("(") && !left.some(other) && isDay(next[0]) || m.is(cueColon) && left.some(isEvent) && next[0].tellsTime()
	case next.some(isDay):
		return false
	case m.is(cueColon):
		return true
	}
	return !left.some(other) && (!left.has(cueBusy) || !next.some(other))
}

// isLabel finds the "Maximum weight" of "Maximum weight: 7 kg".
func isLabel(ms marks) bool {
	return ms.some(func(m *mark) bool { return m.linked(link.Name) || m.compares() }) && !takesStance(ms) &&
		!ms.some(func(m *mark) bool {
			return m.counts() || m.linked(link.Value, link.Flag, link.Option) && !m.linked(link.Name)
		})
}

// listJoint tells a comma, "and" or "or" inside a list from one between clauses.
func listJoint(left marks, m *mark, rest marks) cue {
	joint, next := pickCue(m, cueComma, cueOr, cueAnd), stretch(rest)
	first := slices.IndexFunc(next, (*mark).states)
	switch {
	case joint == cueOr && left.at(len(left)-1).is(cueSubject):
		m.cues = []cue{cueFunction}
	case joint == cueAnd && left.some((*mark).denies) && left.some((*mark).states) && (&clause{marks: next}).commands() && first > 0:
		// The denial of "skip the insurance and book 3 days" ends at the next order.
		return joint
	case len(left) == 0 || len(next) == 0, joint == cueComma && !continuesList(left, rest):
		return joint
	case joint == cueOr:
		// "Or I'm not coming" is a threat, and "or it has to be thai" an alternative.
		switch subject := next.index(cueSubject); {
		case first < 0 && (next.has(cueVeto, cueNot, cueNo, cueEasy) || subject >= 0):
			return cuePause
		case subject >= 0 && subject < first && !next.has(cueHard):
			return cueOr
		}
	case left.says("both", "neither") && !left.some((*mark).states) && joint != cueComma, m.says("but"):
		// "At least 30 but at most 60 loaves" is about one thing.
	case left.some(isMoney) && next.some(isMoney), takesStance(next) && standsAlone(left, next, first),
		left.has(cueTop) && next.has(cueNext, cueLast):
		return joint
	}
	return ""
}

// standsAlone reports whether the stance in next is its own, and not one that the list shares: "thai and pizza are out".
func standsAlone(left, next marks, first int) bool {
	lead := next.part(0, first)
	if takesStance(lead) && !lead.some((*mark).compares) || first < 0 && next.has(cueSubject) {
		return left.some((*mark).states) || takesStance(left) || left.some((*mark).foreign)
	}
	return takesStance(left) || left.some((*mark).compares) || next.some((*mark).compares) ||
		left.some((*mark).leans) != next.some((*mark).leans)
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
	case last == nil || first == nil || left.at(len(left)-1).says("please", "yes"),
		next.has(cueWant) && !closed && left.some((*mark).denies):
		return false
	case alike(last, first):
		return true
	}
	isItem := func(m *mark) bool { return m.linked(link.Value, link.Flag) || m.foreign() }
	wanted := closed && !left.some((*mark).denies) && !first.foreign()
	return isItem(last) && isItem(first) && !takesStance(next) && (next.has(cueOr) || wanted)
}

// alike reports whether two marks are both times, both options, or values of one column.
func alike(a, b *mark) bool {
	return a.tellsTime() && b.tellsTime() || a.hasLink(func(l link.Link) bool {
		_, shared := b.link(link.Value, l.Column)
		return shared && l.Kind == link.Value || l.Kind == link.Option && b.linked(link.Option)
	})
}

// outranks finds "thai over pizza", "price > distance", "prefer thai to pizza" and "rather thai than pizza".
func outranks(left marks, m *mark, next marks) bool {
	if !m.says("than", "more", "better", "over", ">", "above", "before", "to") || !left.some(isRankable) || !next.some(isRankable) {
		return false
	}
	previous, first := left.at(left.neighbour(len(left), -1)), next.at(next.neighbour(-1, 1))
	switch {
	case m.is(cueThan):
		return !first.counts() || left.has(cueSoft)
	case next.some((*mark).counts):
		return false
	case m.says("more", "better"):
		return m.ends("than") && (alike(previous, first) || left.has(cueMatters) && first.linked(link.Name))
	case m.says("to"):
		return left.has(cueSoft) && alike(previous, first)
	}
	ranking := m.says(">") || left.has(cueSoft, cueTop, cueWant) || previous.linked(link.Name)
	return len(m.tokens) == 1 && (alike(previous, first) || ranking && !isRanked(first))
}

func isRankable(m *mark) bool { return m.states() || m.linked(link.Name) }

// opensRank tells "then pizza" and "second is price" from "pizza second" and "next week".
func opensRank(left marks, m *mark, next marks) bool {
	after := next.at(0)
	if m.says("next") && len(m.tokens) == 1 && (after.tellsTime() || after != nil && !after.is(cueVerb) && !after.states()) {
		m.cues = []cue{cueCommon}
		return false
	}
	return len(left) == 0 || m.ends("then", "by") || next.some(isRankable) && !left.at(len(left)-1).is(cueVerb)
}

// runsOn finds a clause that begins with no joint: "no sushi i had it yesterday", "under $30 ideally thai".
func runsOn(current *clause, m *mark, next marks) bool {
	left, conditional := current.marks, isCondition(current.joint)
	if left.has(cueIndifferent) && left.some(isRankable) && (m.says("just") || m.is(cueHard)) {
		return true
	}
	fronted := left.at(0).says("for") || left.at(0).is(cueAny) && (left.at(1).compares() || left.at(1).linked(link.Name)) ||
		(left.at(0).says("with", "without") || left.at(0).says("above", "over", "past")) && m.says("it", "there") && !takesStance(left)
	// A bound that only sets the case: "with 6 or more beds we need …", "a lease over 3 years has to …".
	setsCase := left.at(0).says("with") && m.is(cueSubject) && next.has(cueHard) || left.at(0).says("a", "an") && m.ends("to", "must")
	fronted = fronted || setsCase && left.some((*mark).compares) && !takesStance(left)
	complete := left.some((*mark).states) && !fronted && (takesStance(left) || left.some((*mark).compares) || conditional) ||
		conditional && left.some((*mark).foreign)
	switch previous := left.at(len(left) - 1); {
	case !complete:
		return false
	case m.is(cueSubject) && len(left) == 3 && left[0].says("it") && !next.some(isRankable):
		// "It's Wednesday I can't do" is one clause.
		return false
	case m.is(cueSubject):
		return !previous.is(cueRelative, cueVerb, cueOr) && !left.part(len(left)-4, len(left)).has(cueCleft) &&
			(m.says("i") || next.at(0).is(cueVerb, cueHard, cueWant, cueSoft, cueLiking, cueNot, cueFine, cueOffer, cuePast))
	default:
		restricts := m.says("only") && next.at(0).is(cuePreposition)
		closed := previous.states() && !previous.tellsTime() || previous.compares() || previous.is(cuePer, cueEach)
		return m.is(cueSoft, cueHard) && !restricts && closed && !conditional && next.some((*mark).states)
	}
}
