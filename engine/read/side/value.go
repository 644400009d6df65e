package side

import (
	"slices"

	"github.com/shopspring/decimal"

	"parley/engine/problem"
	"parley/engine/read/side/link"
)

func (r *reader) optionAt(c *clause, i int) *term {
	m := c.marks[i]
	option, ok := m.link(link.Option, nil)
	if !ok || m.hasLink(isOwnName) && !c.reports(i) {
		return nil
	}
	if previous := c.marks.at(i - 1); previous.is(cueBeyond) {
		return r.boundByOption(c, previous, option.Values[0])
	}
	return &term{kind: optionTerm, column: r.names, values: option.Values}
}

// reports tells "Paris has a pool", about an option, from "Paris", which may also be a value.
func (c *clause) reports(i int) bool {
	return c.marks.at(i+1).is(cueVerb) && c.marks[i+1:].some((*mark).states)
}

// valueAt reads a category, a member of a set or a yes.
func (r *reader) valueAt(c *clause, i int) *term {
	m := c.marks[i]
	links := c.best(m.links, func(l link.Link) bool { return l.Kind == link.Value || l.Kind == link.Flag })
	if len(links) == 0 || m.counts() || m.is(cueLoose) && c.marks.some((*mark).counts) || c.isAdjective(i, links[0]) {
		return nil
	}
	if c.describesNext(i, links[0]) {
		m.links = nil
		return nil
	}
	// At an animal shelter, "dog" is every option, and not the "other dogs" that some are good with.
	if c.isStray(i, links[0]) || links[0].Weight < link.Whole && r.context[m.tokens[0].Stem] && len(m.tokens) == 1 {
		// What it does not mean here must not be reported as mentioned.
		m.cues, m.links = append(m.cues, cueCommon), only(m.links, link.Name, link.Scale)
		return nil
	}
	l, doubt := r.chooseLink(m, links)
	t := &term{kind: memberTerm, column: l.Column, values: l.Values, negated: l.Negated, doubt: doubt}
	if l.Kind == link.Flag {
		t.kind = flagTerm
		// The other words of the name say nothing more: "live" and "music" are one yes.
		for _, other := range c.marks.part(i+1, i+4) {
			if same, ok := other.link(link.Flag, l.Column); ok && same.Negated == l.Negated {
				other.used = true
			}
		}
	}
	c.claim(l.Column, c.marks)
	c.widen(t, i)
	c.tooMuch(t, i)
	return t
}

// describesNext finds "unlimited data" where only the texts have that value, and all of them do.
func (c *clause) describesNext(i int, value link.Link) bool {
	next := c.marks.at(i + 1)
	_, own := next.link(link.Name, value.Column)
	return value.Kind == link.Value && len(value.Column.Values) == 1 && !own && next.linked(link.Name) && next.hasLink(isOwnName)
}

// isAdjective reports whether a word that is also a value leans here: "a small deposit", "as quiet as possible", "cheap".
func (c *clause) isAdjective(i int, value link.Link) bool {
	m, next := c.marks[i], c.marks.at(i+1)
	_, beforeOwnName := next.link(link.Name, value.Column)
	loose := value.Weight < link.Whole
	switch {
	case !m.linked(link.Scale):
		return false
	case c.marks.at(i - 1).says("as"), loose && m.isComparative() && value.Column.Ranks != nil && value.Column.BelongsTo == "":
		return true
	case beforeOwnName:
		return false
	}
	modifies := next.hasLink(func(l link.Link) bool { return l.Kind == link.Name && isNumeric(l) && m.suits(l) })
	return next.linked(link.Name) && !next.used && modifies || loose && c.support(value) == 0 && m.hasLink(isNumeric)
}

func isNumeric(l link.Link) bool { return l.Column != nil && l.Column.Type.Numeric() }

// isStray reports whether a word is only a piece of a value's name, with a better reading at hand: another column's name,
// a purpose ("a pool for the kids") or the tail of the value before it ("central air").
func (c *clause) isStray(i int, value link.Link) bool {
	previous := c.marks.at(i - 1)
	if i == 1 && previous.says("the") && isCommonWord(c.marks[i]) && c.marks.at(i+1).is(cueHard, cueWant) {
		// "The hotel should have wifi" is about any place to stay.
		return true
	}
	if value.Weight < link.Synonym && value.Column.Type == problem.TypeSet && previous.says("the", "my", "our") ||
		c.marks[i].guessed && value.Kind == link.Value && previous.says("my", "our") {
		return true
	}
	if next := c.marks.at(i + 1); c.marks[i].linked(link.Scale) && value.Weight < link.Whole && isNoun(next) && c.marks[:i].has(cueHaving) &&
		!c.wishes() {
		// "We have a small baby" asks for no small firm.
		return true
	}
	if previous.leans() && value.Weight < link.Whole && value.Kind == link.Value && isCommonWord(c.marks[i]) {
		// "A newer house" is any option.
		return true
	}
	trailing := previous.linked(link.Value) && previous.used || len(c.terms) > 0 && c.marks.part(i-2, i).says("for")
	return value.Weight < link.Synonym && trailing || value.Weight < link.Whole && c.marks[i].hasLink(func(l link.Link) bool {
		return l.Kind == link.Name && l.Column != value.Column && l.Weight >= link.Synonym
	})
}

func isCommonWord(m *mark) bool {
	plain, _ := link.PlainAt(m.tokens, 0)
	return plain.Is(string(cueCommon))
}

// widen applies a comparator to a value of an ordered category: "at most €€", "moderate or quieter".
func (c *clause) widen(t *term, i int) {
	if t.kind != memberTerm {
		return
	}
	for _, comparator := range []*mark{c.comparatorAfter(i), c.comparatorBefore(i, 2)} {
		op := opOf(comparator, t.column)
		switch {
		case sideOf(op) == "":
		case t.column.Ranks == nil && (comparator.is(cueOrBeyond) || comparator.ends("than") ||
			comparator.is(cueLoose) && comparator.says("at")) && len(c.terms) == 0:
			t.doubt = "the values of " + t.column.Name() + " have no known order"
		case t.column.Ranks != nil:
			comparator.used = true
			t.values = ranked(t.column, op, t.column.Ranks[slices.Index(t.column.Values, t.values[0])])
			return
		}
	}
}

// ranked returns the values of an ordered category whose ranks pass a comparison.
func ranked(column *link.Column, op problem.Op, numbers ...decimal.Decimal) []string {
	var values []string
	for i, rank := range column.Ranks {
		order := rank.Cmp(numbers[0])
		passes := map[problem.Op]bool{
			problem.Lt: order < 0, problem.Le: order <= 0, problem.Gt: order > 0, problem.Ge: order >= 0, problem.Eq: order == 0,
			problem.Between: order >= 0 && rank.LessThanOrEqual(numbers[len(numbers)-1]),
			problem.In:      slices.ContainsFunc(numbers, rank.Equal),
		}
		if passes[op] {
			values = append(values, column.Values[i])
		}
	}
	return values
}

// tooMuch settles "too loud" and "not too far" as unwanted.
func (c *clause) tooMuch(t *term, i int) {
	if too := c.marks.at(i - 1); too.is(cueToo) {
		too.used, t.negated, t.settled = true, !t.negated, true
	}
}

// mergeLists makes one term of "thai, pizza or sushi".
func (c *clause) mergeLists() {
	var merged []*term
	for _, t := range c.terms {
		if len(merged) == 0 || !c.sameList(merged[len(merged)-1], t) {
			merged = append(merged, t)
			continue
		}
		last := merged[len(merged)-1]
		last.every = !c.between(last, t).has(cueOr) && (last.every || len(last.values) == 1 && len(t.values) == 1)
		fresh := slices.DeleteFunc(slices.Clone(t.values), func(value string) bool { return slices.Contains(last.values, value) })
		last.values, last.end = slices.Concat(last.values, fresh), t.end
	}
	c.terms = merged
}

func (c *clause) sameList(a, b *term) bool {
	gap := c.between(a, b)
	// In "a view and parking", each may be any of several members, and both are wanted.
	separate := a.column.Type == problem.TypeSet && !gap.has(cueOr) && !c.marks[b.at:].has(cueOr) && len(gap) > 0 && !a.every &&
		(len(a.values) > 1 || len(b.values) > 1) || a.every && len(b.values) > 1 && a.column.Type == problem.TypeSet && !gap.has(cueOr)
	return !separate && a.names() && a.kind == b.kind && a.column == b.column && a.negated == b.negated &&
		(!gap.says("to") || gap.some((*mark).joins) || a.column.Ranks != nil) &&
		!gap.some((*mark).denies) && !gap.has(cueFree, cueVeto, cueVerb, cueHard) && !c.marks.at(b.end+1).is(cueFree)
}
