package side

import (
	"fmt"
	"slices"

	"parley/engine/problem"
	"parley/engine/read/side/link"
)

// How much a name counts toward a number's column, by where it stands.
const (
	elsewhere = 1 // in the clause, but past another number or a conjunction
	nearby    = 4
	beside    = 8
)

// candidate is a column that a number may count.
type candidate struct {
	column *link.Column
	score  int
	// named and adjacent say that a word near the number, or right beside it, names the column.
	named, adjacent bool
}

// columnFor decides which column the number at mark i counts, or returns nil when none can be said to.
func (r *reader) columnFor(c *clause, i int, comparators marks) (*link.Column, string) {
	q := c.marks[i].amount.last()
	from, to := c.region(i)
	noun := c.marks.at(i + 1)
	countsOther := q.Bare() && (noun.foreign() || noun.is(cueCommon) && !noun.compares() || noun.linked(link.Flag, link.Value))
	loose := q.Bare() && len(comparators) == 0 && !c.marks.at(i+1).is(cuePer, cueEach) && c.lastBound() == nil
	var best []candidate
	for _, column := range r.index.Columns {
		fit := fitOf(q, column)
		if fit == misfit {
			continue
		}
		found := c.weigh(column, i, from, to)
		switch alone := len(c.marks) <= 3 && !countsOther; {
		case !found.named && (fit == ifNamed || countsOther || loose && !alone && !c.marks.has(cueOffer)), loose && !found.adjacent && countsOther,
			q.Bare() && len(comparators) == 0 && column.Type == problem.TypeMoney && (q.Spelled && noun.linked(link.Name) || loose && !column.Plausible(q.Amount)):
			continue
		case len(best) == 0 || found.score > best[0].score:
			best = []candidate{found}
		case found.score == best[0].score:
			best = append(best, found)
		}
	}
	if len(best) == 0 {
		return nil, ""
	}
	subject := c.foreignSubject(i, from, to)
	if subject.linked(link.Absent) && !best[0].adjacent && subject.links[0].Type != problem.TypeBoolean && (!best[0].named || !q.Bare() && !c.owns(i)) {
		return nil, ""
	}
	column, doubt := r.choose(c.marks[i:i+1], r.plausible(c.marks[i], best))
	switch {
	case doubt != "":
	case !best[0].named && subject != nil && !c.owns(i):
		doubt = fmt.Sprintf("%q may be about %s rather than %s", r.quote(c.marks[i:i+1]), r.quote(marks{subject}), column.Name())
	case !column.Plausible(numberIn(q, column)) && (q.Bare() && !best[0].named || q.Unit.Measure != "" && column.Counted.Measure == "" && !best[0].adjacent):
		doubt = fmt.Sprintf("%q is far from any option's %s", r.quote(c.marks[i:i+1]), column.Name())
	}
	c.claim(column, c.marks[from:to])
	c.claimAdjectives(column, i, from, to)
	return column, doubt
}

// region returns the marks around a number that are not past another number or a conjunction.
func (c *clause) region(i int) (from, to int) {
	ends := func(m *mark) bool {
		return m.amount != nil || m.time != nil || m.is(cueAnd, cueOr, cueComma) && !m.is(cueTrailing)
	}
	for from = i; from > 0 && !ends(c.marks[from-1]); {
		from--
	}
	for to = i + 1; to < len(c.marks) && !ends(c.marks[to]); {
		to++
	}
	return from, to
}

// weigh adds up the words that name a column, each by its nearness to the number.
func (c *clause) weigh(column *link.Column, i, from, to int) candidate {
	found := candidate{column: column, score: c.ownership(column) * beside}
	before, after := c.besideBefore(i), c.besideAfter(i, to)
	for at, m := range c.marks {
		l, ok := m.link(link.Name, column)
		if scale, leans := m.link(link.Scale, column); leans && !ok && (m.compares() || at >= before && at <= after || c.marks.at(at-1).is(cueToo)) {
			l, ok = scale, true
		}
		if m.is(cuePer) && at > i && at < to && m.period.Symbol == column.Per.Symbol {
			l, ok = link.Link{Weight: link.Whole}, true
		}
		if !ok || m.amount != nil && at != i {
			continue
		}
		factor := nearby
		switch {
		case at < from || at >= to || m.used && !m.compares():
			factor = elsewhere
		case at >= before && at <= after:
			factor, found.adjacent = beside, found.adjacent || l.Weight > link.Faint
		}
		found.score += factor * int(l.Weight)
		found.named = found.named || factor > elsewhere && l.Weight > link.Faint
	}
	// A number that is only a number is money before it is anything else.
	if q := c.marks[i].amount.last(); q.Bare() && column.Type == problem.TypeMoney &&
		(c.marks.at(i+1).is(cuePer, cueEach) || c.marks[i].tokens[len(c.marks[i].tokens)-1].Word == "grand") {
		found.score++
	}
	if before := c.marks.at(i - 1).word(); column.Is("year") && slices.Contains([]string{"from", "since", "after", "before"}, before) {
		found.score++
	}
	return found
}

// besideBefore returns where the name that leads up to a number begins: "the monthly rent must be under".
func (c *clause) besideBefore(i int) int {
	at := i - 1
	for m := c.marks.at(at); m != nil && len(m.cues) > 0 && !m.linked(link.Name) && !m.is(cueAnd, cueOr, cueComma); m = c.marks.at(at) {
		at--
	}
	for c.marks.at(at).linked(link.Name) && c.marks.at(at-1).linked(link.Name) {
		at--
	}
	// A name right after the number is surer than one before it.
	if c.marks.at(i+1).linked(link.Name) && !c.marks.at(i+2).compares() && c.marks.at(at).linked(link.Name) && at < i-1 && c.marks[i].amount.last().Bare() {
		return i
	}
	return at
}

// besideAfter returns where the name that follows a number ends: "units of the cleansing chemical".
func (c *clause) besideAfter(i, to int) int {
	at := i
	for ; at+1 < to; at++ {
		m := c.marks[at+1]
		if len(m.links) == 0 && !m.is(cuePer, cueEach, cueTrailing) && !slices.Contains([]string{"of", "the", "for", "on", "to", "from", "unit", "units"}, m.word()) {
			break
		}
	}
	return at
}

// foreignSubject returns the word that a number seems to be about when it is none of the table's: "corkage under $10".
func (c *clause) foreignSubject(i, from, to int) *mark {
	if before := c.besideBefore(i); before >= from && c.marks[before].foreign() && !c.isVerb(before) && !c.marks[before:i].some(isPerson) {
		return c.marks[before]
	}
	if after := c.marks.neighbour(i, 1); after < to && c.marks[after].foreign() && !c.marks[i:after].has(cueVerb, cueSubject) &&
		(!isMoney(c.marks[i]) || after == i+1 || c.marks[i:after].some(isFor)) {
		return c.marks[after]
	}
	return nil
}

// isVerb guesses that an unknown word is a verb, from the "can't" or "we" before it.
func (c *clause) isVerb(i int) bool {
	before := c.marks.at(i - 1)
	return before.is(cueSubject) || before.word() == "not" && c.marks.at(i-2).is(cueVerb) || before.word() == "never" ||
		slices.Contains([]string{"can", "could", "will", "would"}, before.word())
}

// plausible narrows tied columns to those whose numbers are of this size. Money stays with the primary price.
func (r *reader) plausible(m *mark, tied []candidate) []*link.Column {
	var all, likely []*link.Column
	q := m.amount.last()
	for _, found := range tied {
		all = append(all, found.column)
		if found.column.Plausible(numberIn(q, found.column)) || found.column.IsPrimaryPrice && (q.Currency != "" || found.named) {
			likely = append(likely, found.column)
		}
	}
	if len(likely) == 0 {
		return all
	}
	// People leave the currency off a price, but seldom the unit off anything else.
	if q.Bare() && slices.ContainsFunc(likely, func(c *link.Column) bool { return c.Type == problem.TypeMoney }) {
		return slices.DeleteFunc(likely, func(c *link.Column) bool { return c.Counted.Measure != "" })
	}
	return likely
}

// claimAdjectives accounts for the "long" of "45 minutes long", which asks for no more length.
func (c *clause) claimAdjectives(column *link.Column, i, from, to int) {
	for at := max(from, i-2); at < min(to, i+3); at++ {
		m := c.marks[at]
		if _, own := m.link(link.Scale, column); own && at != i && !m.compares() && !m.isComparative() && !c.marks.at(at-1).is(cueToo) &&
			(at == i+1 || at < i) {
			m.used = true
		}
	}
}
