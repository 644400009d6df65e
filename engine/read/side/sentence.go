package side

import (
	"cmp"
	"fmt"
	"slices"

	"parley/engine/problem"
	"parley/engine/read/side/link"
	"parley/engine/read/text"
)

// readSentence turns one sentence's clauses into wishes and facts.
func (r *reader) readSentence(sentence text.Sentence, ms marks) {
	clauses := cut(ms)
	r.sentenceStart, r.reported, r.bound = len(r.wishes), nil, nil
	asking := sentence.Question && ms[0].is(cueVerb) && ms.at(1).word() != "you"
	r.onTopic = r.onTopic && len(clauses) == 1 && !ms.some(func(m *mark) bool { return m.amount != nil })
	for i, c := range clauses {
		r.analyse(c, at(clauses, i-1), at(clauses, i+1))
		if asking && c.stance.force == unmarked {
			c.stance.force = soft
		}
	}
	for i := 0; i < len(clauses) && !r.full(clauses[i].marks); i++ {
		main, condition, last := pair(clauses, i)
		switch {
		case condition != nil:
			r.readConditional(main, condition, spanOf(clauses[i:last+1]))
			i = last
		case !r.readFacts(main, asking):
			r.readClause(main, at(clauses, i+1))
		}
	}
	for i, c := range clauses {
		if !r.full(c.marks) {
			r.account(c, isReason(c, at(clauses, i+1)))
		}
	}
	if last := at(clauses, len(clauses)-1); last != nil && ms[len(ms)-1].is(cueColon) {
		r.heading = &last.stance
		r.heading.denied = last.marks.has(cueNot, cueNo, cueBusy, cueVeto, cueDealbreaker)
	}
}

func at(clauses []*clause, i int) *clause {
	if i < 0 || i >= len(clauses) {
		return nil
	}
	return clauses[i]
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

// analyse finds a clause's terms and stance, and takes from the clause before whatever it leaves unsaid.
func (r *reader) analyse(c, previous, next *clause) {
	if previous != nil {
		r.onTopic = len(previous.terms) > 0 && (previous.terms[len(previous.terms)-1].kind == nameTerm || c.joint == cueBut ||
			c.marks.has(cueSoft, cueLiking) || isCondition(c.joint) || c.marks.some((*mark).denies))
		if c.joint == cueNext && isCondition(previous.joint) {
			c.joint = cueComma
		}
	}
	if previous != nil && previous.marks.some(func(m *mark) bool { return m.denies() && !m.used }) {
		r.bound = nil
	}
	c.referBack(previous)
	r.findTerms(c)
	c.stance = stanceOf(c)
	c.dropAsides(isReason(c, next), next)
	c.doubtNarrative()
	if len(c.terms) > 0 {
		r.topic = c.terms[len(c.terms)-1].column
	}
	switch isHeading := previous != nil && !slices.ContainsFunc(previous.terms, (*term).testable) && !isCondition(previous.joint); {
	case c.stance != stance{} || isCondition(c.joint):
	case isHeading && (c.joint == cueColon || c.joint == cuePause && c.bare() || len(previous.marks) <= 2 && previous.stance.force == soft):
		if c.stance = previous.stance; c.joint == cueColon {
			c.stance.denied = c.bare() && previous.marks.has(cueNot, cueNo, cueBusy, cueVeto, cueDealbreaker)
		}
		c.headed = true
	case !c.bare():
	case previous != nil && (previous.headed || c.joint == cueAnd && previous.stance.force == soft):
		c.stance, c.headed = previous.stance, previous.headed
		if c.stance.rank != "" {
			c.stance.rank = cueNext
		}
	case previous == nil && r.heading != nil:
		c.stance, c.headed = *r.heading, true
	case r.lastTimes != nil && len(c.terms) == 1 && c.terms[0].kind == spanTerm && !c.marks.some((*mark).foreign) && c.joint != cueBut && c.joint != cueSo:
		// "Not on Monday. Tuesday before noon." goes on with the same list.
		c.stance = *r.lastTimes
	}
	if previous == nil && !c.bare() {
		r.heading = nil
	}
	r.lastTimes = nil
	if n := len(c.terms); n > 0 && c.terms[n-1].kind == spanTerm {
		r.lastTimes = &stance{force: c.stance.force, denied: c.stance.denied != c.marks.has(cueNot, cueNo, cueBusy)}
	}
}

// pair returns the clause at i with its condition, if it has one before or after it, and the index of the later one.
func pair(clauses []*clause, i int) (main, condition *clause, last int) {
	c, next := clauses[i], at(clauses, i+1)
	switch {
	case isCondition(c.joint) && next != nil && !isCondition(next.joint) && next.joint != cueBut && next.joint != cueSo:
		return next, c, i + 1
	case isCondition(c.joint):
		return &clause{}, c, i
	case next == nil || !isCondition(next.joint):
		return c, nil, i
	}
	// In "no sushi, if it's far it must be cheap" the condition belongs to what follows it.
	after := at(clauses, i+2)
	if next.leads && after != nil && len(after.terms) > 0 && after.joint != cueBut && after.joint != cueAnd {
		return c, nil, i
	}
	return c, next, i + 1
}

// readClause reads a clause that has no "if", though it may open with a condition: "on Monday I can't start before 11".
func (r *reader) readClause(c, next *clause) {
	if len(c.terms) == 0 {
		r.modify(c)
		return
	}
	if next != nil && (next.joint == cueOutranks || next.joint == cueYields) && c.stance.force != indifferent {
		c.stance.force = soft
		if next.joint == cueYields {
			c.stance.rank, next.stance = cueLast, stance{force: soft, rank: cueTop}
		} else if c.stance.rank == "" {
			c.stance.rank = cueTop
		}
	}
	if next != nil && next.stance.rank == cueNext && c.stance == (stance{}) && !c.marks.some((*mark).denies) &&
		!slices.ContainsFunc(c.terms, func(t *term) bool { return t.kind == boundTerm }) {
		c.stance = stance{force: soft, rank: cueTop}
	}
	terms, given := c.splitCondition(r.offers(c))
	var when *problem.Predicate
	if len(given) > 0 {
		parts := make([]problem.Predicate, len(given))
		for i, t := range given {
			t.negated = t.negated != c.marks[max(0, t.at-3):t.at].has(cueNo, cueWithout)
			parts[i] = r.condition(t)
		}
		when = new(problem.AllOf(parts...))
	}
	if n := len(r.wishes); c.marks.has(cueOtherwise) && n > r.sentenceStart && when == nil {
		if earlier := r.wishes[n-1]; earlier.rule.When != nil {
			when = new(negation(*earlier.rule.When))
		} else if earlier.about(terms[0].column) && terms[0].kind != boundTerm && !excludes(*cmp.Or(earlier.rule.Predicate, &problem.Predicate{})) {
			if c.stance.force = tolerant; earlier.rule.Kind == problem.Preference {
				c.stance = stance{force: soft, rank: cueNext}
			}
		}
	}
	from := 0
	if len(given) > 0 && given[0].at < terms[0].at {
		from = given[len(given)-1].end + 1
	}
	r.wish(c, r.groups(c, terms, from), when, c.marks)
}

// offers reports whether the clause names a price for a deal's terms, so that "with" sets a condition.
func (r *reader) offers(c *clause) bool {
	t := c.terms[0]
	again := slices.ContainsFunc(r.wishes[r.sentenceStart:], func(w *wish) bool { return w.about(t.column) && w.rule.When != nil })
	return c.marks.has(cueOffer, cueSelling) || again || t.kind == boundTerm && t.column.Type == problem.TypeMoney && sideOf(t.op) == problem.Max &&
		t.column.Better != problem.Max && !c.marks[:t.at].some((*mark).denies)
}

// splitCondition separates the terms that only say when the others apply: "for sushi I'd pay $40", "$950 for the big room".
func (c *clause) splitCondition(offer bool) (terms, given []*term) {
	if len(c.terms) < 2 || !c.terms[0].testable() || !c.terms[1].testable() {
		return c.terms, nil
	}
	first, second := c.terms[0], c.terms[1]
	lead, gap := c.marks[:first.at], c.marks[first.end+1:max(second.at, first.end+1)]
	if gap.some(func(m *mark) bool { return m.is(cueAnd, cueOr, cueComma) && !m.used }) {
		return c.terms, nil
	}
	opens := lead.at(0).word()
	fronted := !takesStance(lead) && (first.kind == memberTerm || first.kind == spanTerm || opens == "for" || opens == "with" || opens == "without") &&
		(gap.has(cueSubject, cueHard, cueOffer) || gap.has(cueVerb) && !gap.has(cueRelative, cueVeto, cueWithout) && second.kind != memberTerm ||
			first.kind == spanTerm && second.kind == spanTerm && gap.has(cueNot, cueNo, cueFine) && !gap.has(cueWithout) || opens == "for" || opens == "with" && offer)
	if fronted {
		return c.terms[1:], c.terms[:1]
	}
	says := func(words ...string) bool {
		return gap.some(func(m *mark) bool { return slices.Contains(words, m.word()) })
	}
	priced := first.kind == boundTerm && (first.column.Type == problem.TypeMoney || offer) && second.column != first.column
	if priced && !lead.some((*mark).denies) && (says("for") && (offer || !c.marks.has(cueWant)) || offer && says("with", "without", "on", "in")) {
		return c.terms[:1], slices.DeleteFunc(slices.Clone(c.terms[1:]), func(t *term) bool { return !t.testable() })
	}
	return c.terms, nil
}

// readConditional reads a clause with its "if", "only if" or "unless".
func (r *reader) readConditional(main, condition *clause, quote marks) {
	if len(main.marks) == 0 && len(condition.terms) > 1 && condition.joint == cueIf && condition.terms[0].testable() {
		// "If sushi max $30" has no word between its two halves.
		r.wish(condition, r.groups(condition, condition.terms[1:], condition.terms[0].end+1),
			new(r.clauseTests(r.groups(&clause{marks: condition.marks[:condition.terms[0].end+1]}, condition.terms[:1], 0))[0].flat()), quote)
		return
	}
	given := r.groups(condition, condition.terms, 0)
	tests := r.clauseTests(given)
	groups := r.groups(main, main.terms, 0)
	wanted := r.clauseTests(groups)
	refusing := main.marks.has(cueNot, cueNo, cueVeto, cueDealbreaker, cueBusy) && main.stance.force != indifferent
	only := main.marks.some(func(m *mark) bool { return m.word() == "only" })
	allows := condition.joint == cueOnlyIf || condition.joint == cueIf && only && len(main.terms) == 1 && condition.marks[0].tokens[0].Start > endOf(main.marks) || condition.joint == cueIf && !refusing && (main.stance.force >= tolerant || main.marks.has(cueOffer)) &&
		!slices.ContainsFunc(main.terms, func(t *term) bool { return t.kind == boundTerm })
	switch {
	case len(tests) == 0:
		first := len(r.wishes)
		r.wish(main, groups, nil, quote)
		r.wish(condition, given, nil, quote)
		for _, w := range r.wishes[first:] {
			if condition.marks.some((*mark).foreign) {
				w.doubt(fmt.Sprintf("it holds only %q, which no column can tell", r.quote(spanOf([]*clause{condition}))))
			}
		}
	case len(wanted) == 0 && main.marks.some((*mark).foreign) && main.wishes() && main.stance.force != soft && !main.marks.has(cueRelative) &&
		condition.joint == cueIf && !main.marks.some(func(m *mark) bool { return m.word() == "how" || m.word() == "what" }):
		// The wish itself has no column, so its condition asks for nothing.
	case len(wanted) == 0:
		r.wish(main, groups, nil, quote)
		if main.stance.force == soft {
			condition.stance.force = soft
		}
		if refusing && condition.joint == cueIf {
			r.add(condition, test{then: negation(allOf(tests))}, quote)
		} else {
			if t := condition.terms[0]; condition.joint == cueIf && t.unwelcome() && !given[0].negated && !t.negated {
				t.doubt = "it does not say what follows if so"
			}
			r.wish(condition, given, nil, quote)
		}
	case allows && !refusing && main.stance.force != soft:
		for _, t := range tests {
			r.add(&clause{terms: slices.Concat(main.terms, condition.terms)}, t.given(r.allowed(main, wanted)), quote)
		}
	case condition.joint == cueOnlyIf:
		r.wish(main, groups, nil, quote)
		r.wish(condition, given, nil, quote)
	default:
		when := allOf(tests)
		if condition.joint == cueUnless {
			when = negation(when)
		}
		main.terms = slices.Concat(main.terms, condition.terms)
		r.wish(main, groups, &when, quote)
	}
}

// allowed returns the options that "X is fine as long as ..." is about. For "up to $40" those are the ones past the usual limit.
func (r *reader) allowed(main *clause, wanted []test) problem.Predicate {
	if t := main.terms[0]; t.kind == boundTerm && t.welcome() {
		for _, w := range slices.Backward(r.wishes) {
			if w.about(t.column) && w.rule.Kind == problem.Limit && w.rule.When == nil {
				usual := *w.rule.Predicate
				w.rule.Predicate = new(allOf(wanted))
				return negation(usual)
			}
		}
	}
	return allOf(wanted)
}

// modify lets a clause with no terms change the wish before it: "..., but it's not a dealbreaker", "..., that's a must".
func (r *reader) modify(c *clause) {
	if c.heads || c.marks.some((*mark).foreign) || c.marks.has(cueOtherwise, cueChat) || len(r.wishes) == 0 ||
		c.marks.some(func(m *mark) bool { return m.linked(link.Name) || m.is(cueCommon) && c.joint == "" }) {
		return
	}
	last := r.wishes[len(r.wishes)-1]
	for _, w := range slices.Backward(r.wishes) {
		if w.clause != last.clause || w.rule.Predicate == nil {
			return
		}
		easy := c.joint == cueBut && (c.marks.has(cueEasy, cueIndifferent) || c.marks.has(cueFine) && c.marks.has(cueAny))
		switch {
		case w.clause.stance.force == hard && !c.marks.has(cueSoft):
		case c.marks.has(cueSoft) && (c.joint != "" || c.marks.some(func(m *mark) bool { return m.is(cueSoft) && len(m.tokens) > 1 })), easy:
			w.soften()
		case c.marks.has(cueHard, cueDealbreaker) && !c.marks.has(cueNot, cueIndifferent) && (c.joint != "" || c.marks.has(cueRelative)) &&
			!c.marks.has(cueSubject) && w.tier == 0:
			w.rule.Kind = problem.Limit
		}
	}
}
