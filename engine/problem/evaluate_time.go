package problem

import (
	"iter"
	"time"
)

const day = 24 * time.Hour

// span is the stretch of time that a fact takes up, end excluded: an interval, the whole of a bare date, or the one
// nanosecond of a moment.
type span struct{ start, end time.Time }

func spanOf(v Value, zone *time.Location) span {
	if interval, ok := v.(Interval); ok {
		return span{interval.Start.In(zone), interval.End.In(zone)}
	}
	instant := StartOf(v)
	next := Instant{Time: instant.Time.Add(time.Nanosecond)}
	if instant.DateOnly {
		next = Instant{Time: instant.Time.Add(day), DateOnly: true}
	}
	return span{instant.In(zone), next.In(zone)}
}

func (s span) equal(other span) bool { return s.start.Equal(other.start) && s.end.Equal(other.end) }

// date returns the day on which the instant falls in the zone, as midnight UTC.
func (i Instant) date(zone *time.Location) time.Time {
	if i.DateOnly {
		return i.Time
	}
	year, month, dayOfMonth := i.Time.In(zone).Date()
	return time.Date(year, month, dayOfMonth, 0, 0, 0, 0, time.UTC)
}

// wallClock cuts the span wherever the clocks change, and yields each piece's start by the wall clock (written as UTC)
// and its length. Within a piece the wall clock runs evenly, so plain arithmetic on it is right.
func (s span) wallClock() iter.Seq2[time.Time, time.Duration] {
	return func(yield func(time.Time, time.Duration) bool) {
		for from := s.start; from.Before(s.end); {
			_, to := from.ZoneBounds()
			if !to.IsZero() && !to.After(from) {
				// Past a zone's listed changes, ZoneBounds ends a leap year one day early.
				to = to.Add(day)
			}
			if to.IsZero() || to.After(s.end) {
				to = s.end
			}
			_, offset := from.Zone()
			if !yield(from.UTC().Add(time.Duration(offset)*time.Second), to.Sub(from)) {
				return
			}
			from = to
		}
	}
}

func sinceMidnight(wall time.Time) time.Duration { return wall.Sub(wall.Truncate(day)) }

// meets reports whether all of the fact, and whether any of it, lies in an interval or a daily window.
func (a *Attribute) meets(fact, operand Value, zone string) (within, overlaps bool) {
	if window, ok := operand.(TimeOfDay); ok {
		return window.meets(spanOf(fact, Zone(window.Zone, zone, a.Timezone)))
	}
	place := Zone(zone, a.Timezone)
	own, other := spanOf(fact, place), spanOf(operand, place)
	return !own.start.Before(other.start) && !own.end.After(other.end), own.start.Before(other.end) && other.start.Before(own.end)
}

func (w TimeOfDay) meets(s span) (within, overlaps bool) {
	width := w.To - w.From
	if width <= 0 {
		width += day
	}
	within = true
	for start, length := range s.wallClock() {
		sinceOpening := (sinceMidnight(start) - w.From + day) % day
		within = within && (width == day || sinceOpening+length <= width)
		overlaps = overlaps || sinceOpening < width || sinceOpening+length > day
	}
	return within, overlaps
}

// mask has one bit for each listed day.
func (w Weekdays) mask() (days uint8) {
	for _, listed := range w.Days {
		days |= 1 << listed
	}
	return days
}

// daysTouched has one bit for each day of the week that the fact touches.
func daysTouched(fact Value, zone *time.Location) (days uint8) {
	for start, length := range spanOf(fact, zone).wallClock() {
		midnights := (sinceMidnight(start) + length - 1) / day
		for ahead := range min(time.Weekday(midnights), 6) + 1 {
			days |= 1 << ((start.Weekday() + ahead) % 7)
		}
	}
	return days
}
