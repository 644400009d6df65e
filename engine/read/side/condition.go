package side

import (
	"fmt"
	"slices"

	"parley/engine/problem"
)

// pair returns the clause at i with its condition, if it has one before or after it, and the index of the later one.
func pair(clauses []*clause, i int) (main, condition *clause, last int) {
	c, next := clauses[i], at(clauses, i+1)
	switch {
	case isCondition(c.joint) && next != nil && !isCondition(next.joint) && next.joint != cueBut && next.joint != cueSo:
		return next, c, i + 1
	case isCondition(c.joint):
		return &clause{}, c, i
	case c.setsDay(next), c.setsCase(next):
		return next, c, i + 1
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

// setsDay finds "on Wednesdays I work from home, so it has to be video", where the day only says when the wish applies.
func (c *clause) setsDay(next *clause) bool {
	return next != nil && next.joint == cueSo && c.onlyTimes() && !c.refuses() && !c.marks.says("only") && !c.stance.denied &&
		len(next.terms) > 0 && !slices.ContainsFunc(next.terms, func(t *term) bool { return t.kind != memberTerm && t.kind != flagTerm })
}

// setsCase finds "with no tutor, I won't pay over $5" and "for suppliers in India, the lead time must be short".
func (c *clause) setsCase(next *clause) bool {
	if next == nil || next.joint != cueComma || c.joint != "" && c.joint != cueBut || len(c.terms) != 1 || len(next.terms) == 0 {
		return false
	}
	t := c.terms[0]
	with := c.marks[0].says("with", "without") && !c.marks.some(isNoun) && next.marks[0].is(cueSubject)
	among := c.marks[0].says("for") && t.kind == memberTerm && t.column.Type == problem.TypeCategorical && next.marks.has(cueHard) &&
		!next.marks[0].is(cueSubject)
	return (with || among) && t.testable() && !c.marks.has(cueSubject, cueVerb, cueHard, cueSoft) && next.terms[0].column != t.column
}

// conditional is a clause with its "if", "only if" or "unless", and what each half requires.
type conditional struct {
	main, condition *clause
	wanted, given   []*group
	quote           marks
}

func (r *reader) readConditional(main, condition *clause, quote marks) {
	if len(main.marks) == 0 && len(condition.terms) > 1 && condition.joint == cueIf && condition.terms[0].testable() {
		// "If sushi max $30" has no word between its two halves.
		first := condition.terms[0]
		when := allOf(r.clauseTests(r.groups(&clause{marks: condition.marks[:first.end+1]}, []*term{first}, 0)))
		r.wish(condition, r.groups(condition, condition.terms[1:], first.end+1), &when, quote)
		return
	}
	s := conditional{main, condition, r.groups(main, main.terms, 0), r.groups(condition, condition.terms, 0), quote}
	wanted, given := r.clauseTests(s.wanted), r.clauseTests(s.given)
	switch {
	case len(given) == 0:
		r.readUntestable(s)
	case len(wanted) == 0:
		r.readProviso(s, allOf(given))
	case r.requiresBoth(s):
		r.wish(main, s.wanted, nil, quote)
		r.wish(condition, s.given, nil, quote)
	case s.allows():
		both := &clause{marks: quote, terms: slices.Concat(main.terms, condition.terms)}
		allowed := r.allowed(main, wanted)
		for _, t := range given {
			r.add(both, t.given(allowed), quote)
		}
		if first := len(r.wishes); main.bare() && !condition.opener.says("only", "but") && main.terms[0].kind != boundTerm {
			// "Sushi, as long as it's cheap" may ask for the sushi too.
			r.wish(main, s.wanted, nil, quote)
			for _, w := range r.wishes[first:] {
				w.askFirmness()
			}
		}
	case condition.joint == cueOnlyIf:
		r.wish(main, s.wanted, nil, quote)
		r.wish(condition, s.given, nil, quote)
	default:
		when := allOf(given)
		if condition.joint == cueUnless {
			when = negation(when)
		}
		// The condition's terms lend their doubts, and must not stay: their places are in another clause.
		own := main.terms
		main.terms = slices.Concat(own, condition.terms)
		r.wish(main, s.wanted, &when, quote)
		main.terms = own
	}
}

// requiresBoth finds "I want thai, as long as it's quiet", and "up to $40, provided it's quiet" where no lower limit was
// given for the other case.
func (r *reader) requiresBoth(s conditional) bool {
	t := s.main.terms[0]
	if s.condition.joint != cueOnlyIf || s.main.refuses() || s.main.stance.force == soft || s.main.marks.says("only") {
		return false
	}
	if t.kind != boundTerm {
		return s.main.marks.has(cueWant, cueHard) && s.main.stance.force < tolerant
	}
	return t.welcome() && !s.main.marks.has(cueOffer, cueFine) &&
		!slices.ContainsFunc(r.wishes, func(w *wish) bool { return w.about(t.column) })
}

// allows reports whether the main clause permits something on a condition, as "sushi is fine if it's cheap" does.
// Then it is the condition that is required, and only of what is permitted.
func (s conditional) allows() bool {
	if s.main.refuses() || s.main.stance.force == soft || s.condition.joint == cueUnless {
		return false
	}
	trails := s.quote[0] == s.main.marks[0]
	permits := (s.main.stance.force >= tolerant || s.main.marks.has(cueOffer)) &&
		!slices.ContainsFunc(s.main.terms, func(t *term) bool { return t.kind == boundTerm })
	return s.condition.joint == cueOnlyIf || permits || trails && s.main.marks.says("only") && len(s.main.terms) == 1
}

// readUntestable reads a wish whose condition tests no column. "If you can" changes nothing; "if it rains" is a doubt.
func (r *reader) readUntestable(s conditional) {
	first := len(r.wishes)
	r.wish(s.main, s.wanted, nil, s.quote)
	r.wish(s.condition, s.given, nil, s.quote)
	if s.condition.marks.says("same", "equal", "tied", "tie") {
		// "If the cost is the same, the earlier one" is how any later priority works.
		return
	}
	tested := func(m *mark) bool { return m.foreign() || m.states() || m.hasLink(namesSurely) }
	if s.condition.joint != cueOnlyIf && s.condition.marks.some(tested) || s.condition.marks.some((*mark).foreign) {
		for _, w := range r.wishes[first:] {
			w.doubt(fmt.Sprintf("it depends on %q, which no column can tell", r.quote(s.condition.marks)))
		}
	}
}

// readProviso reads a condition whose main clause tests nothing: "I'm in as long as it's quiet", "if it's loud I'm out".
func (r *reader) readProviso(s conditional, given problem.Predicate) {
	main, isIf := s.main.marks, s.condition.joint == cueIf
	unread := func(m *mark) bool { return m.foreign() || m.counts() || m.hasLink(namesSurely) }
	if isIf && (main.some(unread) || len(s.main.terms) > 0) && s.main.wishes() && s.main.stance.force != soft &&
		!main.says("how", "what", "which", "that") {
		if len(s.main.terms) > 0 {
			r.decline(s.quote, "what it asks for in that case is no limit that can be checked", example(s.main.terms[0].column), nil)
		}
		// The wish itself has no column, so its condition asks for nothing.
		return
	}
	if isIf && len(main) <= 3 && main.says("more", "higher", "less", "longer", "further") && len(r.wishes) > r.sentenceStart {
		// "Up to $40, more if it's sushi" lifts the limit by an amount that is not given.
		if earlier := r.wishes[len(r.wishes)-1]; earlier.rule.Kind == problem.Limit && earlier.rule.When == nil {
			earlier.rule.When = new(negation(given))
		}
		r.decline(s.quote, "it does not say what the limit is in that case", "give the amount", nil)
		return
	}
	r.wish(s.main, s.wanted, nil, s.quote)
	if s.main.stance.force == soft && s.condition.joint != cueOnlyIf {
		s.condition.stance.force = soft
	}
	if isIf && s.main.refuses() {
		s.main.settle()
		r.add(s.condition, test{then: negation(given)}, s.quote)
		return
	}
	if t := s.condition.terms[0]; isIf && t.unwelcome() && !s.given[0].negated && !t.negated {
		t.doubt = "it does not say what follows if so"
	}
	r.wish(s.condition, s.given, nil, s.quote)
}

// allowed returns the options that "X is fine as long as ..." is about. For "up to $40", those are the ones
// past the usual limit, which becomes $40.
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

// otherwise returns the condition that "otherwise" sets after a conditional wish. After a choice, it makes a second choice.
func (c *clause) otherwise(earlier *wish) *problem.Predicate {
	switch t := c.terms[0]; {
	case earlier.rule.When != nil:
		return new(negation(*earlier.rule.When))
	case !earlier.about(t.column) || t.kind == boundTerm || earlier.rule.Predicate == nil || excludes(*earlier.rule.Predicate):
	case earlier.rule.Kind == problem.Preference:
		c.stance = stance{force: soft, rank: cueNext}
	default:
		c.stance.force = tolerant
	}
	return nil
}

// offers reports whether the clause names a price for a deal's terms, so that "with" sets a condition.
func (r *reader) offers(c *clause) bool {
	t := c.terms[0]
	again := slices.ContainsFunc(r.wishes[r.sentenceStart:], func(w *wish) bool { return w.about(t.column) && w.rule.When != nil })
	floor := t.column.Type == problem.TypeMoney && t.unwelcome() && t.column.Better == problem.Min && !c.marks[:t.at].some((*mark).denies)
	return c.marks.has(cueOffer, cueSelling) || again || floor
}

// splitCondition separates the terms that only say when the others apply: "for sushi I'd pay $40", "$950 for the big room".
func (c *clause) splitCondition(offer bool) (terms, given []*term) {
	if len(c.terms) < 2 || !c.terms[0].testable() || !c.terms[1].testable() || c.between(c.terms[0], c.terms[1]).some((*mark).joins) {
		return c.terms, nil
	}
	if c.opensWithCondition(offer) {
		return c.terms[1:], c.terms[:1]
	}
	first, gap := c.terms[0], c.between(c.terms[0], c.terms[1])
	if only := c.marks[:c.terms[1].at]; first.unwelcome() && only.says("only") && gap.says("for", "with") && !only.some((*mark).denies) {
		// In "I'll go over $40 only for sushi", it is the price that is the condition.
		return c.terms[1:], c.terms[:1]
	}
	priced := first.kind == boundTerm && (first.column.Type == problem.TypeMoney || offer) && c.terms[1].column != first.column
	inExchange := gap.says("for") && !c.marks.has(cueWant) || offer && gap.says("for", "with", "without", "on", "in")
	if priced && inExchange && !c.marks[:first.at].some((*mark).denies) {
		return c.terms[:1], slices.DeleteFunc(slices.Clone(c.terms[1:]), func(t *term) bool { return !t.testable() })
	}
	return c.terms, nil
}

// opensWithCondition finds "sushi must be under $30", "for a 2 bed, $1,800" and "Mondays not before 11".
func (c *clause) opensWithCondition(offer bool) bool {
	first, second := c.terms[0], c.terms[1]
	lead, gap := c.marks[:first.at], c.between(first, second)
	switch {
	case lead.says("would") && lead.says("only") && first.names() &&
		(second.kind == boundTerm && gap.says("for", "at") || second.kind == flagTerm && gap.says("with")):
		return true
	case takesStance(lead) || lead.some((*mark).denies) && first.kind == boundTerm || lead.says("what", "which") ||
		gap.has(cueWithout) && !gap.has(cueSubject):
		return false
	case lead.at(0).says("for"), lead.at(0).says("with") && offer:
		return true
	}
	predicated := gap.has(cueSubject, cueHard, cueOffer) && !gap.part(0, 2).has(cueRelative) && !lead.at(0).says("a", "an") ||
		gap.has(cueVerb) && !gap.has(cueRelative, cueVeto, cueSubject) && second.kind != memberTerm ||
		gap.has(cueHard) && !gap.has(cueRelative)
	sweeping := lead.at(0).is(cueAny) && gap.has(cueHard) || lead.at(0).is(cueLt, cueGt) && gap.has(cueSubject) && gap.has(cueHard)
	// "A lease over 36 months has to include servicing" asks for no long lease.
	sweeping = sweeping || lead.at(0).says("a", "an") && first.kind == boundTerm && !first.implied && gap.has(cueHard)
	return predicated && (sweeping || first.kind == memberTerm || first.kind == spanTerm || first.unwelcome() ||
		lead.at(0).says("with", "without"))
}
