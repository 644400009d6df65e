package calendar

import (
	"slices"
	"time"

	"parley/engine/problem"
)

// Span is some days and the windows in them. With no days it is every day, and with no windows the whole of each.
type Span struct {
	Days    []time.Weekday
	Dates   []Dates
	Windows []Window
	Zone    string
}

// Dated reports whether the span names any day.
func (s Span) Dated() bool { return len(s.Days)+len(s.Dates) > 0 }

// Group puts each window with its days, whichever are named first: "Monday 9-11 and 2-3, Tuesday 1-2" and
// "9-11 on Monday and 1-2 on Tuesday" are each two spans. joined[i] says that "and", "or" or a comma precedes piece i.
func Group(pieces []Piece, joined []bool) []Span {
	var spans []Span
	zone, windowFirst := "", false
	for i, piece := range pieces {
		isWindow := piece.Window != nil
		if i == 0 || startsSpan(spans[len(spans)-1], isWindow, windowFirst, joined[i]) {
			spans, windowFirst = append(spans, Span{}), isWindow
		}
		span := &spans[len(spans)-1]
		switch {
		case isWindow && !joined[i] && i > 0 && spellsOut(pieces[i-1], piece) && len(span.Windows) > 0:
			span.Windows[len(span.Windows)-1] = *piece.Window
		case isWindow && !joined[i] && len(span.Windows) > 0 && narrows(&span.Windows[len(span.Windows)-1], *piece.Window):
		case isWindow:
			span.Windows = append(span.Windows, *piece.Window)
		case piece.Dates != nil:
			span.Dates = append(span.Dates, *piece.Dates)
		default:
			span.Days = append(span.Days, piece.Days...)
		}
		if piece.Zone != "" {
			zone, span.Zone = piece.Zone, piece.Zone
		}
	}
	for i := range spans {
		if spans[i].Zone == "" {
			spans[i].Zone = zone
		}
	}
	return spans
}

func startsSpan(span Span, isWindow, windowFirst, joined bool) bool {
	hasDays, hasWindows := span.Dated(), len(span.Windows) > 0
	if hasDays && hasWindows {
		return isWindow == windowFirst
	}
	// "Mondays or mornings" are two things, where "Monday mornings" is one.
	return joined && isWindow != hasWindows
}

// spellsOut reports whether hours with both ends say what a named part of the day means: "at lunch 12:30-1:30".
func spellsOut(name, hours Piece) bool {
	w := hours.Window
	return name.Named && name.Window != nil && !hours.Named && !w.Moment && w.From > 0 && w.To < day && name.Window.Overlaps(*w)
}

// narrows cuts a window down by one said in the same breath, as in "afternoons after 3".
func narrows(window *Window, by Window) bool {
	if !window.Overlaps(by) {
		return false
	}
	if window.Moment && by.From == 0 && by.Closed {
		// "At 10 until 11:30" has its end after all.
		*window = Window{From: window.From, To: by.To}
		return true
	}
	by.From, by.To = max(window.From, by.From), min(window.To, by.To)
	*window = by
	return true
}

// OnOtherDays reports whether the span names a day of the week that none of the others does.
func (s Span) OnOtherDays(others []Span) bool {
	return slices.ContainsFunc(s.Days, func(day time.Weekday) bool {
		return !slices.ContainsFunc(others, func(other Span) bool { return slices.Contains(other.Days, day) })
	})
}

// Subject is the column that spans are about.
type Subject struct {
	problem.Attribute
	// Zone is the speaker's, for spans that name none.
	Zone string
	// Start says that the words are about when an option begins, and not about all of it.
	Start bool
}

// Inside returns the predicate that an option lies in one of the spans.
func (s Subject) Inside(spans []Span) problem.Predicate {
	var alternatives []problem.Predicate
	for _, span := range spans {
		var parts, windows []problem.Predicate
		if days, ok := s.days(span, true); ok {
			parts = append(parts, days)
		}
		for _, window := range span.Windows {
			windows = append(windows, s.inside(span, window))
		}
		if len(windows) > 0 {
			parts = append(parts, problem.AnyOf(windows...))
		}
		alternatives = append(alternatives, problem.AllOf(parts...))
	}
	return problem.AnyOf(alternatives...)
}

func (s Subject) inside(span Span, w Window) problem.Predicate {
	instant := s.Type == problem.TypeTimestamp
	switch {
	case w.Moment && instant:
		return s.window(span, problem.Within, w.From, w.From+time.Minute)
	case w.Moment && w.From > 0:
		return problem.AllOf(s.window(span, problem.Avoids, 0, w.From), s.window(span, problem.Overlaps, w.From, w.From+time.Minute))
	case w.Closed && (instant || s.Start):
		w.To += time.Minute
	}
	if s.Start && !instant && w.From < w.To && w.To < day {
		begun := s.window(span, problem.Overlaps, w.From, w.To)
		if w.From == 0 {
			return begun
		}
		return problem.AllOf(s.window(span, problem.Avoids, 0, w.From), begun)
	}
	return s.window(span, problem.Within, w.From, w.To)
}

// Outside returns the predicate that an option touches no part of the span. It need only hold on the days given by
// when, if that is not nil.
func (s Subject) Outside(span Span) (when *problem.Predicate, avoided problem.Predicate) {
	if len(span.Windows) == 0 {
		avoided, _ = s.days(span, false)
		return nil, avoided
	}
	var parts []problem.Predicate
	for _, w := range span.Windows {
		switch {
		case s.Start && s.Type == problem.TypeInterval && w.To == day && w.From > 0:
			parts = append(parts, s.window(span, problem.Overlaps, 0, w.From+time.Minute))
		case w.Open && s.Type == problem.TypeTimestamp:
			parts = append(parts, s.window(span, problem.Avoids, w.From+time.Minute, w.To))
		default:
			parts = append(parts, s.window(span, problem.Avoids, w.From, w.To))
		}
	}
	if days, ok := s.days(span, true); ok {
		when = &days
	}
	return when, problem.AllOf(parts...)
}

func (s Subject) zone(span Span) string {
	if span.Zone != "" {
		return span.Zone
	}
	return s.Zone
}

func (s Subject) window(span Span, op problem.Op, from, to time.Duration) problem.Predicate {
	return problem.Comparison(s.ID, op, problem.TimeOfDay{From: from % day, To: min(to, day), Zone: s.zone(span)})
}

// days returns the predicate that an option is on the span's days, or that it is on none of them.
func (s Subject) days(span Span, on bool) (problem.Predicate, bool) {
	var parts []problem.Predicate
	if len(span.Days) > 0 {
		days := slices.Compact(slices.Sorted(slices.Values(span.Days)))
		parts = append(parts, problem.Comparison(s.ID, pick(on, problem.In, problem.NotIn), problem.Weekdays{Days: days, Zone: s.zone(span)}))
	}
	for _, dates := range span.Dates {
		parts = append(parts, s.dates(dates, on))
	}
	if on {
		return problem.AnyOf(parts...), len(parts) > 0
	}
	return problem.AllOf(parts...), len(parts) > 0
}

// horizon stands for "ever after" where an interval needs an end.
const horizon = 5

func (s Subject) dates(d Dates, on bool) problem.Predicate {
	from, to := problem.Instant{Time: d.From, DateOnly: true}, problem.Instant{Time: d.To, DateOnly: true}
	instant := s.Type == problem.TypeTimestamp || s.Start
	switch {
	case d.To.IsZero() && (on || instant):
		return problem.Comparison(s.ID, pick(on, problem.Ge, problem.Lt), from)
	case d.From.IsZero() && (!on || instant):
		return problem.Comparison(s.ID, pick(on, problem.Lt, problem.Ge), to)
	case d.To.IsZero():
		to.Time = from.Time.AddDate(horizon, 0, 0)
	case d.From.IsZero():
		from.Time = to.Time.AddDate(-horizon, 0, 0)
	}
	return problem.Comparison(s.ID, pick(on, problem.Within, problem.Avoids), problem.Interval{Start: from, End: to})
}

func pick(first bool, a, b problem.Op) problem.Op {
	if first {
		return a
	}
	return b
}
