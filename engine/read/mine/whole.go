package mine

import (
	"reflect"
	"slices"
)

// whole makes a stance of clauses as they were typed. It gives none of a single word.
func (m *message) whole(f force, span []clause) []said {
	w := skipFillers(m.wordsOf(span))
	if len(w.trim("trailer", "standing")) < 2 {
		return nil
	}
	return []said{{stance: stance{force: f, body: w}, verbatim: true, start: w[0].Start, end: w[len(w)-1].End}}
}

// asRule returns the rules of a sentence that lays one down. Where the guard can do nothing with those that the grammar
// found, the sentence stands whole, and with the one before it if that says what it is about.
func (m *message) asRule(at int, found []said) []said {
	own := withoutRequests(m.passages[at].clauses)
	if len(found) == 1 && !m.isTimed(found[0]) && slices.ContainsFunc(m.whole(rule, own), m.isTimed) && m.binds(own) {
		found = nil // its time is in another clause: "12 to 1 is lunch, so no meetings"
	}
	if slices.ContainsFunc(found, func(s said) bool { return s.referent == nil && m.isEnforced(s) }) {
		// In "I have a nut allergy, so never order anything with it" the second rule only repeats the first.
		return slices.DeleteFunc(found, func(s said) bool {
			return s.force > leaning && (s.referent != nil || s.body.ends("pronoun", "one", "either")) && !m.isEnforced(s)
		})
	}
	spans := [][]clause{own}
	if earlier := m.lead(at); earlier != nil {
		spans = append(spans, slices.Concat(earlier, own))
	}
	if at := slices.IndexFunc(spans, m.binds); at >= 0 {
		// Where the two readings agree, the grammar's has the plainer words.
		whole := m.whole(rule, m.shortest(spans[at]))
		return pick(slices.ContainsFunc(found, func(s said) bool { return m.enforcesAlike(s, whole[0]) }), found, whole)
	}
	// The guard may at least ask about what one of these names.
	for _, candidates := range [][]said{found, m.whole(rule, own), m.whole(rule, spans[len(spans)-1])} {
		if slices.ContainsFunc(candidates, m.hasStructure) {
			return candidates
		}
	}
	hasRule := slices.ContainsFunc(found, func(s said) bool { return s.force > leaning })
	return pick(hasRule || len(found) > 0 && !m.wordsOf(own).has("never"), found, m.whole(rule, own))
}

// binds reports whether the guard reads clauses as a whole rule.
func (m *message) binds(span []clause) bool {
	return slices.ContainsFunc(m.whole(rule, span), m.isEnforced)
}

// bindsWithLead reports whether a sentence is a rule about the one before it: "It's banned."
func (m *message) bindsWithLead(at int) bool {
	earlier, own := m.lead(at), m.passages[at].clauses
	if earlier == nil || !m.wordsOf(own).has("pronoun", "flat rule", "back reference", "the rest") || m.binds(earlier) {
		return false
	}
	both := slices.Concat(earlier, own)
	return m.binds(both) || m.wordsOf(own).are("flat rule") && slices.ContainsFunc(m.whole(rule, both), m.hasStructure)
}

func (m *message) isEnforced(s said) bool {
	return s.force > leaning && m.reading(s.statement(m.source)).Definite
}

func (m *message) hasStructure(s said) bool {
	return s.force > leaning && m.reading(s.statement(m.source)).Structure != nil
}

func (m *message) isTimed(s said) bool {
	structure := m.reading(s.statement(m.source)).Structure
	return structure != nil && structure.Timed()
}

func (m *message) enforcesAlike(a, b said) bool {
	return a.force > leaning && reflect.DeepEqual(m.reading(a.statement(m.source)).Structure, m.reading(b.statement(m.source)).Structure)
}

// shortest returns the clauses of a rule without those at either end that change nothing and exempt nothing.
func (m *message) shortest(span []clause) []clause {
	whole := m.whole(rule, span)[0]
	return trimSpan(span, func(c clause, rest []clause) bool {
		qualifies := c.link == contrast || c.all.has("exception", "proviso", "allowance", "only", "condition") && !c.all.has("for good")
		return !qualifies && slices.ContainsFunc(m.whole(rule, rest), func(s said) bool { return m.enforcesAlike(s, whole) })
	})
}

// core returns the clauses that carry a sentence's leaning, without those at either end that say nothing of it.
func (m *message) core(p passage) []clause {
	passing := func(span []clause) float64 {
		return fitted().odds(featuresOf(m.wordsOf(span), []string{nothingFound})).passing
	}
	return trimSpan(withoutRequests(p.clauses), func(c clause, rest []clause) bool {
		return passing([]clause{c}) > sureToAdd && passing(rest) < 1-sureToAdd && !m.wordsOf(rest).has("pronoun")
	})
}

func withoutRequests(span []clause) []clause {
	return trimSpan(span, func(c clause, _ []clause) bool { return isTask(c) && !c.all.has("not", "never", "nobody", "only") })
}

func isTask(c clause) bool { return asksForSomething(c) && len(c.all) > 3 }

// trimSpan drops clauses from either end for as long as each is idle beside the rest. One always stays.
func trimSpan(span []clause, isIdle func(c clause, rest []clause) bool) []clause {
	for last := len(span) - 1; last > 0 && isIdle(span[last], span[:last]); last-- {
		span = span[:last]
	}
	for len(span) > 1 && isIdle(span[0], span[1:]) {
		span = span[1:]
	}
	return span
}
