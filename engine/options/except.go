package options

import (
	"slices"
	"time"

	"parley/engine/problem"
	"parley/engine/read/side/calendar"
	"parley/engine/read/text"
)

// beginsException reports whether the tokens after an "and" begin another exception. They go on with the run so far if they
// are more of what it ends in, as in "Monday and Friday mornings".
func beginsException(run []calendar.Piece, tokens []text.Token, setting calendar.Setting) bool {
	next, ok := setting.At(tokens, 0)
	hours := next.Window != nil || isAny(tokens, 0, "lunch")
	return (ok || hours) && len(run) > 0 && (run[len(run)-1].Window != nil) != hours
}

// leavesOut reports whether a slot, given by its date and its times on the wall clock, touches what the grid excepts.
func (s schedule) leavesOut(date time.Time, from, to time.Duration) bool {
	within := func(dates calendar.Dates) bool {
		return !date.Before(dates.From) && (dates.To.IsZero() || date.Before(dates.To))
	}
	touches := func(window calendar.Window) bool {
		switch {
		case window.Moment:
			return from <= window.From && window.From < to
		case window.To <= window.From:
			return to > window.From || from < window.To
		}
		return from < window.To && window.From < to
	}
	return slices.ContainsFunc(s.except, func(span calendar.Span) bool {
		return (len(span.Days) == 0 || slices.Contains(span.Days, date.Weekday())) &&
			(len(span.Dates) == 0 || slices.ContainsFunc(span.Dates, within)) &&
			(len(span.Windows) == 0 || slices.ContainsFunc(span.Windows, touches))
	})
}

// exceptedHours names the hours that are left out, since "lunch" does not say which they are.
func (s schedule) exceptedHours() []string {
	var hours []string
	for _, span := range s.except {
		for _, window := range span.Windows {
			if !window.Moment {
				hours = append(hours, problem.FormatClock(window.From)+"–"+problem.FormatClock(window.To))
			}
		}
	}
	return hours
}
