package side

import (
	"fmt"
	"slices"

	"parley/engine/problem"
	"parley/engine/read/side/link"
)

// assertion is one comparison of a wish, as the audit sees it.
type assertion struct {
	*clause
	column *link.Column
	// term is what it was read from.
	term *term
	op   problem.Op
	// affirms says that it asks for the thing named, which is the reading that a missed "no" would turn around.
	affirms bool
}

// audit doubts each wish of a sentence unless its words are accounted for. The other stages read what they know and
// pass over the rest; this one decides whether the rest could have changed the meaning.
func (r *reader) audit(clauses []*clause) {
	for _, w := range r.wishes[r.sentenceStart:] {
		c := w.clause
		w.doubt(r.leftover(c))
		if w.rule.Predicate == nil {
			w.doubt(c.unlicensedLeaning(w.rule))
			continue
		}
		var next *clause
		if i := slices.Index(clauses, c); i >= 0 {
			next = at(clauses, i+1)
		}
		for comparison := range w.rule.Predicate.Comparisons() {
			if i := slices.IndexFunc(c.terms, func(t *term) bool { return t.column.ID == comparison.AttributeID && t.testable() }); i >= 0 {
				w.doubt(r.unlicensed(assertion{c, c.terms[i].column, c.terms[i], comparison.Op, affirms(comparison)}, next))
			}
		}
	}
}

func affirms(p problem.Predicate) bool {
	if yes, ok := p.Value.(problem.Bool); ok {
		return bool(yes)
	}
	return !slices.Contains([]problem.Op{problem.Ne, problem.NotIn, problem.ContainsNone, problem.Avoids}, p.Op)
}

// leftover returns why nothing in a clause can be trusted: it has a word of logic that no stage consumed.
func (r *reader) leftover(c *clause) string {
	for i, m := range c.marks {
		word := r.quote(marks{m})
		switch {
		case m.used || m.heeded:
		case m.is(cueHedge):
			return fmt.Sprintf("%q leaves open whether it is wanted", word)
		case m.is(cueHearsay) && !c.marks[i:].has(cueHard, cueNot, cueNo) && !c.marks.at(i-1).says("i", "we") &&
			!c.marks.some((*mark).compares):
			return "it may be someone else's view"
		case m.is(cueRelation) && c.marks.some((*mark).counts), m.is(cueThan) && c.marks[i:].some(isRankable):
			return fmt.Sprintf("%q relates two things, and a rule compares a column with a value", word)
		case (m.is(cueNot, cueNo, cueVeto) || m.is(cueWithout) && !m.is(cueFunction)) && !c.deniesOther(i):
			return fmt.Sprintf("it is not clear what %q applies to", word)
		}
	}
	return ""
}

// deniesOther reports whether the denial at mark i has an object of its own, which no column holds.
func (c *clause) deniesOther(i int) bool {
	object := c.marks.at(c.marks.neighbour(i, 1))
	mainVerb := c.marks.at(i-1).is(cueVerb) && !c.marks.at(i-2).is(cueRelative)
	return c.stance.force >= tolerant || !c.marks[i].is(cueVeto) && !mainVerb &&
		(object.foreign() || object.is(cueCommon) || object.linked(link.Name))
}

// unlicensed returns why one comparison is not borne out by its clause and the next, or "".
func (r *reader) unlicensed(k assertion, next *clause) string {
	name, unknown := k.column.Name(), k.unknownWord()
	switch {
	case next != nil && len(next.terms) == 0 && next.joint == cueBut && next.marks.has(cueHedge):
		return fmt.Sprintf("%q may take it back", r.quote(next.marks))
	case k.term.kind == boundTerm:
		return r.unlicensedBound(k, unknown)
	case !k.affirms:
		return ""
	case k.column.Burden && unknown != nil && k.term.kind == flagTerm && !k.marks.some(isPerson):
		return "few people ask for " + name
	case k.qualifies():
		return fmt.Sprintf("%q may not be about %s", r.quote(k.marks[k.term.end:k.term.end+2]), name)
	case next != nil && next.retracts():
		return fmt.Sprintf("%q may take it back", r.quote(next.marks))
	case k.marks.some(func(m *mark) bool { return m.is(cueSour, cueBad) && !m.used && !m.heeded }),
		unknown != nil && (!k.asked() && !k.isQuery() || k.judgedBy(unknown)), !k.asked() && k.narrates(),
		k.describesOwn(), k.unfinished():
		return "it mentions " + name + " without saying whether that is wanted"
	}
	return ""
}

func (r *reader) unlicensedBound(k assertion, unknown *mark) string {
	name, against := k.column.Name(), k.column.Better != "" && sideOf(k.op) == opposite(k.column.Better)
	measured := k.column.Counted.Measure != ""
	sour := k.marks.some(func(m *mark) bool { return m.is(cueSour) && !m.heeded })
	switch strict := k.op == problem.Gt || k.op == problem.Lt; {
	case against && strict && !k.marks.has(cueHard, cueWant) && (unknown != nil || k.marks.has(cueSubject, cueVerb)):
		return worse(k.column)
	case k.op == problem.Gt && k.column.Better == "" && unknown != nil && !k.asked() && !k.marks.has(cueVerb):
		return fmt.Sprintf("%q may ask for more or forbid it", r.quote(marks{unknown}))
	case sour && (against || k.term.implied), unknown != nil && k.judgedBy(unknown):
		return "it mentions " + name + " without saying whether that is wanted"
	case k.term.implied && (k.op == problem.Eq && unknown != nil || k.op == problem.Ne && measured && !k.marks.has(cueNo)):
		return "it does not say whether that " + name + " is the least or the most"
	}
	return ""
}

// unlicensedLeaning doubts a wish for the worse end of a column, beside a word that was not understood.
func (c *clause) unlicensedLeaning(rule problem.Rule) string {
	for _, t := range c.terms {
		if t.column.ID == rule.AttributeID && rule.Direction != "" && rule.Direction == opposite(t.column.Better) && c.unknownWord() != nil {
			return worse(t.column)
		}
	}
	return ""
}

func worse(column *link.Column) string {
	return "few people want the " + column.Name() + " to be worse"
}

// asked reports whether the clause, or its heading, has a word for wanting or accepting.
func (c *clause) asked() bool {
	return c.wishes() || c.headed || c.stance != (stance{}) || c.marks.has(cueFine, cueOffer, cueNot) || isCondition(c.joint)
}

// isQuery finds "wireless headphones under $50" and "could you rustle up a thai place", where an unknown word is the thing
// sought or a way to ask for it.
func (k assertion) isQuery() bool {
	sought := k.marks.part(0, k.term.at).says("a", "an", "some")
	return len(k.terms) > 1 && (sought || !k.marks.has(cueSubject, cueVerb)) || k.marks[0].is(cueVerb) && k.marks.at(1).says("you")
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
	return k.column.Type == problem.TypeCategorical && k.marks[0].says("my", "our") && (owner.foreign() || owner.is(cueCommon)) &&
		!owner.linked(link.Name) && !owner.says("preference", "choice", "option") && verb.says("is", "has") && len(verb.tokens) == 1 &&
		k.term.at > 2 && !k.marks.has(cueHard, cueWant, cueSoft, cueTop)
}

// qualifies finds "health insurance", where a loose match for a category only says what kind of another thing is meant.
func (k assertion) qualifies() bool {
	return k.term.kind == memberTerm && k.column.Type != problem.TypeSet && k.marks.at(k.term.end+1).hasLink(isFeature) &&
		!k.marks.at(k.term.end).hasLink(isOwnName)
}

func isFeature(l link.Link) bool { return l.Kind == link.Absent && l.Type == problem.TypeBoolean }

// narrates finds "Greece is where my ex lives": the thing named is the subject, and what is said of it is not a wish.
func (k assertion) narrates() bool {
	after := k.marks.part(k.term.end+1, len(k.marks))
	return k.term.kind != flagTerm && !k.marks.part(0, k.term.at).some(isPerson) && after.at(0).is(cueVerb) &&
		!after.some((*mark).states) && !after.has(cueGood) && !after.says("allowed", "included", "available", "welcome")
}

// unknownWord returns the first word that may be a verb or a verdict. Names, things that other tables have columns for,
// and the objects of prepositions are not: "from Fresno", "for the wedding".
func (c *clause) unknownWord() *mark {
	governed := false
	for i, m := range c.marks {
		switch {
		case m.is(cuePreposition):
			governed = true
		case m.is(cueVerb, cueSubject) || m.states():
			governed = false
		case m.foreign() && !m.used && !governed && len(m.links) == 0 && (i == 0 || !m.tokens[0].Capital()) && !c.listed(i):
			return m
		}
	}
	return nil
}

// listed reports whether the word at mark i is an item of its own in a list: "self paced and online".
func (c *clause) listed(i int) bool {
	for c.marks.at(i).foreign() {
		i++
	}
	return c.marks.at(i).is(cueAnd, cueComma)
}

// judgedBy reports whether an unknown word stands where a verdict does: "would be torture", "I find hotels soulless".
func (k assertion) judgedBy(unknown *mark) bool {
	i := slices.Index(k.marks, unknown)
	before := k.marks.at(k.marks.neighbour(i, -1))
	return before.is(cueLiking) && before.ends("be") || i > k.term.end && k.marks.at(0).says("i") && k.marks.at(1).says("find")
}

// retracts reports whether a clause with nothing of its own to deny turns on the one before: "but I'm not convinced".
func (c *clause) retracts() bool {
	objects := c.marks.some(func(m *mark) bool { return (m.is(cueNot, cueVeto, cueHedge, cueSour) || m.says("no")) && !m.used })
	insists := c.marks.has(cueHard) && !c.marks[len(c.marks)-1].says("not")
	return objects && len(c.terms) == 0 && !c.opener.is(cueOr) && !insists && !c.marks.has(cueSoft, cueIndifferent, cueEasy, cueOtherwise) &&
		(c.joint == cueBut || !c.marks.some((*mark).foreign) && !c.marks.has(cueCommon) && c.joint != cueBecause && !isCondition(c.joint))
}
