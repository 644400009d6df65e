package act

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/shopspring/decimal"

	"parley/engine/guard/terms"
	"parley/engine/read/text"
	"parley/engine/unit"
)

const day = 24 * time.Hour

// Time is when an act takes place, by the clock that the call is written in.
type Time struct {
	// Start and End are wall-clock times held as UTC. End is zero when the call gives none.
	Start, End time.Time
	// HasDay and HasClock say which halves of Start are known.
	HasDay, HasClock bool
	// repeats holds the days of the week on which it happens again.
	repeats []time.Weekday
}

// Weekdays returns the days of the week on which the act is known to take place.
func (t Time) Weekdays() []time.Weekday {
	if !t.HasDay {
		return t.repeats
	}
	return append([]time.Weekday{t.Start.Weekday()}, t.repeats...)
}

var byDay = regexp.MustCompile(`BYDAY=([^;]*)`)

// repeatsOn reads an iCalendar rule, or a word such as "daily" or "Friday".
func repeatsOn(rule string) (days []time.Weekday) {
	rule = strings.ToUpper(rule)
	listed := byDay.FindStringSubmatch(rule)
	for weekday := time.Sunday; weekday <= time.Saturday; weekday++ {
		name := strings.ToUpper(weekday.String())
		works := weekday != time.Saturday && weekday != time.Sunday
		inWords := strings.Contains(rule, "DAILY") || strings.Contains(rule, "WEEKDAY") && works || strings.Contains(rule, name)
		if listed == nil && inWords || listed != nil && strings.Contains(listed[1], name[:2]) {
			days = append(days, weekday)
		}
	}
	return days
}

func timeOf(moment time.Time) Time {
	_, offset := moment.Zone()
	return Time{Start: moment.UTC().Add(time.Duration(offset) * time.Second), HasDay: true, HasClock: true}
}

// Clock is the time since midnight at the start.
func (t Time) Clock() time.Duration { return t.Start.Sub(t.Start.Truncate(day)) }

// join fills in the halves that t lacks, as when a date and a time are two arguments.
func (t Time) join(other Time) Time {
	if other.HasDay && !t.HasDay {
		t.Start, t.HasDay = other.Start.Truncate(day).Add(t.Clock()), true
	}
	if other.HasClock && !t.HasClock {
		t.Start, t.HasClock = t.Start.Truncate(day).Add(other.Clock()), true
	}
	return t
}

// readTime finds when the act takes place. A booking that names no time has none; anything else happens now.
func (a *Act) readTime(now time.Time) {
	var start, end Time
	var repeats []time.Weekday
	local := now.Location()
	if f, ok := a.first(func(f field) bool { return slices.Contains(f.words, "zone") || slices.Contains(f.words, "timezone") }); ok {
		if zone, err := time.LoadLocation(f.value); err == nil {
			local = zone
		}
	}
	for _, f := range a.fields {
		switch {
		case f.under("record") || len(f.value) > longestName:
		case f.under("repeat") && repeatsOn(f.value) != nil:
			repeats = append(repeats, repeatsOn(f.value)...)
		case f.under("end"):
			end = end.join(parseTime(f.value, now.In(local)))
		case f.under("start"):
			start = start.join(parseTime(f.value, now.In(local)))
		}
	}
	if len(a.fields) == 1 && a.fields[0].is("prose") && len(a.fields[0].value) <= longestName && a.Does("book") {
		start = parseTime(a.fields[0].value, now) // a calendar's "quick add"
	}
	if start.repeats = repeats; !start.HasDay && !start.HasClock && repeats == nil && !a.Does("book") {
		return
	}
	a.Time = start
	if end.HasDay || end.HasClock {
		a.Time.End = end.join(Time{Start: start.Start, HasDay: true}).Start
	} else if length, ok := a.Duration(); ok && length.Amount.LessThan(decimal.NewFromInt(1e6)) {
		a.Time.End = start.Start.Add(time.Duration(length.Amount.Mul(length.Unit.Size).IntPart()) * time.Second)
	}
	if a.Vague && start.HasClock && (a.option("attendees") || a.option("title") && !a.Time.End.IsZero()) {
		a.do(terms.Yes, "book")
		a.Vague = false
	}
	if a.Does("book") && !a.Has(terms.Item, "flight", "hotel", "ride", "train", "cruise", "ferry", "car_rental", "table_booking", "table") {
		a.involve(terms.Yes, terms.Item, "meeting")
	}
}

// Duration returns how long the act lasts. A bare number is minutes.
func (a *Act) Duration() (Number, bool) {
	minute, _ := unit.Lookup("min")
	if stated := a.Measured(a.graph.Get(terms.Measure, "duration")); len(stated) > 0 {
		if stated[0].Unit.Measure != unit.Time {
			stated[0].Unit = minute
		}
		return stated[0], true
	}
	length := a.Time.End.Sub(a.Time.Start)
	return Number{Amount: decimal.NewFromInt(int64(length / time.Minute)), Unit: minute}, !a.Time.End.IsZero() && length > 0
}

var (
	isoTime   = regexp.MustCompile(`^(\d{4})-?(\d\d)-?(\d\d)(?:[T ](\d\d):?(\d\d)(?::?\d\d(?:\.\d+)?)?(Z|[+-]\d\d:?\d\d)?)?$`)
	epochTime = regexp.MustCompile(`^(\d{10})(\d{3})?$`)
)

// parseTime reads a date, a time or both. A time with an offset is taken as written, and one in UTC by now's clock.
func parseTime(value string, now time.Time) Time {
	if epoch := epochTime.FindStringSubmatch(value); epoch != nil {
		seconds, _ := strconv.ParseInt(epoch[1], 10, 64) // ten digits
		return timeOf(time.Unix(seconds, 0).In(now.Location()))
	}
	iso := isoTime.FindStringSubmatch(value)
	if iso == nil {
		return parseWrittenTime(text.Tokenize(value), timeOf(now).Start.Truncate(day))
	}
	clock := iso[4] + iso[5]
	start, err := time.Parse("200601021504", strings.Join(iso[1:4], "")+(clock + "0000")[:4])
	if err == nil && iso[6] == "Z" {
		return timeOf(start.In(now.Location()))
	}
	return Time{Start: start, HasDay: err == nil, HasClock: err == nil && clock != ""}
}

func parseWrittenTime(tokens []text.Token, today time.Time) (t Time) {
	onDay := func(date time.Time) { t = t.join(Time{Start: date, HasDay: true}) }
	for i := 0; i < len(tokens); i++ {
		word := tokens[i].Word
		if weekday, ok := text.Weekday(word); ok {
			onDay(today.AddDate(0, 0, int(weekday-today.Weekday()+7)%7))
		} else if month, ok := text.Month(word); ok {
			if date, ok := dateAround(tokens, month, today); ok {
				onDay(date)
			}
		} else if date, err := time.Parse(time.DateOnly, word); err == nil {
			onDay(date)
		} else if ahead := slices.Index([]string{"today", "tomorrow"}, strings.Replace(word, "tonight", "today", 1)); ahead >= 0 {
			onDay(today.AddDate(0, 0, ahead))
		} else if clock, ok := text.ClockAt(tokens, i); ok && !clock.Bare {
			t, i = t.join(Time{Start: time.Time{}.Add(clock.Since % day), HasClock: true}), clock.To-1
		}
	}
	return t
}

// dateAround reads the day and the year that go with a month's name, in either order.
func dateAround(tokens []text.Token, month time.Month, today time.Time) (time.Time, bool) {
	year, dayOfMonth := 0, 0
	for _, token := range tokens {
		if n, err := strconv.Atoi(token.Word); err == nil && n > 31 {
			year = n
		} else if err == nil && dayOfMonth == 0 {
			dayOfMonth = n
		}
	}
	date := time.Date(max(year, today.Year()), month, dayOfMonth, 0, 0, 0, 0, time.UTC)
	if year == 0 && date.Before(today) {
		date = date.AddDate(1, 0, 0)
	}
	return date, dayOfMonth > 0
}
