package guard

import (
	"slices"
	"strings"
	"time"

	"parley/engine/read/text"
)

// isTime reports whether words speak of a day or an hour.
func (r *reader) isTime(words tokens) bool {
	probe := reader{graph: r.graph, all: r.all}
	probe.readTimes(slices.Concat(tokens{{Word: "outside"}}, words))
	return probe.when.timed()
}

// readTimes takes the days and the hours out of words.
func (r *reader) readTimes(words tokens) (rest tokens) {
	outside, lastEnd := false, -1
	for i := 0; i < len(words); {
		if words[i].Word == "outside" {
			outside, i = true, i+1
			continue
		}
		hadDays, hadHours := len(r.when.Days) > 0, r.when.After+r.when.Before != ""
		end := max(r.daysAt(words, i), r.hoursAt(words, i))
		if end == 0 {
			rest, i = append(rest, words[i]), i+1
			continue
		}
		crosses := hadDays != (len(r.when.Days) > 0) && hadHours || hadHours != (r.when.After+r.when.Before != "") && hadDays
		if crosses && slices.Contains(text.Words(words[max(lastEnd, 0):i]), "or") {
			r.when.Either = true
		}
		i, lastEnd = end, end
	}
	if outside && lastEnd >= 0 {
		r.when = r.when.opposite()
	}
	return rest
}

// daysAt reads "Sundays", "weekends" or "Monday to Friday", and returns the index after them, or 0.
func (r *reader) daysAt(words tokens, i int) int {
	add := func(from, to time.Weekday) {
		for day := from; ; day = (day + 1) % 7 {
			if r.when.Days = unique(append(r.when.Days, strings.ToLower(day.String()))); day == to {
				return
			}
		}
	}
	day, isDay := text.Weekday(words[i].Word)
	until, isRange := text.Weekday(text.WordAt(words, i+2))
	switch stem := words[i].Stem; {
	case stem == "weekend":
		add(time.Saturday, time.Sunday)
	case stem == "weekday", stem == "workday" && text.WordAt(words, i-1) != "my", stem == "weeknight":
		add(time.Monday, time.Friday)
	case isDay && isRange && slices.Contains([]string{"to", "through", "-", "–"}, words[i+1].Word):
		add(day, until)
		return i + 3
	case isDay && (len(words[i].Word) > 3 || words[i].Capital()):
		add(day, day)
	default:
		return 0
	}
	return i + 1
}

// hoursAt reads "before 9", "between 10pm and 7am" or "evenings", and returns the index after them, or 0.
func (r *reader) hoursAt(words tokens, i int) int {
	part, ok := grammar().At(words, i, "morning", "lunchtime", "afternoon", "evening", "night", "office")
	// An overnight flight or parcel is a thing, and no time to book one.
	if ok && (words[i].Word != "overnight" || grammar().Has(r.all, "acquire")) {
		spans := map[string][2]string{
			"morning": {"", "12:00"}, "lunchtime": {"12:00", "13:00"}, "afternoon": {"12:00", "18:00"},
			"evening": {"18:00", ""}, "night": {"22:00", "06:00"}, "office": {"09:00", "17:00"},
		}
		for _, class := range part.Classes {
			// An hour after it narrows a part of the day, and a span of hours replaces it.
			narrowed := class != "lunchtime" && slices.ContainsFunc(words[part.To:], isClockLike)
			if span, ok := spans[class]; ok && r.when.After+r.when.Before == "" && !narrowed {
				r.when.After, r.when.Before = span[0], span[1]
			}
		}
		return part.To
	}
	side, hasSide := grammar().At(words, i, "earlier", "later", "between")
	if hasSide && !side.Is("between") {
		side.To += eventLength(words[side.To:])
	}
	clock, ok := text.ClockAt(words, max(side.To, i))
	if !ok {
		return 0
	}
	until, isSpan := text.ClockAt(words, clock.To+1)
	isSpan = isSpan && slices.Contains([]string{"and", "to", "until", "till", "-", "–"}, words[clock.To].Word)
	announced := hasSide || grammar().Has(words[:i], "lunchtime") || isSpan && i == 0 && startsWith(words[until.To:], "auxiliary")
	if isSpan && (!hasSide || side.Is("between")) && (announced || !until.Bare || !clock.Bare) {
		to := settle(until, false)
		if from := clock.Since + 12*time.Hour; !clock.Settled && from < to {
			clock.Since, clock.Settled = from, true
		}
		r.when.After, r.when.Before = formatClock(settle(clock, false)), formatClock(to)
		return until.To
	}
	switch {
	case side.Is("earlier"):
		r.when.Before = formatClock(settle(clock, false))
	case side.Is("later") && clock.Since == 24*time.Hour:
		r.when.After, r.when.Before = "00:00", "06:00"
	case side.Is("later"):
		r.when.After = formatClock(settle(clock, true))
	default:
		return 0
	}
	return clock.To
}

// eventLength is that of "the market opens at", where an hour follows it, and otherwise 0.
func eventLength(words tokens) int {
	const longestEvent = 5
	at := slices.Index(text.Words(words[:min(len(words), longestEvent)]), "at")
	if _, timed := text.ClockAt(words, at+1); at < 0 || !timed || slices.ContainsFunc(words[:at], isClockLike) {
		return 0
	}
	return at + 1
}

// isHour reports whether a quantity is plainly a time of day, as "5pm" is.
func isHour(words tokens, q text.Quantity) bool {
	clock, ok := text.ClockAt(words, q.From)
	return ok && !clock.Bare && clock.To >= q.To && q.Currency == "" && !q.Times
}

func isClockLike(token text.Token) bool { return token.Kind == text.Clock || token.Kind == text.Number }

// settle picks the half of the day for an hour without am or pm: "before 9" is the morning, "after 9" the evening.
func settle(clock text.ClockTime, late bool) time.Duration {
	if !clock.Settled && clock.Since < 12*time.Hour && (late || clock.Since < 7*time.Hour) {
		return clock.Since + 12*time.Hour
	}
	return clock.Since
}

func formatClock(since time.Duration) string { return time.Time{}.Add(since).Format(clockLayout) }

// opposite returns the times that w leaves out, so that "only on weekdays" can be kept as a ban on weekends.
func (w When) opposite() When {
	var days []string
	for day := time.Sunday; day <= time.Saturday && len(w.Days) > 0; day++ {
		if !w.onDay(day) {
			days = append(days, strings.ToLower(day.String()))
		}
	}
	w.Days, w.After, w.Before = days, w.Before, w.After
	w.Either = len(days) > 0 && w.After+w.Before != "" && !w.Either
	return w
}
