package side

import (
	"fmt"
	"slices"

	"github.com/shopspring/decimal"

	"parley/engine/problem"
	"parley/engine/read/side/link"
	"parley/engine/read/text"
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
	best := r.candidates(c, i, len(comparators) > 0)
	if len(best) == 0 {
		return nil, ""
	}
	q, number := c.marks[i].amount.last(), r.quote(c.marks[i:i+1])
	from, to := c.region(i)
	subject := c.foreignSubject(i, from, to)
	measured := subject.hasLink(func(l link.Link) bool {
		return l.Kind == link.Absent && l.Type != problem.TypeBoolean && (q.Currency == "" || l.Type == problem.TypeMoney)
	})
	if measured && !best[0].adjacent && (!best[0].named || !q.Bare() && !c.owns(i)) {
		return nil, ""
	}
	column, doubt := r.choose(c.marks[i:i+1], r.plausible(q, best))
	guessed := (q.Bare() || q.Currency == "" && len(comparators) == 0) && !best[0].named ||
		q.Unit.Measure != "" && column.Counted.Measure == "" && !best[0].adjacent
	switch {
	case doubt != "":
	case !best[0].named && subject != nil && !c.owns(i) && !r.pricesThing(c, subject, column, q):
		doubt = fmt.Sprintf("%q may be about %s rather than %s", number, r.quote(marks{subject}), column.Name())
	case q.Unit.Symbol == "%" && fitOf(q, column) == ifNamed &&
		(!best[0].named || c.marks.at(i+1).says("of") || column.Type == problem.TypeInteger && !best[0].adjacent):
		doubt = fmt.Sprintf("%q is a share, and %s is not", number, column.Name())
	case fitOf(q, column) == ifNamed && len(comparators) == 0 && !c.marks.at(i-1).says("is", "of", "be") &&
		!c.marks.part(i-1, i+3).some(func(m *mark) bool { return m.linked(link.Name) }):
		doubt = fmt.Sprintf("%q may not be a number of %s", number, column.Name())
	case guessed && !column.Plausible(numberIn(q, column)) && !c.goesOnAbout(column):
		doubt = fmt.Sprintf("%q is far from any option's %s", number, column.Name())
	}
	c.claim(column, c.marks[from:to])
	c.claimAdjectives(column, i, from, to)
	return column, doubt
}

// pricesThing finds "order boots under $50": an unknown noun that is no subject, and an amount for the options' only price.
func (r *reader) pricesThing(c *clause, subject *mark, column *link.Column, q text.Quantity) bool {
	other := func(held *link.Column) bool { return held != column && held.Type == problem.TypeMoney }
	isSubject := c.marks[slices.Index(c.marks, subject):].some(isFinite)
	return q.Currency != "" && !subject.hasLink(isCost) && (!isSubject && column.Plausible(q.Amount) || column.Is("total")) &&
		!slices.ContainsFunc(r.index.Columns, other)
}

func isCost(l link.Link) bool { return l.Type == problem.TypeMoney || l.Type == problem.TypeBoolean }

// candidates returns the columns that suit the number at mark i best. A number with no unit and no comparator is loose,
// and needs more than that to count: "2 tickets" bounds nothing.
func (r *reader) candidates(c *clause, i int, compared bool) []candidate {
	q, noun := c.marks[i].amount.last(), c.marks.at(i+1)
	countsOther := q.Bare() && (noun.foreign() || noun.is(cueCommon) && !noun.compares() || noun.linked(link.Flag, link.Value))
	hinted := noun.is(cuePer, cueEach) || c.marks[i].ends("grand", "fiver", "tenner") || r.correcting && r.topic != nil
	loose := q.Bare() && !compared && !hinted && c.lastBound() == nil
	needsName := countsOther || loose && len(c.marks) > 3 && !c.marks.has(cueOffer)
	var best []candidate
	for _, column := range r.index.Columns {
		fit := fitOf(q, column)
		if fit == misfit || r.belongsElsewhere(c, i, column) {
			continue
		}
		found := c.weigh(column, i)
		if !countsOther && r.countsAgain(c, i, column, compared) {
			found.named, found.score = true, found.score+nearby
		}
		unlikePrice := q.Bare() && !compared && (q.Spelled && noun.linked(link.Name) && !q.Amount.IsZero() ||
			loose && !column.Plausible(q.Amount))
		switch {
		case !found.named && (needsName || fit == ifNamed || loose && column.Type == problem.TypeDuration && r.timed),
			loose && isOrdinal(c.marks[i]) && !found.adjacent:
		case countsOther && !compared && c.lastBound() == nil && !found.adjacent,
			countsOther && c.marks.at(i-1).says("my", "his", "her", "our", "their"):
		case column.Type == problem.TypeMoney && unlikePrice, q.Bare() && !noun.hasLink(namesSurely) && isAbsurd(numberIn(q, column), column):
		default:
			best = found.among(best, q)
		}
	}
	return best
}

// belongsElsewhere reports whether the number at mark i is plainly of another kind than the column, whatever names are
// near: "$120 a ticket" counts no tickets, and "three of us" no dollars.
func (r *reader) belongsElsewhere(c *clause, i int, column *link.Column) bool {
	q, noun := c.marks[i].amount.last(), c.marks.at(i+1)
	if q.Bare() && (noun.says("people") || noun.says("of") && (noun.ends("us") || c.marks.at(i+2).says("us"))) {
		_, named := noun.link(link.Name, column)
		return !named && !column.Is("party") && !column.Is("capacity") && (column.Type != problem.TypeInteger || column.Counted.Measure != "" ||
			!c.marks.some((*mark).compares))
	}
	priced := q.Currency != "" && q.Unit.Measure == "" && column.Type == problem.TypeInteger && !column.Suggests("money") ||
		c.marks[i].ends("grand", "fiver", "tenner")
	return priced && column.Type != problem.TypeMoney &&
		slices.ContainsFunc(r.index.Columns, func(other *link.Column) bool { return other.Type == problem.TypeMoney })
}

// countsAgain finds the 3 of "2 bedrooms, though 3 would be better", which counts the same thing as the bound before it.
func (r *reader) countsAgain(c *clause, i int, column *link.Column, compared bool) bool {
	q := c.marks[i].amount.last()
	return r.bound != nil && r.bound.column == column && q.Bare() && column.Plausible(numberIn(q, column)) &&
		(c.marks.has(cueSoft, cueLiking, cueFine) || compared && c.continuesBound(i))
}

// continuesBound finds the last number of "more than 25 lbs but less than 60" and "I use 10 GB, so at least 20".
func (c *clause) continuesBound(i int) bool {
	from, to := c.region(i)
	return len(c.marks) <= 3 || c.joint == cueSo && !c.marks.some(func(m *mark) bool { return m.linked(link.Name) }) ||
		to-from == 2 && c.lastBound() != nil && c.marks.at(from-1).says("but")
}

// among returns the best candidates once this one is counted in. Of two that are named alike, the number's size decides.
func (found candidate) among(best []candidate, q text.Quantity) []candidate {
	if len(best) == 0 {
		return []candidate{found}
	}
	held := best[0]
	plausible := found.column.Plausible(numberIn(q, found.column))
	rivals := found.named && held.named && found.adjacent == held.adjacent && found.column.Better != "" && held.column.Better != ""
	switch {
	case rivals && plausible != held.column.Plausible(numberIn(q, held.column)):
		if plausible {
			return []candidate{found}
		}
	case found.score > held.score:
		return []candidate{found}
	case found.score == held.score:
		return append(best, found)
	}
	return best
}

// isOrdinal finds "the 9th", which is more often a date than a count.
func isOrdinal(m *mark) bool { return m.ends("st", "nd", "rd", "th") }

func namesSurely(l link.Link) bool { return l.Kind == link.Name && l.Weight > link.Hinted }

// isAbsurd reports whether a number is a hundred times too large for a column, whatever name stands near it.
func isAbsurd(number decimal.Decimal, column *link.Column) bool {
	return column.Better != "" && column.Exceeds(number.Shift(-2))
}

// region returns the marks around a number that are not past another number or a conjunction. Between two numbers,
// a "with" is the border: "under $28 with delivery at most $50".
func (c *clause) region(i int) (from, to int) {
	ends := func(m *mark) bool {
		return m.counts() || m.tellsTime() || m.is(cueAnd, cueOr, cueComma) && !m.is(cueTrailing)
	}
	for from = i; from > 0 && !ends(c.marks[from-1]); {
		from--
	}
	for to = i + 1; to < len(c.marks) && !ends(c.marks[to]); {
		to++
	}
	if with := c.marks[from:i].index(cueWith); with >= 0 && c.marks.at(from-1).counts() {
		from += with
	}
	if with := c.marks[i:to].index(cueWith); with >= 0 && c.marks.at(to).counts() {
		to = i + with
	}
	return from, to
}

// weigh adds up the words that name a column, each by its nearness to the number.
func (c *clause) weigh(column *link.Column, i int) candidate {
	found := candidate{column: column, score: c.ownership(column) * beside}
	from, to := c.region(i)
	before, after := c.besideBefore(i), c.besideAfter(i, to)
	for at, m := range c.marks {
		weight, near := c.naming(column, at, at >= before && at <= after), at >= from && at < to && (!m.used || m.compares())
		if weight == link.Faint && at == i+1 && m.is(cueCommon) && m.plural() && c.marks[i].amount.last().Bare() {
			// An everyday word names a column when it is what the number counts: "8 players".
			weight = link.Partial
		}
		switch {
		case m.counts() && at != i:
		case at == i && !m.says("that") && c.marks[from:to].some(func(other *mark) bool {
			return other != m &&
				other.hasLink(namesOther(column, m))
		}):
			// A unit says less than a name does: "an hour of commuting" is not about the hours.
		case !near && c.marks[min(at, i):max(at, i)].has(cueWith):
		case !near:
			found.score += elsewhere * int(weight)
		case at >= before && at <= after:
			found.score += beside * int(weight)
			found.named, found.adjacent = found.named || weight > link.Faint, found.adjacent || weight > link.Faint
		default:
			found.score += nearby * int(weight)
			found.named = found.named || weight > link.Faint
		}
	}
	if !found.named && !c.goesOnAbout(column) && !column.Plausible(numberIn(c.marks[i].amount.last(), column)) {
		found.score = min(found.score, 0)
	}
	if c.soundsLike(column, i) {
		found.score++
		found.named = found.named || column.Is("year") && column.Plausible(c.marks[i].amount.last().Amount)
	}
	return found
}

// namesOther matches the name of a column, other than the one given, that the amount suits.
func namesOther(column *link.Column, m *mark) func(link.Link) bool {
	return func(l link.Link) bool {
		return namesSurely(l) && l.Column != column && fitOf(m.amount.last(), l.Column) == fits
	}
}

// goesOnAbout finds the second number of "chairs can't be over 44 or under 4", whatever its size.
func (c *clause) goesOnAbout(column *link.Column) bool {
	return c.lastBound() != nil && c.lastBound().column == column && column.Better == ""
}

// naming returns how surely the mark at an index names the column. An adjective does so only as part of the bound.
func (c *clause) naming(column *link.Column, at int, adjacent bool) link.Weight {
	m := c.marks[at]
	if m.is(cuePer) && m.period.Symbol == column.Per.Symbol {
		return link.Whole
	}
	if m.says("for") && (column.Is("party") || column.Is("capacity")) && c.marks.at(at+1).counts() && c.marks[at+1].amount.last().Bare() &&
		!isNoun(c.marks.at(at+2)) {
		// "A table for 8" counts people.
		return link.Synonym
	}
	l, ok := m.link(link.Name, column)
	if !ok && (adjacent || m.compares() || c.marks.at(at-1).is(cueToo)) {
		l, _ = m.link(link.Scale, column)
	}
	return l.Weight
}

// soundsLike breaks a tie for money in "30 each" and "eight grand", and for a year in "since 2018".
func (c *clause) soundsLike(column *link.Column, i int) bool {
	if column.Type == problem.TypeMoney {
		return c.marks[i].amount.last().Bare() && (c.marks.at(i+1).is(cuePer, cueEach) || c.marks[i].ends("grand", "fiver", "tenner"))
	}
	return column.Is("year") &&
		(c.marks.at(i-1).says("from", "since", "after", "before") || c.marks.at(i+1).ends("later", "earlier", "onwards"))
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
	followed := c.marks[i].amount.last().Bare() && c.marks.at(i+1).linked(link.Name) && !c.marks.at(i+2).compares()
	if followed && at < i-1 && c.marks.at(at).linked(link.Name) {
		return i
	}
	return at
}

// besideAfter returns where the name that follows a number ends: "units of the cleansing chemical", "4 bus tickets".
func (c *clause) besideAfter(i, to int) int {
	at := i
	for ; at+1 < to; at++ {
		m := c.marks[at+1]
		modifier := at < i+2 && isNoun(m) && !m.plural() && c.marks.at(at+2).hasLink(namesSurely)
		if len(m.links) == 0 && !modifier && !m.is(cuePer, cueEach, cueTrailing) &&
			!m.says("of", "the", "for", "on", "to", "from", "unit", "units") {
			break
		}
	}
	return at
}

// foreignSubject returns the word that a number seems to be about when it is none of the table's: "corkage under $10".
func (c *clause) foreignSubject(i, from, to int) *mark {
	before := c.besideBefore(i)
	if before >= from && c.marks[before].foreign() && !c.isVerb(before) && !c.marks[before:i].some(isPerson) &&
		!c.marks[before+1:i].some(func(m *mark) bool {
			return (m.acts() || m.says("open")) && !m.is(cueVerb, cueHard) && !m.says("cost", "costs", "weigh", "take", "last")
		}) {
		return c.marks[before]
	}
	if after := c.marks.neighbour(i, 1); after < to && c.marks[after].foreign() && !c.marks[i:after].has(cueVerb, cueSubject) &&
		(!isMoney(c.marks[i]) || after == i+1 || c.marks[i:after].says("for")) {
		return c.marks[after]
	}
	return nil
}

// plausible narrows tied columns to those whose numbers are of this size. Money stays with the primary price.
func (r *reader) plausible(q text.Quantity, tied []candidate) []*link.Column {
	var all, likely []*link.Column
	for _, found := range tied {
		all = append(all, found.column)
		if found.column.Plausible(numberIn(q, found.column)) || found.column.IsPrimaryPrice && (q.Currency != "" || found.named) {
			likely = append(likely, found.column)
		}
	}
	if len(likely) == 0 {
		return all
	}
	// People leave the currency off a price and the stars off a rating, but seldom the unit off anything else.
	if q.Bare() && slices.ContainsFunc(likely, func(c *link.Column) bool { return c.Type == problem.TypeMoney || c.Is("rating") }) {
		return slices.DeleteFunc(likely, func(c *link.Column) bool {
			return c.Counted.Measure != "" && (c != r.topic || !r.onTopic && !r.correcting)
		})
	}
	return likely
}

// claimAdjectives accounts for the "long" of "45 minutes long", which asks for no more length.
func (c *clause) claimAdjectives(column *link.Column, i, from, to int) {
	for at := max(from, i-2); at < min(to, i+4); at++ {
		m := c.marks[at]
		if _, own := m.link(link.Scale, column); own && at != i && !m.compares() && !m.isComparative() && !c.marks.at(at-1).is(cueToo) &&
			(at <= i+1 || at == i+2 && !c.marks[i+1].is(cueFunction)) {
			m.used = true
		}
	}
}
