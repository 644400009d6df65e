package spec

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/wire"
)

// calendarLiteral is any object that a time is compared with.
type calendarLiteral struct {
	intervalLiteral
	TimeOfDay []string      `json:"time_of_day"`
	Weekday   List[Literal] `json:"weekday"`
	Zone      string        `json:"tz"`
}

// calendarValue binds a literal to an Instant, an Interval, a TimeOfDay or Weekdays.
func calendarValue(literal Literal) (problem.Value, error) {
	if literal.Kind() == '"' {
		if text := TextOf(literal); !strings.Contains(text, "/") {
			return problem.ParseInstant(strings.TrimSpace(text))
		}
		return problem.Attribute{Type: problem.TypeInterval}.Parse(TextOf(literal))
	}
	if literal.Kind() != '{' {
		return nil, fault.Invalidf(`expected a time, {"start", "end"}, {"time_of_day"} or {"weekday"}, not %s`, wire.Describe(literal.Kind()))
	}
	var given calendarLiteral
	if err := wire.Unmarshal(literal, &given); err != nil {
		return nil, err
	}
	if _, err := problem.LoadZone(given.Zone); err != nil {
		return nil, fault.At(err, "tz")
	}
	switch isInterval := given.Start != "" || given.End != ""; {
	case given.TimeOfDay != nil && given.Weekday == nil && !isInterval:
		window, err := timeOfDay(given.TimeOfDay, given.Zone)
		return window, fault.At(err, "time_of_day")
	case given.Weekday != nil && given.TimeOfDay == nil && !isInterval:
		days, err := bindAll(given.Weekday, weekday)
		return problem.Weekdays{Days: days, Zone: given.Zone}, fault.At(err, "weekday")
	case given.TimeOfDay != nil || given.Weekday != nil:
		return nil, fault.Invalidf(`give only one of an interval, time_of_day and weekday, and join comparisons with "all"`)
	}
	return IntervalOf(literal)
}

func timeOfDay(ends []string, zone string) (problem.Value, error) {
	if len(ends) != 2 {
		return nil, fault.Invalidf(`give a start and an end, such as ["09:00", "12:30"]`)
	}
	clocks, err := bindAll(ends, clock)
	if err != nil {
		return nil, err
	}
	return problem.TimeOfDay{From: clocks[0] % (24 * time.Hour), To: clocks[1], Zone: zone}, nil
}

func clock(text string) (time.Duration, error) {
	if text == "24:00" || text == "24:00:00" {
		return 24 * time.Hour, nil
	}
	for _, layout := range []string{"15:04", time.TimeOnly} {
		if moment, err := time.Parse(layout, text); err == nil {
			hour, minute, second := moment.Clock()
			return time.Duration(hour*3600+minute*60+second) * time.Second, nil
		}
	}
	return 0, fault.Invalidf("%q is not a time of day such as 09:00 or 17:30", problem.Excerpt(text))
}

func clockText(sinceMidnight time.Duration) string {
	if seconds := sinceMidnight % time.Minute / time.Second; seconds != 0 {
		return fmt.Sprintf("%s:%02d", problem.FormatClock(sinceMidnight), seconds)
	}
	return problem.FormatClock(sinceMidnight)
}

func weekday(literal Literal) (time.Weekday, error) {
	text := problem.Fold(TextOf(literal))
	if number, err := strconv.Atoi(text); err == nil && number >= 1 && number <= 7 {
		return time.Weekday(number % 7), nil
	}
	days := []string{"sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"}
	if day := slices.IndexFunc(days, func(name string) bool { return len(text) >= 3 && strings.HasPrefix(name, text) }); day >= 0 {
		return time.Weekday(day), nil
	}
	return 0, fault.Invalidf("%q is not a day; use a name such as tue, or 1 for Monday to 7 for Sunday", problem.Excerpt(text))
}

func dayText(day time.Weekday) string { return strings.ToLower(day.String()[:3]) }
