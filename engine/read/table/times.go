package table

import (
	"regexp"
	"slices"
	"strconv"
	"time"

	"parley/engine/problem"
)

// completeTimes puts together what a file spreads over several columns. Apart, a day would be judged as its midnight and
// a meeting by its start alone. A column whose type is stated is left as it is.
func completeTimes(columns []*column, hints Hints, notes *warnings) []*column {
	for _, c := range columns {
		c.addYear(hints.Year, notes)
	}
	columns = joinClocks(columns, notes)
	taken := slices.ContainsFunc(columns, func(c *column) bool { return c.id == intervalID }) ||
		slices.ContainsFunc(hints.Declared, func(a problem.Attribute) bool { return a.ID == intervalID && a.Type != problem.TypeInterval })
	if taken {
		return columns
	}
	return joinEnds(columns, notes)
}

// all reports whether the column has cells, and each that is not empty passes.
func (c *column) all(passes func(entry) bool) bool {
	return c.variety() > 0 && !slices.ContainsFunc(c.entries, func(e entry) bool { return e.shape != absent && !passes(e) })
}

func (c *column) entry(row int) entry { return c.entries[c.cells[row]] }

// yearless is a day and a month's name, in either order.
var yearless = regexp.MustCompile(`^(?:\d\d?(?:st|nd|rd|th|\.)?(?: of)?[ -]\pL{3,9}|\pL{3,9}\.? \d\d?(?:st|nd|rd|th)?)\b`)

func inYear(cell string, year int) (span, bool) {
	cell = cell[len(weekdayPrefix.FindString(cell)):]
	day := yearless.FindString(cell)
	if day == "" {
		return span{}, false
	}
	return scanSpan(day + " " + strconv.Itoa(year) + cell[len(day):])
}

// addYear reads a column of dates such as "Tue 9 Mar" in the hinted year. With no hint it stays text, and the reader is told.
func (c *column) addYear(year int, notes *warnings) {
	const leapYear = 2028
	lacksYear := func(e entry) bool { _, ok := inYear(e.text, leapYear); return ok && e.span == nil }
	if stated := c.statedType(); stated != "" && !stated.Temporal() || !c.all(lacksYear) {
		return
	}
	// "3 March" has so far been three of something.
	for i, e := range c.entries {
		if e.shape != absent {
			c.entries[i].shape, c.entries[i].amount = prose, nil
		}
	}
	if year == 0 {
		if c.statedType() == "" {
			c.kind = prose
		}
		notes.add(Assumed, c.id, "the dates in %s have no year, so they can't be compared; give one by reading it as \"year 2027\"", c.id)
		return
	}
	c.kind = dates
	for i, e := range c.entries {
		if found, ok := inYear(e.text, year); ok {
			c.entries[i].shape, c.entries[i].span = dates, &found
		}
	}
}

// laterDay is the mark of a timetable for a time that falls on a following day: "06:10+1".
var laterDay = regexp.MustCompile(` ?\(?\+([1-3])\)?$`)

// scanClock reads a time of day, or a range of two, on a day that is still to be filled in.
func scanClock(cell string) (span, bool) {
	days := 0
	if mark := laterDay.FindStringSubmatch(cell); mark != nil {
		cell, days = cell[:len(cell)-len(mark[0])], atoi(mark[1])
	}
	found, ok := scanSpan("2000-01-01 " + cell)
	found.start.since += time.Duration(days) * 24 * time.Hour
	return found, ok && found.start.timed
}

// holdsClocks reports whether most cells are times of day.
func (c *column) holdsClocks() bool {
	if c.kind != prose || c.statedType() != "" || !c.says("clock") && !c.says("begins") && !c.says("ends") {
		return false
	}
	clocks := 0
	for _, e := range c.entries {
		if _, ok := scanClock(e.text); ok {
			clocks++
		}
	}
	return clocks*2 > c.variety()
}

// joinClocks gives each column of times of day the dates of the table's column of days, which it then replaces.
func joinClocks(columns []*column, notes *warnings) []*column {
	at := slices.IndexFunc(columns, func(c *column) bool {
		return c.is("day") && c.kind == dates && c.statedType() == "" &&
			c.all(func(e entry) bool { return e.span == nil || !e.span.start.timed && e.span.end == nil })
	})
	if at < 0 {
		return columns
	}
	days := columns[at]
	var first *column
	for _, c := range columns {
		if !c.holdsClocks() {
			continue
		}
		c.hint.DateOrder = days.hint.DateOrder
		c.rewrite(func(row int) entry {
			placed := onDay(days.entry(row), c.entry(row))
			if first != nil && c.says("ends") && placed.span != nil {
				placed.span.start.follow(first.entry(row).span)
			}
			return placed
		})
		notes.add(Assumed, c.id, "the times in %s take their day from %s; to keep them apart, read it as \"%s as text\"", c.id, days.id, c.id)
		if first == nil {
			first = c
		}
	}
	if first == nil {
		return columns
	}
	return slices.Delete(columns, at, at+1)
}

func onDay(day, clock entry) entry {
	placed := entry{text: tidy(day.text + " " + clock.text), line: clock.line, shape: prose}
	found, ok := scanClock(clock.text)
	switch {
	case day.shape == absent && clock.shape == absent:
		placed.shape = absent
	case !ok || day.span == nil:
		// Half of a time must not be read as a whole one.
		placed.text += " (incomplete)"
	default:
		placed.shape, placed.span = dates, &found
		found.start = found.start.on(day.span.start)
		if found.end != nil {
			*found.end = found.end.on(day.span.start)
		}
	}
	return placed
}

func (m moment) on(day moment) moment {
	day.timed, day.since, day.zone = true, m.since, m.zone
	return day
}

// follow moves an end that is earlier on the clock than its start into the next day.
func (m *moment) follow(start *span) {
	if start != nil && m.since < start.start.since {
		m.since += 24 * time.Hour
	}
}

// joinEnds makes one interval of a column of starts and a column of ends, where both have times of day.
func joinEnds(columns []*column, notes *warnings) []*column {
	headed := func(class string) int {
		return slices.IndexFunc(columns, func(c *column) bool {
			return c.is(class) && c.kind == dates && c.statedType() == "" &&
				c.all(func(e entry) bool { return e.span == nil || e.span.start.timed && e.span.end == nil })
		})
	}
	from, to := headed("start"), headed("end")
	if from < 0 || to < 0 {
		return columns
	}
	starts, ends := columns[from], columns[to]
	notes.add(Assumed, intervalID, "the columns %s and %s are read as one span, %s; to keep them apart, read it as \"%s as date\"",
		starts.id, ends.id, intervalID, ends.id)
	starts.rewrite(func(row int) entry {
		start, end := starts.entry(row), ends.entry(row)
		joined := entry{text: tidy(start.text + " to " + end.text), line: start.line, shape: prose}
		if start.span != nil && end.span != nil {
			joined.shape, joined.span = dates, &span{start: start.span.start, end: &end.span.start}
		} else if start.shape == absent && end.shape == absent {
			joined = start
		}
		return joined
	})
	starts.header = readHeader(intervalID)
	return slices.Delete(columns, to, to+1)
}

const intervalID = "time"

// rewrite makes it a column of dates with the given cells. Cells with one text may differ, so each has an entry of its own.
func (c *column) rewrite(cell func(row int) entry) {
	entries := make([]entry, len(c.cells))
	for row := range entries {
		entries[row] = cell(row)
		entries[row].count = 1
	}
	for row := range c.cells {
		c.cells[row] = int32(row)
	}
	c.entries, c.index, c.kind = entries, nil, dates
}
