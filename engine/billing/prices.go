package billing

import (
	"strings"

	"github.com/shopspring/decimal"

	"parley/engine/fault"
)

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

// Prices is what a model's work is billed at.
type Prices struct {
	// Input and Output are for a million tokens.
	Input, Output Dollars
	// Search is for one search of the web, besides its tokens.
	Search Dollars
}

// DefaultPrices returns the prices that hold unless the host sets others.
func DefaultPrices() Prices {
	return Prices{Input: Dollars{decimal.New(50, -2)}, Output: Dollars{decimal.New(8, 0)}, Search: Dollars{decimal.New(1, -2)}}
}

// Of returns the price of some work.
func (p Prices) Of(inputTokens, outputTokens, searches int64) Dollars {
	tokens := p.Input.Mul(decimal.NewFromInt(inputTokens)).Add(p.Output.Mul(decimal.NewFromInt(outputTokens)))
	return Dollars{tokens.Shift(-6).Add(p.Search.Mul(decimal.NewFromInt(searches)))}
}

// OutputFor returns how many tokens of output, up to most, an amount pays for.
func (p Prices) OutputFor(amount Dollars, most int64) int64 {
	if p.Of(0, most, 0).LessThanOrEqual(amount.Decimal) || p.Output.IsZero() {
		return most
	}
	return max(0, amount.Shift(6).Div(p.Output.Decimal).IntPart())
}
