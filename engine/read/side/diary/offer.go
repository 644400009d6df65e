package diary

import (
	"cmp"
	"slices"
	"time"

	"parley/engine/read/side/calendar"
)

// outlook is what a speaker said besides their free times. It decides whether those rule out all others.
type outlook struct {
	// status is that of "otherwise" and "the other days".
	status status
	taken  []calendar.Span
	// unsure says that some time was not understood, and may be one more that is free.
	unsure bool
}

// join makes statements of the free times. favourites are times that were preferred, and so are free as well.
func (o outlook) join(offers, favourites []*part) []Statement {
	offers = slices.DeleteFunc(slices.Clone(offers), func(p *part) bool { return o.overtakes(p, offers) || p.fallsBack(favourites) })
	var days, hours, both []*part
	for _, p := range offers {
		switch {
		case !p.span.Dated():
			hours = append(hours, p)
		case p.span.Windows == nil && p.more == nil && !p.has(allDay, anytime):
			days = append(days, p)
		default:
			both = append(both, p)
		}
	}
	narrows := slices.ContainsFunc(both, func(p *part) bool { return p.scoped && p.firm })
	if len(both) > 0 && len(hours) > 0 && !narrows && !slices.ContainsFunc(hours, func(p *part) bool { return p.firm && !p.has(only) }) {
		// "Mornings, or any time on Friday" are alternatives, where "Tuesday or Thursday, mornings only" must both hold.
		return o.union(offers, favourites)
	}
	dated := slices.DeleteFunc(slices.Clone(offers), func(p *part) bool { return !p.span.Dated() })
	if len(hours) > 0 && o.status == offered && !slices.ContainsFunc(hours, func(p *part) bool { return p.firm }) {
		// Bare hours beside "otherwise free" were more likely meant as taken.
		if o.unsure = true; slices.ContainsFunc(hours, func(p *part) bool { return p.leader.own }) {
			o.unsure, hours = false, nil
		}
	}
	if o.leavesDaysOpen(dated) {
		return append(o.union(hours, nil), o.dayByDay(slices.Concat(days, both))...)
	}
	return append(o.union(hours, nil), o.union(dated, favourites)...)
}

// overtakes reports whether a free time only opens an account of the day: "free until 11, then a call till 12".
// Such an offer is widened to its whole day, or dropped if it names none.
func (o outlook) overtakes(p *part, offers []*part) bool {
	if p.firm || p.span.Windows == nil || o.status == taken || p.base != nil {
		return false
	}
	first, last := day, time.Duration(0)
	for _, other := range offers[:min(len(offers), reach)] {
		if sameDays(other.span, p.span) {
			for _, w := range other.span.Windows {
				first, last = min(first, w.From), max(last, w.To)
			}
		}
	}
	goesOn := slices.ContainsFunc(o.taken[:min(len(o.taken), reach)], func(s calendar.Span) bool {
		return sameDays(s, p.span) && slices.ContainsFunc(s.Windows, func(w calendar.Window) bool {
			return w.From >= last && w.To < day || w.To == first && w.From > 0 && last == day
		})
	})
	p.widened = goesOn
	return goesOn && !p.span.Dated()
}

// fallsBack finds the Wednesday of "Tuesday is best, but I could do Wednesday", which rules nothing out.
func (p *part) fallsBack(favourites []*part) bool {
	from, _ := p.bytes()
	return !p.firm && p.leader.joint == but && slices.ContainsFunc(favourites, func(f *part) bool {
		_, to := f.bytes()
		return to <= from
	})
}

// leavesDaysOpen reports whether the days that no offer names are free: the speaker said so, spoke of each day by itself,
// or went on to tell what is taken on another.
func (o outlook) leavesDaysOpen(offers []*part) bool {
	if o.status == taken || slices.ContainsFunc(offers, func(p *part) bool { return p.firm && !p.scoped && !p.leader.scoped }) {
		return false
	}
	elsewhere := slices.ContainsFunc(o.taken, func(s calendar.Span) bool {
		named := slices.ContainsFunc(offers[:min(len(offers), reach)], func(p *part) bool { return sharesDay(s, p.span) })
		return !named && (s.Windows != nil || len(offers) == 1 && offers[0].span.Windows == nil)
	})
	scoped := slices.ContainsFunc(offers, func(p *part) bool { return p.scoped }) &&
		!slices.ContainsFunc(offers, func(p *part) bool { return !p.scoped && !p.leader.scoped && p.span.Windows != nil })
	unclaimed := !slices.ContainsFunc(offers, func(p *part) bool { return !p.leader.has(idle, busy, crowded) || p.span.Windows != nil })
	return o.status == offered || elsewhere || scoped || unclaimed
}

// union makes one statement of offers that are alternatives.
func (o outlook) union(offers, favourites []*part) []Statement {
	if len(offers) == 0 {
		return nil
	}
	s := offers[0].statement()
	s.Kind, s.Spans = Within, nil
	for _, p := range offers {
		one := p.statement()
		s.From, s.To, s.Start, s.Doubt = min(s.From, one.From), max(s.To, one.To), s.Start && one.Start, cmp.Or(s.Doubt, one.Doubt)
		s.Spans = gather(s.Spans, p.offer()...)
	}
	firm := slices.ContainsFunc(offers, func(p *part) bool { return p.firm })
	for _, p := range favourites {
		if p.span.Dated() && !firm && !slices.ContainsFunc(s.Spans, func(held calendar.Span) bool { return sharesDay(held, p.span) }) {
			s.Spans = gather(s.Spans, p.spans()...)
		}
	}
	for i := range s.Spans {
		s.Spans[i].Windows = meet(s.Spans[i].Windows)
	}
	if o.unsure {
		s.Doubt = cmp.Or(s.Doubt, "another time that is named may be free too")
	}
	return []Statement{s}
}

func (p *part) offer() []calendar.Span {
	spans := p.spans()
	if p.widened {
		spans[0].Windows = nil
	}
	return spans
}

// meet makes one window of "after 10 and before 3".
func meet(windows []calendar.Window) []calendar.Window {
	if len(windows) != 2 || !windows[0].Overlaps(windows[1]) {
		return windows
	}
	a, b := windows[0], windows[1]
	if a.From > 0 {
		a, b = b, a
	}
	if a.From == 0 && b.To == day {
		return []calendar.Window{{From: b.From, To: a.To, Closed: a.Closed, Open: b.Open}}
	}
	return windows
}

// dayByDay makes a statement for each set of days that has free hours. Days that are free throughout need none.
func (o outlook) dayByDay(offers []*part) []Statement {
	var all []Statement
	for len(offers) > 0 {
		first := offers[0]
		alike := func(p *part) bool { return sharesDay(first.span, p.span) }
		group := slices.DeleteFunc(slices.Clone(offers), func(p *part) bool { return !alike(p) })
		offers = slices.DeleteFunc(offers, alike)
		s := o.union(group, nil)[0]
		if s.Kind = OnDays; slices.ContainsFunc(s.Spans, func(span calendar.Span) bool { return span.Windows != nil }) {
			all = append(all, s)
		}
	}
	return all
}
