package problem

import (
	"slices"

	"github.com/shopspring/decimal"

	"parley/engine/fault"
)

// Range is a number of which only the ends are given, both included: "80-100", or with an Unlimited end "200+".
// It is only ever a claim, and the cell that has it is conflicted.
type Range struct{ Low, High Number }

// NewRange returns the range between two numbers, if the first is the lower.
func NewRange(low, high Value) (Range, error) {
	from, fromOK := low.(Number)
	to, toOK := high.(Number)
	if !fromOK || !toOK || !from.LessThan(to.Decimal) {
		return Range{}, fault.Invalidf("a range runs from a lower number to a higher one")
	}
	return Range{from, to}, nil
}

// UnlimitedWord is how Unlimited is written.
const UnlimitedWord = "unlimited"

// unlimitedDigits is far more digits than a number within MaxDigits and MaxExponent has, in any unit.
// A float64, which plots and rough distances use, still holds it.
const unlimitedDigits = 200

// Unlimited returns the number that is above every other. It is finite, so that all arithmetic stays exact.
func Unlimited() Number { return Number{decimal.New(1, unlimitedDigits)} }

// IsUnlimited reports whether the number is Unlimited, or a sum, a multiple or a difference in which that has a part.
func (n Number) IsUnlimited() bool { return n.NumDigits()+int(n.Exponent()) > unlimitedDigits*3/4 }

func (n Number) unlimitedText() string {
	if n.IsNegative() {
		return "-" + UnlimitedWord
	}
	return UnlimitedWord
}

func (a Attribute) formatRange(r Range) string {
	low, high := a.formatNumber(r.Low.Decimal), a.formatNumber(r.High.Decimal)
	switch {
	case r.High.IsUnlimited():
		return low + " or more"
	case r.Low.IsZero():
		return "up to " + high
	}
	return low + " to " + high
}

// possibilities returns facts that between them give every answer that the claim could give to the comparison.
func (a *Attribute) possibilities(claimed Value, comparison Predicate) []Value {
	r, ranged := claimed.(Range)
	if !ranged {
		return []Value{claimed}
	}
	return slices.DeleteFunc(a.numberProbes(append(operands(comparison), r.Low, r.High)), func(probe Value) bool {
		return Compare(probe, r.Low) < 0 || Compare(probe, r.High) > 0
	})
}
