package side

import (
	"cmp"
	"slices"
	"strings"

	"parley/engine/problem"
	"parley/engine/read/text"
)

// sentences marks and cuts each sentence. One that only answers the sentence before it is made a part of that one:
// "Greece again? No thanks."
func (r *reader) sentences(words string) [][]*clause {
	var all [][]*clause
	for _, sentence := range text.Sentences(words) {
		ms := r.markUp(r.withSpeaker(sentence.Tokens))
		clauses := cut(ms)
		if len(clauses) == 0 {
			continue
		}
		for _, c := range clauses {
			c.questions = sentence.Question
			c.asking = sentence.Question && ms[0].is(cueVerb) && !ms.at(1).says("you")
		}
		clauses[len(clauses)-1].heads = ms[len(ms)-1].is(cueColon) || isHeading(ms) && endOf(ms) == sentence.End
		if first, n := clauses[0], len(all); n > 0 && first.joint == "" && len(all[n-1]) < longestClause && first.answers(all[n-1]) {
			first.joint, all[n-1] = cueSo, append(all[n-1], clauses...)
			continue
		}
		all = append(all, clauses)
	}
	return all
}

// withSpeaker makes a pronoun of the speaker's name where it is a subject and also a word: "June is busy", "Hope has a call".
func (r *reader) withSpeaker(tokens []text.Token) []text.Token {
	for i, token := range tokens {
		if !token.Capital() || !strings.EqualFold(token.Word, r.Party.Name()) {
			continue
		}
		_, isMonth := text.Month(token.Word)
		next, _ := cues().At(tokens, i+1)
		isSubject := next.To > i+1 && (tokens[i+1].Kind != text.Symbol || tokens[i+1].Word == "'s") && (i == 0 || tokens[i-1].Kind == text.Symbol)
		if isSubject && (isMonth || cues().Has(tokens[i:i+1], string(cueSoft))) {
			tokens[i].Word, tokens[i].Stem = "she", "she"
		}
	}
	return tokens
}

// isHeading finds a line such as "Busy slots" or "Nice to have", which needs no colon.
func isHeading(line marks) bool {
	return len(line) <= 3 && line.has(cueBusy, cueFine, cueHard, cueSoft, cueDealbreaker) && !line.has(cueSubject) &&
		!line.some(func(m *mark) bool { return m.states() || m.foreign() })
}

// readSentence turns one sentence's clauses into wishes and facts.
func (r *reader) readSentence(clauses []*clause) {
	ms := spanOf(clauses)
	r.correcting = ms.has(cueCorrection) || r.correcting && r.sentenceStart == len(r.wishes)
	r.erring = ms.some(func(m *mark) bool { return m.is(cueCorrection) && !m.says("actually", "update", "oh") }) && !ms.says("also", "too")
	r.sentenceStart, r.reported, r.bound = len(r.wishes), nil, nil
	r.onTopic = r.onTopic && len(clauses) == 1 && !ms.some((*mark).counts)
	for i, c := range clauses {
		r.analyse(c, at(clauses, i-1), at(clauses, i+1))
	}
	dropReasons(clauses)
	for _, c := range clauses[:min(len(clauses), longestClause)] {
		c.inList = slices.ContainsFunc(clauses, func(other *clause) bool { return other != c && len(other.terms) > 0 })
	}
	for i := 0; i < len(clauses) && !r.full(clauses[i].marks); i++ {
		main, condition, last := pair(clauses, i)
		first := len(r.wishes)
		switch {
		case condition != nil:
			r.readConditional(main, condition, spanOf(clauses[i:last+1]))
			i = last
		case !r.readFacts(main):
			r.readClause(main, at(clauses, i+1))
		}
		if main.joint == cueOr {
			r.alternate(first)
		}
	}
	r.audit(clauses)
	for i, c := range clauses {
		if !r.full(c.marks) {
			r.account(c, isReason(c, at(clauses, i+1)) || c.complains(at(clauses, i-1)))
		}
	}
	if last := clauses[len(clauses)-1]; last.heads {
		r.heading = &last.stance
		r.heading.denied = last.refuses()
	}
}

// at returns the item at an index, or nil when there is none.
func at[T any](items []*T, i int) *T {
	if i < 0 || i >= len(items) {
		return nil
	}
	return items[i]
}

func spanOf(clauses []*clause) marks {
	var all marks
	for _, c := range clauses {
		if c.opener != nil && isCondition(c.joint) {
			all = append(all, c.opener)
		}
		all = append(all, c.marks...)
	}
	return all
}

func isReason(c, next *clause) bool {
	return c.joint == cueBecause || next != nil && next.joint == cueSo
}

// complains finds the reason that follows a refusal with no "because": "not Devon, the traffic is dreadful".
func (c *clause) complains(previous *clause) bool {
	return previous != nil && previous.refuses() && len(previous.terms) > 0 && len(c.terms) == 0 &&
		(c.joint == cueComma || c.joint == cuePause) &&
		c.marks.has(cueVerb, cueSubject, cueVeto, cueToo) && !c.marks.has(cueHard, cueWant, cueSoft, cueNo) && !c.marks.some(mentionsNeed) &&
		!c.marks.some((*mark).compares)
}

// analyse finds a clause's terms and its stance.
func (r *reader) analyse(c, previous, next *clause) {
	if previous != nil {
		r.follow(c, previous)
	}
	r.findTerms(c)
	c.stance = stanceOf(c)
	if previous != nil && previous.refuses() && c.marks[0].is(cueFine) && c.marks[0].says("so", "as") {
		c.stance = stance{force: hard, denied: true} // "…is unacceptable, as is …"
	}
	if n := len(c.terms); n > 0 {
		r.topic = c.terms[n-1].column
	}
	c.explanatory, c.conceded = isReason(c, next), next != nil && next.joint == cueBut && next.marks.has(cueHard, cueWant)
	if next == nil || !c.reviseBy(next) {
		c.dropAsides(isReason(c, next))
	}
	if c.mentionsOnly() && isReason(c, next) && next != nil && next.marks.some((*mark).states) {
		c.terms = nil
	}
	if c.stance == (stance{}) && !isCondition(c.joint) {
		r.inheritStance(c, previous)
	}
	if previous == nil && !c.bare() {
		r.heading = nil
	}
	r.placeTimes(c, previous)
	if c.asking && c.stance.force == unmarked {
		c.stance.force = soft
	}
}

// follow settles what a clause can take over from the one before it.
func (r *reader) follow(c, previous *clause) {
	n := len(previous.terms)
	r.onTopic = n > 0 && (previous.terms[n-1].kind == nameTerm || c.joint == cueBut || isCondition(c.joint) ||
		previous.terms[n-1].kind == boundTerm && previous.marks.says("enough", "too") ||
		c.marks.has(cueSoft, cueLiking) || c.marks.some((*mark).denies))
	if c.joint == cueNext && isCondition(previous.joint) {
		// The "then" of "if ... then" ranks nothing.
		c.joint = cueComma
	}
	if previous.marks.some(func(m *mark) bool { return m.denies() && !m.used }) {
		r.bound = nil
	}
	c.referBack(previous)
	if c.opener.says("instead") && n > 0 && previous.terms[n-1].kind == boundTerm {
		// The number in "2 instead of 3" is withdrawn, and not a second choice.
		c.settle()
		c.joint = cueComma
	}
}

// inheritStance gives a clause that takes no stance the one of its heading, or of the list that it goes on with.
func (r *reader) inheritStance(c, previous *clause) {
	switch {
	case previous != nil && previous.introduces(c):
		c.stance, c.headed = previous.stance, true
		c.stance.denied = c.joint == cueColon && c.bare() && previous.refuses()
	case !c.bare():
	case previous != nil && (previous.headed || (c.joint == cueAnd || c.joint == cueOr) && previous.stance.force == soft):
		c.stance, c.headed = previous.stance, previous.headed
		if c.stance.rank != "" {
			c.stance.rank = cueNext
		}
	case previous == nil && r.heading != nil:
		if c.stance, c.headed = *r.heading, true; c.stance.rank != "" {
			r.heading.rank = cueNext
		}
	case previous == nil && r.numbered && len(c.terms) == 1 && c.terms[0].kind == nameTerm:
		c.stance = stance{force: soft, rank: cueNext}
	}
}

// introduces finds the heading in "Must have: parking" and "Ideally, thai".
func (c *clause) introduces(next *clause) bool {
	return !slices.ContainsFunc(c.terms, (*term).testable) && !isCondition(c.joint) &&
		(next.joint == cueColon || next.joint == cuePause && next.bare() || len(c.marks) <= 2 && c.stance.force == soft)
}

// readClause reads a clause that has no "if", though it may hold a condition: "on Monday I can't start before 11".
func (r *reader) readClause(c, next *clause) {
	if len(c.terms) == 0 {
		r.modify(c)
		return
	}
	if next != nil {
		c.rankAbove(next)
	}
	terms, given := c.splitCondition(r.offers(c))
	var when *problem.Predicate
	from := 0
	if len(given) > 0 {
		parts := make([]problem.Predicate, len(given))
		for i, t := range given {
			lead := c.marks.part(t.at-3, t.at)
			if denial := lead.at(lead.index(cueNo, cueWithout)); denial != nil {
				t.negated, denial.heeded = !t.negated, true
			}
			parts[i] = r.condition(t)
		}
		if when = new(problem.AllOf(parts...)); given[0].at < terms[0].at {
			from = given[0].end + 1
		}
	} else if (c.marks.has(cueOtherwise) || c.opener.says("then") && c.joint == cueComma) && len(r.wishes) > r.sentenceStart {
		when = c.otherwise(r.wishes[len(r.wishes)-1])
	}
	r.wish(c, r.groups(c, terms, from), when, c.marks)
}

// concedes reports whether the clause only leans to the worse end of a column.
func (c *clause) concedes() bool {
	return len(c.terms) == 1 && c.terms[0].kind == leaningTerm && c.terms[0].direction == opposite(c.terms[0].column.Better) && !c.refuses()
}

// rankAbove makes a clause the head of a ranking that the next one goes on with: "thai, then pizza".
func (c *clause) rankAbove(next *clause) {
	bounded := slices.ContainsFunc(c.terms, func(t *term) bool { return t.kind == boundTerm })
	switch {
	case c.stance.force == indifferent:
	case next.joint == cueYields:
		c.stance, next.stance = stance{force: soft, rank: cueLast}, stance{force: soft, rank: cueTop}
	case next.joint == cueOutranks && c.concedes() && next.concedes():
		// "I'd rather walk further than pay more" wants neither, and minds the second.
		t := next.terms[0]
		c.terms[0].direction, t.direction = opposite(c.terms[0].direction), opposite(t.direction)
		c.stance, next.stance = stance{force: soft, rank: cueLast}, stance{force: soft, rank: cueTop}
	case next.joint == cueOutranks:
		c.stance.force, c.stance.rank = soft, cmp.Or(c.stance.rank, cueTop)
	case next.stance.rank == cueNext && c.stance == stance{} && !bounded && !c.marks.some((*mark).denies) && !c.marks[0].is(cueWith):
		c.stance = stance{force: soft, rank: cueTop}
	}
}
