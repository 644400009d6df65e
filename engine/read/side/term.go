package side

import (
	"fmt"
	"slices"

	"github.com/shopspring/decimal"

	"parley/engine/phrase"
	"parley/engine/problem"
	"parley/engine/read/side/calendar"
	"parley/engine/read/side/link"
	"parley/engine/read/text"
	"parley/engine/unit"
)

type termKind uint8

const (
	boundTerm   termKind = iota // a number and how to compare with it
	memberTerm                  // categories, or members of a set
	flagTerm                    // a yes
	spanTerm                    // days and times
	optionTerm                  // options by name
	leaningTerm                 // one end of a column
	targetTerm                  // a number to be near
	nameTerm                    // a column and nothing about it
)

// term is one thing that a clause says about one column.
type term struct {
	kind   termKind
	column *link.Column
	// at and end are the first and the last mark of the term's core, without its comparator or its column's name.
	at, end int
	negated bool
	// settled says that no denial around the term changes it: "too loud" is unwanted with or without a "not".
	settled bool
	doubt   string

	op      problem.Op
	numbers []decimal.Decimal
	// unit is what the numbers were given in, which a later bare number shares: "a week, ideally two".
	unit unit.Unit
	// implied says that no comparator was given, and op is what people mostly mean.
	implied bool

	// values are categories, members or option ids. every says that a set must hold them all.
	values []string
	every  bool

	spans []calendar.Span
	// start says that the times are when an option begins.
	start bool
	// daily says that the times bound the days named and leave the others free: "I finish at 4 on Fridays".
	daily bool
	// deadline says that the times end in a "by", so that "I'm out by 3" is free until then.
	deadline bool

	direction problem.Direction
}

// names reports whether the term picks things out by name.
func (t *term) names() bool { return t.kind == memberTerm || t.kind == optionTerm }

// timely reports whether the term is a time, or a category that is a day of the week.
func (t *term) timely() bool {
	if t.kind == memberTerm && len(t.values) > 0 {
		_, isDay := text.Weekday(text.Fold(t.values[0]))
		return isDay
	}
	return t.kind == spanTerm
}

func (t *term) testable() bool { return t.kind <= optionTerm }

// welcome reports whether the term, not denied, asks for the better end of its column.
func (t *term) welcome() bool {
	switch t.kind {
	case boundTerm:
		return sideOf(t.op) != "" && sideOf(t.op) == t.column.Better
	case leaningTerm:
		return t.direction == t.column.Better
	default:
		return false
	}
}

// unwelcome reports whether the term is a bound toward the worse end of its column.
func (t *term) unwelcome() bool {
	return t.kind == boundTerm && t.column.Better != "" && sideOf(t.op) == opposite(t.column.Better)
}

func sideOf(op problem.Op) problem.Direction {
	switch op {
	case problem.Lt, problem.Le:
		return problem.Min
	case problem.Gt, problem.Ge:
		return problem.Max
	default:
		return ""
	}
}

// findTerms reads a clause's terms. Each stage takes the marks that it explains, so numbers choose their names first.
func (r *reader) findTerms(c *clause) {
	c.owner = r.Party.ID
	for _, m := range c.marks {
		if at := slices.IndexFunc(m.links, func(l link.Link) bool { return l.Kind == link.Party }); at >= 0 {
			c.owner, m.used = m.links[at].ID, true
			break
		}
	}
	c.terms = r.timeTerms(c)
	for _, find := range []func(*clause, int) *term{r.boundAt, r.optionAt, r.valueAt, r.leaningAt, r.nameAt} {
		for i, m := range c.marks {
			if m.used {
				continue
			}
			if t := find(c, i); t != nil {
				t.at, t.end, m.used = i, i, true
				c.terms = append(c.terms, t)
			}
		}
	}
	for _, m := range c.marks {
		if m.guessed && !m.used {
			// A near spelling that nothing bears out is an unknown word after all.
			m.links = nil
		}
	}
	slices.SortFunc(c.terms, func(a, b *term) int { return a.at - b.at })
	c.mergeLists()
	c.shareTerms()
}

// shareTerms says of each name in a list what is said of the last: "the rent and the deposit as low as possible".
func (c *clause) shareTerms() {
	for i, t := range slices.Backward(c.terms) {
		next := at(c.terms, i+1)
		if previous := at(c.terms, i-1); t.kind == nameTerm && previous != nil && c.sharesForward(previous, t) {
			shared := *previous
			shared.column, shared.at, shared.end = t.column, t.at, t.end
			c.terms[i] = &shared
			continue
		}
		if t.kind != nameTerm || next == nil || next.kind != boundTerm && next.kind != leaningTerm || next.column.Type != t.column.Type {
			continue
		}
		gap := c.between(t, next)
		named := gap.some(func(m *mark) bool { _, ok := m.link(link.Name, next.column); return ok })
		if named && gap.at(0).is(cueAnd, cueOr) && !c.marks.has(cueIndifferent, cueMatters) && c.marks.says("both", "each", "neither") {
			shared := *next
			shared.column, shared.at, shared.end = t.column, t.at, t.end
			c.terms[i] = &shared
		}
	}
}

// sharesForward finds "minimise both the rent and the deposit" and "at least 100 each of kites and puzzles".
func (c *clause) sharesForward(first, name *term) bool {
	gap := c.between(first, name)
	return (first.kind == boundTerm && first.column.Type == name.column.Type || first.kind == leaningTerm && isOrdered(name.column)) &&
		gap.has(cueAnd) &&
		gap.part(0, 2).says("both", "each") && gap.some(func(m *mark) bool { _, ok := m.link(link.Name, first.column); return ok })
}

// best returns the weightiest of the wanted links, all of them when they tie. The owner's columns come before others'.
func (c *clause) best(links []link.Link, wanted func(link.Link) bool) []link.Link {
	var best []link.Link
	top := 0
	for _, l := range links {
		if !wanted(l) {
			continue
		}
		switch weight := 2*int(l.Weight) + c.ownership(l.Column) + c.support(l); {
		case weight > top || best == nil:
			best, top = []link.Link{l}, weight
		case weight == top:
			best = append(best, l)
		}
	}
	return best
}

func (c *clause) ownership(column *link.Column) int {
	switch {
	case column == nil || column.BelongsTo == "":
		return 0
	case column.BelongsTo == c.owner:
		return int(link.Whole)
	}
	return -int(link.Whole)
}

// support is how strongly the clause's other words name the link's column.
func (c *clause) support(l link.Link) int {
	total := 0
	for _, m := range c.marks {
		for _, other := range m.links {
			if other.Column == l.Column && l.Column != nil && (other.Kind == link.Name || other.Kind == link.Flag) && m.amount == nil {
				total += int(other.Weight)
			}
		}
	}
	return total
}

// choose settles on one of the columns that fit equally: the primary price, the one last spoken of, or with a doubt the first.
func (r *reader) choose(words marks, columns []*link.Column) (*link.Column, string) {
	primary := slices.IndexFunc(columns, func(c *link.Column) bool { return c.IsPrimaryPrice })
	switch {
	case len(columns) == 1:
		return columns[0], ""
	case slices.Contains(columns, r.topic) && (primary < 0 || r.onTopic || r.correcting):
		return r.topic, ""
	case primary >= 0:
		return columns[primary], ""
	}
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Name()
	}
	return columns[0], fmt.Sprintf("%q could be about %s", r.quote(words), phrase.Or(names))
}

func (r *reader) chooseLink(m *mark, links []link.Link) (link.Link, string) {
	columns := make([]*link.Column, len(links))
	for i, l := range links {
		columns[i] = l.Column
	}
	column, doubt := r.choose(marks{m}, columns)
	return links[slices.Index(columns, column)], doubt
}

// claim marks every word of the clause that names the column as accounted for.
func (c *clause) claim(column *link.Column, ms marks) {
	for _, m := range ms {
		if _, named := m.link(link.Name, column); named && m.amount == nil && m.time == nil && !m.compares() &&
			(!m.linked(link.Value, link.Flag) || column.Type.Numeric() || column.Numbered) {
			m.used = true
		}
	}
}

func (c *clause) between(a, b *term) marks { return c.marks.part(a.end+1, b.at) }
