package options

import (
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/read/quote"
	"parley/engine/read/table"
	"parley/engine/read/text"
)

// clauses cuts at commas, except those within a list: "warranty 1, 2 or 3 years" and "colour red, blue or green".
func clauses(tokens []text.Token) [][]text.Token {
	var found [][]text.Token
	offset := 0
	for _, piece := range pieces(tokens, ",", ";") {
		offset += slices.IndexFunc(tokens[offset:], func(token text.Token) bool { return token.Start == piece[0].Start })
		first := pieces(piece, "or", "/")
		_, counts := text.QuantityAt(piece, 0)
		goesOn := len(found) > 0 && isAny(tokens, offset-1, ",") && find(piece, ":") < 0 && (len(first) == 0 || len(first[0]) == 1 || counts)
		if last := len(found) - 1; goesOn && find(found[last], "or", "-", "–", "to") < 0 {
			found[last] = tokens[offset-1-len(found[last]) : offset+len(piece)]
		} else {
			found = append(found, piece)
		}
	}
	return found
}

func readTerm(source string, clause []text.Token) (term, error) {
	unread := fault.Invalidf("%q is not a term with its values; write it as in %s", problem.Excerpt(text.Quote(source, clause)), termExample)
	start := valuesStart(clause)
	name := strings.ToLower(strings.TrimSuffix(strings.Trim(text.Quote(source, clause[:start]), " :="), " from"))
	values := clause[start:]

	if quantities, ranged, rest := readQuantities(values); len(quantities) > 0 && find(rest, "or", ",") < 0 {
		basis, end, _ := quote.BasisAt(rest, 0)
		after := strings.Join(text.Words(rest[end:]), " ")
		if slices.ContainsFunc(rest, func(token text.Token) bool { return token.Kind == text.Number }) {
			return term{}, unread
		}
		priced := slices.ContainsFunc(quantities, func(q text.Quantity) bool { return q.Currency != "" })
		switch {
		case name == "" && priced:
			name = "price " + after
		case name == "" || priced:
			name += " " + after
		}
		if name = strings.TrimSpace(name); problem.Slug(name) == "" {
			return term{}, unread
		}
		found, err := numericTerm(name, quantities, ranged)
		if found.Type == problem.TypeMoney && basis != "" {
			found.PriceBasis = string(basis)
		}
		return found, err
	}

	var raws []table.Raw
	for _, value := range pieces(values, "or", ",", "/") {
		raws = append(raws, table.Raw{Kind: table.Written, Text: text.Quote(source, value)})
	}
	if problem.Slug(name) == "" || len(raws) < 2 {
		return term{}, unread
	}
	attribute, listed, err := typed(name, raws)
	return term{Attribute: attribute, listed: distinct(listed)}, err
}

// valuesStart returns where a term's name ends: at a colon, at an amount, or one word before the first "or".
func valuesStart(clause []text.Token) int {
	if colon := find(clause, ":", "="); colon >= 0 {
		return colon + 1
	}
	for i, token := range clause {
		if q, ok := text.QuantityAt(clause, i); ok && (!q.Spelled || isAny(clause, q.To, "or", ",", "to")) || token.Kind == text.Date {
			return i
		}
		if isAny(clause, i, "or", ",", "/") {
			return max(0, i-1)
		}
	}
	return 0
}

// readQuantities reads "1, 2 or 3 years", or a range as its two ends and its step if it has one. It returns the other words too.
func readQuantities(tokens []text.Token) (quantities []text.Quantity, ranged bool, rest []text.Token) {
	end := 0
	for at := 0; ; at = end + 1 {
		q, ok := text.QuantityAt(tokens, at)
		if isAny(tokens, at, "or") {
			q, ok = text.QuantityAt(tokens, at+1)
		}
		if !ok {
			break
		}
		quantities, end = append(quantities, q), q.To
		if len(quantities) == 1 && isAny(tokens, end, "-", "–", "to") {
			ranged = true
		} else if ranged || !isAny(tokens, end, "or", ",", "/") {
			break
		}
	}
	if !ranged || len(quantities) < 2 {
		return quantities, false, tokens[end:]
	}
	// In "$28-33k" the thousands belong to both ends.
	if low, high := quantities[0], quantities[1]; isAny(tokens[:high.To], high.To-1, "k") && !isAny(tokens, low.To-1, "k") &&
		low.Amount.Shift(3).LessThan(high.Amount) {
		quantities[0].Amount = low.Amount.Shift(3)
	}
	for at := end; at < len(tokens); at++ {
		if step, ok := stepAt(tokens, at); ok {
			return append(quantities, step), true, slices.Concat(tokens[end:at], tokens[step.To:])
		}
	}
	return quantities, true, tokens[end:]
}

// mostUnstepped is the widest range that is counted in ones when it has no step.
const mostUnstepped = 30

func numericTerm(name string, quantities []text.Quantity, ranged bool) (term, error) {
	stepless := ranged && len(quantities) == 2
	if stepless {
		share(quantities)
		one := quantities[1]
		one.Amount = decimal.NewFromInt(1)
		quantities = append(quantities, one)
	}
	attribute, numbers, err := measured(name, quantities)
	if err != nil {
		return term{}, err
	}
	found := term{Attribute: attribute}
	if !ranged {
		for _, number := range numbers {
			found.listed = append(found.listed, number)
		}
		found.listed = distinct(found.listed)
		return found, nil
	}
	first, last := numbers[0].Decimal, numbers[1].Decimal
	found.low, found.high, found.step = decimal.Min(first, last), decimal.Max(first, last), numbers[2].Decimal
	switch width := found.high.Sub(found.low); {
	case !found.step.IsPositive():
		return term{}, fault.Invalidf("the step of %s must be more than zero", name)
	case stepless && (found.size() > mostUnstepped || !width.Mod(found.step).IsZero()):
		step := roundAbove(width.Div(found.step).Div(decimal.NewFromInt(mostUnstepped))).Mul(found.step)
		return term{}, fault.Invalidf("the range of %s needs a step; add one such as \"by %s\"", name, found.format(step))
	}
	return found, nil
}

func distinct(values []problem.Value) []problem.Value {
	var kept []problem.Value
	for _, value := range values {
		if !slices.ContainsFunc(kept, func(other problem.Value) bool { return problem.Equal(value, other) }) {
			kept = append(kept, value)
		}
	}
	return kept
}
