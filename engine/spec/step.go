package spec

import (
	"cmp"
	"maps"
	"slices"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/wire"
)

// stepFields gives the fields that each kind of step takes, besides label and declared_by.
func stepFields() map[problem.StepKind]string {
	const fairness = "measure attributes cumulative"
	return map[problem.StepKind]string{
		problem.MinimizeMax: fairness, problem.MaximizeMin: fairness, problem.Equalize: fairness,
		problem.FewestViolations:  "name preferences",
		problem.PriorityByHistory: "name preferences measure attributes",
		problem.FewestChanges:     "attributes",
		problem.Prefer:            "attribute_id direction target order keys",
		problem.PartyPriority:     "party_id keys",
		problem.StableID:          "", problem.Balanced: "",
	}
}

// Step binds a selection step.
func (s Schema) Step(given Step) (problem.Step, error) {
	step := problem.Step{
		Kind: given.Kind, Label: given.Label, DeclaredBy: given.DeclaredBy, Measure: given.Measure, Attributes: given.Attributes,
		Cumulative: given.Cumulative, Name: given.Name, PartyID: given.PartyID,
	}
	if err := given.checkFields(); err != nil {
		return step, err
	}
	var preferencesErr, keysErr error
	step.Preferences, preferencesErr = bindAll(given.Preferences, s.NamedPreference)
	step.Keys, keysErr = s.keys(given)
	return step, cmp.Or(fault.At(preferencesErr, "preferences"), keysErr, s.checkQuantities(step))
}

func (given Step) checkFields() error {
	fields := stepFields()
	if err := wire.Required(given.Kind, slices.Sorted(maps.Keys(fields))...); err != nil {
		return fault.At(err, "step")
	}
	allowed := fields[given.Kind]
	if given.Kind == problem.Prefer && len(given.Keys) > 0 {
		allowed = "keys"
	}
	return only("this "+string(given.Kind)+" step", allowed,
		field{"measure", given.Measure != ""}, field{"attributes", len(given.Attributes) > 0}, field{"cumulative", given.Cumulative},
		field{"name", given.Name != ""}, field{"preferences", len(given.Preferences) > 0},
		field{"attribute_id", given.AttributeID != ""}, field{"direction", given.Direction != ""},
		field{"target", !absent(given.Target)}, field{"order", len(given.Order) > 0},
		field{"party_id", given.PartyID != ""}, field{"keys", len(given.Keys) > 0})
}

func (s Schema) keys(given Step) ([]problem.Rule, error) {
	if given.Kind == problem.Prefer && len(given.Keys) == 0 {
		key, err := s.key(Rule{AttributeID: given.AttributeID, Direction: given.Direction, Target: given.Target, Order: given.Order})
		return []problem.Rule{key}, err
	}
	keys, err := bindAll(given.Keys, s.key)
	return keys, fault.At(err, "keys")
}

// key binds a comparison key of a step; its kind may be left out.
func (s Schema) key(r Rule) (problem.Rule, error) {
	switch {
	case r.Kind == problem.Limit:
		return problem.Rule{}, fault.At(fault.Invalidf("a step's key is a preference or a score, not a limit"), "kind")
	case len(r.Terms) > 0:
		r.Kind = cmp.Or(r.Kind, problem.Score)
	default:
		r.Kind = cmp.Or(r.Kind, problem.Preference)
	}
	return s.Rule(r)
}

// checkQuantities checks the attributes that a step names, by id or by measure.
func (s Schema) checkQuantities(step problem.Step) error {
	quantities, err := bindAll(step.Attributes, s.Attribute)
	if err != nil || step.Kind == problem.FewestChanges {
		return fault.At(err, "attributes")
	}
	place := "attributes"
	if step.Measure != "" && len(quantities) == 0 {
		place = "measure"
		quantities = slices.DeleteFunc(slices.Clone(s.Attributes), func(a problem.Attribute) bool { return a.Measure != step.Measure })
		if len(quantities) == 0 {
			return fault.At(Unknown("measure", step.Measure, s.measures()), place)
		}
	}
	if len(quantities) == 0 && (step.Kind == problem.MinimizeMax || step.Kind == problem.MaximizeMin || step.Kind == problem.Equalize) {
		return fault.Invalidf("%s needs a measure or a list of attributes", step.Kind)
	}
	for _, a := range quantities {
		switch first := quantities[0]; {
		case !a.Type.Numeric():
			return fault.At(fault.Invalidf("%s is of type %s, and %s compares numbers", a.ID, a.Type, step.Kind), place)
		case dimension(a) != dimension(first):
			return fault.At(fault.Invalidf("%s is in %s but %s is in %s, so they don't compare",
				first.ID, dimension(first), a.ID, dimension(a)), place)
		}
	}
	return nil
}

func (s Schema) measures() []string {
	measures := mapped(s.Attributes, func(a problem.Attribute) string { return a.Measure })
	slices.Sort(measures)
	return slices.DeleteFunc(slices.Compact(measures), func(measure string) bool { return measure == "" })
}

// dimension says what an attribute's numbers count.
func dimension(a problem.Attribute) string {
	switch a.Type {
	case problem.TypeMoney:
		return string(a.Money())
	case problem.TypeDuration:
		return "units of time"
	default:
		return "plain numbers"
	}
}

// FromStep writes a selection step back.
func (s Schema) FromStep(step problem.Step) Step {
	written := Step{
		Kind: step.Kind, Label: step.Label, DeclaredBy: step.DeclaredBy, Measure: step.Measure, Attributes: step.Attributes,
		Cumulative: step.Cumulative, Name: step.Name, PartyID: step.PartyID,
		Preferences: mapped(step.Preferences, s.fromNamedPreference), Keys: mapped(step.Keys, s.FromRule),
	}
	if step.Kind == problem.Prefer && len(step.Keys) == 1 && step.Keys[0].AttributeID != "" && step.Keys[0].Level() == 1 {
		key := written.Keys[0]
		written.AttributeID, written.Direction, written.Target, written.Order = key.AttributeID, key.Direction, key.Target, key.Order
		written.Keys = nil
	}
	return written
}
