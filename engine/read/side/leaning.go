package side

import (
	"slices"

	"github.com/shopspring/decimal"

	"parley/engine/problem"
	"parley/engine/read/side/link"
)

// nameReach is how many marks may stand between an adjective and the name that it is about.
const nameReach = 5

func isOrdered(column *link.Column) bool {
	return column != nil && (column.Type.Ordered() || column.Ranks != nil)
}

func namesOrdered(l link.Link) bool { return l.Kind == link.Name && isOrdered(l.Column) }

// leaningAt reads an adjective as one end of a column: "cheaper", "the smaller the deposit", "good reviews".
func (r *reader) leaningAt(c *clause, i int) *term {
	m := c.marks[i]
	if !m.linked(link.Scale) && !m.is(cueGood, cueBad) || m.is(cueBeyond, cueOrBeyond) || m.counts() {
		return nil
	}
	if c.faults(i) {
		if t := c.lastBound(); t != nil && t.implied && (t.op == problem.Eq || isGeneral(m)) && directionOf(m, t.column) != "" {
			// "2015 is too old" refuses 2014 too.
			t.op, t.implied = sideOp(directionOf(m, t.column)), false
		}
		if would := c.marks.at(i - 2); would.ends("be") {
			would.cues = []cue{cueVerb, cueFunction}
		}
		m.cues, m.links = []cue{cueVeto}, nil
		return nil
	}
	t := &term{kind: leaningTerm}
	if t.column, t.doubt = r.leaningColumn(c, i); t.column == nil {
		return nil
	}
	if t.direction = directionOf(m, t.column); t.direction == "" {
		return nil
	}
	c.claim(t.column, c.marks.part(i-nameReach, i+nameReach))
	c.tooMuch(t, i)
	return t
}

// faults finds the adjective of "sushi is too expensive", which refuses the sushi and asks for no price.
func (c *clause) faults(i int) bool {
	lead := c.marks.part(i-3, i)
	return c.marks.at(i-1).is(cueToo) && (c.marks[:i].has(cueVerb) || c.marks.at(i-2).ends("be")) && !lead.some((*mark).denies) &&
		!lead.has(cueAnd, cueOr, cueRelative) &&
		slices.ContainsFunc(c.terms, func(t *term) bool { return t.at < i })
}

// directionOf says which end of the column a word names: "fast" is a high speed but a short commute.
func directionOf(m *mark, column *link.Column) problem.Direction {
	if own, ok := m.link(link.Scale, column); ok {
		return own.Direction
	}
	if general, ok := m.link(link.Scale, nil); ok {
		return general.Direction
	}
	switch at := slices.IndexFunc(m.links, func(l link.Link) bool { return l.Kind == link.Scale }); {
	case at >= 0:
		return m.links[at].Direction
	case m.is(cueGood):
		return column.Better
	case m.is(cueBad):
		return opposite(column.Better)
	}
	return ""
}

// leaningColumn finds what an adjective is about: the name beside it, else its own column, else the one last spoken of.
func (r *reader) leaningColumn(c *clause, i int) (*link.Column, string) {
	m := c.marks[i]
	for _, step := range []int{1, -1} {
		// The "better" of "the lower the rent the better" is no second wish about the rent.
		if step < 0 && m.is(cueLiking) && c.marks[:i].some(func(m *mark) bool { return m.linked(link.Scale) }) {
			break
		}
		if names := c.namesFrom(i, step); len(names) > 0 {
			if links := c.modified(i, names); len(links) > 0 {
				l, doubt := r.chooseLink(names[0], links)
				return l.Column, doubt
			}
		}
	}
	next, object := c.marks.at(i+1), c.marks.at(c.marks.neighbour(i, 1))
	own := c.best(m.links, func(l link.Link) bool { return l.Kind == link.Scale && l.Column != nil })
	switch {
	case object.foreign() && (isGeneral(m) || next.says("to") || m.says("near") || next.linked(link.Absent)):
		// "A big kitchen" and "close to a school" are not about this table's size or distance.
	case len(own) > 0:
		// "The longer the better" is about the stay sooner than the flight.
		unliked := func(l link.Link) bool { return l.Direction == opposite(l.Column.Better) }
		if liked := slices.DeleteFunc(slices.Clone(own), unliked); len(liked) > 0 && c.marks.has(cueLiking) && !c.marks.has(cueNot, cueToo) {
			own = liked
		}
		l, doubt := r.chooseLink(m, own)
		return l.Column, doubt
	case m.says("good", "decent") && object == nil && c.marks.has(cueHard) && len(c.terms) == 0:
		return r.rating(), ""
	case c.marks[:i].has(cueNot):
	case m.is(cueQuantifier) && object != nil && !object.is(cueLiking, cueVerb), !r.onTopic || !isOrdered(r.topic):
	case m.linked(link.Scale) && (m.isComparative() || c.marks.has(cueLiking) || c.marks.at(i-1).says("as")):
		return r.topic, ""
	}
	return nil, ""
}

// rating returns the column that says how good an option is, or nil.
func (r *reader) rating() *link.Column {
	if at := slices.IndexFunc(r.index.Columns, func(column *link.Column) bool { return column.Is("rating") }); at >= 0 {
		return r.index.Columns[at]
	}
	return nil
}

// isGeneral reports whether an adjective suits any column, as "high" and "good" do.
func isGeneral(m *mark) bool {
	_, general := m.link(link.Scale, nil)
	return general || m.is(cueGood, cueBad)
}

// modified returns the columns among some names that the adjective at mark i can be about.
func (c *clause) modified(i int, names marks) []link.Link {
	m := c.marks[i]
	return distinct(c.best(slices.Concat(names[0].links, names[len(names)-1].links), func(l link.Link) bool {
		_, shared := m.link(link.Scale, l.Column)
		if !namesOrdered(l) || l.Column.Type.Temporal() && !shared {
			return false
		}
		return shared || isGeneral(m) && l.Weight > link.Faint || l.Weight > link.Hinted && c.marks.at(i+1) == names[0] && m.suits(l)
	}))
}

// suits reports whether an adjective that has columns of its own can be about a named one: "cheap" and a deposit.
func (m *mark) suits(name link.Link) bool {
	return !name.Negated && m.hasLink(func(l link.Link) bool {
		return l.Kind == link.Scale && (l.Column == nil || l.Column.Type == name.Column.Type)
	})
}

func distinct(links []link.Link) []link.Link {
	var kept []link.Link
	for _, l := range links {
		if !slices.ContainsFunc(kept, func(held link.Link) bool { return held.Column == l.Column }) {
			kept = append(kept, l)
		}
	}
	return kept
}

// namesFrom returns the nearest run of names on one side of a mark, if nothing else stands between.
func (c *clause) namesFrom(i, step int) marks {
	var names marks
	for at := i + step; at >= 0 && at < len(c.marks) && (at-i)*step <= nameReach; at += step {
		switch m := c.marks[at]; {
		case !m.used && !m.counts() && m.hasLink(namesOrdered) && (m.linked(link.Name) || len(names) > 0 || at == i+1):
			names = append(names, m)
		case len(names) > 0 || m.states() || m.foreign() || m.is(cueAnd, cueOr, cueComma, cueWith, cueRelative):
			return names
		}
	}
	return names
}

// nameAt reads a column that is only named, as in "price matters most" or "no deposit".
func (r *reader) nameAt(c *clause, i int) *term {
	m, least := c.marks[i], link.Synonym
	weighs := c.marks.has(cueIndifferent, cueTop)
	if weighs || c.marks.has(cueLast) || c.joint == cueNext || c.joint == cueOutranks || len(c.marks) == 1 {
		least = link.Hinted
	}
	links := c.best(m.links, func(l link.Link) bool { return l.Kind == link.Name && l.Weight >= least })
	if len(links) == 0 || m.counts() || m.is(cueLast, cueTop, cueOffer) || m.compares() && !weighs ||
		m.guessed && !c.wishes() && len(c.terms) > 0 || r.namesInPassing(c, i, links[0]) {
		return nil
	}
	l, doubt := r.chooseLink(m, links)
	c.claim(l.Column, c.marks)
	if l.Column.Type.Numeric() && (l.Negated || c.takeNone(i, l.Column)) {
		return &term{kind: boundTerm, column: l.Column, op: problem.Eq, numbers: []decimal.Decimal{decimal.Zero}, doubt: doubt}
	}
	if isCondition(c.joint) && l.Column.Type == problem.TypeInteger && l.Column.Spans(decimal.Zero) &&
		c.marks.at(i-1).says("a", "an", "any", "are", "has") && !c.marks.some((*mark).states) {
		// "If there's a layover" is about one or more.
		return &term{kind: boundTerm, column: l.Column, op: problem.Gt, numbers: []decimal.Decimal{decimal.Zero}, doubt: doubt}
	}
	// Beside a term, a name says nothing of its own: "won't stay anywhere under 4 stars" is not about the stay.
	from, to := c.region(i)
	if !weighs && slices.ContainsFunc(c.terms, func(other *term) bool {
		gap := c.marks[min(i, other.at):max(i, other.at)]
		return other.kind != nameTerm && other.at >= from-1 && other.at <= to && !gap.has(cueAnd, cueOr) && (i < other.at || !gap.has(cueWith))
	}) {
		return nil
	}
	return &term{kind: nameTerm, column: l.Column, doubt: doubt}
}

// namesInPassing finds "any day", a name that a term already covers, and a "free" that is not a price of zero.
func (r *reader) namesInPassing(c *clause, i int, name link.Link) bool {
	m, stated := c.marks[i], c.marks.some((*mark).states)
	if m.is(cueFree) {
		return r.timed && !c.marks.says("it") && !c.wishes() || stated || c.marks.some(isPerson) || c.marks.part(i-1, i+2).some((*mark).foreign)
	}
	return c.marks.at(i-1).is(cueAny) && stated || name.Negated && m.ends("free") && stated ||
		!name.Negated && slices.ContainsFunc(c.terms, func(t *term) bool {
			_, named := m.link(link.Name, t.column)
			return named
		})
}

// takeNone takes "no layovers", "free delivery" and "I won't pay for delivery" as the number zero. Where no option has
// none, "no wait" only asks for a short one.
func (c *clause) takeNone(i int, column *link.Column) bool {
	lead, near := c.marks.part(i-2, i), c.marks.part(i-1, i+5)
	if free := near.at(near.index(cueFree)); free != nil && column.Type == problem.TypeMoney && !c.marks.has(cueNot) {
		free.used = true
		return true
	}
	none := lead.at(lead.index(cueNo, cueWithout))
	if not := c.marks[:i].index(cueNot); not >= 0 {
		unpaid := none == nil && column.Type == problem.TypeMoney && !column.IsPrimaryPrice && c.marks[not:].says("pay", "paying", "any", "a")
		if !unpaid || !column.Spans(decimal.Zero) || c.marks.some((*mark).leans) {
			return false
		}
		none = c.marks[not]
	}
	if none == nil || lead.some((*mark).states) || column.Type == problem.TypeDuration && !column.Spans(decimal.Zero) {
		return false
	}
	none.used = true
	return true
}
