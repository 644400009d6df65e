package problem

import (
	"testing"

	"github.com/shopspring/decimal"
	"pgregory.net/rapid"
)

func anyDecimal() *rapid.Generator[decimal.Decimal] {
	return rapid.Custom(func(t *rapid.T) decimal.Decimal {
		return decimal.New(rapid.Int64().Draw(t, "coefficient"), rapid.Int32Range(-22, 3).Draw(t, "exponent"))
	})
}

func TestAColumnKeepsEveryNumberAndHashesItByValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		numbers := rapid.SliceOfN(anyDecimal(), 1, 6).Draw(t, "numbers")
		packed, loose := NewTable(Attribute{ID: "x"}), NewTable(Attribute{ID: "x"})
		loose.Columns[0].unpack()
		for i, number := range numbers {
			packed.Columns[0].SetNumber(i, number.CoefficientInt64(), -number.Exponent())
			loose.Set(i, 0, KnownCell(Number{number.Mul(decimal.New(1000, -3))}))
		}
		for i, number := range numbers {
			if got := packed.Cell(i, 0).Value; !Equal(got, Number{number}) {
				t.Fatalf("%s came back as %s", number, got)
			}
		}
		if packed.Hash() != loose.Hash() {
			t.Fatal("the hash depends on how the numbers are held")
		}
	})
}

func TestDigitsSpellsANumberAsTheLibraryDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		if number := anyDecimal().Draw(t, "number"); Digits(number) != number.String() {
			t.Fatalf("%s is spelt %s", number, Digits(number))
		}
	})
}
