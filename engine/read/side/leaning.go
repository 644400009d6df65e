package side

import (
	"slices"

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
	if !m.linked(link.Scale) && !m.is(cueGood, cueBad) || m.is(cueBeyond, cueOrBeyond) || m.amount != nil {
		return nil
	}
	if c.marks.at(i-1).is(cueToo) && slices.ContainsFunc(c.terms, func(t *term) bool { return t.at < i }) && c.marks[:i].has(cueVerb) &&
		!c.marks[max(0, i-3):i].some((*mark).denies) && !c.marks[max(0, i-3):i].has(cueAnd, cueOr, cueRelative) {
		// "Sushi is too expensive" refuses the sushi.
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
	c.claim(t.column, c.marks[max(0, i-nameReach):min(i+nameReach, len(c.marks))])
	c.tooMuch(t, i)
	return t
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

func (r *reader) leaningColumn(c *clause, i int) (*link.Column, string) {
	m := c.marks[i]
	own := c.best(m.links, func(l link.Link) bool { return l.Kind == link.Scale && l.Column != nil })
	_, general := m.link(link.Scale, nil)
	general = general || m.is(cueGood, cueBad)
	for _, step := range []int{1, -1} {
		if m.is(cueGood, cueBad) && step < 0 && m.is(cueLiking) && c.marks[:i].some(func(m *mark) bool { return m.linked(link.Scale) }) {
			break
		}
		names := c.namesFrom(i, step)
		if len(names) == 0 {
			continue
		}
		links := c.best(slices.Concat(names[0].links, names[len(names)-1].links), func(l link.Link) bool {
			_, shared := m.link(link.Scale, l.Column)
			return namesOrdered(l) && !(m.is(cueQuantifier) && l.Column.Type.Temporal()) && (shared || general && l.Weight > link.Faint || l.Weight > link.Hinted && c.marks.at(i+1) == names[0])
		})
		if links = slices.CompactFunc(links, func(a, b link.Link) bool { return a.Column == b.Column }); len(links) > 0 {
			l, doubt := r.chooseLink(names[0], distinct(links))
			return l.Column, doubt
		}
	}
	object := c.marks.at(c.marks.neighbour(i, 1))
	switch {
	case object.foreign() && (general || c.marks.at(i+1).word() == "to" || m.word() == "near" || object.linked(link.Absent) && object == c.marks.at(i+1)):
		// "A big kitchen" and "close to a school" are not about this table's size or distance.
		return nil, ""
	case len(own) > 0:
		l, doubt := r.chooseLink(m, own)
		return l.Column, doubt
	case m.is(cueQuantifier) && object != nil && !object.is(cueLiking, cueVerb):
	case general && m.linked(link.Scale) && r.onTopic && isOrdered(r.topic) && (m.isComparative() || c.marks.has(cueLiking) || c.marks.at(i-1).word() == "as"):
		return r.topic, ""
	}
	return nil, ""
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
		case !m.used && m.amount == nil && slices.ContainsFunc(m.links, namesOrdered) && (m.linked(link.Name) || len(names) > 0 || at == i+1):
			names = append(names, m)
		case len(names) > 0 || m.states() || m.foreign() || m.is(cueAnd, cueOr, cueComma, cueWith):
			return names
		}
	}
	return names
}

// nameAt reads a column that is only named, as in "price matters most" or "no deposit".
func (r *reader) nameAt(c *clause, i int) *term {
	m := c.marks[i]
	least := link.Synonym
	if c.marks.has(cueIndifferent, cueTop, cueLast) || c.joint == cueNext || c.joint == cueOutranks || len(c.marks) == 1 {
		least = link.Hinted
	}
	links := c.best(m.links, func(l link.Link) bool { return l.Kind == link.Name && l.Weight >= least })
	if len(links) > 0 && c.marks.at(i-1).is(cueAny) && c.marks.some((*mark).states) {
		return nil
	}
	if len(links) == 0 || m.amount != nil || m.is(cueLast, cueTop, cueOffer) || m.compares() && !c.marks.has(cueIndifferent, cueTop) ||
		!links[0].Negated && slices.ContainsFunc(c.terms, func(t *term) bool { _, named := m.link(link.Name, t.column); return named }) {
		return nil
	}
	l, doubt := r.chooseLink(m, links)
	if m.is(cueFree) && (r.timed || c.marks.some((*mark).states) || c.marks.some(isPerson) || c.marks.at(i-1).foreign() || c.marks.at(i+1).foreign()) {
		return nil
	}
	t := &term{kind: nameTerm, column: l.Column, doubt: doubt}
	c.claim(l.Column, c.marks)
	none := c.marks.at(c.marks.neighbour(i, -1))
	for _, before := range c.marks[max(0, i-2):i] {
		if before.is(cueNo, cueWithout) {
			none = before
		}
	}
	if l.Column.Type.Numeric() && (l.Negated || none.is(cueNo, cueWithout) && !c.marks[:i].has(cueNot) && l.Column.Type != problem.TypeDuration) {
		t.kind, t.op, t.numbers = boundTerm, problem.Eq, zero()
		if !l.Negated {
			none.used = true
		}
	}
	// Beside a term, a name says nothing of its own: "won't stay anywhere under 4 stars" is not about the stay.
	from, to := c.region(i)
	if t.kind == nameTerm && !c.marks.has(cueIndifferent, cueTop) && slices.ContainsFunc(c.terms, func(other *term) bool {
		return other.kind != nameTerm && other.at >= from-1 && other.at <= to && !c.marks[min(i, other.at):max(i, other.at)].has(cueAnd, cueOr, cueWith)
	}) {
		return nil
	}
	return t
}
