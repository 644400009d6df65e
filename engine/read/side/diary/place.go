package diary

import (
	"slices"

	"parley/engine/read/side/calendar"
)

// place gives each part its span. Days share the hours of their list, and hours take the day that is being spoken of.
func place(parts []*part) {
	for _, p := range parts {
		p.placeOwn()
	}
	for i, p := range slices.Backward(parts) {
		if next := at(parts, i+1); next != nil && p.sharesWithNext(next, at(parts, i-1)) {
			p.share(next)
		}
	}
	// topic is the last part that has days.
	var topic *part
	for i, p := range parts {
		previous := at(parts, i-1)
		switch {
		case p.spent && !p.timed():
			continue
		case p.hasDays() && !p.hasHours() && previous != nil && p.repeatsHours(previous):
			p.span.Windows = slices.Clone(previous.span.Windows)
		case p.span.Dated() || !p.hasHours() && !p.relative():
		case p.base != nil && p.base.span.Dated():
			p.takeDays(p.base)
		case topic != nil && p.staysOn(topic, previous):
			p.takeDays(topic)
			topic.spent = topic.spent || topic.yieldsTo(p)
			continue
		}
		if p.span.Dated() && (p.base == nil || p.hasDays()) {
			topic = p
		} else if p.hasHours() && !p.span.Dated() || p.has(rest) && p.distance == stopped {
			topic = nil
		}
	}
}

// placeOwn gives the part the times that it names itself.
func (p *part) placeOwn() {
	own := p.ownSpan()
	if !own.Dated() {
		own.Days, own.Dates = p.span.Days, p.span.Dates
	}
	p.span = own
	if i := slices.IndexFunc(p.items, func(it *item) bool { return it.spans != nil }); i >= 0 {
		if own.Dated() || own.Windows != nil {
			p.distrust("its days and hours could not be put together")
		}
		p.setSpans(p.items[i].spans)
	}
}

// sharesWithNext finds the Monday of "Monday and Wednesday mornings" and the 9-10 of "9-10 and 2-3 on Monday".
func (p *part) sharesWithNext(next, previous *part) bool {
	if next.distance > apart || p.leader != next.leader || !next.span.Dated() || next.span.Windows == nil || next.more != nil {
		return false
	}
	inList := previous != nil && previous.leader == p.leader && p.distance < turned && previous.hasDays() && previous.hasHours()
	switch {
	case p.hasDays() && !p.hasHours():
		whole := p.has(allDay, anytime) && !p.items[0].says("anything") || next.distance == apart && !previous.isBareDay() ||
			inList && !previous.dayFirst() && p.distance <= next.distance
		reworded := next.items[0].says("on", "the") || !p.leads() && !p.bare()
		return next.dayFirst() && !whole && !reworded
	case p.hasHours() && !p.hasDays():
		return !next.dayFirst() && !p.has(everyDay) && (!inList || !previous.dayFirst() || next.distance < p.distance)
	}
	return false
}

func (p *part) isBareDay() bool { return p.hasDays() && !p.hasHours() }

func (p *part) share(next *part) {
	if !p.hasDays() {
		p.takeDays(next)
		return
	}
	p.span.Windows, p.span.Zone, p.scoped = slices.Clone(next.span.Windows), next.span.Zone, next.scoped
}

func (p *part) takeDays(from *part) {
	p.span.Days, p.span.Dates = from.span.Days, from.span.Dates
	if from.status == offered && from.span.Windows == nil && !from.spent && p.status == offered && !p.soft {
		// The hours of "Tuesday works, after 2" narrow the offer.
		p.leader, p.firm, p.scoped, from.spent = from.leader, from.firm, from.scoped, true
		return
	}
	p.scoped = from.scoped || p.leader != from.leader
}

// repeatsHours finds the Tuesday of "10-11 on Monday and Tuesday" and of "same on Tuesday".
func (p *part) repeatsHours(previous *part) bool {
	if p.has(allDay, anytime) || p.leader != previous.leader || previous.span.Windows == nil || p.span.Windows != nil {
		return false
	}
	return p.items.some(func(it *item) bool { return it.says("same", "ditto", "likewise") }) ||
		p.distance <= apart && previous.hasDays() && (!previous.dayFirst() || !previous.hasHours())
}

// staysOn reports whether hours with no day are on the days of an earlier part. An engagement is on some day, where a
// bound such as "nothing after 4" holds on all of them unless a day heads its sentence.
func (p *part) staysOn(topic, previous *part) bool {
	wholeDay := topic.span.Windows == nil
	switch {
	case p.has(thatDay) || p.relative():
		return true
	case p.has(everyDay, rest) || p.items.some(func(it *item) bool { return it.says("any") && endsIn(it, "day") }) || topic.more != nil:
		return false
	case p.leader == topic.leader || p.leader == previous.leader && previous.span.Dated():
		// The hours in "not Monday or mornings" are a second thing refused.
		narrows := !wholeDay || topic.spent || topic.status == offered && p.joint != and || p.joint == label
		return topic.dayFirst() && narrows && (p.distance < stopped || topic.has(label))
	case wholeDay && topic.status == taken && !topic.spent:
		return topic.yieldsTo(p)
	case wholeDay && topic.status == offered && !topic.spent:
		return p.qualifies(topic)
	case p.engaged || p.has(returns, ends) && topic.engaged || p.joint == then:
		return !p.habitual()
	case p.joint == so && topic.engaged, p.joint == but && topic.status == -p.status && isOneDay(topic.span):
		return true
	}
	fronted := topic.dayFirst() && !topic.items[:topic.firstTime()].some(gives) && (topic.leads() || topic.spent)
	return fronted && (p.distance < stopped || topic.has(label) || topic.spent)
}

// qualifies reports whether hours are about a day that was just offered: "Thursday works, but not 12 to 2".
func (p *part) qualifies(offer *part) bool {
	alone := offer.leader == offer
	if p.joint == provided && (alone || offer.distance >= beside) && !offer.soft {
		return true
	}
	return alone && isOneDay(offer.span) && p.distance < stopped && (p.joint == but || p.engaged || p.status == offered)
}

// habitual reports whether the hours are named in the plural, as in "mornings".
func (p *part) habitual() bool {
	return p.items.some(func(it *item) bool {
		return it.isHours() && (endsIn(it, "mornings") || endsIn(it, "afternoons") || endsIn(it, "evenings"))
	})
}

// yieldsTo reports whether a day that was only summed up gives way to its hours: "Monday is packed, I have 9-12 and 2-4".
func (p *part) yieldsTo(detail *part) bool {
	if p.span.Windows != nil || p.status != taken || !isOneDay(p.span) || detail.habitual() {
		return false
	}
	vague := p.has(crowded) && !p.has(allDay) && (!p.leads() || detail.joint == label) || p.doubt == unplaced
	return vague && (detail.engaged || detail.has(busy, crowded) || detail.status == offered) ||
		detail.status == offered && (detail.joint == but || detail.has(thatDay)) && !detail.soft
}

// spans returns all the times that the part is about.
func (p *part) spans() []calendar.Span { return append([]calendar.Span{p.span}, p.more...) }
