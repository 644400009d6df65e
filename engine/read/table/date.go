package table

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/read/text"
)

// DateOrder says which of a date's first two numbers is the day. "" is not known.
type DateOrder string

// The orders.
const (
	DayFirst   DateOrder = "day-first"
	MonthFirst DateOrder = "month-first"
)

// moment is a date as it is written, with its time if it has one.
type moment struct {
	year, month, day int
	// order is the order that a date such as 25/03/2027 proves. With none proved, doubtful says that day and month,
	// which are then read day first, may be the other way round.
	order    DateOrder
	doubtful bool

	timed bool
	since time.Duration
	zone  *time.Location
}

// span is a moment, or with an end an interval.
type span struct {
	start moment
	end   *moment
	// lastDay says that the end is the last day, as people write it, and not the day after, as ISO 8601 does.
	lastDay bool
}

const (
	clockPattern = `(\d\d?)(?:[:.h](\d\d)(?::(\d\d)(\.\d{1,9})?)?)? ?([ap])?(?:\.?m\.?)?`
	zonePattern  = `(?: ?(z|utc|gmt|(?:utc|gmt)?[-+]\d\d(?::?\d\d)?|[a-z]+/[a-z_/]+))?`
)

var (
	weekdayPrefix = regexp.MustCompile(`^(?i)(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? `)
	yearFirst     = regexp.MustCompile(`^(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?`)
	yearLast      = regexp.MustCompile(`^(\d\d?)([-/.]) ?(\d\d?)[-/.] ?(\d{4}|\d\d)\b`)
	dayThenName   = regexp.MustCompile(`^(\d\d?)(?:st|nd|rd|th|\.)?(?: of)?[ /-]?(\pL{3,9})\.?,?[ /-]?(\d{4}|\d\d)\b`)
	nameThenDay   = regexp.MustCompile(`^(\pL{3,9})\.?[ -](\d\d?)(?:st|nd|rd|th)?(?:, ?|[ -])(\d{4})\b`)
	timeOfDay     = regexp.MustCompile(`^(?i)(?:t|,? (?:at )?)` + clockPattern + `(?: uhr)?` + zonePattern + `$`)
	timeRange     = regexp.MustCompile(`^(?i)(.* )(\d\d?(?::\d\d)?) ?([ap]m)? ?(?:-|–|to) ?(\d\d?(?::\d\d)?) ?([ap]m)?( \S+)?$`)
)

const (
	shortestDate = len("1/1/27")
	longestSpan  = 100
)

// scanSpan reads a date, a date and time, or a range of either.
func scanSpan(cell string) (span, bool) {
	if len(cell) < shortestDate || len(cell) > longestSpan || digitRuns(cell) < 2 {
		return span{}, false
	}
	// "09:00-10:00" is a range, and "09:00:00-05:00" or "T09:00-05:00" a time with its offset.
	if parts := rangeOfTimes(cell); parts != nil {
		if found, ok := sameDay(parts); ok {
			return found, true
		}
	}
	if start, ok := scanMoment(cell); ok {
		return span{start: start}, true
	}
	for _, joint := range []string{" to ", " - ", "–", "—", "/"} {
		if from, to, ok := strings.Cut(cell, joint); ok {
			start, startOK := scanMoment(strings.TrimSpace(from))
			end, endOK := scanMoment(strings.TrimSpace(to))
			if startOK && endOK {
				return span{start: start, end: &end, lastDay: joint != "/"}, true
			}
		}
	}
	return span{}, false
}

// digitRuns counts the numbers in a cell. A date has at least two, which spares most text the patterns.
func digitRuns(cell string) int {
	runs := 0
	for i := range len(cell) {
		if isDigit(rune(cell[i])) && (i == 0 || !isDigit(rune(cell[i-1]))) {
			runs++
		}
	}
	return runs
}

func rangeOfTimes(cell string) []string {
	if !strings.Contains(cell, " ") {
		return nil
	}
	return timeRange.FindStringSubmatch(cell)
}

func sameDay(parts []string) (span, bool) {
	day, from, fromHalf, to, toHalf, zone := parts[1], parts[2], parts[3], parts[4], parts[5], parts[6]
	end, endOK := scanMoment(day + to + toHalf + zone)
	start, startOK := scanMoment(day + from + fromHalf + zone)
	if borrowed, ok := scanMoment(day + from + toHalf + zone); ok && fromHalf == "" && borrowed.since < end.since {
		start, startOK = borrowed, true
	}
	overnight := end.since <= start.since
	if overnight {
		end.since += 24 * time.Hour
	}
	// Without a space or a long dash, "14:00-05:00" is a time with its offset.
	offset := overnight && toHalf == "" && strings.HasSuffix(parts[0], from+"-"+to)
	return span{start: start, end: &end}, startOK && endOK && !offset
}

func scanMoment(cell string) (moment, bool) {
	found, rest, ok := scanDay(cell[len(weekdayPrefix.FindString(cell)):])
	if !ok || rest == "" {
		return found, ok
	}
	parts := timeOfDay.FindStringSubmatch(rest)
	if parts == nil || parts[2] == "" && parts[5] == "" {
		return moment{}, false
	}
	hour, minute, second := atoi(parts[1]), atoi(parts[2]), atoi(parts[3])
	if half := strings.ToLower(parts[5]); half != "" && hour <= 12 {
		hour = hour%12 + 12*strings.Index("ap", half)
	}
	fraction, _ := time.ParseDuration("0" + parts[4] + "s")
	found.timed = true
	found.since = time.Duration(hour*3600+minute*60+second)*time.Second + fraction
	found.zone, ok = zoneNamed(parts[6])
	return found, ok && minute < 60 && second < 60 && found.since <= 24*time.Hour
}

func scanDay(cell string) (found moment, rest string, ok bool) {
	var parts []string
	if parts = yearFirst.FindStringSubmatch(cell); parts != nil {
		found = moment{year: atoi(parts[1]), month: atoi(parts[2]), day: atoi(parts[3])}
	} else if parts = yearLast.FindStringSubmatch(cell); parts != nil {
		found = numericDay(atoi(parts[1]), atoi(parts[3]), fullYear(parts[4]), parts[2] == ".")
	} else if parts = dayThenName.FindStringSubmatch(cell); parts != nil {
		found = moment{year: fullYear(parts[3]), month: monthNamed(parts[2]), day: atoi(parts[1])}
	} else if parts = nameThenDay.FindStringSubmatch(cell); parts != nil {
		found = moment{year: atoi(parts[3]), month: monthNamed(parts[1]), day: atoi(parts[2])}
	} else {
		return moment{}, "", false
	}
	date := time.Date(found.year, time.Month(found.month), found.day, 0, 0, 0, 0, time.UTC)
	return found, cell[len(parts[0]):], date.Day() == found.day && int(date.Month()) == found.month
}

// numericDay reads two numbers before a year. Wherever dates are written with points, the day comes first.
func numericDay(first, second, year int, dotted bool) moment {
	found := moment{year: year, month: second, day: first}
	switch {
	case first > 12:
		found.order = DayFirst
	case second > 12:
		found.month, found.day, found.order = first, second, MonthFirst
	default:
		found.doubtful = first != second && !dotted
	}
	return found
}

func atoi(digits string) int {
	number, _ := strconv.Atoi(digits)
	return number
}

// fullYear places a two-digit year as the time package does, from 1969 to 2068.
func fullYear(digits string) int {
	if short, err := time.Parse("06", digits); err == nil {
		return short.Year()
	}
	return atoi(digits)
}

func monthNamed(word string) int {
	if month, ok := text.Month(strings.ToLower(word)); ok {
		return int(month)
	}
	return 0
}

// zoneNamed returns nil for no name.
func zoneNamed(name string) (*time.Location, bool) {
	offset := strings.TrimLeft(strings.ToLower(name), "utcgmz")
	switch {
	case name == "":
		return nil, true
	case offset == "":
		return time.UTC, true
	case offset[0] == '+' || offset[0] == '-':
		digits := strings.ReplaceAll(offset, ":", "") + "00"
		name = digits[:3] + ":" + digits[3:5]
	}
	zone, err := problem.LoadZone(name)
	return zone, err == nil
}

func (s span) doubtful() bool { return s.start.doubtful || s.end != nil && s.end.doubtful }

func (s span) order() DateOrder {
	if s.start.order == "" && s.end != nil {
		return s.end.order
	}
	return s.start.order
}

// zoneless reports whether the span has a time of day that only a zone from elsewhere can place.
func (s span) zoneless() bool {
	return s.start.timed && s.start.zone == nil && (s.end == nil || s.end.zone == nil)
}

func (s span) value(order DateOrder, zone *time.Location) (problem.Value, error) {
	if s.end == nil {
		return s.start.instant(order, zone)
	}
	if s.end.zone != nil {
		zone = s.end.zone
	}
	start, err := s.start.instant(order, zone)
	if err != nil {
		return nil, err
	}
	end, err := s.end.instant(order, zone)
	if err != nil {
		return nil, err
	}
	if end.DateOnly && s.lastDay {
		end.Time = end.Time.AddDate(0, 0, 1)
	}
	return problem.NewInterval(start, end)
}

func (m moment) instant(order DateOrder, zone *time.Location) (problem.Instant, error) {
	if m.doubtful && order == MonthFirst {
		m.month, m.day = m.day, m.month
	}
	wall := time.Date(m.year, time.Month(m.month), m.day, 0, 0, 0, 0, time.UTC).Add(m.since)
	if !m.timed {
		return problem.Instant{Time: wall, DateOnly: true}, nil
	}
	if m.zone != nil {
		zone = m.zone
	}
	local := time.Date(wall.Year(), wall.Month(), wall.Day(), wall.Hour(), wall.Minute(), wall.Second(), wall.Nanosecond(), zone)
	if local.Hour() != wall.Hour() {
		return problem.Instant{}, fault.Invalidf("the clocks in %s skip %s", zone, wall.Format("15:04 on 2 January 2006"))
	}
	return problem.Instant{Time: local}, nil
}
