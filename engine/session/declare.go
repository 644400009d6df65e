package session

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"parley/engine/access"
	"parley/engine/billing"
	"parley/engine/decide"
	"parley/engine/draft"
	"parley/engine/explain"
	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/spec"
	"parley/engine/stance"
)

// Declare lets the initiator change the house rules, the selection steps and the outside option, by the same steps as in
// a draft. The draft that the step is given has the sides' names and nothing that they said.
func (s *Service) Declare(ctx context.Context, pass Pass, step draft.Edit) error {
	_, err := s.change(ctx, pass, func(e *edit) error {
		if err := cmp.Or(e.leading("change its rules"), e.current(), e.unfrozen()); err != nil {
			return err
		}
		base := draft.Draft{Context: e.Context, Table: e.table, Rules: e.OutcomeRules, Decision: e.Decision}
		base.Sides = listed(&e.state, func(m member) (stance.Stance, bool) {
			return stance.Stance{ID: m.PartyID, Label: m.Side.Label}, m.PartyID != ""
		})
		changed, usage, err := s.edited(ctx, e.account(e.me), base, step)
		e.charge(Charge{Payer: e.payerOf(e.me), For: ForReading}, usage)
		if err != nil {
			return err
		}
		if e.Visibility.Sealed && !reflect.DeepEqual(changed.Decision.SelectionPolicy, e.Decision.SelectionPolicy) {
			changed.Decision.SelectionPolicy = Decisive(changed.Decision.SelectionPolicy)
		}
		e.OutcomeRules, e.Decision = changed.Rules, changed.Decision
		e.log(Event{Kind: changedRules})
		return e.reconsider()
	})
	return err
}

// Decisive returns the steps made to end in one pick, as a sealed session needs, whose result is a pick or nothing.
func Decisive(policy spec.SelectionPolicy) spec.SelectionPolicy {
	steps := slices.Clone(policy.Steps)
	if len(steps) == 0 {
		steps = append(steps, spec.Step{Kind: problem.Balanced})
	}
	if steps[len(steps)-1].Kind != problem.StableID {
		steps = append(steps, spec.Step{Kind: problem.StableID})
	}
	return spec.SelectionPolicy{Kind: spec.DeclaredRules, Steps: steps}
}

// Suppose returns the result as it is and as it would be after a step, and saves only its cost. It is only for someone who
// may see every limit, since it would otherwise be a way to measure one.
func (s *Service) Suppose(ctx context.Context, pass Pass, step draft.Edit) (before, after *explain.View, err error) {
	v, err := s.View(ctx, pass)
	if err != nil {
		return nil, nil, err
	}
	switch {
	case !v.Explained.Complete():
		return nil, nil, explain.ErrHiddenRules
	case !v.sight.Result():
		return nil, nil, fault.New(fault.Conflict, "there is no result for you yet to try a change on")
	}
	base, actor := v.asDraft(), cmp.Or(pass.Actor, v.at.Account)
	changed, usage, err := s.edited(ctx, actor, base, step)
	if err = cmp.Or(err, s.Bill(ctx, pass, ForReading, usage)); err != nil {
		return nil, nil, err
	}
	before, err = s.explain(ctx, actor, base)
	if err != nil {
		return nil, nil, err
	}
	after, err = s.explain(ctx, actor, changed)
	return before, after, err
}

// edited takes a step, and returns what it cost even if it failed.
func (s *Service) edited(
	ctx context.Context, actor access.Actor, base draft.Draft, step draft.Edit,
) (changed draft.Draft, usage billing.Usage, err error) {
	changed, err = s.parts.Drafts.Edited(ctx, actor, base, func(editor *draft.Editor) error {
		defer func() { usage = editor.Spent }()
		return step(editor)
	})
	return changed, usage, err
}

// asDraft holds only what the view does.
func (v *View) asDraft() draft.Draft {
	p := v.Explained.Seen()
	schema := spec.SchemaOf(p.Table)
	d := draft.Draft{Context: p.Context, Table: p.Table, Decision: v.at.Decision, Own: v.You.PartyID}
	if _, visible := p.Table.Option(d.Decision.OutsideOptionID); !visible {
		d.Decision.OutsideOptionID = ""
	}
	for _, rule := range p.OutcomeRules {
		d.Rules = append(d.Rules, schema.FromRule(rule))
	}
	for i, party := range p.Parties {
		// Apart from each other, and from those of whatever the step adds.
		party.Rules = slices.Clone(party.Rules)
		for j := range party.Rules {
			party.Rules[j].ID = rulePrefix(i) + party.Rules[j].ID
		}
		said := []stance.Statement{{Read: decide.Side{Party: schema.FromParty(party)}, Evidence: spec.Dossier{{Kind: problem.Structured}}}}
		d.Sides = append(d.Sides, stance.Stance{ID: party.ID, Label: party.Label, Timezone: party.Timezone, Said: said})
	}
	return d
}

func (s *Service) explain(ctx context.Context, actor access.Actor, d draft.Draft) (*explain.View, error) {
	p, err := d.Problem()
	if err != nil {
		return nil, err
	}
	decision, err := s.parts.Decisions.Solve(ctx, actor, p, decide.Run{})
	if err != nil {
		return nil, err
	}
	return decision.View(), nil
}
