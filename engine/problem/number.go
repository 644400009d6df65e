package problem

import (
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"parley/engine/unit"
)

// Digits is number.String(), several times faster for a number that fits an int64. A large result words one for each option.
func Digits(number decimal.Decimal) string {
	coefficient, ok := smallCoefficient(number)
	if !ok || number.Exponent() > 0 {
		return number.String()
	}
	places := int(-number.Exponent())
	for places > 0 && coefficient%10 == 0 {
		coefficient, places = coefficient/10, places-1
	}
	if places == 0 {
		return strconv.FormatInt(coefficient, 10)
	}
	sign, digits := "", strconv.FormatInt(max(coefficient, -coefficient), 10)
	if coefficient < 0 {
		sign = "-"
	}
	digits = strings.Repeat("0", max(places+1-len(digits), 0)) + digits
	return sign + digits[:len(digits)-places] + "." + digits[len(digits)-places:]
}

// smallCoefficient returns a number's coefficient if it and its negative fit an int64.
func smallCoefficient(number decimal.Decimal) (int64, bool) {
	coefficient := number.Coefficient()
	return coefficient.Int64(), coefficient.BitLen() < 63
}

// CountOf restates a number of seconds in a unit of time, and reports whether the result is exact.
func CountOf(seconds decimal.Decimal, in unit.Unit) (count decimal.Decimal, exact bool) {
	whole, small := smallCoefficient(seconds)
	if size, ok := smallCoefficient(in.Size); small && ok && in.Size.Exponent() == 0 && whole%size == 0 && seconds.Exponent() >= -2 {
		return decimal.New(whole/size, seconds.Exponent()), true
	}
	return in.FromBase(seconds)
}
