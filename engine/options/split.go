package options

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/read/quote"
	"parley/engine/read/text"
	"parley/engine/unit"
)

const splitExample = `"rent $2400 among Kai, Rosa, Tom by $50"`

// split is a total to be divided in steps, with a least share.
type split struct {
	problem.Attribute
	name               string
	parties            []problem.Party
	total, step, least decimal.Decimal
	// stepless says that no step was given; step is then one of the total's unit.
	stepless bool
}

// Split makes every division of a total among parties, in steps. The words may name the total and set a least share:
// "rent $2400 among Kai, Rosa, Tom by $50, at least $500 each". Options that already divide something else are
// combined with the new ones.
func Split(current *problem.Table, words string) (Result, error) {
	if err := checkLength(words); err != nil {
		return Result{}, err
	}
	plan, err := readSplit(words)
	if err != nil {
		return Result{}, err
	}
	hasRooms := slices.ContainsFunc(orEmpty(current).Attributes, func(a problem.Attribute) bool { return a.Measure == "room" })
	if hasRooms && plan.Type == problem.TypeMoney {
		plan.name = cmp.Or(plan.name, "rent")
	}
	made := problem.NewTable(perParty(plan.Attribute, cmp.Or(plan.name, "share"), plan.parties)...)
	table, err := divisionOf(current, made.Attributes)
	if err != nil {
		return Result{}, err
	}
	var notes []string
	if plan.stepless {
		if step, ok := plan.fittingStep(func(s split) bool { return s.steps() <= mostUnsteppedShares }); ok {
			plan.step = step
		}
		notes = []string{"shares go in steps of " + plan.format(plan.step) + `; for others, add "by" and a step`}
	}
	if err := plan.check(table); err != nil {
		return Result{}, err
	}
	plan.build(made)
	return table.with(made, notes)
}

// mostUnsteppedShares is the most steps that a total is cut into when no step is given.
const mostUnsteppedShares = 50

func readSplit(source string) (split, error) {
	tokens := text.Tokenize(source)
	among := find(tokens, "among", "amongst", "between", "across")
	amounts := text.Quantities(tokens[:max(among, 0)])
	if len(amounts) == 0 {
		return split{}, fault.Invalidf("say what is split among whom, as in %s", splitExample)
	}
	total := amounts[0]
	step, least := total, total
	step.Amount, least.Amount = decimal.NewFromInt(1), decimal.Zero
	plan := split{stepless: true}
	var name, names []text.Token
	// closed says that a step has followed the names, so that a later word is not one of them.
	closed, basis := false, quote.Basis("")
	for at := 0; at < len(tokens); at++ {
		stepped, isStep := stepAt(tokens, at)
		floor, isFloor := text.QuantityAt(tokens, at+1)
		per, end, isBasis := quote.BasisAt(tokens, at)
		switch {
		case at == total.From:
			at = total.To - 1
		case isStep:
			step, plan.stepless, at = stepped, false, stepped.To-1
			closed = len(names) > 0
		case isFloor && isAny(tokens, at, "least", "min", "minimum"):
			least, at = floor, floor.To-1
		case isBasis && at < among:
			basis, at = per, end-1
		case at == among || isAny(tokens, at, "each") || isAny(tokens, at, "at") && isAny(tokens, at+1, "least"):
		case at > among && (isAny(tokens, at, "most", "max", "maximum") || closed && tokens[at].Kind == text.Word):
			return split{}, fault.Invalidf("a split takes only a step and one least share for everyone; say any other limit with /side or /rule")
		case at > among:
			names = append(names, tokens[at])
		case tokens[at].Kind == text.Number:
			return split{}, fault.Invalidf("give one total to split, as in %s", splitExample)
		case tokens[at].Kind == text.Word && !isAny(tokens, at, "the", "of", "in", "for", "a", "our", "split"):
			name = append(name, tokens[at])
		}
	}
	var err error
	if plan.parties, err = readParties(source, names); err != nil {
		return split{}, err
	}
	plan.name = strings.Join(text.Words(name), " ")
	quantities := []text.Quantity{total, step, least}
	if total.Unit.Measure == unit.Time && step.Unit.Symbol == "m" {
		quantities[1].Unit, _ = unit.LookupTime("m")
	}
	attribute, numbers, err := measured(cmp.Or(plan.name, "share"), quantities)
	if err != nil {
		return split{}, err
	}
	plan.Attribute, plan.total, plan.step, plan.least = attribute, numbers[0].Decimal, numbers[1].Decimal, numbers[2].Decimal
	switch plan.Type {
	case problem.TypeMoney:
		plan.PriceBasis = string(basis)
	case problem.TypeDuration:
		plan.Unit = cmp.Or(total.Unit.Symbol, plan.Unit)
		plan.name = cmp.Or(plan.name, map[string]string{"h": "hours", "min": "minutes", "s": "seconds"}[plan.Unit], plan.Unit+"s")
	default:
	}
	if !plan.total.IsPositive() || !plan.step.IsPositive() || plan.least.IsNegative() {
		return split{}, fault.Invalidf("the total and the step must be more than zero, as in %s", splitExample)
	}
	return plan, nil
}

func (s split) format(number decimal.Decimal) string {
	return s.Format(problem.Number{Decimal: number}, "")
}

// floor is the least share, raised to a whole number of steps.
func (s split) floor() decimal.Decimal {
	if over := s.least.Mod(s.step); !over.IsZero() {
		return s.least.Sub(over).Add(s.step)
	}
	return s.least
}

// steps is how many steps are left to share out once each party has the least share.
func (s split) steps() float64 {
	return s.total.Sub(s.floor().Mul(decimal.NewFromInt(int64(len(s.parties))))).Div(s.step).InexactFloat64()
}

func (s split) ways() float64 {
	ways, steps := 1.0, s.steps()
	for i := 1.0; i < float64(len(s.parties)); i++ {
		ways = ways * (steps + i) / i
	}
	return ways
}

// fittingStep returns the finest round step, from the current one up, that divides the total and is accepted.
func (s split) fittingStep(accept func(split) bool) (decimal.Decimal, bool) {
	for s.step.LessThanOrEqual(s.total) {
		if s.total.Mod(s.step).IsZero() && s.steps() >= 0 && accept(s) {
			return s.step, true
		}
		s.step = nextStep(s.Attribute, s.step)
	}
	return decimal.Zero, false
}

func (s split) check(table division) error {
	if !s.total.Mod(s.step).IsZero() {
		divisor, rest := s.total, s.step
		for !rest.IsZero() {
			divisor, rest = rest, divisor.Mod(rest)
		}
		return fault.Invalidf("%s is not a whole number of steps of %s; try \"by %s\", or round the total",
			s.format(s.total), s.format(s.step), s.format(divisor))
	}
	if s.steps() < 0 {
		return fault.Invalidf("%d shares of at least %s come to more than %s; lower the least share",
			len(s.parties), s.format(s.floor()), s.format(s.total))
	}
	fits := func(s split) bool { return table.size(s.ways()) <= problem.MaxOptions }
	if fits(s) {
		return nil
	}
	advice := "round the total, set a least share, or split it among fewer parties"
	if step, ok := s.fittingStep(fits); ok {
		advice = "try \"by " + s.format(step) + "\""
	}
	return tooMany(table.size(s.ways()), advice)
}

func (s split) build(made *problem.Table) {
	type share struct {
		cell      problem.Cell
		id, label string
	}
	steps := int(s.steps())
	shares := make([]share, steps+1)
	for i := range shares {
		amount := s.floor().Add(s.step.Mul(decimal.NewFromInt(int64(i))))
		label := s.format(amount)
		shares[i] = share{problem.KnownCell(problem.Number{Decimal: amount}), idOf(label), label}
	}
	var visit func(counts []int, left int)
	visit = func(counts []int, left int) {
		if len(counts) < len(s.parties)-1 {
			for count := range left + 1 {
				visit(append(counts, count), left-count)
			}
			return
		}
		var ids, labels []string
		for party, count := range append(counts, left) {
			made.Set(len(made.Options), party, shares[count].cell)
			ids, labels = append(ids, shares[count].id), append(labels, s.parties[party].Label+" "+shares[count].label)
		}
		made.AddOption(problem.Option{ID: strings.Join(ids, "_"), Label: strings.Join(labels, ", ")})
	}
	visit(nil, steps)
}
