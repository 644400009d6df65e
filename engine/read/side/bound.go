package side

import (
	"fmt"
	"slices"

	"github.com/shopspring/decimal"

	"parley/engine/problem"
	"parley/engine/read/side/link"
)

// boundAt reads a number with its comparator and its column.
func (r *reader) boundAt(c *clause, i int) *term {
	m := c.marks[i]
	if m.amount == nil {
		return nil
	}
	comparators := marks{c.comparatorAfter(i), c.comparatorBefore(i, comparatorReach)}
	comparators = slices.DeleteFunc(comparators, func(m *mark) bool { return m == nil })
	t := &term{kind: boundTerm}
	if t.column, t.doubt = r.columnFor(c, i, comparators); t.column == nil {
		return nil
	}
	for _, q := range m.amount.quantities {
		if q.Currency != "" && t.column.Type == problem.TypeMoney && !t.column.Money().WrittenAs(q.Sign) {
			r.decline(c.marks, fmt.Sprintf("%s is in %s, and amounts in two currencies do not compare", t.column.Name(), t.column.Money()),
				"give the amount in "+string(t.column.Money()), nil)
			c.settle()
			return nil
		}
		if q.Bare() && r.bound != nil && r.bound.column == t.column && !c.marks.at(i+1).linked(link.Name) {
			q.Unit = r.bound.unit
		}
		t.numbers, t.unit = append(t.numbers, numberIn(q, t.column)), q.Unit
	}
	slices.SortFunc(t.numbers, decimal.Decimal.Cmp)
	r.checkBasis(c, i, t)
	r.compare(c, i, t, comparators)
	if len(comparators) == 0 {
		c.number = t
	}
	if r.bound == nil || r.bound.column.Type != problem.TypeMoney || t.column.Type == problem.TypeMoney {
		r.bound = t
	}
	if t.column.Numbered && t.kind == boundTerm {
		t.kind, t.values = memberTerm, ranked(t.column, t.op, t.numbers...)
	}
	return t
}

// settle accounts for every word of a clause that has been declined.
func (c *clause) settle() {
	for _, m := range c.marks {
		m.used = true
	}
}

// checkBasis restates money for the column's period where that is exact, and doubts it where it is not.
func (r *reader) checkBasis(c *clause, i int, t *term) {
	after := c.marks[i+1 : min(i+4, len(c.marks))]
	if at := after.index(cuePer); at >= 0 && t.column.Per.Measure != "" && after[at].period.Symbol != t.column.Per.Symbol {
		periods := after[at].period.Symbol + t.column.Per.Symbol
		for n, number := range t.numbers {
			converted, _ := t.column.Per.Convert(number, after[at].period)
			t.numbers[n] = converted.Round(t.column.Money().Exponent())
		}
		if periods != "yearmonth" && periods != "monthyear" {
			t.doubt = fmt.Sprintf("%s is by the %s, and the amount is by the %s", t.column.Name(), t.column.Per.Symbol, after[at].period.Symbol)
		}
	}
	perHead := cues().Has(tokensOf(t.column.Name()+" "+t.column.PriceBasis), string(cueEach))
	if after.has(cueInAll) && t.column.Type == problem.TypeMoney && (perHead || t.column.Per.Measure != "" && !after.has(cuePer)) {
		t.doubt = fmt.Sprintf("the amount is a total, and %s is not", t.column.Name())
	}
}

// boundByOption reads "cheaper than Lotus" from that option's own fact.
func (r *reader) boundByOption(c *clause, comparator *mark, id string) *term {
	links := c.best(comparator.links, func(l link.Link) bool { return l.Kind == link.Scale && l.Column != nil && l.Column.Type.Numeric() })
	if len(links) == 0 {
		return nil
	}
	l, doubt := r.chooseLink(comparator, links)
	option, _ := r.Table.Option(id)
	number, known := r.Table.Cell(option, l.Column.Index).Value.(problem.Number)
	if !known {
		return nil
	}
	comparator.used = true
	op := opOf(comparator, l.Column)
	return &term{kind: boundTerm, column: l.Column, op: op, numbers: []decimal.Decimal{number.Decimal}, doubt: doubt}
}
