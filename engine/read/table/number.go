package table

import (
	"strings"

	"github.com/shopspring/decimal"
)

// floatDigits is how many digits of a binary floating-point number mean anything.
const floatDigits = 15

// denoised drops the tail that printing a float leaves: 1.3800000000000001 is 1.38.
func denoised(number decimal.Decimal) decimal.Decimal {
	if number.Exponent() >= 0 || number.NumDigits() <= floatDigits || number.NumDigits() > floatDigits+2 {
		return number
	}
	rounded := decimal.RequireFromString(number.Round(-number.Exponent() - int32(number.NumDigits()-floatDigits)).String())
	if rounded.NumDigits() > floatDigits-4 {
		return number
	}
	return rounded
}

// unmistakable spells a number that is already known so that no column can take its point for a thousands mark.
func unmistakable(number decimal.Decimal) string {
	digits := number.String()
	if point := strings.IndexByte(digits, '.'); point >= 0 && len(digits)-point == 4 {
		return digits + "0"
	}
	return digits
}
