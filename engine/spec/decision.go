package spec

import (
	"cmp"
	"maps"
	"slices"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/wire"
)

// The kinds of selection policy, and the one way in which dominance is shown.
const (
	DeclaredRules = "declared_rules"
	noSelection   = "none"
	directPaths   = "direct"
)

// Decision binds the settings of a decision. The options and parties that it names are for Problem.Check.
func (s Schema) Decision(d Decision) (problem.Decision, error) {
	steps, stepsErr := bindAll(d.SelectionPolicy.Steps, s.Step)
	history, historyErr := bindAll(d.History, s.Outcome)
	if d.SelectionPolicy.Kind == noSelection && len(d.SelectionPolicy.Steps) > 0 {
		stepsErr = fault.Invalidf("steps need the kind %s", DeclaredRules)
	}
	decision := problem.Decision{
		InferencePolicy: cmp.Or(d.InferencePolicy, problem.ConfirmedOnly),
		Steps:           steps, OutsideOptionID: d.OutsideOptionID, Budget: d.Budget, History: history,
	}
	return decision, cmp.Or(
		fault.At(wire.OneOf(d.InferencePolicy, problem.ConfirmedOnly, problem.IncludeHypotheses), "inference_policy"),
		fault.At(wire.OneOf(d.PathSemantics, directPaths), "path_semantics"),
		fault.At(wire.OneOf(d.SelectionPolicy.Kind, DeclaredRules, noSelection), "selection_policy", "kind"),
		fault.At(stepsErr, "selection_policy", "steps"),
		fault.At(historyErr, "history"),
		fault.At(notNegative(d.Budget.MaxComparisons), "budget", "max_comparisons"),
		fault.At(notNegative(d.Budget.MaxMS), "budget", "max_ms"),
	)
}

func notNegative(bound *int64) error {
	if bound != nil && *bound < 0 {
		return fault.Invalidf("a budget can't be negative")
	}
	return nil
}

// FromDecision writes the settings of a decision back, with their defaults spelt out.
func (s Schema) FromDecision(d problem.Decision) Decision {
	policy := SelectionPolicy{Kind: noSelection}
	if len(d.Steps) > 0 {
		policy = SelectionPolicy{Kind: DeclaredRules, Steps: mapped(d.Steps, s.FromStep)}
	}
	return Decision{
		InferencePolicy: cmp.Or(d.InferencePolicy, problem.ConfirmedOnly), SelectionPolicy: policy,
		OutsideOptionID: d.OutsideOptionID, PathSemantics: directPaths, Budget: d.Budget, History: mapped(d.History, s.FromOutcome),
	}
}

// Outcome binds an earlier decision. Its facts about attributes that this decision does not have are left out.
func (s Schema) Outcome(o Outcome) (problem.Outcome, error) {
	outcome := problem.Outcome{Ref: o.Ref, Lost: o.Lost, Won: o.Won}
	if o.At != "" {
		at, err := problem.ParseInstant(o.At)
		if err != nil {
			return outcome, fault.At(err, "at")
		}
		outcome.At = at.Time
	}
	for id, literal := range o.SelectedFacts.All() {
		a, err := s.Attribute(id)
		if err != nil {
			continue
		}
		cell, err := s.Cell(a, literal)
		if err != nil {
			return outcome, fault.At(err, "selected_facts", id)
		}
		if cell.State != problem.Known {
			continue
		}
		if outcome.SelectedFacts == nil {
			outcome.SelectedFacts = map[string]problem.Value{}
		}
		outcome.SelectedFacts[id] = cell.Value
	}
	return outcome, nil
}

// FromOutcome writes an earlier decision back.
func (s Schema) FromOutcome(outcome problem.Outcome) Outcome {
	o := Outcome{Ref: outcome.Ref, Lost: outcome.Lost, Won: outcome.Won}
	if !outcome.At.IsZero() {
		o.At = problem.Instant{Time: outcome.At}.String()
	}
	for _, id := range slices.Sorted(maps.Keys(outcome.SelectedFacts)) {
		o.SelectedFacts = o.SelectedFacts.With(id, s.literalOf(id, outcome.SelectedFacts[id]))
	}
	return o
}
