package draft

import (
	"context"
	"fmt"
	"slices"

	"parley/engine/access"
	"parley/engine/decide"
	"parley/engine/explain"
	"parley/engine/phrase"
	"parley/engine/problem"
	"parley/engine/stance"
)

// Solved is a draft with its result.
type Solved struct {
	Draft    Draft
	Decision *decide.Decision
	View     *explain.View
	// Unchecked holds the user's own hard constraints that bear on the decision and that no column can check.
	Unchecked []string
}

// mostLearned bounds how many preferences of each kind are tried against a decision.
const mostLearned = 300

// Current solves the open draft. progress may be nil.
func (s *Service) Current(ctx context.Context, actor access.Actor, progress func(done, total int)) (*Solved, error) {
	open, err := s.open(ctx, actor)
	if err != nil {
		return nil, err
	}
	return s.solve(ctx, actor, open.Draft, open.Seq, progress)
}

// solve remembers the result of a saved revision; seq is 0 for a draft that is only being tried.
func (s *Service) solve(ctx context.Context, actor access.Actor, d Draft, seq int64, progress func(done, total int)) (*Solved, error) {
	solved, sight := &Solved{Draft: d.clone()}, access.Everything()
	var applied []string
	if own, ok := d.Side(Me); ok {
		learned, err := s.Learned(ctx, actor, d)
		if err != nil {
			return nil, err
		}
		solved.Draft.Sides[own], applied = d.Sides[own].With(learned), learned.IDs
		for _, row := range learned.Unchecked {
			solved.Unchecked = append(solved.Unchecked, row.Statement)
		}
		// The user still sees everything, and is now spoken to as "you".
		sight = access.Visibility{Limits: access.All, RawInputs: access.Audience{access.EveryoneGroup}}.For(access.Side(d.Own), nil)
	}
	work := func() (*decide.Decision, error) {
		p, err := solved.Draft.Problem()
		if err != nil {
			return nil, err
		}
		return s.decisions.Solve(ctx, actor, p, decide.Run{Progress: progress})
	}
	var err error
	if seq == 0 {
		solved.Decision, err = work()
	} else {
		// A preference's words never change under its id.
		solved.Decision, err = s.results.Get(ctx, fmt.Sprint(seq, applied), work)
	}
	if err != nil {
		return nil, err
	}
	solved.View = explain.New(solved.Decision.Result, sight)
	return solved, nil
}

// SeenBy returns the result as one side would be told it, with every other side's rules hidden.
func (s *Solved) SeenBy(partyID string) *explain.View {
	return explain.New(s.Decision.Result, access.Visibility{}.For(access.Side(partyID), nil))
}

// Learned returns what the user's preferences in effect come to in a draft.
func (s *Service) Learned(ctx context.Context, actor access.Actor, d Draft) (stance.Learned, error) {
	rows, err := s.prefs.InEffect(ctx, actor, mostLearned)
	return d.OwnSide(actor).Learn(rows, stance.Matter{Context: d.Context, Table: d.Table}), err
}

// OwnSide returns the user's own side, or the one that they would join as: the side that has their name, or a new one.
func (d Draft) OwnSide(actor access.Actor) stance.Stance {
	for _, name := range []string{Me, actor.UserID} {
		if index, ok := d.Side(name); ok {
			return d.Sides[index]
		}
	}
	// A remote user's id is a key's fingerprint, and no name.
	if actor.UserID == access.DefaultUser || actor.Remote || problem.Slug(actor.UserID) == "" {
		return stance.Stance{ID: Me, Label: "You"}
	}
	return stance.New(phrase.Capital(actor.UserID))
}

// Problem puts the draft together as it is, without looking up any learned preference.
func (d Draft) Problem() (*problem.Problem, error) {
	parts := decide.Parts{Context: d.Context, Pool: &decide.Pool{Table: d.Table}, OutcomeRules: d.Rules, Decision: d.Decision}
	for _, side := range d.Sides {
		parts.Sides = append(parts.Sides, side.Side(d.Table))
	}
	return decide.Assemble(parts)
}

// stored returns the draft without the words of any learned preference, so that forgetting one leaves none here.
func (d Draft) stored() Draft {
	d.Sides = slices.Clone(d.Sides)
	for i, side := range d.Sides {
		d.Sides[i] = side.With(stance.Learned{})
	}
	return d
}
