package side

import (
	"cmp"
	"slices"

	"github.com/shopspring/decimal"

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
	// corrects says that it overrules an earlier limit that it clashes with, and replaces that it takes the place of the
	// one before it even if both could hold.
	corrects, replaces bool
	// widened holds the times that later clauses added to those of its own.
	widened []calendar.Span
	// unsure says that it is wanted, but that the words leave open whether it is a must.
	unsure bool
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

// askFirmness leaves a wish that may or may not be a must as a preference, beside a question whether it is a limit.
func (w *wish) askFirmness() { w.unsure = w.rule.Predicate != nil && w.rule.Doubt == "" && w.tier == 0 }

// soften makes a limit a preference, which has no condition of its own.
func (w *wish) soften() {
	w.rule.Kind, w.rule.Predicate, w.rule.When = problem.Preference, new(test{w.rule.When, *w.rule.Predicate}.flat()), nil
}

// wish makes rules of a clause's groups.
func (r *reader) wish(c *clause, groups []*group, when *problem.Predicate, quote marks) {
	if len(groups) == 0 {
		return
	}
	for _, g := range groups {
		g.negated = g.negated != (c.stance.denied && !c.frees(g.terms[0]))
	}
	if c.stance.force >= tolerant {
		groups = r.tolerate(c, groups, when != nil, quote)
	}
	first := len(r.wishes)
	if len(groups) == 1 && c.ranksList(groups[0]) {
		r.push(c, problem.Rule{Kind: problem.Preference, AttributeID: c.terms[0].column.ID, Order: texts(c.terms[0].values)}, quote)
		return
	}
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
	w := &wish{rule: rule, clause: c, from: quote[0].tokens[0].Start, to: endOf(quote), corrects: r.correcting,
		replaces: r.correcting && r.erring}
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
			t.doubt = worse(t.column)
		}
	}
	if t.column.Ranks != nil && rule.Direction != "" {
		rule.Order, rule.Direction = inOrder(t.column, rule.Direction), ""
	}
	r.push(c, rule, quote)
}

// impliedDirection reads a column that is only named. It returns "" when the name makes no new preference.
func (r *reader) impliedDirection(c *clause, t *term, denied bool, quote marks) problem.Direction {
	column, alone := t.column, len(c.terms) == 1
	if !denied && (c.stance.rank != "" || c.marks.has(cueMatters)) {
		return r.promote(c, column)
	}
	isCount := column.Type == problem.TypeInteger && column.Counted.Measure == "" && column.Better == ""
	switch {
	case denied && c.marks.says("forget"):
		r.reading.Indifferent = append(r.reading.Indifferent, column.ID)
	case c.marks.some((*mark).foreign), denied && c.marks[t.at:].some(isNoun), !denied && !c.wishes():
	case c.marks.some(func(m *mark) bool {
		return m.is(cueLt, cueGt, cueBeyond) && (m.ends("than") || !m.is(cueFunction)) && !m.used
	}):
		r.decline(c.marks, twoColumns, example(column), nil)
	case !denied && isCount && !isNoun(c.marks.at(t.at+1)) && !c.marks.has(cueRelation):
		r.add(c, test{then: problem.Comparison(column.ID, problem.Gt, problem.Int(0))}, quote)
	case denied && isOrdered(column) && column.Better != problem.Max && !column.Type.Temporal():
		if c.stance.force != soft && !c.marks.has(cueDistaste) && column.Spans(decimal.Zero) {
			r.decline(c.marks, "it does not say whether any "+column.Name()+" at all is too much", example(column), nil)
		}
		return problem.Min
	case !denied && column.Better == problem.Max && alone && len(r.wishes) == r.sentenceStart:
		return problem.Max
	}
	return ""
}

// promote reads "price matters most". It ranks what was already said of the column, or else returns its better end.
func (r *reader) promote(c *clause, column *link.Column) problem.Direction {
	earlier := slices.DeleteFunc(slices.Clone(r.wishes), func(w *wish) bool { return !w.about(column) || w.rule.Kind != problem.Preference })
	switch {
	case len(earlier) > 0:
		r.rank(c, earlier)
	case column.Better != "" || column.Type.Temporal():
		return cmp.Or(column.Better, problem.Min)
	}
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
