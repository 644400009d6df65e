package options

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/read/text"
	"parley/engine/unit"
)

const assignExample = `"dishes 3h, bins 1h, bathroom 2h to Kai, Rosa, Tom" or "big room, small room to Kai, Rosa"`

func readAssignment(source string) (assignment, error) {
	tokens, oneEach := without(text.Tokenize(source), "( one each )", "one each", "1 each", "one per person", "one apiece")
	tokens, anyNumber := without(tokens, "( any number each )", "any number each")
	to := len(tokens) - 1
	for to >= 0 && !isAny(tokens, to, "to", "among", "amongst", "between") {
		to--
	}
	if to <= 0 {
		return assignment{}, fault.Invalidf("say what goes to whom, as in %s", assignExample)
	}
	var plan assignment
	var err error
	if plan.parties, err = readParties(source, tokens[to+1:]); err != nil {
		return assignment{}, err
	}
	things := tokens[:to]
	if colon := find(things, ":"); colon > 0 && colon < 3 && len(things) > colon+1 && things[colon+1].Kind == text.Word {
		plan.noun, things = strings.TrimSuffix(strings.ToLower(text.Quote(source, things[:colon])), "s"), things[colon+1:]
	}
	if err := plan.readItems(source, things); err != nil {
		return assignment{}, err
	}
	if count, counted := text.QuantityAt(things, 0); counted && count.Bare() && len(plan.items) == 1 {
		return assignment{}, fault.Invalidf("name each of the %s, as in %s; /options split divides a number of like things",
			plan.items[0], assignExample)
	}
	timed := plan.weight.Type == problem.TypeDuration
	usualNoun := "item"
	if timed {
		usualNoun = "chore"
	}
	plan.noun = cmp.Or(plan.noun, sharedNoun(plan.items), usualNoun)
	plan.oneEach = oneEach || !anyNumber && !timed && len(plan.items) == len(plan.parties)
	if plan.oneEach && len(plan.items) < len(plan.parties) {
		return assignment{}, fault.Invalidf("%d parties can't have one each of %d; name more things, or leave out \"one each\"",
			len(plan.parties), len(plan.items))
	}
	return plan, nil
}

func (a *assignment) readItems(source string, tokens []text.Token) error {
	list := pieces(tokens, ",", ";")
	if last := len(list) - 1; last >= 0 && (last == 0 || find(list[0], "and") < 0) {
		list = append(list[:last], pieces(list[last], "and")...)
	}
	var quantities []text.Quantity
	var unweighted string
	for _, item := range list {
		name, q, counted, ok := weighed(item)
		written := strings.Trim(text.Quote(source, name), " :=-(")
		if written == "" {
			return a.readNames(source, list)
		}
		if !ok {
			unweighted = written
		} else {
			quantities, a.measure = append(quantities, q), cmp.Or(a.measure, counted)
		}
		if slices.ContainsFunc(a.items, func(other string) bool { return problem.Fold(other) == problem.Fold(written) }) && ok {
			// "room 1, room 2" are names.
			return a.readNames(source, list)
		}
		a.items = append(a.items, written)
	}
	switch {
	case len(quantities) == 0:
		return a.readNames(source, list)
	case unweighted != "":
		return fault.Invalidf("%q has no amount, though others do; give each one, or none", unweighted)
	}
	timed := slices.ContainsFunc(quantities, func(q text.Quantity) bool { return q.Unit.Measure == unit.Time }) ||
		!slices.ContainsFunc(quantities, func(q text.Quantity) bool { return q.Unit.Symbol != "m" })
	for i, q := range quantities {
		if timed && q.Unit.Symbol == "m" {
			quantities[i].Unit, _ = unit.LookupTime("m")
		}
	}
	var err error
	a.weight, a.weights, err = measured("amount", quantities)
	switch own, _ := unit.Lookup(a.weight.Unit); {
	case timed && own.Size.LessThanOrEqual(decimal.NewFromInt(3600)):
		a.measure, a.weight.Unit = "hours", "h"
	case timed:
		a.measure = own.Symbol + "s"
	case a.weight.Type == problem.TypeMoney:
		a.measure = "value"
	default:
		a.measure = cmp.Or(a.measure, string(own.Measure), "points")
	}
	return err
}

// weighed parts an item into its name, its amount and the word for what that counts: "dishes 3h", "3h dishes", "bins 2 points".
func weighed(item []text.Token) (name []text.Token, q text.Quantity, counted string, ok bool) {
	for _, q = range slices.Backward(text.Quantities(item)) {
		rest := slices.DeleteFunc(slices.Clone(item[q.To:]), func(token text.Token) bool { return token.Kind == text.Symbol })
		switch {
		case q.Spelled && q.Bare():
		case q.From > 0 && len(rest) == 0:
			return item[:q.From], q, "", true
		case q.From > 0 && len(rest) == 1 && q.Bare():
			return item[:q.From], q, strings.TrimSuffix(rest[0].Word, "s") + "s", true
		case q.From == 0 && len(rest) > 0 && !q.Bare():
			return item[q.To:], q, "", true
		}
	}
	return item, text.Quantity{}, "", false
}

func (a *assignment) readNames(source string, list [][]text.Token) error {
	a.items, a.measure = nil, ""
	for _, item := range list {
		name := text.Quote(source, item)
		if problem.Set(a.items).Has(name) {
			return fault.Invalidf("%q is named twice; give each thing a name of its own", name)
		}
		a.items = append(a.items, name)
	}
	if len(a.items) == 0 {
		return fault.Invalidf("say what goes to whom, as in %s", assignExample)
	}
	return nil
}

// sharedNoun returns the word that most items begin or end with, such as "room", or "".
func sharedNoun(items []string) string {
	counts := map[string]int{}
	for _, item := range items {
		words := strings.Fields(strings.ToLower(item))
		for _, word := range slices.Compact([]string{words[len(words)-1], words[0]}) {
			if slices.Contains([]string{"bedroom", "attic", "loft", "basement", "ensuite", "master"}, word) {
				word = "room"
			}
			counts[word]++
			if counts[word] > 1 && counts[word]*2 > len(items) && word != "the" && problem.Slug(word) != "" {
				return strings.TrimSuffix(word, "s")
			}
		}
	}
	return ""
}
