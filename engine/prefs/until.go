package prefs

import (
	"strings"
	"time"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/read/text"
	"parley/engine/unit"
)

// longestPause is as good as for ever, and well within what a time.Duration can hold.
const longestPause = 100 * 365 * 24 * time.Hour

// ParseUntil reads when a pause ends: "until 2027-03-09", "until tomorrow", "until Friday", "until 9 March", "until 5pm"
// or "for 3 days". A day means its start, in the zone of now.
func ParseUntil(words string, now time.Time) (time.Time, error) {
	when := strings.TrimSpace(words)
	if opener, rest, _ := strings.Cut(when, " "); IsUntil(opener) {
		when = strings.TrimSpace(rest)
	}
	if instant, err := problem.ParseInstant(when); err == nil {
		return instant.In(now.Location()), nil
	}
	tokens := text.Tokenize(strings.TrimPrefix(strings.ToLower(when), "next "))
	for _, read := range []func([]text.Token, time.Time) (time.Time, bool){namedDay, dayOfMonth, lengthOfTime, timeOfDay} {
		if until, ok := read(tokens, now); ok {
			return until, nil
		}
	}
	return time.Time{}, fault.Invalidf(`say when the pause ends, as in "until 2027-03-09", "until Friday" or "for 3 days"`)
}

// IsUntil reports whether a word opens the end of a pause.
func IsUntil(word string) bool {
	word = strings.ToLower(word)
	return word == "until" || word == "till" || word == "for"
}

func startOfDay(now time.Time, daysAhead int) time.Time {
	return time.Date(now.Year(), now.Month(), now.Day()+daysAhead, 0, 0, 0, 0, now.Location())
}

func namedDay(tokens []text.Token, now time.Time) (time.Time, bool) {
	word := strings.Join(text.Words(tokens), " ")
	if word == "tomorrow" || word == "today" {
		return startOfDay(now, 1), true
	}
	day, ok := text.Weekday(word)
	return startOfDay(now, (int(day-now.Weekday())+6)%7+1), ok
}

func dayOfMonth(tokens []text.Token, now time.Time) (time.Time, bool) {
	written := strings.Join(text.Words(tokens), " ")
	for _, layout := range []string{"2 January", "January 2", "2 Jan", "Jan 2"} {
		if day, err := time.ParseInLocation(layout+" 2006", strings.ReplaceAll(written, " ,", ""), now.Location()); err == nil {
			return day, true
		}
		if day, err := time.Parse(layout, written); err == nil {
			until := time.Date(now.Year(), day.Month(), day.Day(), 0, 0, 0, 0, now.Location())
			if !until.After(now) {
				until = until.AddDate(1, 0, 0)
			}
			return until, true
		}
	}
	return time.Time{}, false
}

func lengthOfTime(tokens []text.Token, now time.Time) (time.Time, bool) {
	quantity, ok := text.QuantityAt(tokens, 0)
	second, _ := unit.Lookup("second")
	if !ok || quantity.To != len(tokens) || quantity.Unit.Measure != second.Measure {
		return time.Time{}, false
	}
	seconds, _ := quantity.Unit.Convert(quantity.Amount, second)
	return now.Add(time.Duration(min(seconds.InexactFloat64(), longestPause.Seconds())) * time.Second), true
}

func timeOfDay(tokens []text.Token, now time.Time) (time.Time, bool) {
	clock, ok := text.ClockAt(tokens, 0)
	on := func(daysAhead int) time.Time {
		return time.Date(now.Year(), now.Month(), now.Day()+daysAhead, 0, int(clock.Since.Minutes()), 0, 0, now.Location())
	}
	until := on(0)
	if !until.After(now) {
		until = on(1)
	}
	return until, ok && clock.To == len(tokens) && clock.Settled
}
