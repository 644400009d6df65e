package problemtest

import (
	"fmt"
	"slices"
	"time"

	"github.com/shopspring/decimal"

	"parley/engine/problem"
)

func (g *generator) party(id string, parties int) problem.Party {
	party := problem.Party{ID: id, Timezone: oneOf(g, "", "Europe/Berlin", "Asia/Kolkata")}
	// With many limits nothing is feasible, and with many keys nothing is beaten.
	for g.chance(15 + 30/parties) {
		party.Rules = append(party.Rules, g.identified(g.limit()))
	}
	for range g.IntN(3 + 4/parties) {
		key := g.key()
		key.Priority = 1 + g.IntN(3)
		party.Rules = append(party.Rules, g.identified(key))
	}
	for _, name := range []string{"first choice", "easy day"} {
		if g.chance(30) {
			party.NamedPreferences = append(party.NamedPreferences, problem.NamedPreference{Name: name, Predicate: g.predicate(1)})
		}
	}
	if g.chance(5) {
		party.Unsupported = []problem.Unsupported{{Text: "somewhere with soul", Reason: "no column holds it"}}
	}
	return party
}

func (g *generator) identified(rule problem.Rule) problem.Rule {
	g.rules++
	rule.ID, rule.Basis, rule.Status = fmt.Sprintf("r%d", g.rules), problem.BasisStructured, problem.Active
	if g.chance(15) {
		rule.Status = oneOf(g, problem.Hypothesis, problem.Superseded)
	}
	return rule
}

func (g *generator) limit() problem.Rule {
	limit := problem.Rule{Kind: problem.Limit, Predicate: new(g.predicate(2))}
	if g.chance(30) {
		limit.When = new(g.predicate(1))
	}
	return limit
}

func (g *generator) key() problem.Rule {
	a := oneOf(g, g.attributes...)
	key := problem.Rule{Kind: problem.Preference, AttributeID: a.ID}
	switch {
	case g.chance(15):
		return g.score()
	case a.Type == problem.TypeCategorical:
		key.Order = oneOf(g, []problem.Value{problem.Text("pizza")}, []problem.Value{problem.Text("thai"), problem.Text("ramen")})
	case !a.Type.Ordered() || g.chance(10):
		return problem.Rule{Kind: problem.Preference, Predicate: new(g.predicate(1))}
	case g.chance(25):
		key.Target = g.operand(a)
	default:
		key.Direction = oneOf(g, problem.Min, problem.Max)
	}
	return key
}

func (g *generator) score() problem.Rule {
	weight := func() decimal.Decimal {
		return decimal.RequireFromString(oneOf(g, "1", "-1", "0.1", "0.2", "-2.5", "3", "0.12345678901234567891"))
	}
	score := problem.Rule{Kind: problem.Score}
	for _, index := range g.Perm(len(g.attributes))[:4] {
		switch a := g.attributes[index]; {
		case a.Type.Numeric():
			score.Terms = append(score.Terms, problem.Term{AttributeID: a.ID, Weight: weight()})
		case a.Type == problem.TypeCategorical:
			values := map[string]decimal.Decimal{"thai": weight(), "tapas": weight()}
			score.Terms = append(score.Terms, problem.Term{AttributeID: a.ID, Weight: weight(), Values: values})
		}
	}
	if score.Terms == nil {
		return g.score()
	}
	return score
}

func (g *generator) predicate(depth int) problem.Predicate {
	if depth == 0 || g.chance(60) {
		return g.comparison(oneOf(g, g.attributes...))
	}
	first, second := g.predicate(depth-1), g.predicate(depth-1)
	return oneOf(g, problem.AllOf(first, second), problem.AnyOf(first, second), problem.AnyOf(first, second), problem.Negation(first))
}

// operand is a value to compare with; for a decimal it may fall between two that facts take.
func (g *generator) operand(a problem.Attribute) problem.Value {
	value := g.value(a)
	if number, ok := value.(problem.Number); ok && a.Type == problem.TypeDecimal && g.chance(30) {
		return problem.Number{Decimal: number.Add(decimal.New(5, -2))}
	}
	if a.Type.Temporal() {
		return problem.StartOf(value)
	}
	return value
}

func (g *generator) comparison(a problem.Attribute) problem.Predicate {
	two := problem.List{g.operand(a), g.operand(a)}
	slices.SortFunc(two, problem.Compare)
	switch {
	case a.Type == problem.TypeSet:
		members := problem.Set{oneOf(g, "wifi", "Patio"), "parking"}[:1+g.IntN(2)]
		return problem.Comparison(a.ID, oneOf(g, problem.ContainsAll, problem.ContainsAny, problem.ContainsNone), members)
	case a.Type.Temporal() && g.chance(60):
		return g.calendar(a)
	case a.Type.Ordered() && g.chance(60):
		return problem.Comparison(a.ID, oneOf(g, problem.Lt, problem.Le, problem.Gt, problem.Ge), g.operand(a))
	case a.Type.Ordered() && g.chance(40):
		return problem.Comparison(a.ID, problem.Between, two)
	case g.chance(50):
		return problem.Comparison(a.ID, oneOf(g, problem.In, problem.NotIn), two)
	}
	return problem.Comparison(a.ID, oneOf(g, problem.Eq, problem.Ne), g.operand(a))
}

func (g *generator) calendar(a problem.Attribute) problem.Predicate {
	zone, op := oneOf(g, "", "", "America/Los_Angeles"), oneOf(g, problem.Within, problem.Overlaps, problem.Avoids)
	from := time.Duration(g.IntN(24)) * time.Hour
	window := problem.TimeOfDay{From: from, To: (from + time.Duration(1+g.IntN(23))*time.Hour) % (24 * time.Hour), Zone: zone}
	days := problem.Weekdays{Days: []time.Weekday{time.Monday, time.Saturday, time.Sunday}[g.IntN(3):], Zone: zone}
	return oneOf(g, problem.Comparison(a.ID, op, window), problem.Comparison(a.ID, op, g.interval()),
		problem.Comparison(a.ID, oneOf(g, problem.In, problem.NotIn), days))
}

func (g *generator) decision(p *problem.Problem) problem.Decision {
	decision := problem.Decision{
		InferencePolicy: oneOf(g, problem.ConfirmedOnly, problem.ConfirmedOnly, problem.IncludeHypotheses),
		Steps:           several(g.IntN(4), func() problem.Step { return g.step(p) }),
		History:         several(g.IntN(3), func() problem.Outcome { return g.outcome(p) }),
	}
	if len(p.Table.Options) > 0 && g.chance(15) {
		decision.OutsideOptionID = oneOf(g, p.Table.Options...).ID
	}
	return decision
}

func (g *generator) step(p *problem.Problem) problem.Step {
	party, name := oneOf(g, p.Parties...), ""
	if len(party.NamedPreferences) > 0 {
		name = party.NamedPreferences[0].Name
	}
	inline := []problem.NamedPreference{{Name: "inline", PartyID: party.ID, Predicate: g.predicate(1)}}
	return oneOf(g,
		problem.Step{Kind: oneOf(g, problem.MinimizeMax, problem.MaximizeMin, problem.Equalize), Measure: measure, Cumulative: g.chance(50)},
		problem.Step{Kind: oneOf(g, problem.MinimizeMax, problem.MaximizeMin, problem.Equalize), Attributes: []string{"seats", "rating"}},
		problem.Step{Kind: problem.FewestViolations, Name: name, Preferences: inline[:g.IntN(2)]},
		problem.Step{Kind: problem.PriorityByHistory, Name: name},
		problem.Step{Kind: problem.PriorityByHistory, Measure: measure},
		problem.Step{Kind: problem.FewestChanges, Attributes: []string{"cuisine", "seats", "extras"}[g.IntN(4):]},
		problem.Step{Kind: problem.Prefer, Keys: []problem.Rule{g.key()}},
		problem.Step{Kind: problem.PartyPriority, PartyID: party.ID, Keys: several(g.IntN(3), g.key)},
		problem.Step{Kind: problem.Balanced},
		problem.Step{Kind: problem.StableID},
	)
}

func (g *generator) outcome(p *problem.Problem) problem.Outcome {
	outcome := problem.Outcome{SelectedFacts: map[string]problem.Value{}}
	for _, party := range p.Parties {
		fate := oneOf(g, &outcome.Lost, &outcome.Won)
		*fate = append(*fate, party.ID)
	}
	for _, a := range g.attributes {
		if g.chance(70) {
			outcome.SelectedFacts[a.ID] = g.value(a)
		}
	}
	return outcome
}
