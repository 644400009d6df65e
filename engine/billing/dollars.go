package billing

import (
	"strings"

	"github.com/shopspring/decimal"

	"parley/engine/fault"
)

// Dollars is an exact amount, which is a number in JSON.
type Dollars struct{ decimal.Decimal }

// Plus returns the sum.
func (d Dollars) Plus(other Dollars) Dollars { return Dollars{d.Add(other.Decimal)} }

// MarshalJSON writes the amount without quotes.
func (d Dollars) MarshalJSON() ([]byte, error) { return []byte(d.String()), nil }

// mostDollars bounds a cap or a price, so that sums of billionths fit in 64 bits.
const mostDollars = 1_000_000

// ParseDollars reads an amount such as 5 or $0.25.
func ParseDollars(text string) (Dollars, error) {
	digits := strings.TrimPrefix(strings.TrimSpace(text), "$")
	amount, err := decimal.NewFromString(digits)
	if err != nil || strings.ContainsAny(digits, "eE") || amount.IsNegative() || amount.GreaterThan(decimal.NewFromInt(mostDollars)) {
		return Dollars{}, fault.Invalidf("%q is not an amount of dollars from 0 to %d, such as 5 or 0.25", text, mostDollars)
	}
	return Dollars{amount}, nil
}

// FromBillionths is the inverse of Billionths.
func FromBillionths(count int64) Dollars { return Dollars{decimal.New(count, -9)} }

// Billionths is the amount as it is stored, rounded up.
func (d Dollars) Billionths() int64 { return d.Shift(9).Ceil().IntPart() }

// Minus returns the difference.
func (d Dollars) Minus(other Dollars) Dollars { return Dollars{d.Sub(other.Decimal)} }

// Words writes the amount for people: in cents, or to a hundredth of one where cents would hide something.
func (d Dollars) Words() string {
	if rounded := d.RoundUp(4); !rounded.Equal(rounded.Round(2)) {
		return "$" + rounded.String()
	}
	return "$" + d.StringFixed(2)
}
