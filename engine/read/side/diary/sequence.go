package diary

import (
	"cmp"
	"slices"
	"time"

	"parley/engine/read/side/calendar"
)

// sequence works out the times that are given by one end, or by another part.
func sequence(parts []*part, setting calendar.Setting) {
	// last is the nearest part before that has hours.
	var last *part
	for i, p := range parts {
		previous := at(parts, i-1)
		switch {
		case p.spent:
			continue
		case p.has(restOfWeek) && !p.timed() && p.status == taken && last != nil && last.status == taken && isOneDay(last.span):
			last.more, last.maybe, p.spent = daysBetween(last.span, calendar.Span{}), nil, true
		case p.has(returns) && p.has(not) && !p.timed() && last != nil && last.status == taken && p.distance < stopped:
			last.span.Windows[len(last.span.Windows)-1].To, last.span.Windows[len(last.span.Windows)-1].Moment = day, false
		case p.relative():
			p.placeBy(last)
		case !p.timed():
			p.lendLength(parts[max(0, i-reach):i])
		case p.has(void) && !p.has(want, soft):
			p.distrust("it may no longer hold")
			p.spent = p.status == offered || p.engaged && p.items[p.firstTime():].has(void)
		case p.span.Windows == nil && p.more == nil:
			p.boundDays()
		case p.more == nil:
			if length := cmp.Or(p.length(), p.leader.length()); p.status == taken {
				p.stretch(length)
			}
			p.boundHours(previous, setting)
			p.goOnFrom(last, previous)
		}
		if p.span.Windows != nil && !p.spent {
			last = p
		}
	}
}

func (p *part) length() time.Duration {
	if i := slices.IndexFunc(p.items, func(it *item) bool { return it.length > 0 }); i >= 0 {
		return p.items[i].length
	}
	return 0
}

// stretch gives "at 10" its length.
func (p *part) stretch(length time.Duration) {
	for i, w := range p.span.Windows {
		if length > 0 && (w.Moment || w.From > 0 && w.To == day) {
			p.span.Windows[i] = calendar.Window{From: w.From, To: min(w.From+length, day)}
		}
	}
}

// lendLength applies "each an hour long" and "it takes 90 minutes" to the entry before.
func (p *part) lendLength(earlier []*part) {
	for _, before := range slices.Backward(earlier) {
		if before.leader != earlier[len(earlier)-1].leader || before.status != taken {
			return
		}
		before.stretch(p.length())
	}
}

// boundDays reads the days that an arrival or a departure leaves taken, and the last day of an "until".
func (p *part) boundDays() {
	named := p.items[p.firstTime()]
	switch one := isOneDay(p.span) && !named.says("until", "before"); {
	case named.says("until") && p.status == taken:
		last := p.cutLastDay()
		if !p.has(not, returns) {
			p.maybe = []calendar.Span{last}
		}
	case p.has(returns) && p.has(not) || p.has(returns, arrives, leaves, departs) && !one && p.status == taken && !p.has(not, busy):
		if !named.says("before") {
			p.distrust(unplaced)
		}
	case p.has(returns) && one:
		p.status = taken
		p.setSpans(daysBetween(calendar.Span{}, p.span))
	case p.has(departs, leaves) && one && !p.has(not):
		if p.setSpans(point{day: p.span}.onward(false)); !p.has(departs) {
			p.distrust("it does not say when the speaker leaves, or for how long")
		}
	case p.has(arrives, ends) && !p.has(want, not, free):
		p.distrust(unplaced)
	case p.has(ends) && p.has(want) && !p.has(not):
		p.status = offered
	}
}

func (p *part) cutLastDay() calendar.Span {
	if n := len(p.span.Days); n > 0 {
		last := calendar.Span{Days: p.span.Days[n-1:]}
		p.span.Days, p.spent = p.span.Days[:n-1], n == 1
		return last
	}
	dates := &p.span.Dates[0]
	dates.To = dates.To.AddDate(0, 0, -1)
	return calendar.Span{Dates: []calendar.Dates{{From: dates.To, To: dates.To.AddDate(0, 0, 1)}}}
}

func (p *part) setSpans(spans []calendar.Span) {
	if p.spent = len(spans) == 0; !p.spent {
		p.span, p.more = spans[0], spans[1:]
	}
}

// boundHours reads one time that is the edge of a free stretch: "I leave at 4", "my shift ends at 1", "back by 2".
func (p *part) boundHours(previous *part, setting calendar.Setting) {
	w := &p.span.Windows[0]
	edge := cmp.Or(w.From, w.To)
	single := w.Moment || w.From == 0 || w.To == day
	if p.namesPartOfDay() && !p.has(returns, leaves, departs) || !single && !p.namesPartOfDay() {
		return
	}
	byThen := p.items.some(func(it *item) bool { return it.isHours() && it.says("by") })
	switch side := p.takenSide(previous, setting, byThen); {
	case side == 0:
		if p.items.some(frees) && p.status == offered {
			p.status, p.span.Windows = taken, windowsWithout(nil, p.span.Windows[:1])
		}
	case p.has(not):
		// "Not back until 2" and "can't finish after 4" already name the time that is taken.
		if w.Moment || side < 0 != (w.From == 0) {
			p.distrust(unplaced)
		}
	case side > 0 && p.status == offered && p.has(ends) && (p.span.Dated() || p.soft):
		*w = calendar.Window{To: edge, Closed: true}
	case side > 0:
		p.status, *w = taken, calendar.Window{From: edge, To: day}
	default:
		p.status, *w = taken, calendar.Window{To: edge}
	}
	if today := (calendar.Span{Days: p.span.Days, Dates: p.span.Dates}); p.hasDays() && isOneDay(today) && p.status == taken {
		if p.has(returns) && !p.engaged && p.items.index(returns) < p.firstTime() && !p.dayFirst() == p.has(not) {
			p.more = daysBetween(calendar.Span{}, today)
		} else if p.has(departs) && p.dayFirst() {
			p.maybe = daysBetween(today, calendar.Span{})
		}
	}
}

// namesPartOfDay reports whether the part's hours are only a name, such as "morning", whose ends are loose.
func (p *part) namesPartOfDay() bool {
	return p.hasHours() && !p.items.some(func(it *item) bool { return it.isHours() && !it.piece.Named })
}

// takenSide says whether the time before (-1) or after (1) the part's one time is taken, or 0 if it is no edge.
func (p *part) takenSide(previous *part, setting calendar.Setting, byThen bool) int {
	w := p.span.Windows[0]
	goesOn := previous != nil && previous.engaged && p.distance < stopped && p.joint != so
	switch {
	case p.has(ends) && p.has(want, not, soft) && !p.has(void) && (!goesOn || !p.items.some(func(it *item) bool { return it.says("should") })):
		if p.has(not) && p.engagedBefore(ends) {
			return -1
		}
		return 1
	case p.has(ends) && (p.engagedBefore(ends) || goesOn || at(p.items, p.items.index(ends)+1).is(event)),
		setting.AfterHours && p.has(ends, leaves) && !p.has(want) && p.has(person):
		return -1
	case p.has(leaves, departs) && !w.Moment && w.From == 0 && p.items.some(func(it *item) bool { return it.says("until") }):
		return 0
	case p.has(leaves, departs, ends):
		return 1
	case p.items.some(func(it *item) bool { return it.is(arrives) && endsIn(it, "work") }) && (setting.AfterHours || goesOn):
		return 1
	case p.has(arrives, returns) && byThen && p.items.some(func(it *item) bool { return it.is(want) && !it.says("should") }):
		return 1
	case p.has(arrives, returns) && (w.From > 0 || byThen || p.has(not)), p.has(present) && (w.Moment || byThen):
		return -1
	case p.status == taken && byThen && !p.has(not), p.has(long) && w.Moment && p.status == taken,
		p.has(busy) && w.Moment && p.has(person) && p.items.some(func(it *item) bool { return it.says("off", "gone") }):
		return 1
	}
	return 0
}

// engagedBefore reports whether an engagement is the subject of a word of the class: "my class ends".
func (p *part) engagedBefore(c class) bool {
	before := p.items[:p.items.index(c)]
	return before.has(event, work) || before.some((*item).unknown)
}

// goOnFrom starts an "until" where the entry before it ended, or ends that entry if it had only a start.
func (p *part) goOnFrom(last, previous *part) {
	w := &p.span.Windows[0]
	if last == nil || w.From > 0 || w.To == day || !sameDays(last.span, p.span) ||
		p.distance == stopped && p.joint != then && !p.has(returns, afterThat) {
		return
	}
	before := &last.span.Windows[len(last.span.Windows)-1]
	switch {
	case before.From >= w.To:
	case p.bare() && p.joint == comma && last.namesPartOfDay() && w.To < before.To:
		before.To, p.spent = w.To, true
	case last.status == taken && p.status == taken && (before.Moment || before.To == day) && p.joint != then &&
		(!p.engaged || p.has(ends) || !last.engaged && before.Moment) &&
		(last == previous || p.has(returns)) && (!p.has(not) || p.has(returns)):
		*before, p.spent = calendar.Window{From: before.From, To: w.To}, true
		last.items = append(last.items, p.items[len(p.items)-1])
	case before.To < w.To && p.has(returns):
		before.To, p.spent = w.To, true
	case before.To == w.To && p.has(returns):
		p.spent = true
	case before.To < w.To && (p.joint == then || p.has(same, afterThat) || p.status != last.status):
		w.From = before.To
	}
}

// placeBy gives "after that" and "before then" their hours.
func (p *part) placeBy(last *part) {
	if last == nil {
		p.spent = true
		return
	}
	first, final := last.span.Windows[0], last.span.Windows[len(last.span.Windows)-1]
	window := calendar.Window{To: cmp.Or(first.From, first.To)}
	if p.has(afterThat) {
		window = calendar.Window{From: final.To % day, To: day}
		window.From = cmp.Or(window.From, final.From)
	}
	p.span.Windows, p.scoped = []calendar.Window{window}, true
	if !p.hasDays() {
		p.span.Days, p.span.Dates = last.span.Days, last.span.Dates
	}
	// Being free after an engagement says nothing against the time before it.
	restates := p.status == offered && last.status == taken && !p.soft
	bounded := first.From > 0 && final.To < day
	p.spent = restates && (!bounded || !p.firm && p.joint != so) || p.has(returns) && !p.has(not) ||
		p.status == last.status && window.Overlaps(final) && p.status == offered
}
