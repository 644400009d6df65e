package options

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/read/text"
	"parley/engine/unit"
)

const assignExample = `"dishes 3h, bins 1h, bathroom 2h to Kai, Rosa, Tom" or "big room, small room to Kai, Rosa"`

// assignment is some things to be given to parties.
type assignment struct {
	items   []string
	parties []problem.Party
	oneEach bool
	// noun is what one item is, such as "room". It names the column of who has what.
	noun string
	// weights holds each item's amount, if the items have amounts; measure names what they add up to.
	weights []problem.Number
	weight  problem.Attribute
	measure string
}

// Assign makes every way to give things to parties, with columns for what each party gets and how much that comes to.
// Each party gets exactly one thing if the words say "one each", or if there are as many things as parties and they are
// not lengths of time. Options that already divide something else are combined with the new ones.
func Assign(current *problem.Table, words string) (Result, error) {
	if err := checkLength(words); err != nil {
		return Result{}, err
	}
	plan, err := readAssignment(words)
	if err != nil {
		return Result{}, err
	}
	made := problem.NewTable(plan.attributes()...)
	table, err := divisionOf(current, made.Attributes)
	if err != nil {
		return Result{}, err
	}
	if size := table.size(plan.ways()); size > problem.MaxOptions {
		return Result{}, tooMany(size, "join some of the things into one, or assign them in two rounds")
	}
	plan.each(nil, func(owners []int) { plan.add(made, owners) })
	var notes []string
	if _, said := without(text.Tokenize(words), "each"); plan.oneEach && !said {
		notes = []string{`each party gets one; to allow any number, add "any number each"`}
	}
	return table.with(made, notes)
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
	plan.noun = cmp.Or(plan.noun, sharedNoun(plan.items), map[bool]string{true: "chore", false: "item"}[timed])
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
			if counts[word]++; counts[word] > 1 && counts[word]*2 > len(items) && word != "the" && problem.Slug(word) != "" {
				return strings.TrimSuffix(word, "s")
			}
		}
	}
	return ""
}

// attributes returns a column of holdings for each party, then one of totals for each where there is something to add up.
func (a assignment) attributes() []problem.Attribute {
	held := perParty(problem.Attribute{Type: problem.TypeSet, Domain: a.items}, a.noun+"s", a.parties)
	if a.oneEach {
		held = perParty(problem.Attribute{Type: problem.TypeCategorical, Domain: a.items}, a.noun, a.parties)
	}
	switch {
	case a.weights != nil:
		return append(held, perParty(a.weight, a.measure, a.parties)...)
	case !a.oneEach:
		return append(held, perParty(problem.Attribute{Type: problem.TypeInteger}, "count", a.parties)...)
	}
	return held
}

func (a assignment) ways() float64 {
	if !a.oneEach {
		return math.Pow(float64(len(a.parties)), float64(len(a.items)))
	}
	ways := 1.0
	for i := range a.parties {
		ways *= float64(len(a.items) - i)
	}
	return ways
}

// nobody owns an item that is left over.
const nobody = -1

// each visits every list of the items' owners that begins with the given ones.
func (a assignment) each(owners []int, visit func([]int)) {
	if len(owners) == len(a.items) {
		visit(owners)
		return
	}
	waiting := 0
	for party := range a.parties {
		if !a.oneEach || !slices.Contains(owners, party) {
			waiting++
			a.each(append(owners, party), visit)
		}
	}
	if a.oneEach && len(a.items)-len(owners) > waiting {
		a.each(append(owners, nobody), visit)
	}
}

// mostNamed is the most items whose owners an id spells out; with more, options are numbered.
const mostNamed = 4

func (a assignment) add(made *problem.Table, owners []int) {
	at := len(made.Options)
	var ids, labels []string
	for party, who := range a.parties {
		held, total := problem.Set{}, decimal.Zero
		for item, owner := range owners {
			if owner == party {
				held = append(held, a.items[item])
				if a.weights != nil {
					total = total.Add(a.weights[item].Decimal)
				} else {
					total = decimal.NewFromInt(int64(len(held)))
				}
			}
		}
		labels = append(labels, who.Label+": "+cmp.Or(strings.Join(held, " + "), "nothing"))
		if a.oneEach {
			made.Set(at, party, problem.KnownCell(problem.Text(held[0])))
		} else {
			made.Set(at, party, problem.KnownCell(held))
		}
		if len(made.Attributes) > len(a.parties) {
			made.Set(at, len(a.parties)+party, problem.KnownCell(problem.Number{Decimal: total}))
		}
	}
	for _, owner := range owners {
		if owner == nobody {
			ids = append(ids, "none")
		} else {
			ids = append(ids, a.parties[owner].ID)
		}
	}
	if len(owners) > mostNamed {
		ids = []string{"plan", strconv.Itoa(at + 1)}
	}
	made.AddOption(problem.Option{ID: strings.Join(ids, "_"), Label: strings.Join(labels, ", ")})
}
