package options

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"parley/engine/problem"
	"parley/engine/read/text"
)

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
