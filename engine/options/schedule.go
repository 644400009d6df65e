package options

import (
	"cmp"
	"slices"
	"time"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/read/side/calendar"
	"parley/engine/read/text"
	"parley/engine/unit"
)

// schedule is what the words of a grid of slots say.
type schedule struct {
	spans, except []calendar.Span
	step, length  time.Duration
	zone          string
	// week is the Monday of the named week, and weeks how many follow from it. Days are midnight UTC.
	week  time.Time
	weeks int
}

// namesTimes tells a grid of slots from a grid of terms by how it begins.
func namesTimes(tokens []text.Token, now time.Time) bool {
	piece, ok := calendar.Setting{Now: now}.At(tokens, 0)
	dated := slices.ContainsFunc(tokens, func(token text.Token) bool { _, ok := text.Weekday(token.Word); return ok })
	timed := dated || find(tokens, "every", "for", "am", "pm") >= 0 || piece.To == len(tokens)
	return ok && (piece.Window == nil || timed || tokens[0].Kind != text.Number) ||
		isAny(tokens, 0, "next", "this", "week", "every", "daily", "on", "slots") ||
		len(tokens) > 0 && tokens[0].Kind == text.Date
}

func readSchedule(source string, tokens []text.Token, now time.Time) (schedule, error) {
	var plan schedule
	// The first run of pieces is wanted. Each later one is an exception of its own, as in "except lunch and Friday afternoon".
	runs := [][]calendar.Piece{nil}
	setting := calendar.Setting{Now: now}
	for at := 0; at < len(tokens); {
		if end, ok := plan.readSetting(tokens, at, setting); ok {
			at = end
			continue
		}
		// In "9-17 week of 15 March" the 17 is an hour, not a number of weeks.
		limit := len(tokens)
		if week := find(tokens[at+1:], "week"); week >= 0 && tokens[at+week].Kind == text.Number {
			limit = at + 1 + week
		}
		piece, ok := setting.At(tokens[:limit], at)
		if !ok && isAny(tokens, at, "lunch") {
			piece, ok = calendar.Piece{To: at + 1, Window: &calendar.Window{From: 12 * time.Hour, To: 13 * time.Hour}}, true
		}
		zone, end, isZone := calendar.ZoneAt(tokens, at)
		switch {
		case ok:
			if piece.Dates != nil {
				piece.Dates = ahead(*piece.Dates, tokens[at:piece.To], now)
			}
			plan.zone = cmp.Or(piece.Zone, plan.zone)
			runs[len(runs)-1], at = append(runs[len(runs)-1], piece), piece.To
		case isAny(tokens, at, "except", "excluding", "but", "not", "no", "without", "skip", "skipping"),
			len(runs) > 1 && isAny(tokens, at, ",", "and", "or", "&") && beginsException(runs[len(runs)-1], tokens[at+1:], setting):
			runs, at = append(runs, nil), at+1
		case len(runs) > 1 && isAny(tokens, at, "for", "over", "during", "a", "break"):
			at++
		case isAny(tokens, at, ",", ";", "and", "or", "&", "on", "in", "at", "of", "the", "time", "zone", "slots", "(", ")", ".", "from", "each"):
			at++
		case isZone:
			plan.zone, at = zone, end
		default:
			return plan, fault.Invalidf("%q is not a day, a time or a zone that can be read; write it as in %s",
				problem.Excerpt(text.Quote(source, tokens[at:])), slotExample)
		}
	}
	plan.spans = calendar.Group(runs[0], make([]bool, len(runs[0])))
	for _, run := range runs[1:] {
		plan.except = append(plan.except, calendar.Group(run, make([]bool, len(run)))...)
	}
	if len(plan.spans) == 0 {
		plan.spans = []calendar.Span{{}}
	}
	if plan.step != 0 && plan.step < shortestStep || plan.length != 0 && plan.length < shortestStep {
		return plan, fault.Invalidf("a slot and the step between slots must each be from a minute to a day")
	}
	return plan, nil
}

// ahead moves dates without a year that are over into next year, since slots lie ahead.
func ahead(dates calendar.Dates, tokens []text.Token, now time.Time) *calendar.Dates {
	hasYear := slices.ContainsFunc(tokens, func(token text.Token) bool { return token.Kind != text.Word && len(token.Word) >= len("2027") })
	if !hasYear && !dates.To.IsZero() && dates.To.Before(mondayOf(dateOf(now))) {
		dates = calendar.Dates{From: dates.From.AddDate(1, 0, 0), To: dates.To.AddDate(1, 0, 0)}
	}
	return &dates
}

// readSetting reads the step, the length or the week that begins at tokens[at], and returns the index after it.
func (s *schedule) readSetting(tokens []text.Token, at int, setting calendar.Setting) (int, bool) {
	monday := mondayOf(dateOf(setting.Now))
	count, counted := text.QuantityAt(tokens, at+1)
	length, end, lasts := durationAt(tokens, at+1)
	switch word := tokens[at].Word; {
	case word == "daily":
		return at + 1, true
	case word == "every" && isAny(tokens, at+1, "day"):
		return at + 2, true
	case (word == "next" || word == "this") && isAny(tokens, at+1, "week"):
		s.week, s.weeks = monday, max(s.weeks, 1)
		if word == "next" {
			s.week = monday.AddDate(0, 0, 7)
		}
		return at + 2, true
	case (word == "next" || word == "for") && counted && count.Unit.Symbol == "week" && count.Amount.IsInteger() && count.Amount.IsPositive():
		s.weeks = int(min(count.Amount.InexactFloat64(), mostDays))
		return count.To, true
	case word == "week" && isAny(tokens, at+1, "of", "starting", "beginning", "commencing"):
		piece, ok := setting.At(tokens, at+2)
		if !ok || piece.Dates == nil {
			return at, false
		}
		first := ahead(*piece.Dates, tokens[at+2:piece.To], setting.Now).From
		// Where weeks begin on Sunday, the week of a Sunday is the one that follows it.
		s.week, s.weeks = mondayOf(first.AddDate(0, 0, 1)), max(s.weeks, 1)
		return piece.To, true
	case lasts && (word == "every" || word == "by"):
		s.step = length
		return end, true
	case lasts && (word == "for" || word == "lasting"):
		s.length = length
		return end, true
	case word == "hourly":
		s.step = time.Hour
		return at + 1, true
	case word == "every" || word == "this" || word == "next":
		_, isDay := text.Weekday(text.WordAt(tokens, at+1))
		return at + 1, isDay || isAny(tokens, at+1, "weekend", "weekday")
	}
	return s.readLength(tokens, at)
}

// readLength reads a length that no word leads into, as in "45m slots".
func (s *schedule) readLength(tokens []text.Token, at int) (int, bool) {
	length, end, lasts := durationAt(tokens, at)
	if !lasts || tokens[at].Kind != text.Number {
		return at, false
	}
	s.length = length
	for isAny(tokens, end, "long", "slots", "slot", "each", "meetings", "meeting") {
		end++
	}
	return end, true
}

// durationAt reads "30m", "1h30", "half an hour" or the "hour" of "every hour". One that is out of range reads as a nanosecond.
func durationAt(tokens []text.Token, i int) (time.Duration, int, bool) {
	if isAny(tokens, i, "hour") {
		return time.Hour, i + 1, true
	}
	q, ok := text.QuantityAt(tokens, i)
	counted, isTime := unit.LookupTime(q.Unit.Symbol)
	if !ok || !isTime {
		return 0, i, false
	}
	if seconds := q.Amount.Mul(counted.Size).InexactFloat64(); seconds > 0 && seconds <= day.Seconds() {
		return time.Duration(seconds) * time.Second, q.To, true
	}
	return time.Nanosecond, q.To, true
}
