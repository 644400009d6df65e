package setup

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/read/side/calendar"
	"parley/engine/read/text"
	"parley/engine/unit"
)

// readDeadline reads "in 2 days", "friday 5pm" or "5 March", in the zone of now unless the words name another.
func readDeadline(words string, now time.Time) (time.Time, error) {
	deadline, err := time.Parse(time.RFC3339, words)
	ok := err == nil
	if tokens := text.Tokenize(strings.TrimPrefix(strings.ToLower(words), "in ")); !ok {
		if deadline, ok = fromNow(tokens, now); !ok {
			deadline, ok = onCalendar(text.Tokenize(words), now)
		}
	}
	switch {
	case !ok:
		return deadline, fault.Invalidf("%q is not a deadline that can be read; write it as in by friday 5pm, by 5 March or due in 2 days",
			problem.Excerpt(words))
	case !deadline.After(now):
		return deadline, fault.Invalidf("the deadline %q has passed already", problem.Excerpt(words))
	}
	return deadline, nil
}

func fromNow(tokens []text.Token, now time.Time) (time.Time, bool) {
	quantity, ok := text.QuantityAt(tokens, 0)
	length, isTime := unit.LookupTime(quantity.Unit.Symbol)
	if !ok || !isTime || quantity.To != len(tokens) {
		return time.Time{}, false
	}
	seconds := quantity.Amount.Mul(length.Size)
	return now.Add(time.Duration(seconds.IntPart()) * time.Second), seconds.InexactFloat64() <= problem.MaxIntervalLength.Seconds()
}

// onCalendar returns the first moment after now that the words fit. A day without a time means its last minute.
func onCalendar(tokens []text.Token, now time.Time) (time.Time, bool) {
	said, ok := gather(tokens, now)
	if !ok {
		return time.Time{}, false
	}
	clock := 24*time.Hour - time.Minute
	if said.Window != nil {
		clock = said.Window.From
	}
	if said.Zone != "" {
		now = now.In(problem.Zone(said.Zone))
	}
	day := now
	if said.Dates != nil {
		day = said.Dates.From
	}
	for ahead := range 8 {
		moment := time.Date(day.Year(), day.Month(), day.Day()+ahead, 0, int(clock.Minutes()), 0, 0, now.Location())
		if said.Dates != nil || moment.After(now) && (said.Days == nil || slices.Contains(said.Days, moment.Weekday())) {
			return moment, true
		}
	}
	return time.Time{}, false
}

// gather puts together one day, one time and one zone, and refuses any other word.
func gather(tokens []text.Token, now time.Time) (said calendar.Piece, ok bool) {
	for at := 0; at < len(tokens); {
		piece, isPiece := calendar.Setting{Now: now, First: now}.At(tokens, at)
		zone, end, isZone := calendar.ZoneAt(tokens, at)
		switch {
		case isPiece && len(piece.Days) <= 1 && (piece.Window == nil || piece.Window.Moment):
			if piece.Days != nil {
				said.Days = piece.Days
			}
			said.Dates, said.Window, said.Zone = cmp.Or(piece.Dates, said.Dates), cmp.Or(piece.Window, said.Window), cmp.Or(piece.Zone, said.Zone)
			at, ok = piece.To, true
		case slices.Contains([]string{"at", "on", ",", "this", "time"}, tokens[at].Word):
			at++
		case isZone:
			said.Zone, at = zone, end
		default:
			return said, false
		}
	}
	return said, ok
}
