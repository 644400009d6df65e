package diary

import (
	"cmp"
	"slices"

	"parley/engine/read/side/calendar"
)

// statements turns the parts into what they ask of an option.
func statements(parts []*part) []Statement {
	var entries []*part
	var all []Statement
	var others outlook
	for i, p := range parts {
		switch {
		case p.spent:
		case p.timed() || p.span.Windows != nil:
			p.soft, p.doubt = p.soft || p.leader.soft, cmp.Or(p.doubt, p.leader.doubt)
			if p.leader.has(reluctant) || p.leader.soft && p.leader.status == taken && p.base == nil {
				p.status = taken
			}
			entries = append(revise(entries, p, at(parts, i-1)), p)
		case p.items.some((*item).stray) && (p.own || p.distance < stopped && parts[i-1].timed()):
			from, to := p.bytes()
			all, others.unsure = append(all, Statement{Kind: Unread, From: from, To: to}), true
		case !p.soft && !p.engaged && p.has(rest, restOfWeek):
			others.status = p.status
		}
	}
	var offers, favourites []*part
	for i, p := range entries {
		others.unsure = others.unsure || p.doubt != "" && !p.soft
		switch {
		case p.spent:
		case p.status == offered && !p.soft:
			offers = append(offers, p)
		default:
			all = p.state(all, at(entries, i-1))
			if p.soft && (p.status == offered || p.leader.has(reluctant)) {
				favourites = append(favourites, p)
			} else if !p.soft {
				others.taken = append(others.taken, p.spans()...)
			}
		}
	}
	all = append(all, others.join(offers, favourites)...)
	slices.SortStableFunc(all, func(a, b Statement) int { return a.From - b.From })
	return all
}

// revise lets a part correct the entries before it, or cut a free time out of one that is taken.
func revise(entries []*part, p, previous *part) []*part {
	corrects := p.has(correction) || previous.has(correction) && !previous.timed()
	for i, before := range slices.Backward(entries[max(0, len(entries)-reach):]) {
		latest := i == min(len(entries), reach)-1
		switch {
		case before.spent:
		case corrects && latest && before.status == p.status && !p.own && !p.has(same):
			if before.spent = true; !p.span.Dated() {
				p.span.Days, p.span.Dates = before.span.Days, before.span.Dates
			} else if p.span.Windows == nil {
				p.span.Windows = before.span.Windows
			}
		case corrects && latest && before.status == p.status && !p.has(same) && sharesDay(before.span, p.span) && p.status == offered:
			before.distrust("it may have been taken back")
		case before.status == taken && p.status == offered && !p.soft && (p.base != nil && before.leader == p.base.leader ||
			!before.soft && (corrects || p.span.Windows != nil && sameDays(before.span, p.span) &&
				(before.covers(p) || before.namesPartOfDay() && !p.namesPartOfDay() && before.span.Windows[0].Overlaps(p.span.Windows[0])))):
			before.cutOut(p)
		case corrects && before.status == offered && p.status == taken && sameDays(before.span, p.span) && p.span.Windows == nil:
			before.spent = true
		}
	}
	return entries
}

// covers reports whether all of another part's hours lie within the part's own.
func (p *part) covers(other *part) bool {
	return p.span.Windows == nil || len(windowsWithout(other.span.Windows, p.span.Windows)) == 0
}

func (p *part) cutOut(hole *part) {
	var left []calendar.Span
	for _, span := range p.spans() {
		if hole.base == nil && span.Dates != nil && !sameDays(span, hole.span) {
			left = append(left, span)
			continue
		}
		remains, ok := without(span, hole.span)
		if left = append(left, remains...); !ok {
			p.distrust("the exception to it could not be worked out")
		}
		hole.spent = hole.spent || sharesDay(span, hole.span)
	}
	p.setSpans(left)
	if _, end := hole.bytes(); hole.base != nil && end > p.items[len(p.items)-1].tokens[0].Start {
		p.items = append(p.items, classed(hole.items[len(hole.items)-1].tokens, filler))
	}
}

// state adds what a busy time or a preference says. It goes into the last statement if it is in the same list.
func (p *part) state(all []Statement, previous *part) []Statement {
	s := p.statement()
	if p.status == offered {
		s.Kind = Within
	}
	last := len(all) - 1
	if previous != nil && !previous.spent && previous.maybe == nil && previous.leader == p.leader && p.distance < stopped && last >= 0 &&
		all[last].Kind == s.Kind && all[last].Soft == s.Soft && all[last].Doubt == s.Doubt {
		all[last].Spans, all[last].To = gather(all[last].Spans, s.Spans...), max(all[last].To, s.To)
	} else {
		all = append(all, s)
	}
	if p.maybe != nil {
		s.Spans, s.Doubt = p.maybe, "it does not say whether that is taken too"
		all = append(all, s)
	}
	return all
}

func (p *part) statement() Statement {
	s := Statement{Spans: p.spans(), Soft: p.soft, Start: p.start, Doubt: p.doubt}
	s.From, s.To = p.bytes()
	if slices.ContainsFunc(s.Spans, isAlways) && p.status == taken && s.Doubt == "" {
		s.Doubt = "it would leave no day at all"
	}
	for _, other := range []*part{p.leader, p.base} {
		if other != nil && p.distance < stopped {
			from, to := other.bytes()
			s.From, s.To = min(s.From, from), max(s.To, to)
		}
	}
	return s
}

func isAlways(s calendar.Span) bool { return len(s.Days) == len(everyWeekday()) && s.Windows == nil }

// gather adds spans to a list. One that has the days or the hours of the last is made a part of it.
func gather(spans []calendar.Span, more ...calendar.Span) []calendar.Span {
	for _, span := range more {
		if len(spans) == 0 {
			spans = append(spans, span)
			continue
		}
		switch last := &spans[len(spans)-1]; {
		case sameDays(*last, span) && last.Windows != nil && span.Windows != nil &&
			(last.Zone == span.Zone || last.Zone == "" || span.Zone == ""):
			last.Windows, last.Zone = slices.Concat(last.Windows, span.Windows), cmp.Or(last.Zone, span.Zone)
		case slices.Equal(last.Windows, span.Windows) && last.Zone == span.Zone && last.Dated() && span.Dated():
			last.Days, last.Dates = slices.Concat(last.Days, span.Days), slices.Concat(last.Dates, span.Dates)
		default:
			spans = append(spans, span)
		}
	}
	return spans
}
