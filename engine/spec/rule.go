package spec

import (
	"cmp"
	"maps"
	"slices"

	"github.com/shopspring/decimal"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/wire"
)

// Rule binds a rule. One that gives no status is active.
func (s Schema) Rule(r Rule) (problem.Rule, error) {
	rule := problem.Rule{
		ID: r.ID, Kind: r.Kind, Status: cmp.Or(r.Status, problem.Active), Basis: r.Basis,
		Quote: r.Quote, EvidenceIDs: r.EvidenceIDs, Label: r.Label, Doubt: r.Doubt,
	}
	if err := r.checkWords(); err != nil {
		return rule, err
	}
	if r.Priority != nil && r.Kind != problem.Limit {
		rule.Priority = *r.Priority
	}
	var err error
	switch {
	case r.Kind == problem.Score:
		err = s.bindScore(r, &rule)
	case r.Kind == problem.Limit || r.Predicate != nil:
		err = s.bindPredicates(r, &rule)
	default:
		err = s.bindRanking(r, &rule)
	}
	return rule, err
}

func (r Rule) checkWords() error {
	if r.Priority != nil && *r.Priority < 1 {
		return fault.At(fault.Invalidf("a priority is 1 or more, and 1 matters most"), "priority")
	}
	return cmp.Or(
		fault.At(wire.Required(r.Kind, problem.Limit, problem.Preference, problem.Score), "kind"),
		fault.At(CheckStatus(cmp.Or(r.Status, problem.Active)), "status"),
		fault.At(wire.OneOf(r.Direction, problem.Min, problem.Max), "direction"),
		fault.At(wire.OneOf(r.Basis, problem.BasisStated, problem.BasisInstructed, problem.BasisSummarized, problem.BasisInferred,
			problem.BasisRecorded, problem.BasisStructured, problem.BasisClaimed), "basis"),
	)
}

// CheckStatus refuses a word that is not the status of a rule.
func CheckStatus(status problem.RuleStatus) error {
	return wire.Required(status, problem.Active, problem.Hypothesis, problem.Superseded)
}

func (r Rule) only(holder, allowed string) error {
	return only(holder, allowed,
		field{"predicate", r.Predicate != nil}, field{"when", r.When != nil}, field{"attribute_id", r.AttributeID != ""},
		field{"direction", r.Direction != ""}, field{"target", !absent(r.Target)}, field{"order", len(r.Order) > 0},
		field{"terms", len(r.Terms) > 0})
}

func (s Schema) bindPredicates(r Rule, rule *problem.Rule) error {
	holder, allowed := "a limit", "predicate when"
	if r.Kind == problem.Preference {
		holder, allowed = "a preference with a predicate", "predicate"
	}
	if r.Predicate == nil {
		return fault.At(fault.Invalidf(`a limit needs a predicate, such as {"attribute_id": "price", "op": "le", "value": 40}`), "predicate")
	}
	if err := r.only(holder, allowed); err != nil {
		return err
	}
	predicate, err := s.Predicate(*r.Predicate)
	rule.Predicate = &predicate
	if err != nil || r.When == nil {
		return fault.At(err, "predicate")
	}
	when, err := s.Predicate(*r.When)
	rule.When = &when
	return fault.At(err, "when")
}

func (s Schema) bindRanking(r Rule, rule *problem.Rule) error {
	a, err := s.Attribute(r.AttributeID)
	if err != nil {
		return fault.At(err, "attribute_id")
	}
	rule.AttributeID = a.ID
	switch {
	case a.Type == problem.TypeSet:
		return fault.At(fault.Invalidf("%s is a set, which has no order; prefer a predicate such as contains_any", a.ID), "attribute_id")
	case r.Direction != "":
		if a.Type == problem.TypeCategorical {
			return fault.At(fault.Invalidf("%s is categorical, so it has no %s; give an order, best first", a.ID, r.Direction), "direction")
		}
		rule.Direction = r.Direction
		return r.only("a preference with a direction", "attribute_id direction")
	case !absent(r.Target):
		if !a.Type.Ordered() {
			return fault.At(fault.Invalidf("%s is %s, so no value is nearer than another; give an order, best first", a.ID, a.Type), "target")
		}
		rule.Target, err = s.point(a, r.Target)
		return cmp.Or(fault.At(err, "target"), r.only("a preference with a target", "attribute_id target"))
	case len(r.Order) > 0:
		rule.Order, err = s.points(a, r.Order)
		return cmp.Or(fault.At(err, "order"), r.only("a preference with an order", "attribute_id order"))
	}
	return fault.Invalidf("a preference on %s needs a direction (min or max), a target or an order", a.ID)
}

func (s Schema) bindScore(r Rule, rule *problem.Rule) (err error) {
	if len(r.Terms) == 0 {
		return fault.At(fault.Invalidf(`a score needs terms, such as [{"attribute_id": "price", "weight": -1}]`), "terms")
	}
	rule.Terms, err = bindAll(r.Terms, s.term)
	return cmp.Or(fault.At(err, "terms"), r.only("a score", "terms"))
}

func (s Schema) term(t Term) (problem.Term, error) {
	term := problem.Term{AttributeID: t.AttributeID}
	a, err := s.Attribute(t.AttributeID)
	if err != nil {
		return term, fault.At(err, "attribute_id")
	}
	if term.Weight, err = bareNumber(t.Weight); err != nil {
		return term, fault.At(err, "weight")
	}
	switch {
	case a.Type.Numeric():
		return term, only("a term on a number", "", field{"values", t.Values != nil})
	case a.Type != problem.TypeCategorical && a.Type != problem.TypeBoolean:
		return term, fault.At(fault.Invalidf("%s is of type %s, and a score adds up numbers and categories", a.ID, a.Type), "attribute_id")
	case t.Values == nil && a.Type == problem.TypeBoolean:
		t.Values = map[string]Literal{"true": Literal("1")}
	case t.Values == nil:
		return term, fault.At(fault.Invalidf(`%s is categorical, so give each category's worth, such as {"thai": 0.8}`, a.ID), "values")
	}
	term.Values, err = worths(a, t.Values)
	return term, fault.At(err, "values")
}

func worths(a problem.Attribute, given map[string]Literal) (map[string]decimal.Decimal, error) {
	values := make(map[string]decimal.Decimal, len(given))
	for _, category := range slices.Sorted(maps.Keys(given)) {
		key := problem.Fold(category)
		if a.Type == problem.TypeBoolean {
			yes, err := problem.ParseBool(category)
			if err != nil {
				return nil, fault.At(err, category)
			}
			key = string(Schema{}.Literal(a, yes))
		}
		if _, repeated := values[key]; repeated {
			return nil, fault.At(fault.Invalidf("%q is given twice; keep one", key), category)
		}
		worth, err := bareNumber(given[category])
		if err != nil {
			return nil, fault.At(err, category)
		}
		values[key] = worth
	}
	return values, nil
}

func bareNumber(literal Literal) (decimal.Decimal, error) {
	if absent(literal) {
		return decimal.Zero, fault.Invalidf("this field is missing; give a number")
	}
	return problem.ParseNumber(TextOf(literal))
}

// OutcomeRule binds a limit that belongs to no party; its kind may be left out.
func (s Schema) OutcomeRule(r Rule) (problem.Rule, error) {
	if r.Kind = cmp.Or(r.Kind, problem.Limit); r.Kind != problem.Limit {
		return problem.Rule{}, fault.At(fault.Invalidf("an outcome rule is a limit; a %s belongs to a party", r.Kind), "kind")
	}
	return s.Rule(r)
}

// FromRule writes a rule back.
func (s Schema) FromRule(rule problem.Rule) Rule {
	literal := func(v problem.Value) Literal { return s.literalOf(rule.AttributeID, v) }
	r := Rule{
		ID: rule.ID, Kind: rule.Kind, Status: rule.Status, Basis: rule.Basis,
		Quote: rule.Quote, EvidenceIDs: rule.EvidenceIDs, Label: rule.Label, Doubt: rule.Doubt,
		AttributeID: rule.AttributeID, Direction: rule.Direction, Target: literal(rule.Target), Order: mapped(rule.Order, literal),
		Terms: mapped(rule.Terms, fromTerm),
	}
	if rule.Kind != problem.Limit {
		r.Priority = new(rule.Level())
	}
	if rule.Predicate != nil {
		r.Predicate = new(s.fromPredicate(*rule.Predicate))
	}
	if rule.When != nil {
		r.When = new(s.fromPredicate(*rule.When))
	}
	return r
}

func fromTerm(term problem.Term) Term {
	t := Term{AttributeID: term.AttributeID, Weight: numberLiteral(term.Weight)}
	if term.Values != nil {
		t.Values = make(map[string]Literal, len(term.Values))
		for category, worth := range term.Values {
			t.Values[category] = numberLiteral(worth)
		}
	}
	return t
}

// NamedPreference binds a named preference.
func (s Schema) NamedPreference(n NamedPreference) (problem.NamedPreference, error) {
	predicate, err := s.Predicate(n.Predicate)
	return problem.NamedPreference{Name: n.Name, Label: n.Label, Predicate: predicate, EvidenceID: n.EvidenceID, PartyID: n.PartyID},
		fault.At(err, "predicate")
}

// fromNamedPreference writes a named preference back.
func (s Schema) fromNamedPreference(n problem.NamedPreference) NamedPreference {
	return NamedPreference{Name: n.Name, Label: n.Label, Predicate: s.fromPredicate(n.Predicate), EvidenceID: n.EvidenceID, PartyID: n.PartyID}
}

// Party binds a compiled party.
func (s Schema) Party(p CompiledParty) (problem.Party, error) {
	rules, rulesErr := bindAll(p.Rules, s.Rule)
	named, namedErr := bindAll(p.NamedPreferences, s.NamedPreference)
	_, zoneErr := problem.LoadZone(p.Timezone)
	party := problem.Party{ID: p.ID, Label: p.Label, Timezone: p.Timezone, Rules: rules, NamedPreferences: named}
	party.Unsupported = append(party.Unsupported, p.Unsupported...)
	return party, cmp.Or(fault.At(rulesErr, "rules"), fault.At(namedErr, "named_preferences"), fault.At(zoneErr, "timezone"))
}

// FromParty writes a compiled party back.
func (s Schema) FromParty(party problem.Party) CompiledParty {
	return CompiledParty{
		ID: party.ID, Label: party.Label, Timezone: party.Timezone,
		Rules:            append([]Rule{}, mapped(party.Rules, s.FromRule)...),
		NamedPreferences: mapped(party.NamedPreferences, s.fromNamedPreference),
		Unsupported:      append([]problem.Unsupported{}, party.Unsupported...),
	}
}
