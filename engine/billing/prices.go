package billing

import "github.com/shopspring/decimal"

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
