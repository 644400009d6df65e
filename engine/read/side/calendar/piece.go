// Package calendar reads days, dates, times of day and time zones, and turns them into predicates on a column of times.
package calendar

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"time"

	"parley/engine/read/text"
	"parley/engine/read/vocab"
)

//go:embed words.txt
var wordFile string

var words = sync.OnceValue(func() *vocab.Lexicon { return vocab.Parse(wordFile) })

const day = 24 * time.Hour

// Piece is some days of the week, a run of dates or a window of the day. It ends before token To.
type Piece struct {
	To     int
	Days   []time.Weekday
	Dates  *Dates
	Window *Window
	Zone   string
	// Free says that the words themselves make it a time when the speaker can: "a hard stop at 4".
	Free bool
	// Named says that the window is a part of the day, such as "morning", and was not given by the clock.
	Named bool
}

// Window is a part of every day, from From up to To.
type Window struct {
	From, To time.Duration
	// Moment marks a single time, "at 3". Closed marks an end that is itself included, "by 3"; Open a start that is
	// not, "after 3". Both matter only to an option that is an instant.
	Moment, Closed, Open bool
}

// Overlaps reports whether two windows share any time.
func (w Window) Overlaps(other Window) bool { return max(w.From, other.From) < min(w.To, other.To) }

// Setting is what is needed to place a time that is not given in full.
type Setting struct {
	// First is the first day of the options, and Now is today; either may be zero.
	First, Now time.Time
	// Evening says that the options are late in the day, so that "8" means 20:00.
	Evening bool
	// Appointments says that the options are slots within a day, which other plans can clash with.
	Appointments bool
	// Dawn says that some are so early that "before 7" means 07:00.
	Dawn bool
	// DatesOnly says that the options have no time of day, so that no words can be about one.
	DatesOnly bool
	// Topic holds the stems of what is being decided. At the choice of a class, "class" is no other engagement.
	Topic map[string]bool
	// AfterHours says that some are in the evening or at the weekend, so that work is something to fit them around.
	AfterHours bool
}

// At reads the piece that begins at tokens[i].
func (s Setting) At(tokens []text.Token, i int) (Piece, bool) {
	piece, ok := s.datesAt(tokens, i)
	if !ok {
		piece, ok = daysAt(tokens, i)
	}
	if !ok {
		piece, ok = s.windowAt(tokens, i)
	}
	if ok && piece.Window != nil {
		piece.readZone(tokens)
	}
	return piece, ok
}

// Moment returns a clock as a single time.
func (s Setting) Moment(clock text.ClockTime) Piece {
	at := s.settle(clock) % day
	return Piece{To: clock.To, Window: &Window{From: at, To: at + time.Hour, Moment: true}}
}

// readZone reads "EST" or "London time". A bare city after a time is more often a place to go.
func (p *Piece) readZone(tokens []text.Token) {
	// Looking for a city is slow, and most times have none after them.
	if _, known := places().At(tokens, p.To); !known && !words().Has(tokens[p.To:min(p.To+2*longestCity, len(tokens))], "zone") {
		return
	}
	zone, end, ok := ZoneAt(tokens, p.To)
	if !ok {
		return
	}
	if named, ok := words().At(tokens, end, "zone"); ok {
		p.Zone, p.To = zone, named.To
	} else if word := tokens[p.To].Word; len(word) <= len("cest") && (strings.HasSuffix(word, "t") || word == "utc") {
		p.Zone, p.To = zone, end
	}
}

func daysAt(tokens []text.Token, i int) (Piece, bool) {
	if match, ok := words().At(tokens, i, "weekend", "weekdays", "midweek"); ok {
		switch {
		case match.Is("weekend"):
			return Piece{To: match.To, Days: dayRange(time.Saturday, time.Sunday)}, true
		case match.Is("midweek"):
			return Piece{To: match.To, Days: dayRange(time.Tuesday, time.Thursday)}, true
		}
		return Piece{To: match.To, Days: dayRange(time.Monday, time.Friday)}, true
	}
	lead, _ := words().At(tokens, i, "range", "before", "by", "after", "from")
	first, ok := text.Weekday(text.WordAt(tokens, lead.To))
	if !ok {
		return Piece{}, false
	}
	end := rangeEnd(tokens, lead.To+1, text.WordAt(tokens, i) == "between")
	if last, ok := text.Weekday(text.WordAt(tokens, end)); ok && (end > lead.To+1 || tokens[end].Hyphen) {
		return Piece{To: end + 1, Days: dayRange(first, last)}, true
	}
	if trail, ok := words().At(tokens, lead.To+1, "onwards", "latest"); ok {
		return Piece{To: trail.To, Days: partOfWeek(first, trail)}, true
	}
	return Piece{To: lead.To + 1, Days: partOfWeek(first, lead)}, true
}

// partOfWeek returns the days on one side of a day, in a week that begins on Monday.
func partOfWeek(named time.Weekday, side vocab.Match) []time.Weekday {
	switch {
	case side.Is("before") && named != time.Monday:
		return dayRange(time.Monday, (named+6)%7)
	case side.Is("by"), side.Is("latest"):
		return dayRange(time.Monday, named)
	case side.Is("after") && named != time.Sunday:
		return dayRange((named+1)%7, time.Sunday)
	case side.Is("from"), side.Is("onwards"):
		return dayRange(named, time.Sunday)
	}
	return []time.Weekday{named}
}

func dayRange(first, last time.Weekday) []time.Weekday {
	days := []time.Weekday{first}
	for first != last {
		first = (first + 1) % 7
		days = append(days, first)
	}
	return days
}

// rangeEnd steps over the word between the ends of a range.
func rangeEnd(tokens []text.Token, i int, between bool) int {
	if between && text.WordAt(tokens, i) == "and" {
		return i + 1
	}
	joint, _ := words().At(tokens, i, "to")
	return joint.To
}

func (s Setting) windowAt(tokens []text.Token, i int) (Piece, bool) {
	lead, _ := words().At(tokens, i)
	if window, ok := namedWindow(lead); ok {
		_, afterDay := text.Weekday(text.WordAt(tokens, i-1))
		return Piece{To: lead.To, Window: &window, Named: true},
			text.WordAt(tokens, i) != "am" || tokens[i].Text == "AM" || afterDay && tokens[i].Text == "am"
	}
	if lead.To > i && slices.Contains([]string{"about", "around", "roughly", "approx", "~"}, text.WordAt(tokens, lead.To)) {
		lead.To++
	}
	first, ok := clockAt(tokens, lead.To)
	if !ok || lead.Is("onwards") || lead.Is("latest") && lead.To > i+1 {
		return Piece{}, false
	}
	end := rangeEnd(tokens, first.To, text.WordAt(tokens, i) == "between")
	if closing, ok := words().At(tokens, end, "close"); ok && end > first.To {
		return Piece{To: closing.To, Window: &Window{From: s.settle(first) % day, To: day}}, true
	}
	if last, ok := text.ClockAt(tokens, end); ok && end > first.To && text.WordAt(tokens, i-1) == "the" &&
		text.WordAt(tokens, last.To) == "hour" {
		return Piece{To: last.To + 1, Window: s.between(first, last)}, true
	}
	if last, ok := clockAt(tokens, end); ok && end > first.To {
		return Piece{To: last.To, Window: s.between(first, last)}, true
	} else if _, counts := text.QuantityAt(tokens, end); counts && end > first.To && first.Bare {
		return Piece{}, false
	}
	first.Settled = first.Settled || s.Dawn && lead.Is("before") && first.Since >= 6*time.Hour
	at := s.settle(first)
	piece := Piece{To: first.To, Free: lead.Is("deadline") || lead.Is("get going")}
	piece.readZone(tokens)
	trail, _ := words().At(tokens, piece.To, "onwards", "latest")
	if _, goesOn := clockAt(tokens, trail.To); goesOn || text.WordAt(tokens, trail.To) == "than" {
		trail = vocab.Match{To: piece.To}
	}
	piece.To = trail.To
	switch {
	case trail.Is("latest"), lead.Is("by"), lead.Is("before"), lead.Is("deadline"):
		piece.Window = &Window{To: at, Closed: !lead.Is("before")}
	case trail.Is("onwards"), lead.Is("from"), lead.Is("after"), lead.Is("get going"):
		piece.Window = &Window{From: at % day, To: day, Open: lead.Is("after")}
	case !first.Bare || lead.Is("at") && tokens[i].Word == "at":
		piece.Window = s.Moment(first).Window
	}
	return piece, piece.Window != nil
}

func namedWindow(match vocab.Match) (Window, bool) {
	at := slices.IndexFunc(match.Classes, func(class string) bool { return strings.Contains(class, ":") })
	if at < 0 {
		return Window{}, false
	}
	ends := text.Tokenize(match.Classes[at])
	from, _ := text.ClockAt(ends, 0)
	to, _ := text.ClockAt(ends, 2)
	return Window{From: from.Since, To: to.Since}, true
}

// clockAt reads a time, unless it is a number that counts something else: "5 km".
func clockAt(tokens []text.Token, i int) (text.ClockTime, bool) {
	clock, ok := text.ClockAt(tokens, i)
	if quantity, counts := text.QuantityAt(tokens, i); ok && clock.Bare && counts && (!quantity.Bare() || quantity.To > clock.To) {
		return clock, false
	}
	return clock, ok
}

// settle picks the half of the day in which people would meet.
func (s Setting) settle(clock text.ClockTime) time.Duration {
	if !clock.Settled && clock.Since < day/2 && (s.Evening || clock.Since < 7*time.Hour+30*time.Minute) {
		return clock.Since + day/2
	}
	return clock.Since
}

// between settles each end of a range by the other: "2-4pm", "11 to 1", "7 to 9:30".
func (s Setting) between(first, last text.ClockTime) *Window {
	from, to := s.settle(first), last.Since
	switch {
	case last.Settled && !first.Settled:
		if from = first.Since % (day / 2); from+day/2 < to {
			from += day / 2
		}
	case !last.Settled:
		if !first.Settled && !s.Evening && first.Since >= 6*time.Hour {
			from = first.Since
		}
		if to <= from {
			to += day / 2
		}
	}
	if to == 0 {
		to = day
	}
	return &Window{From: from % day, To: min(to, day), Closed: true}
}
