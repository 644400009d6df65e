package options

import (
	"slices"
	"strings"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/read/table"
	"parley/engine/read/text"
)

func isAny(tokens []text.Token, i int, words ...string) bool {
	return slices.Contains(words, text.WordAt(tokens, i))
}

// find returns the index of the first of the words, or -1.
func find(tokens []text.Token, words ...string) int {
	return slices.IndexFunc(tokens, func(token text.Token) bool { return slices.Contains(words, token.Word) })
}

// stepAt reads "by $50", "every 30m", "step 5" or "in steps of 5". The quantity's From is where the words begin.
func stepAt(tokens []text.Token, i int) (text.Quantity, bool) {
	at := i
	for isAny(tokens, at, "by", "every", "in", "step", "steps", "increments", "of") {
		at++
	}
	step, ok := text.QuantityAt(tokens, at)
	if isAny(tokens, step.To, "steps", "increments") {
		step.To++
	}
	step.From = i
	return step, ok && at > i && !isAny(tokens, i, "of")
}

// share gives each quantity that has no unit or currency that of the last one that does, as in "1 or 3 years".
func share(quantities []text.Quantity) {
	for _, model := range slices.Backward(quantities) {
		for i, q := range quantities {
			if q.Bare() {
				quantities[i].Currency, quantities[i].Sign, quantities[i].Unit = model.Currency, model.Sign, model.Unit
			}
		}
	}
}

// typed returns the attribute that holds the values under the name, and the values in it.
func typed(name string, raws []table.Raw) (problem.Attribute, []problem.Value, error) {
	column, err := table.Infer(problem.Slug(name), raws)
	if err != nil {
		return problem.Attribute{}, nil, err
	}
	if at := slices.Index(column.Values, nil); at >= 0 {
		return problem.Attribute{}, nil, unlike(name, raws[at].Text)
	}
	return column.Attribute, column.Values, nil
}

// measured is typed for quantities, which all have to be of one kind.
func measured(name string, quantities []text.Quantity) (problem.Attribute, []problem.Number, error) {
	share(quantities)
	raws := make([]table.Raw, len(quantities))
	for i, q := range quantities {
		raws[i] = table.RawQuantity(q)
	}
	attribute, values, err := typed(name, raws)
	numbers := make([]problem.Number, len(values))
	for i, value := range values {
		var ok bool
		if numbers[i], ok = value.(problem.Number); !ok {
			return attribute, nil, unlike(name, raws[i].Text)
		}
	}
	return attribute, numbers, err
}

func unlike(name, value string) error {
	return fault.Invalidf("%q is not like the other amounts of %s; give them all in one unit or currency", value, name)
}

// pieces cuts tokens at the given words, leaving out empty pieces.
func pieces(tokens []text.Token, at ...string) [][]text.Token {
	var found [][]text.Token
	start := 0
	for i := 0; i <= len(tokens); i++ {
		if i == len(tokens) || isAny(tokens, i, at...) {
			if i > start {
				found = append(found, tokens[start:i])
			}
			start = i + 1
		}
	}
	return found
}

// without returns the tokens less the first of the phrases, and whether one was there.
func without(tokens []text.Token, phrases ...string) ([]text.Token, bool) {
	for _, phrase := range phrases {
		words := strings.Fields(phrase)
		for at := 0; at+len(words) <= len(tokens); at++ {
			if slices.Equal(text.Words(tokens[at:at+len(words)]), words) {
				return slices.Concat(tokens[:at], tokens[at+len(words):]), true
			}
		}
	}
	return tokens, false
}
