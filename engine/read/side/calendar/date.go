package calendar

import (
	"slices"
	"strconv"
	"time"

	"parley/engine/read/text"
)

// Dates is a run of days from From up to, but not including, To. Both are midnight UTC, and a zero end is open.
type Dates struct{ From, To time.Time }

func (s Setting) datesAt(tokens []text.Token, i int) (Piece, bool) {
	lead, _ := words().At(tokens, i, "range", "before", "by", "after", "from")
	between := text.WordAt(tokens, i) == "between"
	first, end, ok := s.dateAt(tokens, lead.To)
	if !ok {
		return s.sharedMonthAt(tokens, lead.To, between)
	}
	if next := rangeEnd(tokens, end, between); next > end || next < len(tokens) && tokens[next].Hyphen {
		if last, end, ok := s.dateAt(tokens, next); ok && last.To.After(first.From) {
			if number, end, bare := dayNumberAt(tokens, next); bare && !isMonthAt(tokens, end) {
				last = oneDay(first.From.AddDate(0, 0, number-first.From.Day()))
			}
			return Piece{To: end, Dates: &Dates{first.From, last.To}}, true
		}
		if number, end, ok := dayNumberAt(tokens, next); ok && number > first.From.Day() {
			return Piece{To: end, Dates: &Dates{first.From, first.From.AddDate(0, 0, number-first.From.Day()+1)}}, true
		}
	}
	trail, _ := words().At(tokens, end, "onwards", "latest")
	switch {
	case lead.Is("before"):
		first = Dates{To: first.From}
	case lead.Is("by"), trail.Is("latest"):
		first = Dates{To: first.To}
	case lead.Is("after"):
		first = Dates{From: first.To}
	case lead.Is("from"), trail.Is("onwards"):
		first = Dates{From: first.From}
	}
	return Piece{To: trail.To, Dates: &first}, true
}

// sharedMonthAt reads "10 to 14 June".
func (s Setting) sharedMonthAt(tokens []text.Token, i int, between bool) (Piece, bool) {
	number, end, ok := dayNumberAt(tokens, i)
	next := rangeEnd(tokens, end, between)
	if !ok || next == end {
		return Piece{}, false
	}
	last, end, ok := s.dateAt(tokens, next)
	return Piece{To: end, Dates: &Dates{last.From.AddDate(0, 0, number-last.From.Day()), last.To}}, ok && number < last.From.Day()
}

func oneDay(date time.Time) Dates {
	year, month, number := date.Date()
	return Dates{time.Date(year, month, number, 0, 0, 0, 0, time.UTC), time.Date(year, month, number+1, 0, 0, 0, 0, time.UTC)}
}

// dateAt reads "2027-03-08", "tomorrow", "Monday 8 March", "March 8th, 2027", "the 8th" or a whole month.
func (s Setting) dateAt(tokens []text.Token, i int) (Dates, int, bool) {
	word := text.WordAt(tokens, i)
	if date, err := time.Parse(time.DateOnly, word); err == nil {
		return oneDay(date), i + 1, true
	}
	if ahead := slices.Index([]string{"today", "tomorrow"}, word); ahead >= 0 && !s.Now.IsZero() {
		return oneDay(s.Now.AddDate(0, 0, ahead)), i + 1, true
	}
	at := i
	if _, ok := text.Weekday(word); ok {
		at++
	}
	if month, ok := text.Month(text.WordAt(tokens, at)); ok {
		if number, end, ok := dayNumberAt(tokens, at+1); ok {
			return s.placed(tokens, end, month, number)
		}
		if word == "may" && !slices.Contains([]string{"in", "of", "before", "after", "until", "not", "or", "by"}, text.WordAt(tokens, i-1)) {
			return Dates{}, i, false
		}
		first, end, _ := s.placed(tokens, at+1, month, 1)
		return Dates{first.From, first.From.AddDate(0, 1, 0)}, end, at == i
	}
	number, end, ok := dayNumberAt(tokens, at)
	if !ok {
		return Dates{}, i, false
	}
	if text.WordAt(tokens, end) == "of" && isMonthAt(tokens, end) {
		end++
	}
	modal := text.WordAt(tokens, end) == "may" && slices.Contains([]string{"not", "be", "have", "only", "also"}, text.WordAt(tokens, end+1))
	if month, ok := text.Month(text.WordAt(tokens, end)); ok && !modal {
		return s.placed(tokens, end+1, month, number)
	}
	month := s.anchor().Month()
	if number < s.anchor().Day()-7 {
		month = month%12 + 1
	}
	date, _, ok := s.placed(nil, 0, month, number)
	return date, end, ok && tokens[end-1].Kind == text.Word && (text.WordAt(tokens, at) == "the" || at > i || number > 3)
}

func isMonthAt(tokens []text.Token, i int) bool {
	if text.WordAt(tokens, i) == "of" {
		i++
	}
	_, ok := text.Month(text.WordAt(tokens, i))
	return ok
}

// dayNumberAt reads "8", "8th" or "the 8th".
func dayNumberAt(tokens []text.Token, i int) (number, end int, ok bool) {
	if text.WordAt(tokens, i) == "the" {
		i++
	}
	number, err := strconv.Atoi(text.WordAt(tokens, i))
	end = i + 1
	switch text.WordAt(tokens, end) {
	case "st", "nd", "rd", "th":
		end++
	case "am", "pm":
		return 0, i, false
	}
	return number, end, err == nil && number >= 1 && number <= 31
}

func (s Setting) anchor() time.Time {
	if s.First.IsZero() {
		return s.Now
	}
	return s.First
}

// placed gives a day the year at tokens[i], or else the year that puts it among the options or shortly before them.
func (s Setting) placed(tokens []text.Token, i int, month time.Month, number int) (Dates, int, bool) {
	at := i
	if text.WordAt(tokens, at) == "," {
		at++
	}
	year, err := strconv.Atoi(text.WordAt(tokens, at))
	if err == nil && year >= 1900 && year < 2200 {
		i = at + 1
	} else {
		earliest := s.anchor().AddDate(0, -4, 0)
		if year = earliest.Year(); month < earliest.Month() {
			year++
		}
	}
	date := time.Date(year, month, number, 0, 0, 0, 0, time.UTC)
	return oneDay(date), i, date.Day() == number
}
