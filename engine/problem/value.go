package problem

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/shopspring/decimal"
)

// Value is a fact about an option, or the operand of a comparison. Facts are Bool, Text, Number, Instant, Interval
// and Set, and a claim may be a Range; List, TimeOfDay and Weekdays are only ever operands.
type Value interface{ isValue() }

// Bool is a yes or a no.
type Bool bool

// Text is a category, as it was written. It compares by Fold.
type Text string

// Number is an exact decimal: money in major units, a duration in seconds, anything else as written.
type Number struct{ decimal.Decimal }

// Instant is a moment, or a bare date, which is that day in any zone.
type Instant struct {
	// Time keeps the offset that it was written with. For a bare date it is midnight UTC.
	Time     time.Time
	DateOnly bool
}

// Interval runs from Start up to, but not including, End.
type Interval struct{ Start, End Instant }

// Set holds members as they were written. They compare by Fold.
type Set []string

// List is the operand of in, not_in and between. The contains ops take a Set.
type List []Value

// TimeOfDay is a daily window by the wall clock. It wraps midnight when To is not after From.
type TimeOfDay struct {
	// From is included and To is not; both are since midnight, and To may be 24 hours.
	From, To time.Duration
	// Zone is an IANA name or an offset such as "+05:30"; "" means the party's zone, then the attribute's, then UTC.
	Zone string
}

// Weekdays is a set of days of the week.
type Weekdays struct {
	Days []time.Weekday
	// Zone is as in TimeOfDay.
	Zone string
}

func (Bool) isValue()      {}
func (Text) isValue()      {}
func (Number) isValue()    {}
func (Range) isValue()     {}
func (Instant) isValue()   {}
func (Interval) isValue()  {}
func (Set) isValue()       {}
func (List) isValue()      {}
func (TimeOfDay) isValue() {}
func (Weekdays) isValue()  {}

// Int returns a whole Number.
func Int(n int64) Number { return Number{decimal.NewFromInt(n)} }

// Fold is the form in which categories and set members compare: no case, no surrounding space.
func Fold(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

// NewSet returns the members without their surrounding space, and without blanks and repeats.
func NewSet(members []string) Set {
	set, seen := Set{}, map[string]bool{"": true}
	for _, member := range members {
		if key := Fold(member); !seen[key] {
			set, seen[key] = append(set, strings.TrimSpace(member)), true
		}
	}
	return set
}

// Has reports whether the set holds the member.
func (s Set) Has(member string) bool {
	member = Fold(member)
	return slices.ContainsFunc(s, func(held string) bool { return Fold(held) == member })
}

// Categories lists the categories and the members of sets that a value names.
func Categories(v Value) []string {
	switch v := v.(type) {
	case Text:
		return []string{string(v)}
	case Set:
		return v
	case List:
		var all []string
		for _, item := range v {
			all = append(all, Categories(item)...)
		}
		return all
	}
	return nil
}

// In returns the moment at which the instant begins for someone in the zone.
func (i Instant) In(zone *time.Location) time.Time {
	if i.DateOnly {
		year, month, day := i.Time.Date()
		moment := time.Date(year, month, day, 0, 0, 0, 0, zone)
		if moment.Day() != day {
			// The zone's clocks skip midnight that day, which then begins when they change.
			_, moment = moment.ZoneBounds()
		}
		return moment
	}
	return i.Time.In(zone)
}

// String writes the instant as ParseInstant reads it.
func (i Instant) String() string {
	if i.DateOnly {
		return i.Time.Format(time.DateOnly)
	}
	return i.Time.Format(time.RFC3339Nano)
}

// Equal reports whether two facts are the same once parsed.
func Equal(a, b Value) bool {
	switch a := a.(type) {
	case Bool:
		return Value(a) == b
	case Text:
		b, ok := b.(Text)
		return ok && Fold(string(a)) == Fold(string(b))
	case Number:
		b, ok := b.(Number)
		return ok && a.Equal(b.Decimal)
	case Range:
		b, ok := b.(Range)
		return ok && Equal(a.Low, b.Low) && Equal(a.High, b.High)
	case Instant:
		b, ok := b.(Instant)
		return ok && a.DateOnly == b.DateOnly && a.Time.Equal(b.Time)
	case Interval:
		b, ok := b.(Interval)
		return ok && Equal(a.Start, b.Start) && Equal(a.End, b.End)
	case Set:
		b, ok := b.(Set)
		return ok && a.within(b) && b.within(a)
	}
	return false
}

// Key returns a text that two facts of one attribute share exactly when they are Equal.
func Key(v Value) string {
	switch v := v.(type) {
	case Bool:
		return strconv.FormatBool(bool(v))
	case Text:
		return Fold(string(v))
	case Number:
		return v.String()
	case Range:
		return Key(v.Low) + "/" + Key(v.High)
	case Instant:
		return Instant{Time: v.Time.UTC(), DateOnly: v.DateOnly}.String()
	case Interval:
		return Key(v.Start) + "/" + Key(v.End)
	case Set:
		members := make([]string, len(v))
		for i, member := range v {
			members[i] = strconv.Quote(Fold(member))
		}
		slices.Sort(members)
		return strings.Join(slices.Compact(members), ",")
	}
	return ""
}

func (s Set) within(other Set) bool {
	return !slices.ContainsFunc(s, func(member string) bool { return !other.Has(member) })
}

// Compare orders two facts of one attribute: no before yes, an interval by its start, a bare date by its midnight in
// UTC. Categories and sets have no order, and compare as 0.
func Compare(a, b Value) int {
	switch a := a.(type) {
	case Bool:
		b, _ := b.(Bool)
		return cmp.Compare(a.bit(), b.bit())
	case Number:
		b, _ := b.(Number)
		return a.Cmp(b.Decimal)
	case Instant, Interval:
		return StartOf(a).Time.Compare(StartOf(b).Time)
	}
	return 0
}

func (b Bool) bit() int {
	if b {
		return 1
	}
	return 0
}

// StartOf returns an Instant itself, or the start of an Interval.
func StartOf(v Value) Instant {
	if interval, ok := v.(Interval); ok {
		return interval.Start
	}
	instant, _ := v.(Instant)
	return instant
}
