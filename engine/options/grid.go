package options

import (
	"time"

	"github.com/shopspring/decimal"

	"parley/engine/problem"
	"parley/engine/read/text"
)

// Grid makes time slots, from "mon-fri 9-17 every 30m for 1h", or every combination of a deal's terms, from
// "price $28k-$33k by $250, warranty 1 or 3 years". Slots are placed from now, in the named zone unless the words name another.
func Grid(current *problem.Table, words string, now time.Time, zone string) (Result, error) {
	if err := checkLength(words); err != nil {
		return Result{}, err
	}
	var made *problem.Table
	var notes []string
	var err error
	if tokens := text.Tokenize(words); namesTimes(tokens, now) {
		made, notes, err = slots(words, tokens, now, zone)
	} else {
		made, notes, err = terms(words, tokens)
	}
	if err != nil {
		return Result{}, err
	}
	result, err := merge(current, made)
	result.Notes = notes
	return result, err
}

// nextStep is the next coarser step that is round in the attribute's own unit.
func nextStep(attribute problem.Attribute, step decimal.Decimal) decimal.Decimal {
	one := decimal.NewFromInt(1)
	if attribute.Type == problem.TypeDuration {
		one = attribute.TimeUnit().Size
	}
	return roundAbove(step.DivRound(one, problem.MaxExponent)).Mul(one)
}

// roundAbove returns the next of 1, 2, 5, 10, 20, 50 and so on, or of their tenths, that is above the number.
func roundAbove(number decimal.Decimal) decimal.Decimal {
	for power := int32(number.NumDigits()) + number.Exponent() - 1; ; power++ {
		for _, digit := range []int64{1, 2, 5} {
			if round := decimal.New(digit, power); round.GreaterThan(number) {
				return round
			}
		}
	}
}
