package side

import (
	"cmp"
	"slices"

	"parley/engine/problem"
	"parley/engine/read/side/calendar"
	"parley/engine/read/side/link"
)

// wish is a rule on its way out, with what is needed to rank it and to join it to others.
type wish struct {
	rule   problem.Rule
	clause *clause
	// from and to are the bytes of the text to quote.
	from, to int
	// tier is its place in a ranking, from 1; 0 is unranked. foremost says that it was called the most important.
	tier     int
	foremost bool
}

func (w *wish) about(column *link.Column) bool {
	if w.rule.Predicate != nil {
		return slices.Equal(problem.Rule{Predicate: w.rule.Predicate}.Attributes(), []string{column.ID})
	}
	return w.rule.AttributeID == column.ID
}

func (w *wish) doubt(reason string) {
	if reason != "" && w.rule.Doubt == "" {
		w.rule.Status, w.rule.Doubt = problem.Hypothesis, reason
	}
}

// soften makes a limit a preference, which has no condition of its own.
func (w *wish) soften() {
	w.rule.Kind, w.rule.Predicate, w.rule.When = problem.Preference, new(test{w.rule.When, *w.rule.Predicate}.flat()), nil
}

// wish makes rules of a clause's groups.
func (r *reader) wish(c *clause, groups []*group, when *problem.Predicate, quote marks) {
	if len(groups) == 0 {
		return
	}
	engaged := r.engaged(c)
	for _, g := range groups {
		g.negated = g.negated != (c.stance.denied || engaged)
	}
	if c.stance.force >= tolerant {
		groups = r.tolerate(c, groups, when != nil, quote)
	}
	first := len(r.wishes)
	tests := r.clauseTests(groups)
	if len(tests) > 1 && c.stance.force == soft && len(c.terms) == 1 {
		tests = []test{{then: allOf(tests)}}
	}
	for _, t := range tests {
		if when != nil {
			t = t.given(*when)
		}
		r.add(c, t, quote)
	}
	for _, g := range groups {
		for _, t := range g.terms {
			if !t.testable() {
				r.prefer(c, t, g.negated != t.negated, quote)
			}
		}
	}
	for _, w := range r.wishes[first:] {
		if when != nil && w.rule.Predicate == nil {
			w.doubt("a preference for more or less of something cannot have a condition")
		}
	}
	r.rank(c, r.wishes[first:])
}

// add makes a rule of one test.
func (r *reader) add(c *clause, t test, quote marks) {
	w := r.push(c, problem.Rule{Kind: problem.Limit, Predicate: &t.then, When: t.when}, quote)
	if c.stance.rank == cueLast && t.when == nil && len(c.terms) == 1 && c.terms[0].kind != boundTerm && c.terms[0].kind != flagTerm {
		w.rule.Predicate = new(negation(t.then))
	}
	if c.stance.force == soft {
		w.soften()
	}
}

func (r *reader) push(c *clause, rule problem.Rule, quote marks) *wish {
	rule.Status = problem.Active
	w := &wish{rule: rule, clause: c, from: quote[0].tokens[0].Start, to: endOf(quote)}
	named := rule.Attributes()
	for _, t := range c.terms {
		if slices.Contains(named, t.column.ID) {
			w.doubt(t.doubt)
		}
	}
	r.wishes = append(r.wishes, w)
	return w
}

// prefer makes a preference of a leaning, a target or a column that is said to matter.
func (r *reader) prefer(c *clause, t *term, denied bool, quote marks) {
	rule := problem.Rule{Kind: problem.Preference, AttributeID: t.column.ID, Direction: t.direction}
	switch {
	case t.kind == targetTerm:
		rule.Target = problem.Number{Decimal: t.numbers[0]}
	case t.kind == nameTerm:
		if rule.Direction = r.impliedDirection(c, t, denied, quote); rule.Direction == "" {
			return
		}
	case denied:
		if rule.Direction = opposite(t.direction); t.welcome() && t.doubt == "" {
			t.doubt = "few people want the " + t.column.Name() + " to be worse"
		}
	}
	if t.column.Ranks != nil && rule.Direction != "" {
		rule.Order, rule.Direction = inOrder(t.column, rule.Direction), ""
	}
	r.push(c, rule, quote)
}

// impliedDirection reads a column that is only named. It returns "" when the name makes no new preference.
func (r *reader) impliedDirection(c *clause, t *term, denied bool, quote marks) problem.Direction {
	matters := c.stance.rank != "" || c.marks.some(func(m *mark) bool {
		return m.is(cueWant) && slices.Contains([]string{"important", "matter", "care", "value"}, m.tokens[0].Stem) || m.word() == "important"
	})
	counted := t.column.Type == problem.TypeInteger && !t.column.Is("rating") && t.column.Better != problem.Min && t.column.Counted.Measure == ""
	switch {
	case matters && !denied:
		var earlier []*wish
		for _, w := range r.wishes {
			if w.about(t.column) && w.rule.Kind == problem.Preference {
				earlier = append(earlier, w)
			}
		}
		if r.rank(c, earlier); len(earlier) > 0 {
			return ""
		}
		if t.column.Better != "" || t.column.Type.Temporal() {
			return cmp.Or(t.column.Better, problem.Min)
		}
	case len(c.terms) > 1 && t.column.Type != problem.TypeInteger || !c.wishes() && !denied || c.marks.some((*mark).foreign) || len(r.wishes) > r.sentenceStart && !denied && !counted:
		return ""
	case denied && isOrdered(t.column) && t.column.Better != problem.Max && !t.column.Type.Temporal():
		return problem.Min
	case !denied && counted && t.column.Better == "":
		r.add(c, test{then: problem.Comparison(t.column.ID, problem.Gt, problem.Int(0))}, quote)
		return ""
	case !denied && t.column.Better == problem.Max && len(c.terms) == 1:
		return problem.Max
	case len(c.terms) > 1:
		return ""
	}
	r.pending = append(r.pending, pending{t.column, c.marks})
	return ""
}

// inOrder lists the values of an ordered category from one end.
func inOrder(column *link.Column, direction problem.Direction) []problem.Value {
	places := make([]int, len(column.Values))
	for i := range places {
		places[i] = i
	}
	slices.SortStableFunc(places, func(a, b int) int { return column.Ranks[a].Cmp(column.Ranks[b]) })
	if direction == problem.Max {
		slices.Reverse(places)
	}
	order := make([]problem.Value, len(places))
	for i, place := range places {
		order[i] = problem.Text(column.Values[place])
	}
	return order
}

// tolerate reads "X is fine" and "I don't mind X", and returns the groups that still ask for something.
func (r *reader) tolerate(c *clause, groups []*group, conditional bool, quote marks) []*group {
	for _, g := range groups {
		g.terms = slices.DeleteFunc(slices.Clone(g.terms), func(t *term) bool {
			denied := g.negated != t.negated
			needless := c.stance.force == indifferent && !c.marks.some(func(m *mark) bool { return m.tokens[len(m.tokens)-1].Stem == "mind" })
			switch {
			case t.kind == boundTerm && !needless && (t.welcome() != denied || t.column.Better == "" || sideOf(t.op) == ""):
				return false
			case denied && t.kind != flagTerm && t.testable() && (c.stance.force == tolerant || t.negated):
				return false
			case c.stance.force == tolerant && t.kind == leaningTerm && t.welcome():
				return false
			case c.stance.force == tolerant && (t.kind == spanTerm || t.kind == optionTerm || t.kind == memberTerm && t.column.Type != problem.TypeSet):
				return !conditional && r.accept(c, t, quote)
			case c.stance.force == tolerant && c.marks.some(func(m *mark) bool { return m.word() == "available" || m.is(cueFree) }) && t.testable():
				return false
			}
			r.reading.Indifferent = append(r.reading.Indifferent, t.column.ID)
			return true
		})
	}
	return slices.DeleteFunc(groups, func(g *group) bool { return len(g.terms) == 0 })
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
			w.to = endOf(quote)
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
		return c.marks.some(func(m *mark) bool { return slices.Contains([]string{"fine", "ok", "alright", "acceptable"}, m.word()) })
	}
	return false
}

// narrowDays reads "free on Tuesday after 2" as being about Tuesday alone, once other times have been ruled out.
func (r *reader) narrowDays(c *clause, t *term, quote marks) {
	for _, span := range t.spans {
		if when, _ := r.subject(t).Outside(span); when != nil {
			span.Days, span.Dates = nil, nil
			r.add(c, test{when, r.subject(t).Inside([]calendar.Span{span})}, quote)
		}
	}
}

func excludes(p problem.Predicate) bool {
	for comparison := range p.Comparisons() {
		if comparison.Op == problem.Ne || comparison.Op == problem.NotIn || comparison.Op == problem.Avoids {
			return true
		}
	}
	return false
}

// either returns the predicate that a or b holds, as one list where both are lists of categories.
func either(a, b problem.Predicate) problem.Predicate {
	first, second := categories(a), categories(b)
	if first == nil || second == nil {
		return problem.AnyOf(a, b)
	}
	return problem.Comparison(a.AttributeID, problem.In, slices.Concat(first, second))
}

// categories returns the values that a predicate allows, if it is a plain choice of categories.
func categories(p problem.Predicate) problem.List {
	list, isList := p.Value.(problem.List)
	if !isList {
		list = problem.List{p.Value}
	}
	if len(list) == 0 || p.Op != problem.Eq && p.Op != problem.In {
		return nil
	}
	if _, isText := list[0].(problem.Text); !isText {
		return nil
	}
	return list
}
