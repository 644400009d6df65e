package side

import (
	"slices"

	"parley/engine/problem"
	"parley/engine/read/side/calendar"
	"parley/engine/read/side/link"
)

// endUntils makes "not until Friday" allow Friday, where "until Friday" alone includes it.
func (c *clause) endUntils() {
	for i, m := range c.marks {
		switch {
		case !isDay(m) || !m.says("until") || !c.marks[:i].has(cueNot):
		case m.time.Dates != nil:
			m.time.Dates.To = m.time.Dates.To.AddDate(0, 0, -1)
		case len(m.time.Days) > 1:
			m.time.Days = m.time.Days[:len(m.time.Days)-1]
		}
	}
}

// dateHours gives hours the day that stands apart from them in their clause: "Monday I'm busy 9 to 12".
func (c *clause) dateHours(terms []*term) []*term {
	var kept []*term
	var day *term
	for i, t := range terms {
		switch next := at(terms, i+1); {
		case t.onlyDays() && next != nil && !next.dated() && next.column == t.column && !c.between(t, next).some((*mark).joins):
			day = t
			continue
		case t.onlyDays() && len(kept) > 0 && !kept[len(kept)-1].dated() && kept[len(kept)-1].column == t.column &&
			!c.between(kept[len(kept)-1], t).some(func(m *mark) bool { return m.joins() || m.denies() }):
			kept[len(kept)-1].date(t)
			continue
		case t.dated():
			day = nil
		case day != nil && !c.marks.part(day.end, t.end+3).everyDay():
			t.date(day)
			t.daily = t.daily || takesStance(c.marks[day.end:t.at]) || c.marks[:day.at].has(cueHaving)
		}
		kept = append(kept, t)
	}
	return kept
}

// frees reports whether a term's own words make it a free time, whatever stands around it: "I leave at 4".
func (c *clause) frees(t *term) bool {
	return t.kind == spanTerm && c.marks[t.at:t.end+1].some(func(m *mark) bool { return m.tellsTime() && m.time.Free })
}

// everyDay reports whether the marks speak of a habit: "any day", "never", "daily".
func (ms marks) everyDay() bool {
	return ms.says("never", "always", "daily", "generally", "usually") ||
		ms.says("any", "every", "each", "both", "either") && ms.says("day", "days") || ms.says("all") && ms.says("week")
}

func (t *term) dated() bool {
	return slices.ContainsFunc(t.spans, calendar.Span.Dated)
}

func (t *term) onlyDays() bool { return len(t.spans) == 1 && len(t.spans[0].Windows) == 0 }

// date puts the term's hours on the last days of another.
func (t *term) date(from *term) {
	last := from.spans[len(from.spans)-1]
	for i := range t.spans {
		t.spans[i].Days, t.spans[i].Dates = last.Days, last.Dates
	}
}

// placeTimes settles what a clause of times leaves unsaid: whether they are free or taken, and which day they are on.
func (r *reader) placeTimes(c, previous *clause) {
	if !c.onlyTimes() {
		if len(c.terms) > 0 {
			r.lastTimes = nil
		}
		return
	}
	if previous != nil && c.sharesDay(previous) {
		for _, t := range c.terms {
			t.date(previous.terms[len(previous.terms)-1])
			t.daily = true
		}
	}
	switch last := c.marks[len(c.marks)-1]; {
	case r.lastTimes != nil && last.says("none", "nothing") && len(c.marks) <= 3:
		// "Thursday: none" is no free time in a list of free times, and no engagement in a list of those.
		if c.stance, last.used = (stance{denied: true}), true; r.lastTimes.denied {
			c.terms = nil
		}
		return
	case c.stance != (stance{}) || isCondition(c.joint) || c.frees(c.terms[0]):
	case r.lastTimes != nil && c.bare() && !c.marks.some((*mark).foreign) && c.joint != cueBut && c.joint != cueSo:
		// "Not on Monday. Tuesday before noon." is one list.
		c.stance = *r.lastTimes
	}
	r.lastTimes = &stance{force: c.stance.force, denied: c.stance.denied != c.marks.has(cueNot, cueNo, cueBusy, cueVeto)}
	if !r.lastTimes.denied && c.stance.force != soft {
		r.lastTimes.force = tolerant
	}
}

// sharesDay reports whether hours with no day belong to the day just named: "Thursday works, but not 12 to 2".
func (c *clause) sharesDay(previous *clause) bool {
	if !previous.onlyTimes() || slices.ContainsFunc(c.terms, (*term).dated) ||
		c.marks.has(cueOtherwise) || c.marks.everyDay() {
		return false
	}
	last := previous.terms[len(previous.terms)-1]
	if !last.dated() || last.onlyDays() && (previous.refuses() || previous.stance.denied) {
		return false
	}
	fronted := previous.marks.part(0, 2).some(isDay) && !previous.marks[len(previous.marks)-1].tellsTime() || last.daily
	return previous.stance.force != hard && (fronted || c.bare() || c.joint == cueBut && previous.stance.force == tolerant)
}

func isEvent(m *mark) bool {
	plain, _ := link.PlainAt(m.tokens, 0)
	return plain.Is(string(cueEvent))
}

const unplaced = "it does not say whether that time is free or taken"

// loosenOffers keeps a free time from ruling out all others, once the speaker has also named a busy time outside it.
// Then "Tuesday is fine" says nothing of other days.
func (r *reader) loosenOffers(wishes []*wish) []*wish {
	var bounded []calendar.Span
	for _, w := range wishes {
		if w.rule.Kind == problem.Limit && w.clause.onlyTimes() && (w.rule.When != nil || excludes(*w.rule.Predicate)) &&
			w.clause.stance.force != tolerant {
			bounded = append(bounded, w.clause.spans()...)
		}
	}
	var loosened []*wish
	for _, w := range wishes {
		offered := append(w.clause.spans(), w.widened...)
		switch {
		case w.clause.stance.force != tolerant || !w.clause.onlyTimes() || w.rule.Predicate == nil || excludes(*w.rule.Predicate):
			loosened = append(loosened, w)
		case onDays(w.rule) != nil && slices.ContainsFunc(bounded, func(s calendar.Span) bool { return s.OnOtherDays(offered) }):
			for _, narrowed := range r.dayTests(&term{column: w.clause.terms[0].column, spans: offered}) {
				part := *w
				part.rule.When, part.rule.Predicate = narrowed.when, &narrowed.then
				loosened = append(loosened, &part)
			}
		default:
			loosened = append(loosened, w)
		}
	}
	return loosened
}

func (c *clause) spans() []calendar.Span {
	var spans []calendar.Span
	for _, t := range c.terms {
		spans = append(spans, t.spans...)
	}
	return spans
}
