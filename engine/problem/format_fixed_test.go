package problem_test

import (
	"testing"

	"github.com/shopspring/decimal"

	"parley/engine/problem"
)

func TestAFixedFormatterWritesWhatFormatDoes(t *testing.T) {
	for _, attribute := range []problem.Attribute{
		{Type: problem.TypeInteger}, {Type: problem.TypeDecimal, Unit: "kg"}, {Type: problem.TypeDecimal, Unit: "%"},
		{Type: problem.TypeMoney}, {Type: problem.TypeMoney, Currency: "JPY"}, {Type: problem.TypeMoney, Currency: "KWD"},
		{Type: problem.TypeDuration}, {Type: problem.TypeDuration, Unit: "days"}, {Type: problem.TypeDuration, Unit: "ms"},
	} {
		for _, scale := range []int32{0, 1, 2, 3, 18, 30} {
			format := attribute.FixedFormatter(scale)
			for _, fixed := range []int64{0, 1, -1, 5, 50, 60, 105, 1999, 2004, 12345, 86400, 172800, 1234500, -1234500, 4e18} {
				if got, want := format(fixed), attribute.Format(problem.Number{Decimal: decimal.New(fixed, -scale)}, ""); got != want {
					t.Errorf("%s %s%s: %d at scale %d gives %q, want %q", attribute.Type, attribute.Unit, attribute.Currency, fixed, scale, got, want)
				}
			}
		}
	}
}
