package unit

import (
	_ "embed"
	"strings"
	"sync"

	"golang.org/x/text/currency"
)

// Currency is an ISO 4217 code in upper case.
type Currency string

// USD is the currency of a money attribute that names none.
const USD Currency = "USD"

//go:embed currencies.tsv
var currencyTable string

type currencyNames struct {
	bySpelling map[string]Currency
	symbols    map[Currency]string
}

var currencies = sync.OnceValue(func() currencyNames {
	names := currencyNames{bySpelling: map[string]Currency{}, symbols: map[Currency]string{}}
	for _, row := range rows(currencyTable, 3) {
		code := Currency(row[0])
		names.symbols[code] = row[1]
		for _, spelling := range spellings(row[1], row[2]) {
			names.bySpelling[spelling] = code
		}
	}
	return names
})

// LookupCurrency finds a currency by symbol, name or ISO code. Many codes are also English words (ALL, TOP, TRY),
// so a code in lower case counts only for a common currency.
func LookupCurrency(spelling string) (Currency, bool) {
	spelling = strings.TrimSpace(spelling)
	if found, ok := currencies().bySpelling[strings.ToLower(spelling)]; ok {
		return found, true
	}
	code := Currency(strings.ToUpper(spelling))
	_, common := currencies().symbols[code]
	return code, code.Valid() && (string(code) == spelling || common && code != "TRY" && code != "RUB")
}

// Valid reports whether c is an ISO 4217 code.
func (c Currency) Valid() bool {
	parsed, err := currency.ParseISO(string(c))
	return err == nil && parsed.String() == string(c)
}

// Exponent is the number of decimal places of the minor unit: 2 for dollars, 0 for yen.
func (c Currency) Exponent() int32 {
	parsed, _ := currency.ParseISO(string(c)) // an unknown code gets the usual 2
	places, _ := currency.Standard.Rounding(parsed)
	return int32(places)
}

// Prefix is what is written before an amount: "$", or "CHF " for a currency without a symbol.
func (c Currency) Prefix() string {
	if symbol := currencies().symbols[c]; symbol != "" {
		return symbol
	}
	return string(c) + " "
}

// WrittenAs reports whether a spelling can mean c: a bare "$" or "dollars" is any dollar, and "¥" is also the yuan.
func (c Currency) WrittenAs(spelling string) bool {
	found, ok := LookupCurrency(spelling)
	if !ok || found == c {
		return ok
	}
	lower := strings.ToLower(strings.TrimSpace(spelling))
	shared := !strings.HasPrefix(lower, "us") && lower != "jpy" && lower != "yen"
	return shared && (found == USD || found == "JPY") && strings.HasSuffix(c.Prefix(), found.Prefix())
}
