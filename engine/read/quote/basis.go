package quote

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"parley/engine/phrase"
	"parley/engine/problem"
	"parley/engine/read/text"
)

// Basis is what a price is for, as an attribute declares it: "per_person", "per_month", "total". "" is unstated.
// It may have two parts, one of them a period: "per_person_per_month".
type Basis string

func (b Basis) String() string { return strings.ReplaceAll(string(b), "_", " ") }

func bases() []string {
	return []string{"per_person", "per_night", "per_hour", "per_day", "per_week", "per_month", "per_year", "per_item", "for_two", "total"}
}

// BasisAt reads the basis that begins at tokens[i], such as "a head" or "/mo", and returns the index after it.
func BasisAt(tokens []text.Token, i int) (Basis, int, bool) {
	match, ok := words().At(tokens, i, bases()...)
	if !ok {
		return "", i, false
	}
	return Basis(bases()[slices.IndexFunc(bases(), match.Is)]), match.To, true
}

// BasisIn returns the first basis that the words name: "monthly rent" and "per_month" both give "per_month".
func BasisIn(source string) Basis {
	if named := basesIn(source); len(named) > 0 {
		return named[0]
	}
	return ""
}

func basesIn(source string) []Basis {
	var found []Basis
	tokens := text.Tokenize(strings.ReplaceAll(source, "_", " "))
	for i := range tokens {
		if basis, _, ok := BasisAt(tokens, i); ok && !slices.Contains(found, basis) {
			found = append(found, basis)
		}
	}
	return found
}

// Fits reports whether a price on this basis belongs in the attribute. It does when either leaves the basis unstated.
func (b Basis) Fits(attribute problem.Attribute) bool {
	declared := basesIn(attribute.PriceBasis)
	if len(declared) == 0 {
		declared = basesIn("per " + attribute.PriceBasis)
	}
	return len(declared) == 0 || !slices.ContainsFunc(b.Parts(), func(part Basis) bool { return !slices.Contains(declared, part) })
}

// Parts takes a basis apart.
func (b Basis) Parts() []Basis {
	switch {
	case b == "":
		return nil
	case slices.Contains(bases(), string(b)):
		return []Basis{b}
	}
	return basesIn(string(b))
}

// Period returns the stretch of time that the basis names, or "".
func (b Basis) Period() Basis {
	parts := b.Parts()
	if at := slices.IndexFunc(parts, Basis.periodic); at >= 0 {
		return parts[at]
	}
	return ""
}

func (b Basis) periodic() bool {
	return !slices.Contains([]Basis{"per_person", "per_item", "for_two", "total"}, b)
}

// With returns the basis that is both, with its period last. It reports false for two periods, or two kinds of buyer.
func (b Basis) With(other Basis) (Basis, bool) {
	var buyer, period Basis
	for _, part := range slices.Concat(b.Parts(), other.Parts()) {
		held := &buyer
		if part.periodic() {
			held = &period
		}
		if *held != "" && *held != part {
			return b, false
		}
		*held = part
	}
	return Basis(strings.Trim(string(buyer+"_"+period), "_")), true
}

// Restate turns a price per year into one per month, or the other way round. No other two bases are a fixed multiple of each other.
func (b Basis) Restate(price decimal.Decimal, to Basis) (decimal.Decimal, bool) {
	months := decimal.NewFromInt(12)
	switch {
	case b == "per_year" && to == "per_month":
		return price.Div(months), true
	case b == "per_month" && to == "per_year":
		return price.Mul(months), true
	}
	return price, false
}

// MixedBasis warns when a money attribute declares no basis and its quotes give prices on different ones.
func MixedBasis(attribute problem.Attribute, quotes []string) (problem.Diagnostic, bool) {
	if attribute.Type != problem.TypeMoney || attribute.PriceBasis != "" {
		return problem.Diagnostic{}, false
	}
	var seen []string
	for _, quote := range quotes {
		// A quote with several prices may give one on each basis, so it shows nothing.
		if prices := pricesIn(text.Tokenize(quote)); len(prices) == 1 && len(prices[0].bases) > 0 {
			if basis := prices[0].bases[0].String(); !slices.Contains(seen, basis) {
				seen = append(seen, basis)
			}
		}
	}
	if len(seen) < 2 {
		return problem.Diagnostic{}, false
	}
	slices.Sort(seen)
	message := fmt.Sprintf("%s is quoted %s, so its amounts may not compare; give the attribute a price_basis",
		attribute.Name(), phrase.And(seen))
	return problem.Diagnostic{Code: BasisMixed, Message: message, AttributeID: attribute.ID}, true
}
