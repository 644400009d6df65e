// Package unit knows units of measure and currencies: their spellings and their exact sizes.
package unit

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/shopspring/decimal"
)

// Measure is what a unit measures. Only units of one measure convert.
type Measure string

// Time is the measure of durations; its base unit is the second. A year is 365.25 days and a month a twelfth of that.
const Time Measure = "time"

// Unit is a unit of measure.
type Unit struct {
	Measure Measure
	Symbol  string
	// Size is the unit in its measure's base unit.
	Size decimal.Decimal
}

//go:embed units.tsv
var unitTable string

var units = sync.OnceValue(func() map[string]Unit {
	bySpelling := map[string]Unit{}
	for _, row := range rows(unitTable, 4) {
		found := Unit{Measure: Measure(row[0]), Symbol: row[1], Size: decimal.RequireFromString(row[2])}
		for _, spelling := range spellings(row[1], row[3]) {
			bySpelling[spelling] = found
		}
	}
	return bySpelling
})

// Lookup finds a unit by any of its spellings, in any letter case.
func Lookup(spelling string) (Unit, bool) {
	found, ok := units()[strings.ToLower(strings.TrimSpace(spelling))]
	return found, ok
}

// LookupTime is Lookup where a duration is expected, so that "m" is a minute and not a metre.
func LookupTime(spelling string) (Unit, bool) {
	if strings.EqualFold(strings.TrimSpace(spelling), "m") {
		spelling = "min"
	}
	found, ok := Lookup(spelling)
	return found, ok && found.Measure == Time
}

// conversionDigits is how many decimal places a quotient that does not end is given.
const conversionDigits = 20

// Convert restates an amount of u in another unit of the same measure, and reports whether the result is exact.
func (u Unit) Convert(amount decimal.Decimal, to Unit) (converted decimal.Decimal, exact bool) {
	return to.FromBase(amount.Mul(u.Size))
}

// FromBase restates an amount of the base unit in u, and reports whether the result is exact.
func (u Unit) FromBase(amount decimal.Decimal) (converted decimal.Decimal, exact bool) {
	converted = amount.DivRound(u.Size, conversionDigits)
	// Printing drops the zeros that the division padded the quotient with.
	return decimal.RequireFromString(converted.String()), converted.Mul(u.Size).Equal(amount)
}

// rows splits an embedded table into rows of exactly width fields.
func rows(table string, width int) [][]string {
	var out [][]string
	for line := range strings.Lines(table) {
		if !strings.HasPrefix(line, "#") {
			row := make([]string, width)
			copy(row, strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
			out = append(out, row)
		}
	}
	return out
}

func spellings(symbol, others string) []string {
	return strings.FieldsFunc(strings.ToLower(symbol)+","+others, func(r rune) bool { return r == ',' })
}
