package problem_test

import (
	"strings"
	"testing"

	"github.com/shopspring/decimal"

	"parley/engine/fault"
	"parley/engine/problem"
)

func TestValuesAreReadAndWrittenInTheirOwnUnits(t *testing.T) {
	dollars := problem.Attribute{ID: "price", Type: problem.TypeMoney}
	hours := problem.Attribute{ID: "hours", Type: problem.TypeDuration, Unit: "hours"}
	for _, c := range []struct {
		attribute  problem.Attribute
		text, want string
	}{
		{dollars, "$1,234.5", "$1,234.50"},
		{dollars, "28k", "$28,000"},
		{dollars, "-$5", "-$5"},
		{dollars, "40 USD", "$40"},
		{problem.Attribute{Type: problem.TypeMoney, Currency: "CAD"}, "$12", "C$12"},
		{problem.Attribute{Type: problem.TypeMoney, Currency: "INR"}, "Rs. 1,38,990", "₹138,990"},
		{hours, "90 min", "1.5 h"},
		{hours, "1h 20m", "1 h 20 min"},
		{problem.Attribute{Type: problem.TypeDuration, Unit: "years"}, "7 months", "7 months"},
		{problem.Attribute{Type: problem.TypeInteger, Unit: "GB"}, "1 TB", "1,000 GB"},
		{problem.Attribute{Type: problem.TypeInteger}, "1972", "1972"},
		{problem.Attribute{Type: problem.TypeBoolean}, "TRUE", "yes"},
		{problem.Attribute{Type: problem.TypeSet}, "Gas; gas, Oil", "Gas, Oil"},
		{problem.Attribute{Type: problem.TypeTimestamp, Timezone: "Europe/Berlin"}, "2027-03-30T15:00Z", "Tue 30 Mar 17:00"},
		{problem.Attribute{Type: problem.TypeInterval}, "2027-03-09T09:00:00-05:00/2027-03-09T10:00:00-05:00", "Tue 9 Mar 09:00–10:00"},
	} {
		value, err := c.attribute.Parse(c.text)
		if err != nil {
			t.Errorf("%q: %v", c.text, err)
		} else if got := c.attribute.Format(value, ""); got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestValuesThatCouldBeMisreadAreRefused(t *testing.T) {
	for _, c := range []struct {
		kind        problem.Type
		text, cause string
	}{
		{problem.TypeMoney, "€20", "two currencies"},
		{problem.TypeMoney, "12,50", "not an amount"},
		{problem.TypeMoney, "$1.005", "finer"},
		{problem.TypeMoney, "$20-30", "not an amount"},
		{problem.TypeInteger, "2.5", "whole"},
		{problem.TypeDecimal, "1e999", "exponent"},
		{problem.TypeDecimal, strings.Repeat("9", 61), "digits"},
		{problem.TypeDuration, "12 km", "length of time"},
		{problem.TypeTimestamp, "03/04/2027", "not a date"},
		{problem.TypeInterval, "2027-01-02/2027-01-01", "end after"},
	} {
		_, err := problem.Attribute{ID: "a", Type: c.kind}.Parse(c.text)
		if !fault.Is(err, fault.Invalid) || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s %q: got %v, want an error about %q", c.kind, c.text, err, c.cause)
		}
	}
}

func TestAColumnKeepsEveryDigitWhenItOutgrowsFixedPoint(t *testing.T) {
	var column problem.Column
	texts := []string{"4", "0.25", "9007199254740993", "1.3800000000000001", "-7"}
	for i, text := range texts {
		column.Set(2*i, problem.KnownCell(problem.Number{Decimal: decimal.RequireFromString(text)}))
		if _, _, fixed := column.Fixed(); fixed != (i < 3) {
			t.Errorf("after %s: fixed is %v", text, fixed)
		}
	}
	for i, text := range texts {
		if got := column.Cell(2 * i).Value.(problem.Number).String(); got != text {
			t.Errorf("got %s, want %s", got, text)
		}
		if state := column.State(2*i + 1); state != problem.Unknown {
			t.Errorf("a cell never set is %v", state)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"$1,234.50", "1h 30m", "2027-03-09/2027-03-10", "-.5e3 GB", "a, b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, kind := range problem.Types() {
			attribute := problem.Attribute{ID: "a", Type: kind, Unit: "GB"}
			value, err := attribute.Parse(text)
			if err == nil && (!problem.Equal(value, value) || kind != problem.TypeCategorical && attribute.Format(value, "") == "") {
				t.Errorf("%s %q parsed to %#v", kind, text, value)
			}
		}
	})
}
