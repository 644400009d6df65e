package problem

import (
	"regexp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/shopspring/decimal"

	"parley/engine/fault"
	"parley/engine/unit"
)

// Parse reads one value of the attribute's type from its plain spelling: "$1,234.50", "1h 30m", "2 TB", "unlimited",
// "yes", RFC 3339 or a bare date, "start/end" for an interval, and a list with commas for a set. It never guesses:
// local spellings such as a decimal comma are for the reader of tables, which sees a whole column.
func (a Attribute) Parse(text string) (Value, error) {
	text = strings.TrimSpace(text)
	if a.Type.Numeric() && strings.EqualFold(text, UnlimitedWord) {
		return Unlimited(), nil
	}
	switch a.Type {
	case TypeBoolean:
		return ParseBool(text)
	case TypeCategorical:
		return Text(text), nil
	case TypeInteger, TypeDecimal:
		return a.parseAmount(text)
	case TypeMoney:
		return a.parseMoney(text)
	case TypeDuration:
		return a.parseDuration(text)
	case TypeTimestamp:
		return ParseInstant(text)
	case TypeInterval:
		return parseInterval(text)
	case TypeSet:
		return ParseSet(text), nil
	}
	return nil, fault.Invalidf("%q is not a type of attribute", a.Type)
}

// FromNumber returns the value that a bare number stands for: major units of money, or the attribute's own unit.
func (a Attribute) FromNumber(number decimal.Decimal) (Number, error) {
	switch {
	case !a.Type.Numeric():
		return Number{}, fault.Invalidf("%s is a number, but %s is %s", number, a.ID, a.Type)
	case a.Type == TypeInteger && !number.IsInteger():
		return Number{}, fault.Invalidf("%s is not a whole number, and %s is an integer", number, a.ID)
	case a.Type == TypeMoney && number.Exponent() < 0 && !number.Shift(a.Money().Exponent()).IsInteger():
		return Number{}, fault.Invalidf("%s is finer than the smallest unit of %s", number, a.Money())
	case a.Type == TypeDuration:
		return Number{number.Mul(a.TimeUnit().Size)}, nil
	}
	return Number{number}, nil
}

// ParseBool reads true, false, yes, no, y, n, 1 or 0 in any letter case.
func ParseBool(text string) (Bool, error) {
	switch Fold(text) {
	case "true", "yes", "y", "1":
		return true, nil
	case "false", "no", "n", "0":
		return false, nil
	}
	return false, fault.Invalidf("%q is not yes or no", Excerpt(text))
}

// ParseSet splits a list on commas, semicolons and bars, and drops repeats.
func ParseSet(text string) Set {
	return NewSet(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",;|", r) }))
}

var (
	grouped    = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}((,\d{3})+|(,\d{2})+,\d{3})(\.\d+)?$`)
	scientific = regexp.MustCompile(`^[-+]?\d+(\.\d+)?[eE][-+]?\d+$`)
)

// ParseNumber reads a decimal number within the size limits. Commas may group thousands, or lakhs and crores.
func ParseNumber(text string) (decimal.Decimal, error) {
	if len(text) > 2*MaxDigits {
		return decimal.Zero, fault.Invalidf("a number may have at most %d digits", MaxDigits)
	}
	digits := text
	if strings.Contains(text, ",") && grouped.MatchString(text) {
		digits = strings.ReplaceAll(text, ",", "")
	}
	number, err := decimal.NewFromString(digits)
	switch {
	case err != nil && scientific.MatchString(digits), err == nil && (number.Exponent() > MaxExponent || number.Exponent() < -MaxExponent):
		return decimal.Zero, fault.Invalidf("a number's exponent must lie between -%d and %[1]d", MaxExponent)
	case err != nil || strings.Contains(text, ".-") || strings.Contains(text, ".+"):
		return decimal.Zero, fault.Invalidf("%q is not a number", Excerpt(text))
	case len(digits) > MaxDigits && number.NumDigits() > MaxDigits:
		return decimal.Zero, fault.Invalidf("a number may have at most %d digits", MaxDigits)
	}
	return number, nil
}

// amountPattern splits text into a sign, what stands before the number, the number, and what follows.
var amountPattern = regexp.MustCompile(`^([-+]?)\s*([^\d.+-]*?(?:\pL\.)?)\s*([-+]?(?:\d[\d,]*(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?)\s*(.*)$`)

func splitAmount(text string) (before string, number decimal.Decimal, after string, err error) {
	// The usual "$28.50" is split without the pattern, which would take most of the time of a large request.
	sign, size := utf8.DecodeRuneInString(text)
	if !unicode.Is(unicode.Sc, sign) {
		size = 0
	}
	if digits := text[size:]; strings.Trim(digits, "0123456789.") == "" && !strings.HasSuffix(digits, ".") {
		number, err = ParseNumber(digits)
		return text[:size], number, "", err
	}
	parts := amountPattern.FindStringSubmatch(text)
	if parts == nil {
		return "", number, "", fault.Invalidf("%q is not a number", Excerpt(text))
	}
	number, err = ParseNumber(parts[1] + parts[3])
	return parts[2], number, parts[4], err
}

func (a Attribute) parseAmount(text string) (Value, error) {
	before, number, after, err := splitAmount(text)
	if err != nil {
		return nil, err
	}
	if before == "" && (after == "" || strings.TrimSuffix(Fold(after), "s") == strings.TrimSuffix(Fold(a.Unit), "s")) {
		return a.FromNumber(number)
	}
	from, fromOK := unit.Lookup(after)
	to, toOK := unit.Lookup(a.Unit)
	if before != "" || !fromOK || !toOK || from.Measure != to.Measure {
		return nil, fault.Invalidf("%q is not a number in the unit of %s", Excerpt(text), a.ID)
	}
	converted, _ := from.Convert(number, to)
	return a.FromNumber(converted)
}

func (a Attribute) parseMoney(text string) (Value, error) {
	before, number, after, err := splitAmount(text)
	if err != nil {
		return nil, fault.Invalidf("%q is not an amount of money", Excerpt(text))
	}
	if Fold(after) == "k" {
		number, after = number.Shift(3), ""
	}
	for _, mark := range []string{before, after} {
		if mark == "" || a.Money().WrittenAs(mark) {
			continue
		}
		if other, ok := unit.LookupCurrency(mark); ok {
			return nil, fault.Invalidf("%q is in %s but %s is in %s, and two currencies never compare",
				Excerpt(text), other, a.ID, a.Money())
		}
		return nil, fault.Invalidf("%q is not an amount of money", Excerpt(text))
	}
	return a.FromNumber(number)
}

var durationPart = regexp.MustCompile(`^(\d[\d,]*(?:\.\d+)?|\.\d+)\s*(\pL+)\.?[\s,]*(?:and\s+)?`)

func (a Attribute) parseDuration(text string) (Value, error) {
	if number, err := ParseNumber(text); err == nil {
		return a.FromNumber(number)
	}
	seconds := decimal.Zero
	rest, negative := strings.CutPrefix(text, "-")
	for {
		part := durationPart.FindStringSubmatch(rest)
		if part == nil {
			break
		}
		count, err := ParseNumber(part[1])
		size, ok := unit.LookupTime(part[2])
		if err != nil || !ok {
			break
		}
		if negative {
			count = count.Neg()
		}
		seconds = seconds.Add(count.Mul(size.Size))
		if rest = rest[len(part[0]):]; rest == "" {
			return Number{seconds}, nil
		}
	}
	return nil, fault.Invalidf("%q is not a length of time such as 45 min or 1h 30m", Excerpt(text))
}

// ParseInstant reads RFC 3339, with or without seconds, or a bare date.
func ParseInstant(text string) (Instant, error) {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00", time.DateOnly} {
		// Parsing in UTC keeps the written offset from being taken for the machine's own zone.
		if moment, err := time.ParseInLocation(layout, text, time.UTC); err == nil {
			return Instant{Time: moment, DateOnly: layout == time.DateOnly}, nil
		}
	}
	return Instant{}, fault.Invalidf("%q is not a date such as 2027-03-09 or a time with its offset such as 2027-03-09T14:00:00-05:00",
		Excerpt(text))
}

func parseInterval(text string) (Value, error) {
	from, to, ok := strings.Cut(text, "/")
	if !ok {
		return nil, fault.Invalidf("%q is not an interval; give its start and its end", Excerpt(text))
	}
	start, err := ParseInstant(strings.TrimSpace(from))
	if err != nil {
		return nil, err
	}
	end, err := ParseInstant(strings.TrimSpace(to))
	if err != nil {
		return nil, err
	}
	return NewInterval(start, end)
}

// NewInterval returns the interval from start to end, if it is one within the size limit.
func NewInterval(start, end Instant) (Interval, error) {
	switch length := end.Time.Sub(start.Time); {
	case length <= 0:
		return Interval{}, fault.Invalidf("an interval must end after it starts")
	case length > MaxIntervalLength:
		return Interval{}, fault.Invalidf("an interval may last at most 10 years")
	}
	return Interval{Start: start, End: end}, nil
}

// Excerpt shortens someone's text for an error message.
func Excerpt(text string) string {
	const most = 60
	count := 0
	for offset := range text {
		if count++; count > most {
			return text[:offset] + "…"
		}
	}
	return text
}
