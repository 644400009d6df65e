package side

import (
	"slices"

	"parley/engine/problem"
	"parley/engine/read/side/calendar"
)

// tolerate reads "X is fine" and "I don't mind X", and returns the groups that still ask for something.
func (r *reader) tolerate(c *clause, groups []*group, conditional bool, quote marks) []*group {
	for _, g := range groups {
		g.terms = slices.DeleteFunc(slices.Clone(g.terms), func(t *term) bool {
			isChoice := t.kind == spanTerm || t.names() && t.column.Type != problem.TypeSet
			switch {
			case t.kind == spanTerm && c.marks.has(cueOtherwise) && !g.negated:
				return true
			case c.stillAsks(t, g.negated != t.negated):
				return false
			case c.stance.force == tolerant && isChoice:
				return !conditional && r.accept(c, t, quote)
			case c.stance.force == tolerant && t.testable() && c.marks.says("available", "free"):
				return false
			}
			r.reading.Indifferent = append(r.reading.Indifferent, t.column.ID)
			return true
		})
	}
	return slices.DeleteFunc(groups, func(g *group) bool { return len(g.terms) == 0 })
}

// stillAsks finds the limit in "up to $40 is fine", "I don't mind walking 20 minutes" and "anything but sushi is fine".
func (c *clause) stillAsks(t *term, denied bool) bool {
	accepts := c.stance.force == tolerant
	switch t.kind {
	case boundTerm:
		minds := c.marks.some(func(m *mark) bool { return m.ends("mind", "minds") })
		return (accepts || minds) && (t.welcome() != denied || t.column.Better == "" || sideOf(t.op) == "")
	case leaningTerm:
		return accepts && t.welcome()
	case flagTerm:
		return false
	default:
		if accepts && !denied && t.column.Type == problem.TypeSet && len(t.values) > 1 && c.marks.says("either") {
			return true // one of them is still needed
		}
		return denied && t.testable() && (accepts || t.negated)
	}
}

// accept reads an acceptable value in the light of what was said of its column before, and reports whether that dealt with it.
func (r *reader) accept(c *clause, t *term, quote marks) bool {
	for _, w := range slices.Backward(r.wishes) {
		switch {
		case !w.about(t.column):
			continue
		case w.rule.Kind == problem.Preference && w.rule.Predicate != nil && !excludes(*w.rule.Predicate) && t.kind != spanTerm:
			c.stance = stance{force: soft, rank: cueNext}
		case w.rule.Kind == problem.Preference:
			return t.kind != spanTerm || c.joint == cueBut
		case !excludes(*w.rule.Predicate) && w.rule.When == nil:
			w.rule.Predicate = new(either(*w.rule.Predicate, allOf(r.tests(t, false))))
			w.to, w.widened = endOf(quote), append(w.widened, t.spans...)
			return true
		default:
			r.narrowDays(c, t, quote)
			return true
		}
		return false
	}
	if c.marks.has(cueBusy) {
		return true
	}
	if t.kind != spanTerm && len(t.values) == 1 && len(c.terms) == 1 {
		c.stance.force = soft
		return c.marks.says("fine", "ok", "alright", "acceptable")
	}
	return false
}

// narrowDays reads "free on Tuesday after 2" as being about Tuesday alone, once other times have been ruled out.
func (r *reader) narrowDays(c *clause, t *term, quote marks) {
	for _, narrowed := range r.dayTests(t) {
		r.add(c, narrowed, quote)
	}
}

// dayTests keeps an option inside a span's hours if it is on that span's days.
func (r *reader) dayTests(t *term) []test {
	var tests []test
	for _, span := range t.spans {
		if when, _ := r.subject(t).Outside(span); when != nil {
			span.Days, span.Dates = nil, nil
			tests = append(tests, test{when, r.subject(t).Inside([]calendar.Span{span})})
		}
	}
	return tests
}

func excludes(p problem.Predicate) bool {
	for comparison := range p.Comparisons() {
		if comparison.Op == problem.Ne || comparison.Op == problem.NotIn || comparison.Op == problem.Avoids {
			return true
		}
	}
	return false
}
