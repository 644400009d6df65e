package draft

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"parley/engine/access"
	"parley/engine/billing"
	"parley/engine/decide"
	"parley/engine/fault"
	"parley/engine/phrase"
	"parley/engine/problem"
	"parley/engine/secret"
	"parley/engine/spec"
	"parley/engine/stance"
)

// Editor is a draft in the middle of one step. It carries the step's context, which it never outlives.
type Editor struct {
	Draft
	// Spent is what the step has cost so far.
	Spent   billing.Usage
	ctx     context.Context
	service *Service
	actor   access.Actor
}

func (e *Editor) read(ctx context.Context, party spec.Party) (decide.Side, error) {
	request := decide.SideRequest{Context: e.Context, Pool: &decide.Pool{Table: e.Table}, Party: party}
	side, err := e.service.decisions.CompileSide(ctx, e.actor, request)
	e.Spent = e.Spent.Plus(side.Usage)
	return side, err
}

// SetOptions puts another table in the draft. What was not understood before is read again; with replaced set, the
// table has nothing to do with the old one, and everything is. House rules and steps that no longer fit are dropped.
func (e *Editor) SetOptions(table *problem.Table, replaced bool) error {
	e.Table = table
	for _, attribute := range table.Attributes {
		if attribute.BelongsTo != "" {
			if _, err := e.Join(ownerOf(attribute)); err != nil {
				return err
			}
		}
	}
	for i, side := range e.Sides {
		var err error
		if e.Sides[i], err = side.Reread(e.ctx, e.read, replaced); err != nil {
			return err
		}
	}
	e.dropUnfitting()
	return nil
}

// ownerOf names the party that a column belongs to, as its label does: "Mary Ann's rent".
func ownerOf(attribute problem.Attribute) string {
	if name, _, _ := strings.Cut(attribute.Label, "'s "); stance.IDOf(name) == attribute.BelongsTo {
		return phrase.Capital(name)
	}
	return phrase.Capital(attribute.BelongsTo)
}

// dropUnfitting takes out whatever names a column, an option or a side that has gone.
func (e *Editor) dropUnfitting() {
	schema := decide.RuleSchema(e.Table)
	e.Rules = slices.DeleteFunc(e.Rules, func(rule spec.Rule) bool {
		_, err := schema.OutcomeRule(rule)
		return err != nil
	})
	e.Decision.History = slices.DeleteFunc(e.Decision.History, func(outcome spec.Outcome) bool {
		_, err := schema.Outcome(outcome)
		return err != nil
	})
	if _, ok := e.Table.Option(e.Decision.OutsideOptionID); !ok {
		e.Decision.OutsideOptionID = ""
	}
	steps := e.Decision.SelectionPolicy.Steps
	e.setSteps(slices.DeleteFunc(slices.Clone(steps), func(step spec.Step) bool {
		e.setSteps([]spec.Step{step})
		_, err := e.Problem()
		return err != nil
	}))
}

func (e *Editor) setSteps(steps []spec.Step) {
	e.Decision.SelectionPolicy = spec.SelectionPolicy{}
	if len(steps) > 0 {
		e.Decision.SelectionPolicy = spec.SelectionPolicy{Kind: spec.DeclaredRules, Steps: steps}
	}
}

// Join returns the index of the named side, which is added if it is new. The name Me is the user's own side.
func (e *Editor) Join(name string) (int, error) {
	joining := stance.New(name)
	if joining.ID == Me {
		joining = e.OwnSide(e.actor)
		e.Own, name = joining.ID, joining.ID
	}
	switch index, ok := e.Side(name); {
	case ok:
		return index, nil
	case joining.ID == "":
		return 0, fault.Invalidf("%q can't be a side's name; it needs a letter or a digit", name)
	case len(e.Sides) == problem.MaxParties:
		return 0, fault.Invalidf("a decision may have at most %d sides", problem.MaxParties)
	}
	e.Sides = append(e.Sides, joining)
	return len(e.Sides) - 1, nil
}

// ChangeSide applies a change to the named side. Only saying something makes a new side.
func (e *Editor) ChangeSide(name string, change stance.Change) error {
	if _, ok := e.Side(name); !ok && change.Words == "" && change.Verb != stance.Adopt {
		return e.unknownSide(name)
	}
	index, err := e.Join(name)
	if err != nil {
		return err
	}
	side := e.Sides[index]
	if side.ID == e.Own {
		// The numbers in the echo count the learned rules too.
		learned, err := e.service.Learned(e.ctx, e.actor, e.Draft)
		if err != nil {
			return err
		}
		side = side.With(learned)
	}
	change.Words = secret.Redact(change.Words)
	e.Sides[index], err = side.Apply(e.ctx, e.read, e.Table, change)
	return err
}

// RemoveSide takes a side out of the decision.
func (e *Editor) RemoveSide(name string) error {
	index, ok := e.Side(name)
	if !ok {
		return e.unknownSide(name)
	}
	if e.Sides[index].ID == e.Own {
		e.Own = ""
	}
	e.Sides = slices.Delete(e.Sides, index, index+1)
	e.dropUnfitting()
	return nil
}

func (e *Editor) unknownSide(name string) error {
	names := make([]string, len(e.Sides))
	for i, side := range e.Sides {
		names[i] = side.Name()
	}
	return fault.New(fault.NotFound, "no side is called %q%s", name, fault.DidYouMean(name, names))
}

// AddRule reads limits that bind everyone.
func (e *Editor) AddRule(words string) error {
	rules, usage, err := e.service.decisions.ReadOutcomeRules(e.ctx, e.actor, secret.Redact(words), e.Context, e.Table)
	e.Rules, e.Spent = append(e.Rules, rules...), e.Spent.Plus(usage)
	return err
}

// DropRule removes a house rule by its number, counted from 1.
func (e *Editor) DropRule(number int) error {
	if number < 1 || number > len(e.Rules) {
		return fault.Invalidf("there is no house rule %d; /rule shows their numbers", number)
	}
	e.Rules = slices.Delete(e.Rules, number-1, number)
	return nil
}

// Pick reads selection steps, which follow those declared so far or replace them. No words declare none.
func (e *Editor) Pick(words string, replace bool) error {
	steps := e.Decision.SelectionPolicy.Steps
	if replace {
		steps = nil
	}
	if words != "" {
		p, err := e.Problem()
		if err != nil {
			return err
		}
		read, err := decide.ReadSteps(words, e.Table, p.Parties)
		if err != nil {
			return err
		}
		// A tie-break leaves one option, so nothing after it would count.
		end := len(steps)
		if end > 0 && steps[end-1].Kind == problem.StableID {
			end--
		}
		steps = slices.Insert(steps, end, read...)
	}
	e.setSteps(steps)
	return nil
}

// Next records the pick as history, so that the same decision can be made again, fairly, for another round.
func (e *Editor) Next() error {
	solved, err := e.service.solve(e.ctx, e.actor, e.Draft, 0, nil)
	if err != nil {
		return err
	}
	pick, ok := solved.View.Pick()
	if !ok {
		return fault.New(fault.Conflict, "nothing is picked yet, so this round has no outcome to remember; declare a step with /pick")
	}
	outcome := solved.Decision.Result.Outcome(pick)
	outcome.Ref, outcome.At = fmt.Sprintf("round %d", len(e.Decision.History)+1), e.service.env.Now()
	e.Decision.History = append(e.Decision.History, spec.SchemaOf(e.Table).FromOutcome(outcome))
	return nil
}
