package problem

import (
	"strconv"
	"strings"

	"github.com/shopspring/decimal"
)

// FixedFormatter returns Format for the entries of Column.Fixed. It gives the same text without big-number arithmetic,
// which is most of the cost of wording a hundred thousand options.
func (a Attribute) FixedFormatter(scale int32) func(fixed int64) string {
	slow := func(fixed int64) string { return a.formatNumber(decimal.New(fixed, -scale)) }
	size := decimal.NewFromInt(1)
	if a.Type == TypeDuration {
		size = a.TimeUnit().Size
	}
	// What stands around the digits is taken from Format itself.
	prefix, suffix, grouped := strings.Cut(a.formatNumber(size.Mul(decimal.NewFromInt(12345))), "12,345")
	one, together := size.Shift(scale), 3
	if !grouped || a.Role == PriceLevel || a.Unit != "" && scale > mostPlaces ||
		!one.IsInteger() || one.GreaterThan(decimal.NewFromInt(FixedLimit)) {
		return slow
	}
	if prefix+suffix == "" {
		together = 4
	}
	unit := one.IntPart()
	return func(fixed int64) string {
		whole, rest := fixed/unit, fixed%unit
		switch {
		case fixed < 0, fixed == unit, a.Type == TypeDuration && rest != 0, a.Type == TypeMoney && rest != 0 && scale != a.Money().Exponent():
			return slow(fixed)
		case rest == 0:
			return prefix + groupThousands(strconv.FormatInt(whole, 10), together) + suffix
		}
		fraction := strconv.FormatInt(unit+rest, 10)[1:]
		if a.Type != TypeMoney {
			fraction = strings.TrimRight(fraction, "0")
		}
		return prefix + groupThousands(strconv.FormatInt(whole, 10), together) + "." + fraction + suffix
	}
}
