package text

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// ClockTime is a time of day, read from tokens[From:To].
type ClockTime struct {
	From, To int
	// Since is the time since midnight, up to 24 hours.
	Since time.Duration
	// Settled says that the half of the day is known: from am or pm, a leading zero, or an hour past twelve.
	Settled bool
	// Bare says that the time is only a number, such as "9", and may be no time at all.
	Bare bool
}

// ClockAt reads the time that begins at tokens[i]: "9:30", "5pm", "7.30 pm", "noon", "half past six", "8 o'clock" or "9".
func ClockAt(tokens []Token, i int) (ClockTime, bool) {
	offset, at := clockOffset(tokens, i)
	clock, ok := hourAt(tokens, at)
	if !ok {
		return clock, false
	}
	if WordAt(tokens, clock.To) == "o'clock" || WordAt(tokens, clock.To) == "oclock" {
		clock.To, clock.Bare = clock.To+1, false
	}
	if afternoon, end, ok := halfOfDay(tokens, clock.To); ok {
		if clock.Since < 13*time.Hour {
			clock.Since = clock.Since%(12*time.Hour) + afternoon
		}
		clock.To, clock.Settled, clock.Bare = end, true, false
	}
	clock.From, clock.Since, clock.Bare = i, (clock.Since+offset+24*time.Hour-1)%(24*time.Hour)+1, clock.Bare && at == i
	if clock.Since == 24*time.Hour && tokens[at].Word != "midnight" && !strings.HasPrefix(tokens[at].Word, "24") {
		clock.Since = 0
	}
	return clock, true
}

func clockOffset(tokens []Token, i int) (time.Duration, int) {
	switch {
	case follows(tokens, i, "half", "past"):
		return 30 * time.Minute, i + 2
	case follows(tokens, i, "half") && isHour(WordAt(tokens, i+1)):
		return 30 * time.Minute, i + 1
	case follows(tokens, i, "quarter", "past"):
		return 15 * time.Minute, i + 2
	case follows(tokens, i, "quarter", "to"):
		return -15 * time.Minute, i + 2
	}
	return 0, i
}

// isHour reports whether a word is a number from 1 to 12, in digits or in letters.
func isHour(word string) bool {
	hour, spelled := smallNumber(word)
	if !spelled {
		hour, _ = strconv.ParseInt(word, 10, 8)
	}
	return hour >= 1 && hour <= 12
}

func hourAt(tokens []Token, i int) (ClockTime, bool) {
	word := WordAt(tokens, i)
	switch word {
	case "":
		return ClockTime{}, false
	case "noon", "midday":
		return ClockTime{To: i + 1, Since: 12 * time.Hour, Settled: true}, true
	case "midnight":
		return ClockTime{To: i + 1, Since: 24 * time.Hour, Settled: true}, true
	}
	if hour, ok := smallNumber(word); ok && isHour(word) {
		clock := ClockTime{To: i + 1, Since: time.Duration(hour) * time.Hour, Bare: true}
		if minutes, ok := smallNumber(WordAt(tokens, i+1)); ok && (minutes == 15 || minutes == 30) {
			clock.To, clock.Since = i+2, clock.Since+time.Duration(minutes)*time.Minute
		}
		return clock, true
	}
	parts := strings.FieldsFunc(word, func(r rune) bool { return r == ':' || r == '.' })
	if tokens[i].Kind != Clock && tokens[i].Kind != Number || len(parts) > 1 && len(parts[1]) != 2 {
		return ClockTime{}, false
	}
	hour, hourErr := strconv.Atoi(parts[0])
	minute, minuteErr := strconv.Atoi(append(parts, "0")[1])
	clock := ClockTime{
		To: i + 1, Since: time.Duration(hour)*time.Hour + time.Duration(minute)*time.Minute,
		Settled: hour > 12 || word[0] == '0', Bare: tokens[i].Kind == Number,
	}
	return clock, hourErr == nil && minuteErr == nil && hour <= 24 && minute < 60 && clock.Since <= 24*time.Hour
}

// halfOfDay reads "am", "pm" or "in the evening", as the hours to add.
func halfOfDay(tokens []Token, i int) (time.Duration, int, bool) {
	switch {
	case follows(tokens, i, "am"):
		return 0, i + 1, true
	case follows(tokens, i, "pm"), follows(tokens, i, "noon"):
		return 12 * time.Hour, i + 1, true
	case follows(tokens, i, "in", "the", "morning"):
		return 0, i + 3, true
	case follows(tokens, i, "in", "the", "afternoon"), follows(tokens, i, "in", "the", "evening"):
		return 12 * time.Hour, i + 3, true
	case follows(tokens, i, "at", "night"):
		return 12 * time.Hour, i + 2, true
	}
	return 0, i, false
}

// Weekday reads a lower-case day of the week: "tuesday", "tuesdays", "tues" or "tue". "Sat" and "sun" are also words.
func Weekday(word string) (time.Weekday, bool) {
	for day := time.Sunday; day <= time.Saturday; day++ {
		name := strings.ToLower(day.String())
		if word == name || word == name+"s" || word == name[:3] || len(word) > 6 && Near(word, name) && !strings.HasPrefix(word, "sunda") {
			return day, true
		}
	}
	short := slices.Index([]string{"tues", "weds", "thur", "thurs"}, word)
	return time.Tuesday + time.Weekday(min(short, 2)), short >= 0
}

func isWeekday(token Token) bool {
	_, ok := Weekday(token.Word)
	return ok
}

// Month reads a lower-case month: "march", "mar" or "sept". "May" is also a word.
func Month(word string) (time.Month, bool) {
	for month := time.January; month <= time.December; month++ {
		if name := strings.ToLower(month.String()); word == name || word == name[:3] {
			return month, true
		}
	}
	return time.September, word == "sept"
}
