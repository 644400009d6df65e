package options

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"parley/engine/fault"
	"parley/engine/phrase"
	"parley/engine/problem"
	"parley/engine/read/side/calendar"
	"parley/engine/read/text"
)

const (
	day          = 24 * time.Hour
	mostDays     = 3660
	slotExample  = `"mon-fri 9-17 every 30m for 1h", with "next week" or "week of 15 March" and a zone if you like`
	slotID       = "slot"
	shortestStep = time.Minute
)

func slots(source string, tokens []text.Token, now time.Time, zone string) (*problem.Table, []string, error) {
	// Which day it is depends on the zone, which the words may name last.
	plan, err := readSchedule(source, tokens, now.In(problem.Zone(zone)))
	if err == nil && plan.zone != "" {
		plan, err = readSchedule(source, tokens, now.In(problem.Zone(plan.zone)))
	}
	if err != nil {
		return nil, nil, err
	}
	plan.zone = cmp.Or(plan.zone, zone, "UTC")
	place, err := problem.LoadZone(plan.zone)
	if err != nil {
		return nil, nil, err
	}
	days, err := plan.days(dateOf(now.In(place)))
	if err != nil {
		return nil, nil, err
	}
	plan.length = cmp.Or(plan.length, plan.step, time.Hour)
	plan.step = cmp.Or(plan.step, plan.length)
	if size := plan.size(days); size > problem.MaxOptions {
		return nil, nil, tooMany(size, plan.coarser(days))
	}
	made := plan.build(days, place, now)
	if plan.zone != cmp.Or(zone, "UTC") {
		// A label is read in the usual zone unless it says otherwise.
		for i := range made.Options {
			if start := problem.StartOf(made.Cell(i, 0).Value); !start.DateOnly {
				made.Options[i].Label += start.Time.Format(" MST")
			}
		}
	}
	if len(made.Options) == 0 {
		return nil, nil, fault.Invalidf("no slot of %s fits those hours on a day still to come; widen the hours or name other days",
			spellDuration(plan.length))
	}
	dates := slices.Compact([]string{days[0].date.Format("Mon 2 Jan 2006"), days[len(days)-1].date.Format("Mon 2 Jan 2006")})
	note := fmt.Sprintf("the slots are for %s, in %s time", strings.Join(dates, " to "), plan.zone)
	if hours := plan.exceptedHours(); len(hours) > 0 {
		note += "; the hours excepted are " + phrase.And(hours)
	}
	return made, []string{note}, nil
}

func dateOf(moment time.Time) time.Time {
	year, month, date := moment.Date()
	return time.Date(year, month, date, 0, 0, 0, 0, time.UTC)
}

func mondayOf(date time.Time) time.Time { return date.AddDate(0, 0, -(int(date.Weekday())+6)%7) }

func spellDuration(length time.Duration) string {
	return problem.Attribute{Type: problem.TypeDuration, Unit: "h"}.Format(problem.Int(int64(length.Seconds())), "")
}

// workday is a date with the hours in which its slots lie.
type workday struct {
	date    time.Time
	windows []calendar.Window
}

// firstDay is where weekdays with no date begin: in the named week, or else at their next run after today.
func (s schedule) firstDay(today time.Time) time.Time {
	if !s.week.IsZero() {
		return s.week
	}
	first := today.AddDate(0, 0, 1)
	for named := s.spans[0].Days; len(named) > 0 && first.Weekday() != named[0]; {
		first = first.AddDate(0, 0, 1)
	}
	return first
}

// days returns the dates in order.
func (s schedule) days(today time.Time) ([]workday, error) {
	first := s.firstDay(today)
	var days []workday
	for _, span := range s.spans {
		ranges, weekdays := span.Dates, span.Days
		if len(ranges) == 0 {
			ranges = []calendar.Dates{{From: first, To: first.AddDate(0, 0, 7*max(s.weeks, 1))}}
		}
		for _, dates := range ranges {
			if dates.From.IsZero() {
				dates.From = today.AddDate(0, 0, 1)
			}
			if dates.To.IsZero() {
				dates.To = dates.From.AddDate(0, 0, 7*max(s.weeks, 1))
			}
			if dates.To.Sub(dates.From) > mostDays*day {
				return nil, fault.Invalidf("a grid of slots may span at most ten years; name fewer days")
			}
			for date := dates.From; date.Before(dates.To); date = date.AddDate(0, 0, 1) {
				if !date.Before(today) && (len(weekdays) == 0 || slices.Contains(weekdays, date.Weekday())) {
					days = append(days, workday{date, span.Windows})
				}
			}
		}
	}
	if len(days) == 0 {
		return nil, fault.Invalidf("none of those days is still to come, as today is %s; name later ones", today.Format("Mon 2 Jan 2006"))
	}
	slices.SortStableFunc(days, func(a, b workday) int { return a.date.Compare(b.date) })
	usual := s.usualHours()
	for i := range days {
		if len(days[i].windows) == 0 {
			days[i].windows = usual
		}
	}
	return days, nil
}

// usualHours are for the days that were given none: those of the other days, or 9 to 5 if the words speak of a step or a length.
func (s schedule) usualHours() []calendar.Window {
	if at := slices.IndexFunc(s.spans, func(span calendar.Span) bool { return len(span.Windows) > 0 }); at >= 0 {
		return s.spans[at].Windows
	}
	if s.step != 0 || s.length != 0 {
		return []calendar.Window{{From: 9 * time.Hour, To: 17 * time.Hour}}
	}
	return nil
}

// bounds returns the first and last start in a window, by the wall clock since the date's midnight.
func (s schedule) bounds(window calendar.Window) (first, last time.Duration) {
	switch {
	case window.Moment:
		return window.From, window.From
	case window.To <= window.From:
		window.To += day
	}
	return window.From, window.To - s.length
}

func (s schedule) size(days []workday) float64 {
	size := 0.0
	for _, d := range days {
		for _, window := range d.windows {
			if first, last := s.bounds(window); last >= first {
				size += float64((last-first)/s.step + 1)
			}
		}
	}
	return size
}

func (s schedule) coarser(days []workday) string {
	for _, minutes := range []time.Duration{5, 10, 15, 30, 60, 120} {
		s.step = minutes * time.Minute
		if s.size(days) <= problem.MaxOptions {
			return fmt.Sprintf("try every %dm", minutes)
		}
	}
	return "name fewer days"
}

// build steps by the wall clock, so that 9:00 is 9:00 on either side of a change of the clocks. A day with no hours is
// one slot, and a start that the clocks skip or that has passed is left out.
func (s schedule) build(days []workday, place *time.Location, now time.Time) *problem.Table {
	attribute := problem.Attribute{ID: slotID, Type: problem.TypeInterval, Timezone: s.zone}
	made := problem.NewTable(attribute)
	seen := map[time.Time]bool{}
	add := func(start, end problem.Instant, layout string) {
		if interval := (problem.Interval{Start: start, End: end}); !seen[start.Time] {
			seen[start.Time] = true
			option := problem.Option{ID: strings.ToLower(start.Time.Format(layout)), Label: attribute.Format(interval, "")}
			made.Set(made.AddOption(option), 0, problem.KnownCell(interval))
		}
	}
	for _, d := range days {
		if len(d.windows) == 0 && !s.leavesOut(d.date, 0, day) {
			add(problem.Instant{Time: d.date, DateOnly: true}, problem.Instant{Time: d.date.Add(day), DateOnly: true}, "Jan02")
		}
		for _, window := range d.windows {
			first, last := s.bounds(window)
			closes := wallClock(d.date.Add(last+s.length), place)
			for since := first; since <= last; since += s.step {
				start := wallClock(d.date.Add(since), place)
				end, exists := start.Add(s.length), start.Hour() == d.date.Add(since).Hour()
				if exists && !start.Before(now) && (window.Moment || !end.After(closes)) && !s.leavesOut(d.date, since, since+s.length) {
					add(problem.Instant{Time: start}, problem.Instant{Time: end}, "Jan02_1504")
				}
			}
		}
	}
	return made
}

// wallClock returns the moment at which the clocks of a place show what those of UTC do at wall.
func wallClock(wall time.Time, place *time.Location) time.Time {
	return time.Date(wall.Year(), wall.Month(), wall.Day(), wall.Hour(), wall.Minute(), 0, 0, place)
}
