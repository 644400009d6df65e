package diary

import (
	"slices"
	"time"

	"parley/engine/read/side/calendar"
	"parley/engine/read/text"
)

const day = 24 * time.Hour

// point is one day, and perhaps a time in it.
type point struct {
	day   calendar.Span
	hours *calendar.Window
}

// stretchAt reads a time that runs over days and begins or ends within one: "until Tuesday at 1", "Monday 2pm to Tuesday 11am".
func stretchAt(tokens []text.Token, i int, setting calendar.Setting) (spans []calendar.Span, end int, ok bool) {
	lead, from := text.WordAt(tokens, i), i
	opens, closes := lead == "from" || lead == "after", lead == "until" || lead == "before" || lead == "by" || lead == "through"
	if opens || closes {
		from++
	}
	first, end, ok := pointAt(tokens, from, setting)
	if !ok {
		return nil, i, false
	}
	if closes {
		return first.upTo(calendar.Span{}, lead == "by" || lead == "through"), end, first.hours != nil
	}
	if slices.Contains([]string{"to", "until", "through", "-"}, text.WordAt(tokens, end)) {
		if last, end, ok := pointAt(tokens, end+1, setting); ok && (first.hours != nil || last.hours != nil) {
			return append(first.onward(false)[:1], last.upTo(first.day, true)...), end, true
		}
	}
	return first.onward(lead == "after"), end, opens && first.hours != nil
}

func pointAt(tokens []text.Token, i int, setting calendar.Setting) (point, int, bool) {
	piece, ok := setting.At(tokens, i)
	p := point{day: spanOf(piece)}
	if !ok || !isOneDay(p.day) {
		return p, i, false
	}
	hours, ok := setting.At(tokens, piece.To)
	// A range with its own numbers, as in "Monday 9 to 11", is a window of that day and no point in it.
	if !ok || hours.Window == nil || !hours.Window.Moment && hours.Window.To != day && hours.To > piece.To+1 {
		return p, piece.To, true
	}
	p.hours = hours.Window
	return p, hours.To, true
}

// onward returns the rest of the point's day, and then the days after it. past leaves out a named part of the day.
func (p point) onward(past bool) []calendar.Span {
	first := p.day
	if p.hours != nil {
		first.Windows = []calendar.Window{{From: p.hours.From, To: day}}
		if past && !p.hours.Moment && p.hours.To < day {
			first.Windows[0].From = p.hours.To
		}
	}
	return append([]calendar.Span{first}, daysBetween(p.day, calendar.Span{})...)
}

// upTo returns the days after another and before the point, and then its own day so far. through takes in a named part.
func (p point) upTo(after calendar.Span, through bool) []calendar.Span {
	spans, last := daysBetween(after, p.day), p.day
	if p.hours != nil {
		end := p.hours.From
		if through && !p.hours.Moment {
			end = p.hours.To
		}
		if last.Windows = []calendar.Window{{To: end}}; end == 0 {
			return spans
		}
	}
	return append(spans, last)
}

// daysBetween returns the whole days between two, in a week that begins on Monday. An empty span leaves that end open.
func daysBetween(first, last calendar.Span) []calendar.Span {
	if first.Dates != nil || last.Dates != nil {
		var between calendar.Dates
		if first.Dates != nil {
			between.From = first.Dates[0].To
		}
		if last.Dates != nil {
			between.To = last.Dates[0].From
		}
		if !between.To.IsZero() && !between.To.After(between.From) {
			return nil
		}
		return []calendar.Span{{Dates: []calendar.Dates{between}}}
	}
	week := everyWeekday()
	if last.Days != nil {
		week = week[:slices.Index(week, last.Days[0])]
	}
	if first.Days != nil {
		week = week[slices.Index(week, first.Days[0])+1:]
	}
	if len(week) == 0 {
		return nil
	}
	return []calendar.Span{{Days: week}}
}

func everyWeekday() []time.Weekday {
	return []time.Weekday{time.Monday, time.Tuesday, time.Wednesday, time.Thursday, time.Friday, time.Saturday, time.Sunday}
}

func spanOf(piece calendar.Piece) calendar.Span {
	if piece.Dates != nil {
		return calendar.Span{Dates: []calendar.Dates{*piece.Dates}}
	}
	return calendar.Span{Days: piece.Days}
}

func isOneDay(s calendar.Span) bool {
	return len(s.Days)+len(s.Dates) == 1 && (s.Dates == nil || s.Dates[0].To.Sub(s.Dates[0].From) == day)
}

func sameDays(a, b calendar.Span) bool {
	return slices.Equal(a.Days, b.Days) && slices.Equal(a.Dates, b.Dates)
}

// sharesDay reports whether two spans may fall on one day.
func sharesDay(a, b calendar.Span) bool {
	return !a.Dated() || !b.Dated() || sameDays(a, b) ||
		slices.ContainsFunc(a.Days, func(d time.Weekday) bool { return slices.Contains(b.Days, d) })
}

// without returns what is left of a span once another is cut out of it. ok is false where dates make that unknown.
func without(s, hole calendar.Span) (left []calendar.Span, ok bool) {
	shared := s
	switch {
	case !hole.Dated() || sameDays(s, hole):
	case s.Dates != nil || hole.Dates != nil:
		return []calendar.Span{s}, false
	default:
		other := s
		if other.Days = slices.Clone(s.Days); s.Days == nil {
			other.Days = everyWeekday()
		}
		in := func(d time.Weekday) bool { return slices.Contains(hole.Days, d) }
		shared.Days = slices.DeleteFunc(slices.Clone(other.Days), func(d time.Weekday) bool { return !in(d) })
		if other.Days = slices.DeleteFunc(other.Days, in); len(other.Days) > 0 {
			left = append(left, other)
		}
		if len(shared.Days) == 0 {
			return left, true
		}
	}
	if shared.Windows = windowsWithout(s.Windows, hole.Windows); len(shared.Windows) > 0 && hole.Windows != nil {
		left = append(left, shared)
	}
	return left, true
}

func windowsWithout(windows, holes []calendar.Window) []calendar.Window {
	if windows == nil {
		windows = []calendar.Window{{To: day}}
	}
	for _, hole := range holes {
		var left []calendar.Window
		for _, w := range windows {
			if !w.Overlaps(hole) {
				left = append(left, w)
				continue
			}
			if w.From < hole.From {
				left = append(left, calendar.Window{From: w.From, To: hole.From})
			}
			if hole.To < w.To {
				left = append(left, calendar.Window{From: hole.To, To: w.To})
			}
		}
		windows = left
	}
	return windows
}
