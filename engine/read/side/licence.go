package side

import (
	"fmt"
	"slices"
	"strings"

	"parley/engine/problem"
	"parley/engine/read/side/link"
)

// assertion is what a wish makes of one term, with all denials applied.
type assertion struct {
	*clause
	term *term
	op   problem.Op
	// toward is the end of the column that it asks for, if any.
	toward problem.Direction
	// affirms says that it asks for the thing named, which is the reading that a missed "no" would turn around.
	affirms bool
}

// assertions returns what the wish makes of each of a clause's terms that it holds.
func (w *wish) assertions(c *clause) []assertion {
	var all []assertion
	for _, t := range c.terms {
		if w.rule.Predicate == nil {
			if t.column.ID == w.rule.AttributeID && !t.testable() {
				all = append(all, assertion{clause: c, term: t, toward: w.rule.Direction, affirms: true})
			}
			continue
		}
		for p := range w.rule.Predicate.Comparisons() {
			if p.AttributeID == t.column.ID && t.testable() {
				all = append(all, assertion{c, t, p.Op, sideOf(p.Op), affirms(p)})
				break
			}
		}
	}
	return all
}

func affirms(p problem.Predicate) bool {
	if yes, ok := p.Value.(problem.Bool); ok {
		return bool(yes)
	}
	return !slices.Contains([]problem.Op{problem.Ne, problem.NotIn, problem.ContainsNone, problem.Avoids}, p.Op)
}

// affirms reports whether the wish asks for something by name, or for a number that was given with no comparator.
func (w *wish) affirms() bool {
	return slices.ContainsFunc(w.assertions(w.clause), func(k assertion) bool {
		return k.term.testable() && k.affirms && (k.term.kind != boundTerm || k.term.implied && !k.asked() || k.against())
	})
}

// against reports whether the assertion asks for the end of a column that most people do not want.
func (k assertion) against() bool {
	return k.toward != "" && k.toward == opposite(k.term.column.Better)
}

// unlicensed returns why an assertion is not borne out by its clause, or "". The less likely a wish is in itself, the
// plainer its words must be: a ceiling on a price needs little, and a floor under one a word for wanting it.
func (r *reader) unlicensed(k assertion) string {
	switch {
	case k.term.kind == boundTerm:
		return r.unlicensedBound(k)
	case !k.term.testable():
		return k.unlicensedLeaning()
	case k.term.kind == spanTerm && r.setting.Appointments && !r.journeys:
		errand := k.marks.some(isPerson) && (k.marks[:k.term.at].some((*mark).foreign) || k.tells()) || !k.asked() && k.marks.some((*mark).acts)
		if errand && !k.refuses() && !k.stance.denied && !k.marks.has(cueFine) && !k.frees(k.term) && !k.term.deadline {
			return unplaced
		}
		return ""
	case k.term.kind == spanTerm && k.explanatory && !k.asked() && !k.refuses() && !k.stance.denied:
		return unasked(k.term.column)
	case k.term.kind == spanTerm && k.marks.part(k.term.at-2, k.term.at).says("close", "closer", "closest", "near", "nearest", "around"):
		return "it does not say how near to that time is near enough"
	case r.setting.Appointments && k.tells() && k.marks.some(isPerson) && k.marks.some((*mark).tellsTime) && k.affirms:
		return unasked(k.term.column)
	case k.qualifies():
		return fmt.Sprintf("%q may not be about %s", r.quote(k.marks[k.term.end:k.term.end+2]), k.term.column.Name())
	case !k.affirms:
		return r.unlicensedRefusal(k)
	}
	return r.unlicensedChoice(k)
}

func (k assertion) unlicensedLeaning() string {
	compared := k.marks.some(func(m *mark) bool { return m.ends("than") && !m.used })
	plain := len(k.terms) == 1 && !compared && k.unknown(thing, verb, verdict) == nil && (k.asked() || k.marks[k.term.at].isComparative())
	switch {
	case k.against() && !plain:
		return worse(k.term.column)
	case k.term.kind == leaningTerm && !k.term.welcome() && !k.refuses() && (k.unknown(verdict) != nil || k.sour()):
		return unasked(k.term.column)
	}
	return ""
}

func (r *reader) unlicensedBound(k assertion) string {
	t, strict := k.term, k.op == problem.Gt || k.op == problem.Lt
	unknown := k.unknown(verb, verdict)
	wanted := k.marks.has(cueHard, cueWant, cueSoft, cueLiking, cueSelling, cueVeto) || r.selling || k.headed || k.specifies()
	switch {
	case k.against() && strict && (!wanted || unknown != nil),
		k.against() && !t.implied && !k.wishes() && (k.unknown(verb) == k.marks[0] || k.marks[:t.at].some(isLoaded)):
		return worse(t.column)
	case strict && t.column.Better == "" && unknown != nil && (!k.asked() || k.unknown(verdict) != nil):
		return fmt.Sprintf("%q may ask for that or forbid it", r.quote(marks{unknown}))
	case strict && !t.welcome() && k.explanatory && !k.asked():
		return unasked(t.column)
	case strict && t.column.Better == "" && k.tells() && k.marks.says("it") && k.unknown(thing) != nil:
		return unasked(t.column)
	case k.sour() && (k.against() || t.implied), k.unknown(verdict) != nil && (t.implied || strict):
		return unasked(t.column)
	case t.implied && t.column.Type == problem.TypeMoney && k.marks.at(t.at+1).says("more", "extra", "less", "cheaper"):
		return fmt.Sprintf("%q is a difference, and a rule compares a column with a value", r.quote(k.marks[t.at:t.at+2]))
	case t.implied && k.marks[t.at].tokens[0].Glued && k.marks.part(t.at-2, t.at).some((*mark).foreign):
		return fmt.Sprintf("%q may be part of a name", r.quote(k.marks[t.at:t.at+1]))
	case t.implied && (k.op == problem.Eq && !k.asked() && (unknown != nil || k.unknown(actor) != nil) ||
		k.op == problem.Ne && !k.marks.has(cueNo) && !t.column.Numbered):
		return "it does not say whether that " + t.column.Name() + " is the least or the most"
	}
	return ""
}

// specifies finds "screen under 15 inches", which has no words but the bound's. Which end of a column is better is only
// a guess, except for a price or a wait.
func (k assertion) specifies() bool {
	return k.term.column.Type != problem.TypeMoney && k.term.column.Type != problem.TypeDuration && !k.marks.has(cueVerb, cueSubject) &&
		k.unknown(thing, actor) == nil && !isCondition(k.joint) && !k.questions
}

func isLoaded(m *mark) bool { return m.is(cueLoaded) && m.is(cueFunction) && !m.used }

// unlicensedRefusal doubts a denial that reaches its term only through words that may bend it: "can't get enough of thai".
func (r *reader) unlicensedRefusal(k assertion) string {
	lead := k.marks[:k.term.at]
	if without := lead.index(cueWithout); without > 0 && desirable(k.term) && (k.unknown(verb, verdict) != nil || k.sour() ||
		lead[:without].some((*mark).foreign) && lead.says("be", "am", "would")) {
		return fmt.Sprintf("it does not say whether to do without %s is good or bad", k.term.column.Name())
	}
	for i := lead.index(cueNot); i >= 0 && i < len(lead); i++ {
		if m := lead[i]; m.is(cueLoaded, cueSour, cueHearsay) && !m.used || m.foreign() && k.isVerb(i) && !m.acts() && !k.hasNoun(i) {
			return fmt.Sprintf("%q may turn the refusal around", r.quote(marks{m}))
		}
	}
	return ""
}

// hasNoun reports whether a conjunction parts the word at mark i from the term, so that it has an object of its own.
func (k assertion) hasNoun(i int) bool { return k.marks[i:k.term.at].has(cueOr, cueAnd, cueComma) }

func (r *reader) unlicensedChoice(k assertion) string {
	t := k.term
	switch {
	case t.column.Burden && t.kind == flagTerm && !k.asked() && !k.confirmed && k.unknown(thing, verb, verdict) != nil &&
		!k.marks.some(isPerson):
		return "few people ask for " + t.column.Name()
	case k.marks.at(t.at-1).says("less", "fewer") && !k.marks[t.at-1].used:
		return unasked(t.column)
	case k.confirmed && !k.sour():
	case k.tells() && k.matchesLoosely() && !k.marks.has(cueHaving), !k.asked() && k.acted(),
		k.tells() && k.conceded && !k.marks.has(cueHaving) && k.marks.some(isPerson) && k.marks.some((*mark).acts):
		return unasked(t.column)
	case k.sour(), k.loaded(), k.unknown(verdict) != nil, k.unfinished(), k.describesOwn(),
		k.unknown(verb) != nil && (t.names() && t.column.Type != problem.TypeSet || !k.asked() && !k.marks.some(isPerson)),
		!k.asked() && (k.narrates() || k.unknown(thing, actor) != nil && !k.isQuery()):
		return unasked(t.column)
	}
	return ""
}

func worse(column *link.Column) string {
	return "few people want the " + column.Name() + " to be worse"
}

func unasked(column *link.Column) string {
	return "it mentions " + column.Name() + " without saying whether that is wanted"
}

func (c *clause) sour() bool {
	return c.marks.some(func(m *mark) bool { return m.is(cueSour, cueBad) && !m.used && !m.heeded })
}

// loaded finds a small word beside the term that makes an idiom of the clause: "I'm over pizza", "pizza again?".
func (k assertion) loaded() bool {
	near := k.marks.part(k.term.at-2, k.term.end+3)
	return !k.wishes() && !k.commands() && near.some(isLoaded)
}

// matchesLoosely reports whether the term rests on a piece of a name or a near word, as "on foot" does on "walk-ins".
func (k assertion) matchesLoosely() bool {
	m := k.marks[k.term.at]
	return k.term.kind != spanTerm && !m.hasLink(func(l link.Link) bool { return l.Column == k.term.column && l.Weight >= link.Whole }) &&
		(k.marks.at(k.term.at-1).is(cuePreposition) || m.says("on", "in", "at")) && !k.intends() && !k.marks.some((*mark).acts)
}

// acted finds "after how Acme treated us": the thing named did something to the speaker.
func (k assertion) acted() bool {
	after := k.marks.part(k.term.end+1, k.term.end+4)
	return k.term.names() && isNoun(after.at(0)) && strings.HasSuffix(after[0].word(), "ed") && after.says("me", "us", "my", "our")
}

// isQuery finds "wireless headphones" and "a thai place in Soho", where an unknown word is the thing sought or its place.
func (k assertion) isQuery() bool {
	if k.marks.some(isPerson) {
		return !k.term.names() || k.term.column.Type == problem.TypeSet || k.intends()
	}
	governed := k.marks.part(0, slices.Index(k.marks, k.unknown(thing, actor))).has(cuePreposition) || k.marks.has(cueAnd, cueComma)
	heads := k.marks[k.term.end].hasLink(isOwnName) && k.marks.at(k.term.end+1).foreign() &&
		(k.inList || k.marks[k.term.end:].has(cuePreposition))
	return !k.marks.has(cueVerb) && (heads || len(k.terms) > 1 || k.term.kind == flagTerm || governed ||
		k.marks[:k.term.at].says("a", "an", "some"))
}

// intends finds "I'm flying United" and "we'll take the train".
func (k assertion) intends() bool {
	lead := k.marks[:k.term.at]
	return lead.says("will", "am", "are") && lead.some((*mark).acts)
}

// unfinished finds a "would be" after the term that leads to no known word of praise: "advanced would be over my head".
func (k assertion) unfinished() bool {
	after := k.marks.part(k.term.end+1, len(k.marks))
	i := slices.IndexFunc(after, func(m *mark) bool { return m.is(cueLiking) && m.ends("be") })
	rest := after.part(i+1, len(after))
	return i >= 0 && len(rest) > 0 && !rest.some((*mark).states) &&
		!rest.has(cueGood, cueSoft, cueLiking, cueFine, cueHard, cueTop, cueNext, cueLast)
}

// describesOwn finds "our flat is tiny" and "my brother has a Mac", which put a category on something else than an option.
func (k assertion) describesOwn() bool {
	owner, verb := k.marks.at(1), k.marks.at(2)
	return k.term.column.Type == problem.TypeCategorical && k.marks[0].says("my", "our") && isNoun(owner) &&
		!owner.linked(link.Name) && !owner.says("preference", "choice", "option") && verb.says("is", "has") && len(verb.tokens) == 1 &&
		k.term.at > 2 && !k.marks.has(cueHard, cueWant, cueSoft, cueTop)
}

// qualifies finds "health insurance" and "data caps", where a loose match only says what kind of another thing is meant.
func (k assertion) qualifies() bool {
	m, next := k.marks[k.term.end], k.marks.at(k.term.end+1)
	isFeature := func(l link.Link) bool { return l.Kind == link.Absent && l.Type == problem.TypeBoolean }
	isPiece := func(l link.Link) bool { return l.Column == k.term.column && l.Weight == link.Partial }
	if k.term.kind == flagTerm {
		return m.hasLink(isPiece) && next != nil && !next.used && (next.compares() && !next.is(cueFunction) || next.foreign() && !k.affirms)
	}
	return k.term.kind == memberTerm && k.term.column.Type != problem.TypeSet && next.hasLink(isFeature) && !m.hasLink(isOwnName)
}

// narrates finds "Greece is where my ex lives": the thing named is the subject, and what is said of it is not a wish.
func (k assertion) narrates() bool {
	after := k.marks.part(k.term.end+1, len(k.marks))
	return k.term.kind != flagTerm && !k.marks.part(0, k.term.at).some(isPerson) && after.at(0).is(cueVerb) && !after.has(cueCleft) &&
		!after.some((*mark).states) && !after.has(cueGood) && !after.says("allowed", "included", "available", "welcome")
}
