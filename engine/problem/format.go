package problem

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/shopspring/decimal"

	"parley/engine/unit"
)

// Format writes a fact as a person would, in the attribute's own unit: "$30,000", "1 h 30 min", "Tue 9 Mar 14:00–15:00".
// Times are shown in the named zone, or else the attribute's, or else with the offset that they were written with.
func (a Attribute) Format(v Value, zone string) string {
	switch v := v.(type) {
	case Bool:
		if v {
			return "yes"
		}
		return "no"
	case Text:
		return string(v)
	case Number:
		return a.formatNumber(v.Decimal)
	case Range:
		return a.formatRange(v)
	case Instant:
		return formatInstant(a.local(v, zone))
	case Interval:
		return formatInterval(a.local(v.Start, zone), a.local(v.End, zone))
	case Set:
		if len(v) == 0 {
			return "none"
		}
		return strings.Join(v, ", ")
	}
	return ""
}

// FormatCell is Format for a cell in any state.
func (a Attribute) FormatCell(cell Cell, zone string) string {
	switch cell.State {
	case Known:
		return a.Format(cell.Value, zone)
	case Conflicted:
		claims := make([]string, len(cell.Claims))
		for i, claim := range cell.Claims {
			claims[i] = a.Format(claim.Value, zone)
		}
		if len(claims) == 1 {
			return claims[0]
		}
		return strings.Join(claims, " or ") + "?"
	case NotApplicable:
		return "n/a"
	case Unknown:
	}
	return "?"
}

// Plain writes a fact for a program to read: a bare number in the attribute's own unit, RFC 3339, true or false.
func (a Attribute) Plain(v Value) string {
	switch v := v.(type) {
	case Bool:
		return strconv.FormatBool(bool(v))
	case Text:
		return string(v)
	case Number:
		if v.IsUnlimited() {
			return v.unlimitedText()
		}
		if a.Type == TypeDuration {
			v.Decimal, _ = a.TimeUnit().FromBase(v.Decimal)
		}
		return v.String()
	case Instant:
		return v.String()
	case Interval:
		return a.Plain(v.Start) + "/" + a.Plain(v.End)
	case Set:
		return strings.Join(v, ", ")
	}
	return ""
}

// plainPlural matches "stars" and "miles", and neither a symbol such as "Mbps" nor "inches" or "calories".
var plainPlural = regexp.MustCompile(`^[a-z]{2,}([^ehipsu]|[^hisx]e)s$`)

// mostSigns is the highest price level that is written in signs.
const mostSigns = 5

// An amount that was converted from another unit is kept in full, but past mostPlaces it is shown to roundedPlaces.
const mostPlaces, roundedPlaces = 6, 3

func (a Attribute) formatNumber(number decimal.Decimal) string {
	if n := (Number{number}); n.IsUnlimited() {
		return n.unlimitedText()
	}
	if a.Type == TypeDuration {
		return formatDuration(number, a.TimeUnit())
	}
	digits := Digits(number)
	if _, fraction, _ := strings.Cut(digits, "."); a.Unit != "" && len(fraction) > mostPlaces && !number.Truncate(0).IsZero() {
		return "≈" + a.formatNumber(number.Round(roundedPlaces))
	}
	switch {
	case a.Type == TypeMoney:
		digits, negative := strings.CutPrefix(digits, "-")
		if _, fraction, has := strings.Cut(digits, "."); has {
			digits += strings.Repeat("0", max(int(a.Money().Exponent())-len(fraction), 0))
		}
		if negative {
			return "-" + a.Money().Prefix() + groupThousands(digits, 3)
		}
		return a.Money().Prefix() + groupThousands(digits, 3)
	case a.Role == PriceLevel && number.IsInteger() && number.IsPositive() && number.IntPart() <= mostSigns:
		return strings.Repeat(a.Money().Prefix(), int(number.IntPart()))
	case a.Unit == "":
		// Four digits stay together, since they are as often a year as a count.
		return groupThousands(digits, 4)
	case a.Unit == "%":
		return digits + "%"
	case digits == "1" && plainPlural.MatchString(a.Unit):
		return "1 " + strings.TrimSuffix(a.Unit, "s")
	}
	return groupThousands(digits, 3) + " " + a.Unit
}

// groupThousands puts commas into a number whose whole part has more than the given number of digits.
func groupThousands(digits string, together int) string {
	unsigned := strings.TrimPrefix(digits, "-")
	whole, _, _ := strings.Cut(unsigned, ".")
	if len(whole) <= together {
		return digits
	}
	sign := len(digits) - len(unsigned)
	for at := sign + len(whole) - 3; at > sign; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// formatDuration uses the attribute's unit where that needs two decimals at most, and smaller units otherwise.
func formatDuration(seconds decimal.Decimal, own unit.Unit) string {
	if count, exact := CountOf(seconds, own); exact && count.Exponent() >= -2 || own.Symbol == "s" || own.Symbol == "ms" {
		return counted(count, own.Symbol)
	}
	var parts []string
	for _, symbol := range []string{"year", "month", "day", "h", "min"} {
		step, _ := unit.Lookup(symbol)
		count, rest := seconds.QuoRem(step.Size, 0)
		calendar := symbol == "year" || symbol == "month"
		if !count.IsZero() && step.Size.LessThanOrEqual(own.Size) && (!calendar || rest.IsZero()) {
			parts, seconds = append(parts, counted(count, symbol)), rest
		}
	}
	if !seconds.IsZero() {
		parts = append(parts, counted(seconds, "s"))
	}
	return strings.Join(parts, " ")
}

func counted(count decimal.Decimal, symbol string) string {
	if isWord := len(symbol) > 2 && symbol != "min"; isWord && !count.Equal(decimal.NewFromInt(1)) {
		symbol += "s"
	}
	return groupThousands(Digits(count), 3) + " " + symbol
}

func (a Attribute) local(instant Instant, zone string) Instant {
	if !instant.DateOnly && (zone != "" || a.Timezone != "") {
		instant.Time = instant.Time.In(Zone(zone, a.Timezone))
	}
	return instant
}

func formatInstant(instant Instant) string {
	if instant.DateOnly {
		return instant.Time.Format("Mon 2 Jan 2006")
	}
	return instant.Time.Format("Mon 2 Jan 15:04")
}

func formatInterval(start, end Instant) string {
	if end.DateOnly {
		// People name the last day, not the day after it.
		end.Time = end.Time.AddDate(0, 0, -1)
	}
	switch sameDay := start.Time.Format(time.DateOnly) == end.Time.Format(time.DateOnly); {
	case sameDay && end.DateOnly:
		return formatInstant(start)
	case sameDay:
		return formatInstant(start) + "–" + end.Time.Format("15:04")
	}
	return formatInstant(start) + " – " + formatInstant(end)
}

// FormatClock writes a time since midnight as "09:30".
func FormatClock(sinceMidnight time.Duration) string {
	return fmt.Sprintf("%02d:%02d", sinceMidnight/time.Hour, sinceMidnight%time.Hour/time.Minute)
}
